"""What the browser offers a screen, and how safe the games are in it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from companion.core.errors import Problem
from companion.core.text import Plural, Text
from companion.history import listing
from companion.saves import current
from companion.screens.kit.host import Host, Storage, Upload

# Pyodide has a few gigabytes at the very most, and a tablet gives it far less.
_UPLOAD_MEGABYTES = 100
_GAMES_BETWEEN_BACKUPS = 5
READY = Text("Ready for offline use.")
_NOT_READY = {
    "failed": Text("Not ready for offline use yet. Open it again when online, with room to spare."),
    "unavailable": Text("Not ready for offline use: this browser will not keep the app."),
}
_NOT_SAVED = {
    "QuotaExceededError": Text(
        "Not saved: this device's storage is full. Free some space, then try again."
    ),
    "Cleared": Text(
        "Not saved: this browser's storage was cleared. Do that again, and the games that are "
        "here will be stored afresh."
    ),
    "Overtaken": Text("Not saved: this screen is behind the saved games. Tap Reload."),
    "Unreadable": Text(
        "This browser's storage is blocked or failing, so earlier games cannot be shown and new "
        "ones are not saved. Tap Reload. If that does not help, allow this site to keep data."
    ),
}
# Once Safari has lost its storage process, only a reload brings it back.
_FAILING = Text(
    "Not saved: this browser's storage is blocked or failing. Tap Reload. "
    "If that does not help, allow this site to keep data."
)


class Facts(Struct, frozen=True):
    """What the page knows of the browser."""

    timezone: str = "UTC"
    languages: tuple[str, ...] = ()
    browser: Literal["ios", "safari", "chromium", "other"] = "other"
    """Every browser on an iPad or iPhone keeps data as Safari does."""
    persistent: bool | None = None
    installed: bool = False
    offline: str = ""
    backed_up: int | None = None
    """How many games there were when the last backup was made here."""


class Tablet(Host):
    def __init__(self, base: str, read: Callable[[Any], Any]) -> None:
        self.base = base
        self.facts = Facts()
        self.failure = ""
        """The name of the browser's error, until a save works again."""
        self._read = read
        self._files: dict[str, Any] = {}

    def receive(self, ticket: str, file: Any) -> None:
        """A JavaScript File, which is read only if a screen asks."""
        self._files[ticket] = file

    def storage(self) -> Storage:
        return storage(self.facts, self.games(), self.failure)

    def games(self) -> int:
        return listing.counts(current.saves()).real

    def uploaded(self, ticket: str) -> Upload:
        if (file := self._files.pop(ticket, None)) is None:
            return super().uploaded(ticket)
        return Upload(file.name, partial(self._contents, file))

    def _contents(self, file: Any) -> bytes:
        if file.size > _UPLOAD_MEGABYTES * 2**20:
            raise Problem(
                Text(
                    "In the browser a file may be {size} MB at most, and this is too large. "
                    "A computer can import it.",
                    size=_UPLOAD_MEGABYTES,
                )
            )
        contents: bytes = self._read(file).to_bytes()
        return contents


def not_saved(failure: str) -> Text:
    return _NOT_SAVED.get(failure, _FAILING)


def storage(facts: Facts, games: int, failure: str = "") -> Storage:
    notes = (_persistence(facts), facts.offline == "ready" and READY)
    warnings = (
        failure and not_saved(failure),
        _NOT_READY.get(facts.offline),
        _seven_days(facts, games),
        _reminder(facts, games),
    )
    return Storage(
        Text("In this browser, on this device only. Clearing the browser's data erases them."),
        tuple(note for note in notes if note),
        tuple(warning for warning in warnings if warning),
    )


def _persistence(facts: Facts) -> Text:
    if facts.persistent:
        return Text("The browser has promised not to clear games to make room.")
    if facts.browser == "chromium" and not facts.installed:
        return Text(
            "The browser may clear games to make room. "
            "Installing the app, from the browser's menu, makes that less likely."
        )
    return Text("The browser may clear games to make room, so keep a backup.")


def _seven_days(facts: Facts, games: int) -> Text | None:
    """An installed app has storage of its own, so this is best heard before the first game."""
    match None if facts.installed else facts.browser:
        case "ios" if games:
            return Text(
                "This browser can erase your games after seven days without a visit. Save a "
                "backup, tap Share, then Add to Home Screen, and import the backup there."
            )
        case "ios":
            return Text(
                "Before you play, tap Share, then Add to Home Screen, and open the app there. "
                "This browser can erase games after seven days without a visit."
            )
        case "safari" if games:
            return Text(
                "Safari can erase your games after seven days without a visit. Save a backup, "
                "choose File, then Add to Dock, and import the backup there."
            )
        case "safari":
            return Text(
                "Before you play, choose File, then Add to Dock, and open the app there. "
                "Safari can erase games after seven days without a visit."
            )
    return None


def _reminder(facts: Facts, games: int) -> Text | None:
    since = games - (facts.backed_up or 0)
    if since < _GAMES_BETWEEN_BACKUPS:
        return None
    if facts.backed_up is None:
        return Plural(
            "{n} game with no backup from here. History can make one.",
            "{n} games with no backup from here. History can make one.",
            since,
        )
    return Plural(
        "{n} game since your last backup. History can make one.",
        "{n} games since your last backup. History can make one.",
        since,
    )
