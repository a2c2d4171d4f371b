"""The language of whoever is being answered. One server has many devices, so it is not global.

A language is a folder in `companion/languages`: see docs/languages.md.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parents[1] / "languages"
_current = ContextVar("language", default=ENGLISH)


@cache
def available() -> tuple[str, ...]:
    return ENGLISH, *sorted({path.parent.name for path in FOLDER.glob("*/messages.?o")})


def choose(picked: str | None, preferred: Iterable[str]) -> str:
    """The one picked on this device, or else the first of the browser's that we have."""
    wanted = [picked, *(tag.partition("-")[0].lower() for tag in preferred)]
    return next((code for code in wanted if code and code in available()), ENGLISH)


def current() -> str:
    return _current.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _current.set(code)
    try:
        yield
    finally:
        _current.reset(before)


def catalogue() -> NullTranslations:
    return _loaded(_current.get())


def own_name(code: str) -> str:
    """What a language calls itself."""
    return _loaded(code).info().get("language-team", "English")


def compiled(code: str) -> bytes:
    """The offline site carries this in place of the `.po` file, and so needs no Babel."""
    from babel.messages import mofile, pofile

    out = io.BytesIO()
    with (FOLDER / code / "messages.po").open("rb") as source:
        mofile.write_mo(out, pofile.read_po(source))
    return out.getvalue()


@cache
def _loaded(code: str) -> NullTranslations:
    if code == ENGLISH or code not in available():
        return NullTranslations()
    ready = FOLDER / code / "messages.mo"
    return GNUTranslations(io.BytesIO(ready.read_bytes() if ready.exists() else compiled(code)))
