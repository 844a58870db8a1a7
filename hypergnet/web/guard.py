"""What keeps other sites out of a server on loopback, and scripts out of its page."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that a forwarded one works. A name that only resolves to loopback is another site's.
_OWN_HOST = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::[0-9]{1,5})?", re.IGNORECASE)
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",  # or an upgrade would meet the old scripts
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = scope["type"] == "http" and _objection(Headers(scope=scope))
        app = JSONResponse({"message": objection}, 403) if objection else self._app
        await app(scope, receive, with_headers)


def _objection(headers: Headers) -> str:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return "this server answers only as localhost or 127.0.0.1"
    if any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("origin")):
        return "this server answers only its own page"
    return ""
