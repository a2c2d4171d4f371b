"""Files to take away. Each is made when it is asked for, so no page pays for it in advance."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, tzinfo
from functools import wraps
from tempfile import SpooledTemporaryFile
from typing import IO

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from companion.core import clock
from companion.core.errors import Problem, StoreError
from companion.history import spreadsheet
from companion.table import current
from companion.table.saved import NoSuchGame
from companion.transfer import printable, transfer

Endpoint = Callable[[Request], Response]
_FRESH = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_CHUNK_BYTES = 1 << 20
_MOST_NAMED = 20


def _friendly(endpoint: Endpoint) -> Endpoint:
    @wraps(endpoint)
    def answer(request: Request) -> Response:
        try:
            return endpoint(request)
        except NoSuchGame as problem:
            status, cause = 404, str(problem)
        except Problem as problem:
            status, cause = 503 if isinstance(problem, StoreError) else 422, str(problem)
        except OSError as error:
            status, cause = 503, f"The file could not be prepared: {error.strerror}."
        return _notice("Nothing was downloaded", Markup("<p>{}</p>").format(cause), status)

    return answer


@_friendly
def backup(request: Request) -> Response:
    # Made whole before any is sent: by then it would be too late to say that a game is missing.
    left_out: list[Problem] = []
    file = SpooledTemporaryFile(max_size=_CHUNK_BYTES)  # noqa: SIM115  (closed by _drained)
    try:
        file.writelines(transfer.backup(current.table(), left_out.append))
    except BaseException:
        file.close()
        raise
    if left_out and "incomplete" not in request.query_params:
        file.close()
        return _incomplete(left_out)
    name = f"race-companion-backup-{_today(request)}{'-incomplete' if left_out else ''}.json"
    headers = {**_attachment(name), "Content-Length": str(file.tell())}
    return StreamingResponse(_drained(file), media_type="application/json", headers=headers)


@_friendly
def results(request: Request) -> Response:
    data = spreadsheet.results(current.table(), _zone(request))
    name = f"race-companion-results-{_today(request)}.csv"
    return Response(data, media_type="text/csv", headers=_attachment(name))


@_friendly
def game(request: Request) -> Response:
    game_id = request.query_params.get("game", "")
    data = transfer.game_bytes(current.table(), game_id)
    name = f"race-companion-game-{re.sub(r'[^A-Za-z0-9-]', '_', game_id[:40])}.json"
    return Response(data, media_type="application/json", headers=_attachment(name))


@_friendly
def sheet(request: Request) -> Response:
    saved = current.table().open(request.query_params.get("game", ""))
    return HTMLResponse(printable.score_sheet(saved, _zone(request)), headers=_FRESH)


ROUTES: list[Route] = [
    Route("/_download/backup", backup),
    Route("/_download/results.csv", results),
    Route("/_download/game", game),
    Route("/_download/sheet", sheet),
]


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


def _zone(request: Request) -> tzinfo:
    return clock.zone(request.query_params.get("tz"))


def _today(request: Request) -> str:
    return datetime.now(_zone(request)).date().isoformat()
