"""All routes, and what holds for each request and response."""

import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from referee.store.database import OUTAGES, cause
from referee.web import editor, game_page, monitoring, overview, pictures, rules_page
from referee.web.request import PageRequest, Site

log = logging.getLogger(__name__)

MAX_BODY_BYTES = 100_000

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
    # A redirect would drop the path prefix of a reverse proxy; all links are relative.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = site
    for part in (overview, game_page, rules_page, editor, pictures, monitoring):
        app.include_router(part.router)
    app.mount("/static", StaticFiles(packages=[("referee.templates", "web/static")]))
    app.middleware("http")(_guard)
    for error in (HTTPException, RequestValidationError, *OUTAGES):
        app.add_exception_handler(error, _on_error)
    app.add_exception_handler(Exception, _on_crash)
    return app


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
