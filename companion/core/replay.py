"""The replay loop: a set-up and events in, every state and its reasons out."""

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


def _as_they_were(replay: "Replay[Any]", entry: range, events: Sequence[Event]) -> Sequence[Event]:
    return (*events, *replay.events[entry.stop :])


def _same_events(replay: "Replay[Any]", players: tuple[str, ...]) -> tuple[Any, Sequence[Event]]:
    return replay.setup, replay.events


@dataclass(frozen=True)
class Game(Generic[S]):
    """What the rest of the app needs to know about one game."""

    key: str
    title: str
    page: str
    icon: str
    bgg_id: int | None
    setup_type: type[Any]
    event_type: Any
    name_fields: frozenset[str]
    """Fields that hold a player's name, a list of names, or a mapping keyed by name."""
    word_fields: frozenset[str]
    """Fields that hold the game's own words, matched ignoring case and surrounding space."""
    start: Callable[[tuple[str, ...], Any], Step[S]]
    apply: Callable[[S, Any], Step[S]]
    describe: Callable[[S, Any], Words]
    """An event in a few words that can follow "Undo", given the state before it."""
    progress: Callable[[S], Words]
    differences: Callable[[S, S], Sequence[Words]]
    result: Callable[["Replay[S]"], Mapping[str, Any]]
    sheet: Callable[["Replay[S]"], Sheet]
    tally: Tally["Replay[S]"]
    book: str | None = None
    """The package that holds its clauses."""
    joining: str | None = None
    """The type of the event by which its `player` sits down late, if it has one."""
    playing: Callable[[S], tuple[str, ...]] = lambda state: state.seats
    """Who would sit down for another game."""
    moment: Callable[[S], str] = lambda state: ""
    """Names the turn, not in words. A pad closes when it changes."""
    independent: Callable[[Event, Event], bool] = lambda ours, theirs: False
    """Whether our entry means the same after another device's, which our screen had not shown."""
    corrected: Callable[["Replay[S]", range, Sequence[Event]], Sequence[Event]] = _as_they_were
    """The events from an entry on, once replaced, with what keeps the later ones as played."""
    reseated: Callable[["Replay[S]", tuple[str, ...]], tuple[Any, Sequence[Event]]] = _same_events
    """The set-up and events of the same game, had these players started it."""
    moved_draft: Callable[[str, Mapping[int, int]], str | None] = lambda part, seats: None
    """Where a draft belongs once these seats have changed hands (old to new). None drops it."""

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
