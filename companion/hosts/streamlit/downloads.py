"""Sending a download, or a page that says why there is none."""

import os
from collections.abc import Iterator
from functools import partial
from typing import IO

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from companion.core.errors import Problem, StoreError
from companion.core.text import Text
from companion.history.downloads import DOWNLOADS, Incomplete
from companion.saves import current
from companion.saves.saved import NoSuchGame
from companion.screens.kit.markup import join, p, tag
from companion.transfer import printable

_FRESH = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_CHUNK_BYTES = 1 << 20
_MOST_NAMED = 20


def _send(name: str, request: Request) -> Response:
    try:
        made = DOWNLOADS[name](current.saves(), request.query_params)
    except Incomplete as problem:
        return _incomplete(problem.left_out)
    except NoSuchGame as problem:
        status, cause = 404, str(problem)
    except Problem as problem:
        status, cause = 503 if isinstance(problem, StoreError) else 422, str(problem)
    except OSError as error:
        status, cause = (
            503,
            str(Text("The file could not be prepared: {cause}.", cause=str(error.strerror))),
        )
    else:
        headers = _attachment(made.name) if made.name else _FRESH
        headers = {**headers, "Content-Length": str(made.file.seek(0, os.SEEK_END))}
        return StreamingResponse(_drained(made.file), media_type=made.media_type, headers=headers)
    return _notice(Text("Nothing was downloaded"), p("", cause), status)


ROUTES = [Route(f"/_download/{name}", partial(_send, name), methods=["GET"]) for name in DOWNLOADS]


def _incomplete(left_out: list[Problem]) -> Response:
    more = len(left_out) - _MOST_NAMED
    rest = tag("a", "", Text("Download all the rest"), href="/_download/backup?incomplete=yes")
    body = join(
        p("", Text("A backup made now would have to leave something out:")),
        tag("ul", "", (tag("li", "", str(cause)) for cause in left_out[:_MOST_NAMED])),
        more > 0 and Text("…and {n} more.", n=more),
        p("", rest),
    )
    return _notice(Text("This backup would be incomplete"), body, 409)


def _notice(title: Text, body: Markup, status: int) -> Response:
    way_back = p("", tag("a", "", Text("Back to History"), href="/history"))
    return HTMLResponse(printable.page(str(title), body + way_back), status, _FRESH)


def _drained(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


def _attachment(name: str) -> dict[str, str]:
    return {**_FRESH, "Content-Disposition": f'attachment; filename="{name}"'}
