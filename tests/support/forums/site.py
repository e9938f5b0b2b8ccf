"""A web site on loopback, which keeps its requests and can be made to fail."""

import json
from dataclasses import dataclass, field
from email import message_from_bytes
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread
from urllib.parse import parse_qs, urlencode, urlsplit


@dataclass
class Request:
    method: str
    path: str
    target: str
    """The path with its query."""
    headers: Message
    fields: dict[str, list[str]]
    """Of the query and the form."""

    files: dict[str, bytes] = field(default_factory=dict)

    def get(self, name, default=None):
        return self.fields.get(name, [default])[-1]


@dataclass
class Response:
    body: str | bytes = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


def redirect(location, status=302, **headers):
    return Response("", status, {"Location": location, **headers})


class Site:
    """`interfere`, if set, is asked first, and may give a response of its own."""

    charset = "utf-8"

    def __init__(self, tls=None):
        self.requests = []
        self.interfere = None
        self.lock = Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.root = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def respond(self, request):
        return Response("Not found", 404)


def _parts(headers, content, *, files):
    if headers.get_content_type() != "multipart/form-data":
        return []
    form = message_from_bytes(f"Content-Type: {headers['Content-Type']}\n\n".encode() + content)
    return [
        (part.get_param("name", header="Content-Disposition"), part.get_payload(decode=True))
        for part in form.get_payload()
        if bool(part.get_filename()) == files
    ]


def _form(headers, content, charset):
    if headers.get_content_type() == "application/json":
        return {name: [value] for name, value in json.loads(content).items()}
    if headers.get_content_type() == "multipart/form-data":
        content = urlencode(_parts(headers, content, files=False)).encode()
    fields = parse_qs(content.decode(), keep_blank_values=True, encoding=charset)
    return {name: [v.replace("\r\n", "\n") for v in values] for name, values in fields.items()}


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        site, address = self.server.site, urlsplit(self.path)
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fields = parse_qs(address.query) | _form(self.headers, content, site.charset)
        files = dict(_parts(self.headers, content, files=True))
        request = Request(self.command, address.path, self.path, self.headers, fields, files)
        with site.lock:
            site.requests.append(request)
            response = (site.interfere and site.interfere(request)) or site.respond(request)
        body = response.body
        body = body.encode(site.charset, "xmlcharrefreplace") if isinstance(body, str) else body
        self.send_response(response.status)
        kind = "text/html; charset=UTF-8" if site.charset == "utf-8" else "text/html"
        usual = {"Content-Type": kind, "Content-Length": str(len(body))}
        for name, value in (usual | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = _handle  # noqa: N815

    def log_message(self, *_):
        pass
