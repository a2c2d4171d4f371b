"""The log of actions, which only grows, and the events that it leaves in effect.

Events here are plain JSON in which a player is a seat number, written as text.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct, json
from msgspec.structs import replace

from companion.core.replay import Game
from companion.formats.fields import with_names

Json = dict[str, Any]
Dates = tuple[str, str | None]
"""When a game started, and when it finished."""
Watch = Callable[[Json, tuple[int, ...], Sequence[Json], int], None]
"""Is told after each action: the set-up, the starters, the events, and the first that changed."""


class Action(Struct, frozen=True, omit_defaults=True):
    """What one tap changes: `events` replace the `removed` events from `start`."""

    kind: Literal["record", "correct", "undo", "redo", "import", "update"]
    at: str
    start: int = 0
    removed: int = 0
    events: tuple[Json, ...] = ()
    setup: Json | None = None
    drafts: dict[str, str] = {}
    """The drafts that it used up, which an undo brings back. "null" is one that was not there."""
    target: int | None = None
    """For an undo or a redo, the number of the action that it names."""
    removal: bool = False
    starters: tuple[int, ...] | None = None
    """The seats that now begin the game."""
    started_at: str | None = None
    """The game's new date."""
    dates: Dates | None = None
    """The dates before this action, if it changed them."""
    finished_at: str | None = None
    """For an update, which makes the game match another copy: when that one ended."""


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
    drafts: dict[str, str] = {}
    """And the drafts."""


class Log(Struct, frozen=True):
    setup: Json
    starters: tuple[int, ...]
    events: tuple[Json, ...] = ()
    length: int = 0
    done: Done | None = None
    undone: Done | None = None
    starts: frozenset[str] = frozenset()
    """Every start that the game had before its date was changed."""

    def then(self, actions: Iterable[Action], watch: Watch | None = None) -> tuple["Log", int]:
        """The log after more actions, and how many of its first events they left alone."""
        setup, events, length = self.setup, list(self.events), self.length
        done, undone, kept = self.done, self.undone, len(events)
        starters, starts = self.starters, set(self.starts)
        for action in actions:
            length += 1
            starts.update(action.dates[:1] if action.dates else ())
            if action.kind == "undo":
                if done is None or done.number != action.target:
                    raise ValueError(f"action {length} undoes something that is not the latest")
                taken, done = done, done.below
                start = taken.action.start
                events[start : start + len(taken.action.events)] = taken.old_events
                setup, starters = taken.old_setup, taken.old_starters
                undone = replace(taken, below=undone, dates=action.dates, drafts=action.drafts)
            else:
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
                setup = setup if action.setup is None else action.setup
            kept = min(kept, start)
            if watch:
                watch(setup, starters, events, start)
        return Log(setup, starters, tuple(events), length, done, undone, frozenset(starts)), kept


def opening(setup: str, starters: int) -> Log:
    """A game's log before its first action."""
    return Log(json.decode(setup, type=Json), tuple(range(starters)))


def in_common(ones: Sequence[object], others: Sequence[object]) -> int:
    """How many items two sequences begin with alike."""
    pairs = enumerate(zip(ones, others, strict=False))
    return next((n for n, (one, other) in pairs if one != other), min(len(ones), len(others)))


def seating(game: Game[Any], log: Log) -> tuple[int, ...]:
    """The seats that a log fills, in the order of first sitting down."""
    late = (int(event["player"]) for event in log.events if event["type"] == game.joining)
    return tuple(dict.fromkeys((*log.starters, *late)))


def with_seats(game: Game[Any], value: Any, moved: Mapping[int, int]) -> Any:
    """The same JSON value, with these seats renumbered."""
    numbers = {str(seat): str(to) for seat, to in moved.items()}
    return with_names(game, value, lambda seat: numbers.get(seat, seat))


def encode(value: object) -> str:
    return json.encode(value).decode()


decode = json.Decoder(Action).decode
