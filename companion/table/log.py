"""The log of actions, which only grows, and the events that it leaves in effect.

Events here are plain JSON in which a player is a seat number, written as text.
"""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct, json
from msgspec.structs import replace

from companion.core.replay import Game

Json = dict[str, Any]
Dates = tuple[str, str | None]
"""When a game started, and when it finished."""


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
    removal: bool = False
    starters: tuple[int, ...] | None = None
    """The seats that now begin the game."""
    started_at: str | None = None
    """The game's new date."""
    dates: Dates | None = None
    """The dates before this action, if it changed them."""


class Done(Struct, frozen=True):
    """An action with what it replaced, so that it can be taken back."""

    number: int
    action: Action
    old_events: tuple[Json, ...]
    old_setup: Json
    old_starters: tuple[int, ...]
    below: "Done | None"
    dates: Dates | None = None
    """Once it is undone: the dates that a redo brings back."""


class Log(Struct, frozen=True):
    setup: Json
    starters: tuple[int, ...]
    events: tuple[Json, ...] = ()
    length: int = 0
    done: Done | None = None
    undone: Done | None = None

    def then(self, actions: Iterable[Action]) -> tuple["Log", int]:
        """The log after more actions, and how many of its first events they left alone."""
        setup, events, length = self.setup, list(self.events), self.length
        done, undone, kept = self.done, self.undone, len(events)
        starters = self.starters
        for action in actions:
            length += 1
            if action.kind == "undo":
                if done is None or done.number != action.target:
                    raise ValueError(f"action {length} undoes something that is not the latest")
                taken, done = done, done.below
                start = taken.action.start
                events[start : start + len(taken.action.events)] = taken.old_events
                setup, starters = taken.old_setup, taken.old_starters
                undone = replace(taken, below=undone, dates=action.dates)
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
            done = Done(number, action, tuple(events[start:end]), setup, starters, done)
            starters = action.starters or starters
            events[start:end] = action.events
            setup, kept = setup if action.setup is None else action.setup, min(kept, start)
        return Log(setup, starters, tuple(events), length, done, undone), kept


def seating(game: Game[Any], log: Log) -> tuple[int, ...]:
    """The seats that a log fills, in the order of first sitting down."""
    late = (int(event["player"]) for event in log.events if event["type"] == game.joining)
    return tuple(dict.fromkeys((*log.starters, *late)))


def encode(value: object) -> str:
    return json.encode(value).decode()


decode = json.Decoder(Action).decode
