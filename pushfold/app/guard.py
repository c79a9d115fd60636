"""Who may come in. This one middleware stands before every route, so that none can miss it.

A web page anywhere can make a browser call on loopback. The token stops it from being served, the
`Origin` check from riding on the cookie, and the `Host` check from pointing its own name here.
"""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_TOKEN = "The token is missing or old. Open the address that pushfold app printed."


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    token: str
    hosts: Collection[str]
    port: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        cookie = f"pushfold-{self.port}"  # a browser gives one host's cookies to all its ports
        refusal = self._refusal(request, request.cookies.get(cookie, ""))

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                (headers := MutableHeaders(scope=message)).update(_HEADERS)
                if not refusal and "token" in request.query_params:
                    headers["Set-Cookie"] = f"{cookie}={self.token}; Path=/; HttpOnly; SameSite=Lax"
            await send(message)

        await (refusal or self.app)(scope, receive, marked)

    def _refusal(self, request: HTTPConnection, cookie: str) -> JSONResponse | None:
        headers, ports = request.headers, (f":{self.port}", *[""] * (self.port == 80))
        host = headers.get("host", "").lower()
        if host not in {name + port for name in self.hosts for port in ports}:
            return JSONResponse({"error": "That is not this app's address."}, 403)
        # A link from elsewhere may open the page, and nothing more.
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        is_link = request.scope["method"] == "GET" and headers.get("sec-fetch-mode") == "navigate"
        is_own_origin = headers.get("origin", f"http://{host}") == f"http://{host}"
        if not is_own_origin or (is_foreign and not is_link):
            return JSONResponse({"error": "Another site may not call this app."}, 403)
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        given = (
            cookie,
            request.query_params.get("token", ""),
            bearer * (scheme.lower() == "bearer"),
        )
        if any(secrets.compare_digest(ascii(each.strip()), ascii(self.token)) for each in given):
            return None
        return JSONResponse({"error": _NO_TOKEN}, 401, {"WWW-Authenticate": "Bearer"})
