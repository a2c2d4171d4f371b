"""What a request says of its device: what is remembered there, and which language it reads."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from urllib.parse import parse_qsl

from starlette.requests import HTTPConnection

from companion.core import language

_COOKIE = "race_companion_remembers"  # Written by transport.js.


def remembered(cookies: Mapping[str, str]) -> dict[str, str]:
    return dict(parse_qsl(cookies.get(_COOKIE, ""), keep_blank_values=True))


def languages(headers: Mapping[str, str]) -> list[str]:
    """Browsers list them best first."""
    return [tag.partition(";")[0].strip() for tag in headers.get("accept-language", "").split(",")]


def speaking(request: HTTPConnection) -> AbstractContextManager[None]:
    picked = remembered(request.cookies).get("language")
    return language.speaking(language.choose(picked, languages(request.headers)))
