"""A stand-in OAuth2 provider on loopback: RFC 6749 with PKCE, and introspection for Dovecot."""

import json
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

CLIENT_ID, CLIENT_SECRET = "referee-client", "client-secret-4711"


class TokenServer:
    """With `rotates`, a refresh token works once. `outage` is a status to answer with instead."""

    def __init__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.reset()

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def reset(self):
        self.rotates, self.lifetime, self.outage = True, 3600, None
        self.access_tokens, self.refresh_tokens, self._codes = {}, {}, {}
        self.refreshes = 0

    def sign_in(self, consent_url):
        """What a browser's address bar shows after its user has agreed."""
        request = dict(parse_qsl(urlsplit(consent_url).query))
        assert (request["response_type"], request["code_challenge_method"]) == ("code", "S256")
        code = "4/" + secrets.token_urlsafe()
        self._codes[code] = request
        return f"{request['redirect_uri']}/?{urlencode({'code': code, 'state': request['state']})}"

    def refresh_token_for(self, user):
        token = secrets.token_urlsafe()
        self.refresh_tokens[token] = user
        return token

    def introspect(self, form):
        user = self.access_tokens.get(form["token"])
        return 200, {"active": True, "username": user} if user else {"active": False}

    def token(self, form):
        if self.outage:
            return self.outage, "Try again later"
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            return 401, {"error": "invalid_client"}
        first = form["grant_type"] == "authorization_code"
        if not (user := self._redeem(form) if first else self._refresh(form)):
            given = form.get("refresh_token", "")
            return 400, {"error": "invalid_grant", "error_description": f"Revoked:\r\n{given}"}
        token = secrets.token_urlsafe()
        self.access_tokens[token] = user
        answer = {"access_token": token, "token_type": "Bearer", "expires_in": self.lifetime}
        answer["scope"] = "mail profile"  # Microsoft names other scopes than were asked for.
        if first or self.rotates:
            answer["refresh_token"] = self.refresh_token_for(user)
        return 200, answer

    def _redeem(self, form):
        request = self._codes.pop(form["code"], {})
        proof = urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
        expected = request.get("code_challenge"), request.get("redirect_uri")
        return request["login_hint"] if (proof.decode(), form["redirect_uri"]) == expected else None

    def _refresh(self, form):
        self.refreshes += 1
        look_up = self.refresh_tokens.pop if self.rotates else self.refresh_tokens.get
        return look_up(form["refresh_token"], None)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        provider = self.server.provider
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        status, answer = (provider.token if self.path == "/token" else provider.introspect)(form)
        content = (answer if isinstance(answer, str) else json.dumps(answer)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
