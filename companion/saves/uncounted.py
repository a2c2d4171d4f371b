"""The first release stored a forgotten player's missing scores as plain zeros."""

from collections.abc import Iterator

from companion.saves.log import Done, Json, Log

_SCORES = ("score_stage", "score_medals")


def marked(log: Log) -> list[Json]:
    """The events, with `uncounted` wherever a change of players made up such a zero."""
    stack: list[Done] = []
    while done := (stack[-1].below if stack else log.done):
        stack.append(done)
    events: list[Json] = []
    for done in reversed(stack):
        action = done.action
        unmarked = action.starters and not any("uncounted" in each for each in action.events)
        new = list(_reseated(done, events)) if unmarked else action.events
        events[action.start : action.start + action.removed] = new
    return events


def _reseated(done: Done, before: list[Json]) -> Iterator[Json]:
    old, new = list(map(str, done.old_starters)), list(map(str, done.action.starters or ()))
    # As many players as before means a wrong name, whose marks pass to the right one.
    moved = dict(zip(old, new, strict=True)) if len(old) == len(new) else {}
    added = [] if moved else [seat for seat in new if seat not in old]
    marks = (each.get("uncounted", []) for each in before if each["type"] in _SCORES)
    for event in done.action.events:
        seats: list[str] | None = next(marks, []) if event["type"] in _SCORES else None
        if seats is not None and event not in done.old_events:
            seats = [*(moved.get(seat, seat) for seat in seats), *added]
        yield {**event, "uncounted": seats} if seats else event
