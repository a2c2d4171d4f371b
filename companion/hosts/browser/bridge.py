"""All that the worker calls. What goes in and out is JSON text, apart from files."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from companion.core.errors import Problem
from companion.hosts.browser import keeping
from companion.hosts.browser.host import Tablet
from companion.screens.kit.screen import Screen
from companion.screens.session import Session
from companion.table import current

_UNREADABLE = (
    "This browser's storage is blocked or failing, so earlier games cannot be shown and new ones "
    "are not saved. Allow this site to keep data, then reload."
)


class _Request(msgspec.Struct):
    facts: keeping.Facts
    link: str | None = None
    """Where the visit begins. Afterwards we are where the last step left us."""
    remembered: dict[str, str] = {}
    batch: Any = None


class Bridge:
    def __init__(self, base: str, read: Callable[[Any], Any]) -> None:
        self.host = Tablet(base, read)
        self._session = Session(self.host)
        self._before: tuple[str, dict[str, str]] = ("", {})
        self._batch: Any = None

    def open(self) -> None:
        """Any trouble with the database is for the screens to tell."""
        with suppress(Problem):
            current.table()

    def close(self) -> None:
        current.close()

    def step(self, text: str) -> str:
        """The frame, which must not be shown until the files that it wrote are durable."""
        request = msgspec.json.decode(text, type=_Request)
        self.host.facts, self.host.timezone = request.facts, request.facts.timezone
        self.host.languages = request.facts.languages
        screen = self._session.screen
        if request.link is not None:
            screen.remembered = request.remembered
        here = screen.page, dict(screen.address)
        self._before = here if request.link is None else self.host.place(request.link)
        self._batch = request.batch
        return _text(self._frame(request.batch))

    def taken_back(self, cause: str) -> str:
        """The frame to show instead, once the last step's writes have been rolled back."""
        # The old screen may hold news of what did not happen, such as a finished import.
        old, screen = self._session.screen, Screen(self.host)
        screen.device, self._session.screen = old.device, screen
        screen.remembered = old.remembered
        self.troubled(cause)
        screen.tell("bad", keeping.not_saved(cause))
        refused = [tap["number"] for tap in self._batch["taps"]] if self._batch else []
        return _text({**self._frame(None), "refused": refused})

    def troubled(self, cause: str) -> None:
        """The name of the browser's error, or nothing once a save has worked."""
        if cause == "Unreadable":
            self.host.trouble = _UNREADABLE
        else:
            self.host.trouble = keeping.not_saved(cause) if cause else None

    def download(self, link: str) -> tuple[str, bytes]:
        """A description and the file, or a description of why there is none."""
        from companion.history import downloads  # Most visits never need it.

        page, query = self.host.place(link)
        make = downloads.DOWNLOADS[page.rpartition("/")[2]]
        try:
            made = make(current.table(), query)
        except Problem as problem:
            incomplete = isinstance(problem, downloads.Incomplete)
            return _text({"problem": str(problem), "incomplete": incomplete}), b""
        about = {"name": made.name, "type": made.media_type, "games": self.host.games()}
        with made.file as file:
            return _text(about), file.read()

    def _frame(self, batch: Any) -> dict[str, Any]:
        return self._session.step(*self._before, batch)


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
