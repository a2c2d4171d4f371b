"""The log of actions, which only grows, and the events that it leaves in effect.

Events here are plain JSON in which a player is a seat number, written as text.
"""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct, json

from companion.core.errors import Refusal

Json = dict[str, Any]


class Action(Struct, frozen=True, omit_defaults=True):
    """One tap's worth of change: `removed` events from `start` give way to `events`."""

    kind: Literal["record", "correct", "undo", "redo", "import"]
    at: str
    start: int = 0
    removed: int = 0
    events: tuple[Json, ...] = ()
    setup: Json | None = None
    drafts: dict[str, str] = {}
    """The drafts that it used up, which an undo brings back."""
    target: int | None = None
    """For an undo or a redo, the number of the action that it names."""


class Done(Struct, frozen=True):
    """An action with what it replaced, so that it can be taken back."""

    number: int
    action: Action
    old_events: tuple[Json, ...]
    old_setup: Json
    below: "Done | None"


class Log(Struct, frozen=True):
    setup: Json
    events: tuple[Json, ...] = ()
    length: int = 0
    done: Done | None = None
    undone: Done | None = None

    def then(self, actions: Iterable[Action]) -> tuple["Log", int]:
        """The log after more actions, and how many of its first events they left alone."""
        setup, events, length = self.setup, list(self.events), self.length
        done, undone, kept = self.done, self.undone, len(events)
        for action in actions:
            length += 1
            if action.kind == "undo":
                if done is None or done.number != action.target:
                    raise ValueError(f"action {length} undoes something that is not the latest")
                taken, done = done, done.below
                start = taken.action.start
                events[start : start + len(taken.action.events)] = taken.old_events
                setup, undone = taken.old_setup, _on(undone, taken)
                kept = min(kept, start)
                continue
            number = length
            if action.kind == "redo":
                if undone is None or undone.number != action.target:
                    raise ValueError(f"action {length} redoes something that was not undone")
                number, action, undone = undone.number, undone.action, undone.below
            else:
                undone = None
            start, end = action.start, action.start + action.removed
            if not 0 <= start <= end <= len(events):
                raise ValueError(f"action {length} changes events that do not exist")
            done = Done(number, action, tuple(events[start:end]), setup, done)
            events[start:end] = action.events
            setup, kept = setup if action.setup is None else action.setup, min(kept, start)
        return Log(setup, tuple(events), length, done, undone), kept


def seating(starters: int, events: Iterable[Json]) -> tuple[int, ...]:
    """The seats that these events fill, in the order of first sitting down."""
    seats = dict.fromkeys(range(starters))
    for event in events:
        if event["type"] == "join":
            if event.get("after") is not None and int(event["after"]) not in seats:
                raise Refusal("Nobody can sit after a player who has not joined.")
            seats[int(event["player"])] = None
    return tuple(seats)


def encode(value: object) -> str:
    return json.encode(value).decode()


def _on(stack: Done | None, top: Done) -> Done:
    return Done(top.number, top.action, top.old_events, top.old_setup, stack)
