"""Stands before every route and socket: no other site's pages, and with `--phone`, only the key."""

import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ginlens.page.setup import SETUP

_COOKIE, _COOKIE_SECONDS = "ginlens_key", 400 * 24 * 3600
_REFUSAL = "This is not a link to this ginlens: scan the QR code that it shows."


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        visit = HTTPConnection(scope)
        in_link = _is_key(visit.query_params.get("key"))
        has_key = SETUP.key is None or in_link or _is_key(visit.cookies.get(_COOKIE))

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start" and SETUP.key:
                headers = MutableHeaders(scope=message)
                headers["X-Frame-Options"], headers["Referrer-Policy"] = "DENY", "same-origin"
                if in_link:
                    cookie = f"{_COOKIE}={SETUP.key}; Max-Age={_COOKIE_SECONDS}; Path=/"
                    headers.append("Set-Cookie", f"{cookie}; HttpOnly; SameSite=Lax")
            await send(message)

        if has_key and _is_own_page(visit):
            await self._app(scope, receive, send_marked)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, send)


def _is_key(shown: str | None) -> bool:
    return bool(SETUP.key and shown and secrets.compare_digest(shown.encode(), SETUP.key.encode()))


def _is_own_page(visit: HTTPConnection) -> bool:
    origin = visit.headers.get("origin")
    try:
        return origin is None or urlsplit(origin).netloc == visit.headers.get("host")
    except ValueError:
        return False
