"""What the laptop offers a screen."""

import threading
from collections.abc import Callable
from functools import partial

from companion.core.words import listed
from companion.hosts.streamlit import folder, lan, uploads
from companion.screens.kit.host import Host, Joining, Storage, Upload
from companion.table import current


class Laptop(Host):
    downloads = Host.downloads | {"results.xlsx"}
    second_screens = True
    at_the_keyboard = False
    """Whether this device is the computer itself, and not one that has joined."""

    def joining(self) -> Joining | None:
        table = current.table()
        if (invitation := lan.invitation(table)) is None:
            return None
        hints = [] if invitation.on_network else ["This computer is not on a network yet."]
        hints += [f"No luck? Try {listed(invitation.others)}."] if invitation.others else []
        change = partial(lan.change_code, table) if self.at_the_keyboard else None
        return Joining(invitation.address, invitation.code, invitation.qr_svg, tuple(hints), change)

    def storage(self) -> Storage:
        real, warning = folder.describe(current.data_folder())
        where = f"On the computer that runs the app, in {real}"
        return Storage(where, warnings=(warning,) if warning else ())

    def uploaded(self, ticket: str) -> Upload:
        return uploads.claim(ticket) or super().uploaded(ticket)

    def in_background(self, job: Callable[[], None]) -> None:
        # Any tap, on any device, can cut short the run of a page.
        threading.Thread(target=job, daemon=True).start()
