"""The server's own HTML: Streamlit's index page made ours, and the page for joining."""

import re
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from companion.core import language
from companion.core.text import Text, Words
from companion.screens.app import bundle
from companion.screens.kit.markup import div, p, tag

_STATIC = Path(__file__).parent / "static"

# A Home Screen fetches these without the join cookie.
ICONS = {
    "/favicon.ico": "icon-192.png",
    "/favicon.png": "icon-192.png",
    "/apple-touch-icon.png": "icon-180.png",
    **{f"/{name}": name for name in ("icon-192.png", "icon-512.png", "manifest.webmanifest")},
}

_HEAD = Markup("""<title>Race Companion</title>
    <link rel="apple-touch-icon" href="/apple-touch-icon.png" />
    <link rel="manifest" href="/manifest.webmanifest" />
    <meta name="apple-mobile-web-app-title" content="Race Companion" />
    <meta name="theme-color" content="#f6f2e7" media="(prefers-color-scheme: light)" />
    <meta name="theme-color" content="#111a16" media="(prefers-color-scheme: dark)" />""")
_HEAD_END = """  <link rel="stylesheet" href="/_assets/screen.css">
    <script src="/_assets/screen.js" defer></script>
  </head>"""
_FIRST = (_STATIC / "first.js").read_text(encoding="utf-8")
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")


def _index(request: Request) -> Response:
    theirs = (files("streamlit") / "static/index.html").read_text(encoding="utf-8")
    headers = {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _policy(request.headers.get("host", "")),
        "Referrer-Policy": "same-origin",
    }
    return HTMLResponse(_patched(theirs), headers=headers)


def _icon(request: Request) -> Response:
    name = ICONS[request.url.path]
    kind = "image/png" if name.endswith(".png") else "application/manifest+json"
    return FileResponse(_STATIC / name, media_type=kind)


ROUTES = [*(Route(path, _icon) for path in ICONS), Route("/", _index), Route("/{page}", _index)]


def _patched(page: str) -> str:
    no_script = escape(Text("Race Companion needs JavaScript to be switched on."))
    first = tag("script", "", Markup(_FIRST), data_too_old=_too_old())
    page = re.sub(r"<title>.*?</title>", str(_HEAD), page, count=1)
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


# The join page needs no script and no file that is behind the code.
_JOIN_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
    ),
}
_JOIN_PAGE = Markup("""<!DOCTYPE html>
<html lang="{language}">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    {head}
    <style>{kit}
      body {{ margin: 0 }}
      .rc .card {{ max-width: 440px; margin: min(8vh, 72px) auto; padding: 28px 24px }}
      .rc img {{ align-self: center; border-radius: var(--round-l) }}
      #join {{ font-size: var(--text-xl); text-align: center; text-transform: uppercase }}
    </style>
  </head>
  <body>
    <main class="rc"><div class="card centre">
      <img src="/icon-192.png" alt="" width="80" height="80" />
      <h1>{title}</h1>
      {body}
    </div></main>
  </body>
</html>""")
_JOIN_FORM = Markup("""<form action="{path}" class="stack">
        {kept}
        <label for="join" class="hint">{label}</label>
        <div class="text-box"><input id="join" name="join" required autofocus autocomplete="off"
          autocorrect="off" autocapitalize="characters" spellcheck="false" enterkeyhint="go"></div>
        {alert}
        <button class="btn primary big">{join}</button>
      </form>""")


def ask_for_code(
    path: str, query: list[tuple[str, str]], message: Words = "", status: int = 403
) -> HTMLResponse:
    """The form leads to where the device was going."""
    hidden = Markup('<input type="hidden" name="{}" value="{}" />')
    kept = Markup().join(hidden.format(name, value) for name, value in query)
    alert = tag("p", "why warning", message, role="alert") if message else ""
    label = Text(
        "Type the join code. It is on Race Companion’s Home page, on the computer that runs it."
    )
    form = _JOIN_FORM.format(path=path, kept=kept, label=label, alert=alert, join=Text("Join"))
    return _join_page(Text("Join the table"), form, status)


def not_shared() -> HTMLResponse:
    why = Text(
        "Race Companion is open only on the computer that runs it, at {address}. "
        "To let other devices in, start it with {option}.",
        address=tag("b", "", "localhost"),
        option=tag("b", "", "--lan"),
    )
    return _join_page(Text("Not shared"), p("", why), 403)


def cannot_join() -> HTMLResponse:
    why = Text("The saved games cannot be read. The computer that runs the app says why.")
    return _join_page(Text("Cannot join just now"), p("", why), 503)


def _join_page(title: Text, body: Markup, status: int) -> HTMLResponse:
    kit = Markup(bundle("css").decode())
    code = language.current()
    page = _JOIN_PAGE.format(language=code, head=_HEAD, kit=kit, title=title, body=body)
    return HTMLResponse(page, status, _JOIN_HEADERS)
