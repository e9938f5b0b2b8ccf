"""The HTTP server, in a thread beside whatever else the process does."""

import os
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Thread

import uvicorn

from referee.errors import UsageError
from referee.settings.loading import Settings, Web
from referee.store.database import Database
from referee.web.app import create_app
from referee.web.request import Site

_CONNECTIONS = 256
_SECONDS_TO_FINISH = 3


@contextmanager
def serving(settings: Settings, database: Database, port: int | None = None) -> Iterator[str]:
    """Serves the pages until the block ends, and gives their address. Port 0 takes a free one."""
    web = settings.web or Web()
    with (
        _listen(web.host, web.port if port is None else port) as listener,
        closing(Site(settings, database)) as site,
    ):
        config = uvicorn.Config(
            create_app(site),
            log_config=None,
            access_log=False,  # A path may hold a private thread's token.
            server_header=False,
            lifespan="off",
            ws="none",
            limit_concurrency=_CONNECTIONS,
            timeout_keep_alive=2,  # Shorter than an open page's polling, which would hold its line.
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        server = uvicorn.Server(config)
        address = f"http://{_authority(web.host, listener.getsockname()[1])}"
        thread = Thread(target=server.run, args=([listener],), name="web", daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            site.solver.close()  # Or a request that waits for it would hold up the end.
            thread.join()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(address, family=family)
    except socket.gaierror as error:
        cause = error.strerror
    except UnicodeError:
        cause = "That is no host name"
    except OSError as error:
        cause = os.strerror(error.errno or 0)
    raise UsageError(f"Cannot serve the pages on {_authority(host, port)}: {cause}.")


def _authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
