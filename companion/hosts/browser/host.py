"""What the browser offers a screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.core.errors import Problem
from companion.history import listing
from companion.hosts.browser import keeping
from companion.screens.kit.host import Host, Storage, Upload
from companion.table import current

# Pyodide has a few gigabytes at the very most, and a tablet gives it far less.
_UPLOAD_MEGABYTES = 100


class Tablet(Host):
    def __init__(self, base: str, read: Callable[[Any], Any]) -> None:
        self.base = base
        self.facts = keeping.Facts()
        self.trouble: str | None = None
        self._read = read
        self._files: dict[str, Any] = {}

    def receive(self, ticket: str, file: Any) -> None:
        """A JavaScript File, which is read only if a screen asks."""
        self._files[ticket] = file

    def storage(self) -> Storage:
        return keeping.storage(self.facts, self.games(), self.trouble)

    def games(self) -> int:
        return listing.counts(current.table()).real

    def uploaded(self, ticket: str) -> Upload:
        if (file := self._files.pop(ticket, None)) is None:
            return super().uploaded(ticket)
        return Upload(file.name, partial(self._contents, file))

    def _contents(self, file: Any) -> bytes:
        if file.size > _UPLOAD_MEGABYTES * 2**20:
            raise Problem(
                f"In the browser a file may be {_UPLOAD_MEGABYTES} MB at most, and this is too "
                "large. A computer can import it."
            )
        contents: bytes = self._read(file).to_bytes()
        return contents
