"""An address on loopback that swallows connections, as a firewall or a broken IPv6 route does."""

import socket
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def dead_route():
    """Gives the port. Its queue is full, so the system leaves further attempts unanswered."""
    with socket.create_server(("127.0.0.1", 0), backlog=0) as server, ExitStack() as queue:
        with suppress(TimeoutError):
            while True:
                queue.enter_context(socket.create_connection(server.getsockname(), timeout=0.2))
        yield server.getsockname()[1]


@contextmanager
def half_dead_host(monkeypatch):
    """Gives a name with two addresses on loopback, of which only the second answers."""
    name, look_up = "twice.localhost", socket.getaddrinfo

    def with_the_name(host, port, *arguments, **options):
        places = [("127.0.0.1", dead), ("127.0.0.1", port)] if host == name else [(host, port)]
        return [found for place in places for found in look_up(*place, *arguments, **options)]

    with dead_route() as dead:
        monkeypatch.setattr(socket, "getaddrinfo", with_the_name)
        yield name
