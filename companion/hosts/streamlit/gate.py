"""Who gets in: this computer always, and under --lan any device that has the join code."""

import asyncio
import math
import secrets
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import quote, urlencode, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.core import language
from companion.core.errors import StoreError
from companion.core.text import Plural, Text
from companion.hosts.streamlit import html_pages, lan
from companion.saves import current, join_keys

COOKIE = "race_companion"
WINDOW_SECONDS = 60
PER_CLIENT = 5
OVERALL = 30
_LANGUAGE_COOKIE = "race_companion_language"  # Written by transport.js.
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
_RECHECK_SECONDS = 1
_POLICY_VIOLATION = 1008


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._guesses = Guesses()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            request = HTTPConnection(scope)
            picked = request.cookies.get(_LANGUAGE_COOKIE)
            # For the join page and for downloads, which have no session to ask.
            with language.speaking(language.choose(picked, languages(request.headers))):
                answer = self._answer(request) or self._app
                await answer(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._socket(HTTPConnection(scope), receive, send)
        else:
            await self._app(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """The gate's own answer, or None to let the request through."""
        if _is_foreign(request):
            return PlainTextResponse("Other web sites may not use Race Companion.", 403)
        if request.scope["path"] in html_pages.ICONS and request.scope["method"] in ("GET", "HEAD"):
            return None
        try:
            if _is_host(request) or _has_joined(request):
                return _onward(request) if "join" in request.query_params else None
            return self._join(request) if lan.is_shared() else html_pages.not_shared()
        except StoreError:
            return html_pages.cannot_join()

    def _join(self, request: HTTPConnection) -> Response:
        link = _link(request)
        guess = lan.tidy_code(request.query_params.get("join", ""))
        if not guess:
            return html_pages.ask_for_code(*link)
        client, now = _client(request), time.monotonic()
        # Even the right code must wait, or the answer would tell a guesser that it was right.
        if wait := math.ceil(self._guesses.wait(client, now)):
            message = Plural(
                "Too many wrong codes. Try again in {n} second.",
                "Too many wrong codes. Try again in {n} seconds.",
                wait,
            )
            refusal = html_pages.ask_for_code(*link, message, status=429)
            refusal.headers["Retry-After"] = str(wait)
            return refusal
        keys = join_keys.keys(current.saves())
        if not _same(guess, keys.code):
            self._guesses.wrong(client, now)
            return html_pages.ask_for_code(
                *link, Text("That is not the code. It may have been changed.")
            )
        response = _onward(request)
        response.set_cookie(COOKIE, keys.cookie, _COOKIE_SECONDS, httponly=True, samesite="lax")
        return response

    async def _socket(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        # Streamlit answers a foreign origin by looking up this computer's public address.
        if not _is_foreign(request):
            if _is_host(request):
                return await self._app(request.scope, receive, send)
            with suppress(StoreError):
                if _has_joined(request):
                    guest = _GuestSocket(request, receive, send)
                    return await self._app(request.scope, guest.receive, guest.send)
        await send({"type": "websocket.close", "code": _POLICY_VIOLATION})


class Guesses:
    """The wrong join codes of the last minute. The overall limit also bounds their number."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque(maxlen=OVERALL)

    def wrong(self, client: str, now: float) -> None:
        self._wrong.append((now, client))

    def wait(self, client: str, now: float) -> float:
        """The seconds until this client's next guess will be looked at."""
        everyone = [at for at, _ in self._wrong]
        own = [at for at, guesser in self._wrong if guesser == client]
        limits = ((own, PER_CLIENT), (everyone, OVERALL))
        ends = [times[-most] + WINDOW_SECONDS for times, most in limits if len(times) >= most]
        return max([now, *ends]) - now


class _GuestSocket:
    """A guest's WebSocket, which ends when the code changes and delivers no tap after that."""

    def __init__(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        self._request, self._receive, self._send = request, receive, send
        self._closed = False

    async def receive(self) -> Message:
        arriving = asyncio.ensure_future(self._receive())
        try:
            while True:
                await asyncio.wait([arriving], timeout=_RECHECK_SECONDS)
                if self._is_shut_out():
                    break
                if arriving.done():
                    return arriving.result()
        finally:
            arriving.cancel()
        with suppress(OSError, RuntimeError):  # The device may have gone already.
            await self.send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        self._closed = True
        return {"type": "websocket.disconnect", "code": _POLICY_VIOLATION}

    async def send(self, message: Message) -> None:
        if not self._closed:
            self._closed = message["type"] == "websocket.close"
            await self._send(message)

    def _is_shut_out(self) -> bool:
        try:
            return not _has_joined(self._request)
        except StoreError:
            return False  # The screen stays, to say what is wrong with the disk.


def languages(headers: Mapping[str, str]) -> list[str]:
    """The browser's, which lists them best first."""
    return [tag.partition(";")[0].strip() for tag in headers.get("accept-language", "").split(",")]


def _client(request: HTTPConnection) -> str:
    return request.client.host if request.client else "unknown"


def _is_host(request: HTTPConnection) -> bool:
    return lan.is_host(_client(request), request.headers.get("host", ""))


def _has_joined(request: HTTPConnection) -> bool:
    cookie = request.cookies.get(COOKIE)
    return bool(
        cookie and lan.is_shared() and _same(cookie, join_keys.keys(current.saves()).cookie)
    )


def _is_foreign(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    try:
        return origin is not None and urlsplit(origin).netloc != request.headers.get("host")
    except ValueError:
        return True


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def _link(request: HTTPConnection) -> tuple[str, list[tuple[str, str]]]:
    """Where the request was going, without the code. One slash, or it would name another host."""
    query = [pair for pair in request.query_params.multi_items() if pair[0] != "join"]
    return "/" + quote(request.scope["path"].lstrip("/")), query


def _onward(request: HTTPConnection) -> Response:
    path, query = _link(request)
    address = f"{path}?{urlencode(query)}" if query else path
    return RedirectResponse(address, 303, {"Cache-Control": "no-store"})
