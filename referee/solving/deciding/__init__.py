"""Finding a route, or proving that there is none. Start reading at `methods`."""
