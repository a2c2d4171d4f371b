"""The page that a device sees until it has joined. It needs no script and no other file."""

from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import HTMLResponse

from companion.core import language
from companion.core.text import Text, Words
from companion.hosts.streamlit.index_page import HEAD
from companion.screens.kit.markup import p, tag


class Link(NamedTuple):
    path: str
    query: list[tuple[str, str]]


_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
    ),
}

_STYLE = Markup("""
:root { color-scheme: light dark; --page: #f6f2e7; --card: #fff; --ink: #1d2a23; --soft: #526158;
  --accent: #17694a; --on-accent: #fff; --bad: #a52a1a }
@media (prefers-color-scheme: dark) { :root { --page: #111a16; --card: #1c2923; --ink: #edf3ee;
  --soft: #a9b9af; --accent: #5fd3a0; --on-accent: #0b1a13; --bad: #ffa193 } }
* { box-sizing: border-box }
body { margin: 0; padding: min(8vh, 72px) 16px 16px; background: var(--page); color: var(--ink);
  font: 19px/1.4 system-ui, sans-serif; text-align: center }
main { max-width: 440px; margin: auto; padding: 28px 24px; border-radius: 24px;
  background: var(--card); box-shadow: 0 2px 16px #0002 }
img { border-radius: 18px }
h1 { margin: 8px 0; font-size: 30px }
p, label { display: block; margin: 0 0 16px; color: var(--soft) }
[role=alert] { color: var(--bad); font-weight: 600 }
input, button { width: 100%; height: 68px; border-radius: 16px; font: inherit; font-weight: 700 }
input { margin-bottom: 16px; border: 2px solid var(--soft); background: var(--page);
  color: inherit; font-size: 32px; letter-spacing: .15em; text-align: center;
  text-transform: uppercase }
button { border: 0; background: var(--accent); color: var(--on-accent); font-size: 24px }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px }
""")

_PAGE = Markup("""<!DOCTYPE html>
<html lang="{language}">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    {head}
    <style>{style}</style>
  </head>
  <body>
    <main>
      <img src="/icon-192.png" alt="" width="80" height="80" />
      <h1>{title}</h1>
      {body}
    </main>
  </body>
</html>""")

_FORM = Markup("""<form action="{path}">
        {kept}
        <label for="join">{label}</label>
        <input id="join" name="join" required autofocus autocomplete="off" autocorrect="off"
          autocapitalize="characters" spellcheck="false" enterkeyhint="go" />
        {alert}
        <button>{join}</button>
      </form>""")


def ask(link: Link, message: Words = "", status: int = 403) -> HTMLResponse:
    hidden = Markup('<input type="hidden" name="{}" value="{}" />')
    kept = Markup().join(hidden.format(name, value) for name, value in link.query)
    alert = Markup('<p role="alert">{}</p>').format(message) if message else ""
    label = Text(
        "Type the join code. It is on Race Companion’s Home page, on the computer that runs it."
    )
    form = _FORM.format(path=link.path, kept=kept, label=label, alert=alert, join=Text("Join"))
    return _page(Text("Join the table"), form, status)


def closed() -> HTMLResponse:
    why = Text(
        "Race Companion is open only on the computer that runs it, at {address}. "
        "To let other devices in, start it with {option}.",
        address=tag("b", "", "localhost"),
        option=tag("b", "", "--lan"),
    )
    return _page(Text("Not shared"), p("", why), 403)


def unavailable() -> HTMLResponse:
    why = Text("The saved games cannot be read. The computer that runs the app says why.")
    return _page(Text("Cannot join just now"), p("", why), 503)


def _page(title: Text, body: Markup, status: int) -> HTMLResponse:
    page = _PAGE.format(
        language=language.current(), head=HEAD, style=_STYLE, title=title, body=body
    )
    return HTMLResponse(page, status, _HEADERS)
