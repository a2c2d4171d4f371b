"""The language of whoever is being answered. One server has many devices, so it is not global."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

ENGLISH = "en"
_current = ContextVar("language", default=ENGLISH)
_UNTRANSLATED = NullTranslations()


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
    return _UNTRANSLATED
