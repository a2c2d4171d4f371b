"""How safe the games are in this browser, in words for a player."""

from msgspec import Struct

from companion.screens.kit.host import Storage

_GAMES_BETWEEN_BACKUPS = 5
_SAFARI = "Safari can erase a site's games after seven days without a visit."
_CAUSES = {
    "QuotaExceededError": "this device's storage is full. Free some space, then try again.",
    "Cleared": "this browser's storage was cleared. Do that again, and the games that are "
    "here will be stored afresh.",
    "Overtaken": "this screen is behind the saved games. Close the app and open it again.",
}
_BLOCKED = "this browser's storage is blocked or failing. Allow this site to keep data."
_OFFLINE = {
    "ready": "Ready for offline use.",
    "failed": "Not ready for offline use yet. Open it again with a connection and room to spare.",
    "unavailable": "Not ready for offline use: this browser will not keep the app.",
}


class Facts(Struct, frozen=True):
    """What the page knows of the browser."""

    timezone: str = "UTC"
    languages: tuple[str, ...] = ()
    persistent: bool | None = None
    installed: bool = False
    safari: bool = False
    offline: str = ""
    backed_up: int | None = None
    """How many games there were when the last backup was made here."""


def not_saved(cause: str) -> str:
    """`cause` is the name of the browser's error."""
    return f"Not saved: {_CAUSES.get(cause, _BLOCKED)}"


def storage(facts: Facts, games: int, trouble: str | None) -> Storage:
    """`trouble` is what has gone wrong since the last good save, if anything has."""
    offline = _OFFLINE.get(facts.offline)
    ready = facts.offline == "ready"
    at_risk = _seven_days(facts, games)
    # Said on Home before there is anything to lose, and for as long as it applies.
    urgent = not games or facts.safari
    notes = (_persistence(facts), ready and offline, not urgent and at_risk)
    warnings = (trouble, not ready and offline, urgent and at_risk, _reminder(facts, games))
    return Storage(
        "In this browser, on this device only. Clearing the browser's data erases them.",
        tuple(note for note in notes if note),
        tuple(warning for warning in warnings if warning),
    )


def _persistence(facts: Facts) -> str:
    if facts.persistent:
        return "Persistent storage is granted: the browser will not clear games to make room."
    return "Persistent storage is not granted: the browser may clear games to make room."


def _seven_days(facts: Facts, games: int) -> str | None:
    if facts.installed:
        return None
    if not games:
        return f"Before you play, add this to your Home Screen and open it there. {_SAFARI}"
    return (
        f"{_SAFARI} On the Home Screen they are safe from that, but on an iPad or iPhone "
        "the app starts empty there: take a backup across."
    )


def _reminder(facts: Facts, games: int) -> str | None:
    since = games - (facts.backed_up or 0)
    if since < _GAMES_BETWEEN_BACKUPS:
        return None
    when = "with no backup from here" if facts.backed_up is None else "since your last backup"
    return f"{since:,} games {when}. History can make one."
