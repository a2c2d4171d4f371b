"""The replay loop: a set-up and events in, every state and its reasons out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from companion.core.errors import Problem, Refusal
from companion.core.events import Event, Note
from companion.core.standing import Tally
from companion.core.text import Text, Words


class Why(Struct, frozen=True):
    """A sentence for the players, and the clauses behind it."""

    text: Words
    cited: tuple[str, ...] = ()
    """Statements: "GT-1" is that clause's first, and "GT-1.half" another of them."""

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.partition(".")[0] for each in self.cited))


def why(text: Words, *cited: str) -> Why:
    return Why(text, cited)


def why_not(problem: Problem) -> Why:
    rule = problem.cited if isinstance(problem, Refusal) else None
    return Why(problem.words, (rule,) if rule else ())


class State(Protocol):
    @property
    def seats(self) -> tuple[str, ...]: ...
    @property
    def winners(self) -> tuple[str, ...]: ...
    @property
    def finished(self) -> bool: ...


S = TypeVar("S", bound=State)


class Step(Struct, Generic[S], frozen=True):
    """The state after the set-up or an event, and what is said about it."""

    state: S
    headline: Why
    warnings: tuple[Why, ...] = ()
    details: tuple[Why, ...] = ()
    outcome: Why | None = None
    """What it settled, such as who has the token or who wins."""

    @property
    def said(self) -> tuple[Why, ...]:
        """Every line but the warnings, in the order in which they are read."""
        return self.headline, *self.details, *filter(None, [self.outcome])


class Sheet(Struct, frozen=True):
    """A score sheet, as text ready for a screen, a terminal or a printer."""

    header: tuple[Words, ...]
    rows: tuple[tuple[Words, ...], ...]
    footer: tuple[Words, ...] = ()


class Game(ABC, Generic[S]):
    """What the rest of the app needs to know about one game. Each game is one subclass."""

    key: str
    title: str
    page: str
    animal = ""
    """Its emblem, unless its players drive."""
    bgg_id: int | None = None
    setup_type: type[Any]
    event_type: Any
    name_fields: frozenset[str]
    """Fields that hold a player's name, a list of names, or a mapping keyed by name."""
    word_fields: frozenset[str]
    """Fields that hold the game's own words, matched ignoring case and surrounding space."""
    tally: Tally["Replay[S]"]
    book: str | None = None
    """The package that holds its clauses."""
    joining: str | None = None
    """The type of the event by which its `player` sits down late, if it has one."""

    @abstractmethod
    def start(self, players: tuple[str, ...], setup: Any, /) -> Step[S]:
        """Raises a `Refusal` if these players cannot play with this set-up."""

    @abstractmethod
    def apply(self, state: S, event: Any, /) -> Step[S]:
        """Raises a `Refusal` if the rules forbid the event."""

    @abstractmethod
    def describe(self, before: S, event: Any, /) -> Words:
        """An event in a few words that can follow "Undo"."""

    @abstractmethod
    def progress(self, state: S, /) -> Words:
        """How far the game has got: "Stage 2 of 3"."""

    @abstractmethod
    def result(self, replay: "Replay[S]", /) -> Mapping[str, Any]:
        """The game's own fields in `replay --json`."""

    @abstractmethod
    def sheet(self, replay: "Replay[S]", /) -> Sheet: ...

    def differences(self, before: S, after: S, /) -> Sequence[Words]:
        """What a correction or an undo means at the table."""
        return ()

    def playing(self, state: S, /) -> tuple[str, ...]:
        """Who would sit down for another game."""
        return state.seats

    def moment(self, state: S, /) -> str:
        """Names the turn, not in words. A panel closes when it changes."""
        return ""

    def independent(self, ours: Event, theirs: Event, /) -> bool:
        """Whether our entry means the same after another device's, which we had not been shown."""
        return False

    def corrected(
        self, replay: "Replay[S]", entry: range, events: Sequence[Event], /
    ) -> Sequence[Event]:
        """The events from an entry on, once replaced, with what keeps the later ones as played."""
        return (*events, *replay.events[entry.stop :])

    def reseated(
        self, replay: "Replay[S]", players: tuple[str, ...], /
    ) -> tuple[Any, Sequence[Event]]:
        """The set-up and events of the same game, had these players started it."""
        return replay.setup, replay.events

    def moved_draft(self, part: str, seats: Mapping[int, int], /) -> str | None:
        """Where a draft belongs once these seats have changed hands (old to new). None drops it."""
        return None

    def begin(self, players: tuple[str, ...], setup: Any) -> "Replay[S]":
        return Replay(self, players, setup, (), (self.start(players, setup),))


@dataclass(frozen=True)
class Replay(Generic[S]):
    """A whole game. `steps[0]` is the set-up, so `steps[n]` is the table before event n."""

    game: Game[S]
    players: tuple[str, ...]
    setup: Any
    events: tuple[Event, ...]
    steps: tuple[Step[S], ...]

    @property
    def state(self) -> S:
        return self.steps[-1].state

    def until(self, event: int) -> "Replay[S]":
        return Replay(
            self.game, self.players, self.setup, self.events[:event], self.steps[: event + 1]
        )

    def then(self, events: Sequence[Event]) -> "Replay[S]":
        """Play more events, or raise the first refusal with its place."""
        steps = list(self.steps)
        for event in events:
            state = steps[-1].state
            try:
                noted = isinstance(event, Note) and Step(
                    state, why(Text("Note: {note}", note=event.text))
                )
                steps.append(noted or self.game.apply(state, event))
            except Refusal as refusal:
                raise refusal.at(len(steps) - 1) from None
        return Replay(self.game, self.players, self.setup, (*self.events, *events), tuple(steps))

    def entries(self) -> Iterable[tuple[int, Event, S, S]]:
        """Each event with its place, and the states before and after it."""
        for index, event in enumerate(self.events):
            yield index, event, self.steps[index].state, self.steps[index + 1].state

    def entry(self, index: int) -> range:
        """The events that one tap made together with this one: the same, at the same time."""
        event, start, stop = self.events[index], index, index + 1
        while event.at and start and self.events[start - 1] == event:
            start -= 1
        while event.at and stop < len(self.events) and self.events[stop] == event:
            stop += 1
        return range(start, stop)

    def describe(self, index: int, event: Event) -> Words:
        if isinstance(event, Note):
            return Text("a note")
        return self.game.describe(self.steps[index].state, event)

    def result(self) -> dict[str, Any]:
        """The line that `replay --json` prints."""
        return {
            "game": self.game.key,
            "status": "finished" if self.state.finished else "in_progress",
            "winners": list(self.state.winners),
            **self.game.result(self),
            "warnings": [
                {"event": index - 1 if index else None, "rule": w.rules[0], "message": str(w.text)}
                for index, step in enumerate(self.steps)
                for w in step.warnings
            ],
        }


def allowed(check: Callable[..., object], *arguments: object) -> bool:
    """Ask "may I?" of the same function that would do it."""
    try:
        check(*arguments)
    except Refusal:
        return False
    return True
