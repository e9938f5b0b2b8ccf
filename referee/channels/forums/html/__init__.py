"""Reading and posting as a browser does, by the selectors of a profile."""
