"""All that the worker calls. What goes in and out is JSON text, apart from files."""

import io
import time
from collections.abc import Callable
from typing import Any
from zipfile import ZipFile

import msgspec

from companion.core import language
from companion.core.errors import Damaged, Problem
from companion.core.text import Joined, Text
from companion.hosts.browser.host import READY, Facts, Tablet, not_saved
from companion.saves import current
from companion.screens import app
from companion.screens.kit.screen import Screen
from companion.screens.session import Session

_IMPORT_SECONDS = 0.02
_NEWS = {
    "ready": READY,
    "shared": Text("The file has gone to the app or folder that you chose."),
    # A page is never told whether a download was kept.
    "downloaded": Text("The browser has the file. Check that it is among your downloads."),
}


class _Request(msgspec.Struct):
    facts: Facts
    link: str | None = None
    """Where the visit begins. Afterwards we are where the last step left us."""
    remembered: dict[str, str] = {}
    news: str = ""
    batch: Any = None


class Bridge:
    def __init__(self, base: str, read: Callable[[Any], Any]) -> None:
        self.host = Tablet(base, read)
        self._session = Session(self.host)
        self._before: tuple[str, dict[str, str]] = ("", {})
        self._batch: Any = None
        self._imports = app.importing()

    def open(self) -> bool:
        """False if the database is damaged. Any other trouble is for the screens to tell."""
        try:
            current.saves()
        except Problem as problem:
            return not isinstance(problem, Damaged)
        return True

    def close(self) -> None:
        current.close()

    def import_more(self) -> bool:
        """A moment's worth of the screens that have not been needed yet. False once all are in."""
        until = time.monotonic() + _IMPORT_SECONDS
        return any(time.monotonic() > until for _ in self._imports)

    def step(self, text: str) -> str:
        """The frame, which must not be shown until the files that it wrote are durable."""
        request = msgspec.json.decode(text, type=_Request)
        self.host.facts, self.host.timezone = request.facts, request.facts.timezone
        self.host.languages = request.facts.languages
        screen = self._session.screen
        if request.link is not None:
            screen.remembered = request.remembered
        if request.news and not (request.news == "ready" and screen.notice):
            screen.tell("good", _NEWS[request.news])
        here = screen.page, dict(screen.address)
        self._before = here if request.link is None else self.host.place(request.link)
        self._batch = request.batch
        return _text(self._session.step(*self._before, request.batch))

    def taken_back(self, failure: str) -> str:
        """The frame to show instead, once the last step's writes have been rolled back."""
        # The old screen may hold news of what did not happen, such as a finished import.
        old, screen = self._session.screen, Screen(self.host)
        screen.device, self._session.screen = old.device, screen
        screen.remembered = old.remembered
        self.host.failure = failure
        screen.tell("bad", not_saved(failure))
        refused = [tap["number"] for tap in self._batch["taps"]] if self._batch else []
        return _text({**self._session.step(*self._before), "refused": refused})

    def download(self, link: str) -> tuple[str, bytes]:
        """A description and the file, or a description of why there is none."""
        from companion.history import downloads  # Most visits never need it.

        page, query = self.host.place(link)
        make = downloads.DOWNLOADS[page.rpartition("/")[2]]
        with language.speaking(self._session.language):
            try:
                made = make(current.saves(), query)
            except downloads.Incomplete as problem:
                return _text({"problem": str(problem), "incomplete": True}), b""
            except Problem as problem:
                said = Joined([Text("Nothing was downloaded."), problem.words])
                return _text({"problem": str(said)}), b""
        about = {"name": made.name, "type": made.media_type, "games": self.host.games()}
        with made.file as file:
            return _text(about), file.read()

    def zipped_folder(self) -> bytes:
        """The database's files as they are, for when no backup can be made of them."""
        zipped = io.BytesIO()
        with ZipFile(zipped, "w") as archive:
            for path in current.data_folder().glob("*.sqlite3*"):
                archive.write(path, path.name)
        return zipped.getvalue()


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
