"""The HTTP server, in a thread of its own: all routes, and what holds for each request."""

import logging
import os
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from threading import Thread
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from referee.errors import UsageError
from referee.settings.loading import Settings, Web
from referee.store.database import OUTAGES, Database, cause
from referee.web import editor, game_page, monitoring, overview, pictures, rules_page
from referee.web.request import READING, PageRequest, Site

log = logging.getLogger(__name__)

MAX_BODY_BYTES = 100_000
_PROXIES = "127.0.0.1,::1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7"
"""Whose `X-Forwarded-For` is believed. A container sees its proxy at a private address."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",  # A page's address may be the key to a private thread.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


def create_app(site: Site) -> FastAPI:
    # FastAPI's own redirect would drop the path prefix of a reverse proxy.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = site
    for part in (overview, game_page, rules_page, editor, pictures, monitoring):
        app.include_router(part.router)
    app.mount("/static", StaticFiles(packages=[("referee.templates", "web/static")]))
    app.add_api_route("/{path:path}/", _without_last_slash, methods=READING)
    app.middleware("http")(_guard)
    proxies = os.environ.get("FORWARDED_ALLOW_IPS", _PROXIES)
    app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=proxies)
    for error in (HTTPException, RequestValidationError, *OUTAGES):
        app.add_exception_handler(error, _on_error)
    app.add_exception_handler(Exception, _on_crash)
    return app


def _without_last_slash(request: Request, path: str) -> Response:
    if not (name := quote(path.rpartition("/")[2])):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    query = request.scope["query_string"].decode("latin-1")
    return RedirectResponse(f"../{name}?{query}".removesuffix("?"), HTTPStatus.PERMANENT_REDIRECT)


async def _guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    if "transfer-encoding" in request.headers:
        response = _error_response(request, HTTPException(HTTPStatus.LENGTH_REQUIRED))
    elif int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        response = _error_response(request, HTTPException(413))
    else:
        response = await answer(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _error_response(request, error)
    if isinstance(error, RequestValidationError):
        return _error_response(request, HTTPException(HTTPStatus.BAD_REQUEST))
    log.error("A page could not read the database: %s", cause(error))
    return _error_response(request, HTTPException(HTTPStatus.SERVICE_UNAVAILABLE))


def _on_crash(request: Request, _: Exception) -> Response:
    """Starlette calls this outside of `_guard`, and logs the error itself."""
    return _error_response(request, HTTPException(500, headers=_HEADERS))


def _error_response(request: Request, error: HTTPException) -> Response:
    """The error as a page, or for the editor's script as JSON."""
    page, status = PageRequest(request), error.status_code
    words = page.words()
    sentence = words(f"error_{status}" if f"error_{status}" in words else "error_400")
    if request.method == "POST":
        response: Response = JSONResponse({"error": sentence})
    else:
        thread_path = getattr(request.state, "thread_path", None)
        response = page.page("error.html", words, sentence=sentence, thread_path=thread_path)
    response.status_code = status
    response.headers.update(error.headers or {})
    return response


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
            proxy_headers=False,  # The app reads them.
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
