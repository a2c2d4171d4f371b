"""Stored times as the viewer's own clock showed them."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from companion.core.text import Text
from companion.core.words import stamp

_NEW_EVENING = time(5)
"""A game that ends after midnight, but before this, belongs to the evening before."""
_LONGEST_GAME = 6 * 60
"""In minutes. A game that took longer was left, and finished another time."""
_DAY = timedelta(days=1)
_WEEKDAYS = (
    *(Text("Mon"), Text("Tue"), Text("Wed"), Text("Thu")),
    *(Text("Fri"), Text("Sat"), Text("Sun")),
)
_MONTHS = (
    *(Text("Jan"), Text("Feb"), Text("Mar"), Text("Apr"), Text("May"), Text("Jun")),
    *(Text("Jul"), Text("Aug"), Text("Sep"), Text("Oct"), Text("Nov"), Text("Dec")),
)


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


def span(first: date | None, last: date | None, where: tzinfo) -> tuple[str | None, str | None]:
    """From the start of one local day to the end of another. Either may be open."""
    since = day_bounds(first, where)[0] if first else None
    return since, day_bounds(last, where)[1] if last else None


def evening_of(moment: datetime, where: tzinfo) -> date:
    there = moment.astimezone(where)
    return there.date() if there.time() >= _NEW_EVENING else there.date() - _DAY


def evening_bounds(day: date, where: tzinfo) -> tuple[str, str]:
    return day_bounds(day, where, _NEW_EVENING)


def short_day(day: date) -> Text:
    return Text("{day} {month}", day=day.day, month=_MONTHS[day.month - 1])


def day_in_words(day: date | None) -> Text:
    if day is None:
        return Text("Date unknown")
    weekday = _WEEKDAYS[day.weekday()]
    return Text("{weekday} {date} {year}", weekday=weekday, date=short_day(day), year=day.year)


def in_words(moment: str, where: tzinfo) -> Text:
    if (there := local(moment, where)) is None:
        return day_in_words(None)
    return Text("{day}, {time}", day=day_in_words(there), time=f"{there:%H:%M}")


def minutes_between(start: str, end: str | None) -> int | None:
    """None unless the two times say how long something took."""
    began, ended = local(start, UTC), local(end or "", UTC)
    minutes = round((ended - began).total_seconds() / 60) if began and ended else 0
    return minutes if 0 < minutes <= _LONGEST_GAME else None
