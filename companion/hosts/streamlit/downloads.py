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
from companion.history.downloads import DOWNLOADS, Incomplete
from companion.table import current
from companion.table.saved import NoSuchGame
from companion.transfer import printable

_FRESH = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_CHUNK_BYTES = 1 << 20
_MOST_NAMED = 20


def _send(name: str, request: Request) -> Response:
    try:
        made = DOWNLOADS[name](current.table(), request.query_params)
    except Incomplete as problem:
        return _incomplete(problem.left_out)
    except NoSuchGame as problem:
        status, cause = 404, str(problem)
    except Problem as problem:
        status, cause = 503 if isinstance(problem, StoreError) else 422, str(problem)
    except OSError as error:
        status, cause = 503, f"The file could not be prepared: {error.strerror}."
    else:
        headers = _attachment(made.name) if made.name else _FRESH
        headers = {**headers, "Content-Length": str(made.file.seek(0, os.SEEK_END))}
        return StreamingResponse(_drained(made.file), media_type=made.media_type, headers=headers)
    return _notice("Nothing was downloaded", Markup("<p>{}</p>").format(cause), status)


ROUTES = [Route(f"/_download/{name}", partial(_send, name), methods=["GET"]) for name in DOWNLOADS]


def _incomplete(left_out: list[Problem]) -> Response:
    body = Markup(
        "<p>A backup made now would have to leave something out:</p><ul>{causes}</ul>{more}"
        '<p><a href="/_download/backup?incomplete=yes">Download all the rest</a></p>'
    ).format(
        more=f"…and {len(left_out) - _MOST_NAMED} more." if len(left_out) > _MOST_NAMED else "",
        causes=Markup().join(Markup("<li>{}</li>").format(c) for c in left_out[:_MOST_NAMED]),
    )
    return _notice("This backup would be incomplete", body, 409)


def _notice(title: str, body: Markup, status: int) -> Response:
    way_back = Markup('<p><a href="/history">Back to History</a></p>')
    return HTMLResponse(printable.page(title, body + way_back), status, _FRESH)


def _drained(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


def _attachment(name: str) -> dict[str, str]:
    return {**_FRESH, "Content-Disposition": f'attachment; filename="{name}"'}
