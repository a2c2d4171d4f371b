"""What the laptop offers a screen."""

import os
import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from pathlib import Path, PureWindowsPath

from companion.core.text import Joined, Text
from companion.hosts.streamlit import lan, uploads
from companion.screens.kit.host import Host, Joining, Storage, Upload
from companion.table import current, upkeep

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


class Laptop(Host):
    downloads = Host.downloads | {"results.xlsx"}
    second_screens = True
    script_words = _SCRIPT_WORDS
    at_the_keyboard = False
    """Whether this device is the computer itself, and not one that has joined."""

    def joining(self) -> Joining | None:
        table = current.table()
        if (invitation := lan.invitation(table)) is None:
            return None
        hints = [] if invitation.on_network else [Text("This computer is not on a network yet.")]
        if invitation.others:
            hints.append(
                Text("No luck? Try {addresses}.", addresses=Joined(invitation.others, ", "))
            )
        change = partial(lan.change_code, table) if self.at_the_keyboard else None
        return Joining(invitation.address, invitation.code, invitation.qr_svg, tuple(hints), change)

    def storage(self) -> Storage:
        real, warning = describe_folder(current.data_folder())
        where = Text("On the computer that runs the app, in {folder}", folder=real)
        return Storage(where, warnings=(warning,) if warning else ())

    def uploaded(self, ticket: str) -> Upload:
        return uploads.claim(ticket) or super().uploaded(ticket)

    def in_background(self, job: Callable[[], None]) -> None:
        # Any tap, on any device, can cut short the run of a page.
        threading.Thread(target=copy_context().run, args=[job], daemon=True).start()


def describe_folder(folder: Path) -> tuple[str, Text | None]:
    """The folder as a file manager shows it, and a warning if it can vanish with Python."""
    # Windows redirects file by file, and only the path of one that exists tells where to.
    real = os.path.dirname(os.path.realpath(upkeep.database_in(folder)))  # noqa: PTH120
    parts = [part.lower() for part in PureWindowsPath(real).parts]
    return real, _STORE_WARNING if {"packages", "localcache"} <= set(parts) else None
