"""Stored times as the viewer's own clock showed them."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from companion.core.words import stamp

_NEW_EVENING = time(5)
"""A game that ends after midnight, but before this, belongs to the evening before."""
_DAY = timedelta(days=1)


def zone(name: str | None) -> tzinfo:
    """The zone that a browser names, or UTC if it names none that is known."""
    try:
        return ZoneInfo(name) if name else UTC
    except (LookupError, ValueError, OSError):
        return UTC


def local(moment: str, where: tzinfo) -> datetime | None:
    """None for a damaged time, which must not stop a whole list."""
    try:
        return datetime.fromisoformat(moment).astimezone(where)
    except (ValueError, TypeError, OverflowError):
        return None


def day_bounds(day: date, where: tzinfo, begins: time = time.min) -> tuple[str, str]:
    """The stamps at which a local day begins and ends. It may last 23 or 25 hours."""
    day = min(max(day, date.min + 2 * _DAY), date.max - 2 * _DAY)
    start, end = (stamp(datetime.combine(d, begins, where)) for d in (day, day + _DAY))
    return start, end


def evening_of(moment: datetime, where: tzinfo) -> date:
    there = moment.astimezone(where)
    return there.date() if there.time() >= _NEW_EVENING else there.date() - _DAY


def evening_bounds(day: date, where: tzinfo) -> tuple[str, str]:
    return day_bounds(day, where, _NEW_EVENING)


def day_in_words(day: date | None) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}" if day else "Date unknown"


def in_words(moment: str, where: tzinfo) -> str:
    there = local(moment, where)
    return day_in_words(there) + (f", {there:%H:%M}" if there else "")


def minutes_between(start: str, end: str | None) -> int | None:
    """None unless the two times say how long something took."""
    began, ended = local(start, UTC), local(end or "", UTC)
    minutes = round((ended - began).total_seconds() / 60) if began and ended else 0
    return minutes if minutes > 0 else None
