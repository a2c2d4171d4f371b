"""Which language a request should be answered in."""

from collections.abc import Mapping
from contextlib import AbstractContextManager

from starlette.requests import HTTPConnection

from companion.core import language

_COOKIE = "race_companion_language"  # Written by transport.js.


def languages(headers: Mapping[str, str]) -> list[str]:
    """Browsers list them best first."""
    return [tag.partition(";")[0].strip() for tag in headers.get("accept-language", "").split(",")]


def speaking(request: HTTPConnection) -> AbstractContextManager[None]:
    picked = request.cookies.get(_COOKIE)
    return language.speaking(language.choose(picked, languages(request.headers)))
