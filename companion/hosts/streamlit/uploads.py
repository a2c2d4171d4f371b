"""Files on their way in. Each waits on disk until a tap claims it by its ticket."""

import secrets
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from companion.core.errors import Problem
from companion.core.text import Text
from companion.formats import text
from companion.screens.kit.host import Upload

_MOST_WAITING = 200
_waiting: dict[str, tuple[str, IO[bytes]]] = {}


async def receive(request: Request) -> Response:
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return PlainTextResponse("Files are taken only from this app's own pages.", 403)
    try:
        text.check_size(int(request.headers.get("Content-Length", 0)), text.BACKUP_BYTES)
        file = await _spooled(request)
    except Problem as problem:
        return PlainTextResponse(str(problem), 413)
    except OSError as error:
        said = Text("The file could not be kept: {cause}.", cause=str(error.strerror))
        return PlainTextResponse(str(said), 507)
    except ClientDisconnect:
        return Response(status_code=400)
    ticket = secrets.token_hex(16)
    _waiting[ticket] = (request.query_params.get("name", "")[:200], file)
    if len(_waiting) > _MOST_WAITING:
        _waiting.pop(next(iter(_waiting)))[1].close()
    return PlainTextResponse(ticket)


def claim(ticket: str) -> Upload | None:
    found = _waiting.pop(ticket, None)
    return Upload(found[0], partial(_emptied, found[1])) if found else None


async def _spooled(request: Request) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115  (closed by whoever claims it)
    try:
        async for chunk in request.stream():
            file.write(chunk)
            text.check_size(file.tell(), text.BACKUP_BYTES)
    except BaseException:
        file.close()
        raise
    return file


def _emptied(file: IO[bytes]) -> bytes:
    with file:
        file.seek(0)
        return file.read()
