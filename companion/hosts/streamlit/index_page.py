"""Makes Streamlit's index page ours: title, icon, styles, and no way to reach another host."""

import re
from pathlib import Path

from markupsafe import Markup, escape
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import FileResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.core import language
from companion.core.text import Text
from companion.screens.kit.markup import div, p, tag

_STATIC = Path(__file__).parent / "static"

# A Home Screen fetches these without the join cookie.
ICONS = {
    "/favicon.ico": (_STATIC / "icon-192.png", "image/png"),
    "/favicon.png": (_STATIC / "icon-192.png", "image/png"),
    "/apple-touch-icon.png": (_STATIC / "icon-180.png", "image/png"),
    "/icon-192.png": (_STATIC / "icon-192.png", "image/png"),
    "/icon-512.png": (_STATIC / "icon-512.png", "image/png"),
    "/manifest.webmanifest": (_STATIC / "manifest.webmanifest", "application/manifest+json"),
}

HEAD = Markup("""<title>Race Companion</title>
    <link rel="apple-touch-icon" href="/apple-touch-icon.png" />
    <link rel="manifest" href="/manifest.webmanifest" />
    <meta name="apple-mobile-web-app-title" content="Race Companion" />
    <meta name="theme-color" content="#f6f2e7" media="(prefers-color-scheme: light)" />
    <meta name="theme-color" content="#111a16" media="(prefers-color-scheme: dark)" />""")
_HEAD_END = """  <link rel="stylesheet" href="/_assets/screen.css">
    <script src="/_assets/screen.js" defer></script>
  </head>"""
_FIRST = (_STATIC / "first.js").read_text(encoding="utf-8")
_NOT_PAGES = ("/_", "/static/", "/media/")
# Any of these could get an answer other than the whole page as plain text.
_CONDITIONAL_HEADERS = {b"accept-encoding", b"if-none-match", b"if-modified-since", b"range"}
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")


class IndexPage:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reading = scope["type"] == "http" and scope["method"] in ("GET", "HEAD")
        if not reading or scope["path"].startswith(_NOT_PAGES):
            await self._app(scope, receive, send)
        elif scope["path"] in ICONS:
            path, kind = ICONS[scope["path"]]
            await FileResponse(path, media_type=kind)(scope, receive, send)
        else:
            # The server itself leaves out the body of an answer to HEAD.
            headers = [pair for pair in scope["headers"] if pair[0] not in _CONDITIONAL_HEADERS]
            whole = {**scope, "method": "GET", "headers": headers}
            await self._app(whole, receive, _patching(send, Headers(scope=scope).get("host", "")))


def _patching(send: Send, host: str) -> Send:
    start: Message | None = None
    body = bytearray()

    async def patching(message: Message) -> None:
        nonlocal start
        if message["type"] == "http.response.start" and _is_html(message):
            start = message
        elif start is None:
            await send(message)
        else:
            body.extend(message.get("body", b""))
            if not message.get("more_body"):
                page = _patched(body.decode()).encode()
                headers = MutableHeaders(scope=start)
                del headers["etag"], headers["last-modified"], headers["accept-ranges"]
                headers["content-length"] = str(len(page))
                headers["cache-control"] = "no-cache"
                headers["content-security-policy"] = _policy(host)
                headers["referrer-policy"] = "same-origin"
                await send(start)
                await send({"type": "http.response.body", "body": page})

    return patching


def _is_html(start: Message) -> bool:
    return Headers(raw=start["headers"]).get("content-type", "").startswith("text/html")


def _patched(page: str) -> str:
    no_script = escape(Text("Race Companion needs JavaScript to be switched on."))
    first = tag("script", "", Markup(_FIRST), data_too_old=_too_old())
    page = re.sub(r"<title>.*?</title>", str(HEAD), page, count=1)
    page = re.sub(r"(?s)(?<=<noscript>).*?(?=</noscript>)", lambda _: no_script, page, count=1)
    page = page.replace('lang="en"', f'lang="{language.current()}"', 1)
    page = page.replace("<script", f"{first}\n    <script", 1)
    return page.replace("</head>", _HEAD_END, 1)


def _too_old() -> str:
    """Styled in place, since such a browser may not read our style sheet either."""
    needs = Text(
        "Race Companion needs Safari 17 (iOS or iPadOS 17), Chrome 112, Firefox 121, or newer. "
        "Update this device or use another one. Your games are safe on the computer."
    )
    style = "padding:10vw;font:20px/1.45 sans-serif;color:#1d2a23;background:#f6f2e7"
    title = tag("h1", "", Text("This browser is too old"))
    return str(div("", title, p("", needs), role="alert", style=style))


def _policy(host: str) -> str:
    # Older Safari does not count a WebSocket to the page's own host as 'self'.
    socket = f" ws://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    here = "'self' blob: data:"
    return (
        f"default-src {here}; connect-src {here}{socket}; style-src {here} 'unsafe-inline'; "
        f"script-src {here} 'unsafe-inline' 'unsafe-eval'; "
        "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'self'"
    )
