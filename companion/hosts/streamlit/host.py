"""What the laptop offers a screen, and the files that devices send to it."""

import os
import secrets
import threading
from collections.abc import Callable
from contextlib import ExitStack
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryFile
from typing import IO

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from companion.core.errors import Problem
from companion.core.text import Text
from companion.formats import text
from companion.hosts.streamlit import lan, terminal
from companion.saves import current, join_keys, upkeep
from companion.screens.kit.host import Host, Joining, Storage, Upload

_STORE_WARNING = Text(
    "This Python is from the Microsoft Store, which keeps the games in a folder of its own. "
    "Uninstalling or resetting it deletes them, and another Python will not find them. "
    "Download a backup from History first."
)
_SCRIPT_WORDS = {
    "tooLarge": Text("A backup may be 1 GB at most, and this is too large."),
    "notSent": Text("The file could not be sent."),
    "unreachable": Text("Can't reach the computer that runs Race Companion. Trying again…"),
    "cannotSave": Text(
        "A Home Screen app cannot save files. Open this address in Safari, or use the computer, "
        "and download it there:"
    ),
    "close": Text("Close"),
    "slow": Text("Waiting for the computer…"),
}
_MOST_UPLOADS = 200
_uploads: dict[str, tuple[str, IO[bytes]]] = {}
"""Each waits on disk, with its name, until a tap claims it by its ticket."""


class Laptop(Host):
    downloads = Host.downloads | {"results.xlsx"}
    second_screens = True
    script_words = _SCRIPT_WORDS
    at_the_keyboard = False
    """Whether this device is the computer itself, and not one that has joined."""

    def joining(self) -> Joining | None:
        invitation = lan.invitation(current.saves())
        if invitation and self.at_the_keyboard:
            return replace(invitation, change_code=change_code)
        return invitation

    def storage(self) -> Storage:
        real, warning = describe_folder(current.data_folder())
        where = Text("On the computer that runs the app, in {folder}", folder=real)
        return Storage(where, warnings=(warning,) if warning else ())

    def uploaded(self, ticket: str) -> Upload:
        if (found := _uploads.pop(ticket, None)) is None:
            return super().uploaded(ticket)
        name, file = found

        def read() -> bytes:
            with file:
                file.seek(0)
                return file.read()

        return Upload(name, read)

    def in_background(self, job: Callable[[], None]) -> None:
        # Any tap, on any device, can cut short the run of a page.
        threading.Thread(target=copy_context().run, args=[job], daemon=True).start()


def change_code() -> None:
    """Shut out every device that has joined, until it is given the new code."""
    join_keys.renew(current.saves())
    if renewed := lan.invitation(current.saves()):
        terminal.show_new_code(renewed)


def describe_folder(folder: Path) -> tuple[str, Text | None]:
    """The folder as a file manager shows it, and a warning if it can vanish with Python."""
    # Windows redirects file by file, and only the path of one that exists tells where to.
    real = os.path.dirname(os.path.realpath(upkeep.database_in(folder)))  # noqa: PTH120
    parts = [part.lower() for part in PureWindowsPath(real).parts]
    return real, _STORE_WARNING if {"packages", "localcache"} <= set(parts) else None


async def receive_upload(request: Request) -> Response:
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return PlainTextResponse("Files are taken only from this app's own pages.", 403)
    with ExitStack() as unless_kept:
        try:
            text.check_size(int(request.headers.get("Content-Length", 0)), text.BACKUP_BYTES)
            file = unless_kept.enter_context(TemporaryFile())
            async for chunk in request.stream():
                file.write(chunk)
                text.check_size(file.tell(), text.BACKUP_BYTES)
        except Problem as problem:
            return PlainTextResponse(str(problem), 413)
        except OSError as error:
            said = Text("The file could not be kept: {cause}.", cause=str(error.strerror))
            return PlainTextResponse(str(said), 507)
        except ClientDisconnect:
            return Response(status_code=400)
        unless_kept.pop_all()
    ticket = secrets.token_hex(16)
    _uploads[ticket] = (request.query_params.get("name", "")[:200], file)
    if len(_uploads) > _MOST_UPLOADS:
        _uploads.pop(next(iter(_uploads)))[1].close()
    return PlainTextResponse(ticket)
