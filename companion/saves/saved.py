"""A saved game as it stands at one revision, replayed and with today's names."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic

import msgspec

from companion.core.errors import Problem, Refusal
from companion.core.events import Event
from companion.core.replay import Game, Replay, S
from companion.core.text import Text, Words
from companion.core.words import quoted
from companion.formats import game_file
from companion.formats.fields import with_names
from companion.games.registry import GAMES
from companion.saves import uncounted
from companion.saves.log import Done, Json, Log, decode, in_common, opening
from companion.store import games
from companion.store.database import Connection, ReadError
from companion.store.games import GameRow, Seat

DAMAGE = (
    Refusal,
    ReadError,
    msgspec.MsgspecError,
    LookupError,
    ValueError,
    TypeError,
    RecursionError,
)
"""What reading a game can raise when its rows are not as the app wrote them."""


class NoSuchGame(Problem):
    def __init__(self, game_id: str) -> None:
        super().__init__(Text("There is no saved game {id} here.", id=quoted(game_id)))


class Unreadable(Problem):
    def __init__(self, game_id: str, cause: Exception) -> None:
        super().__init__(
            Text(
                "Game {id} is damaged and cannot be opened ({cause}). "
                "It has been left as it is, and the other games are not affected.",
                id=quoted(game_id),
                cause=str(cause),
            )
        )


@dataclass(frozen=True)
class Stored:
    """A game's rows, with its log folded but not yet played."""

    row: GameRow
    seats: tuple[Seat, ...]
    log: Log

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.row.kind]

    @property
    def names(self) -> tuple[str, ...]:
        """By seat: the order of first sitting down, which no later change disturbs."""
        return tuple(seat.person.name for seat in self.seats)

    @property
    def by_seat(self) -> tuple[str, ...]:
        """The names again, blank where a join was undone: a merge can repeat such a name."""
        return tuple(seat.person.name if seat.sat else "" for seat in self.seats)

    @property
    def about(self) -> game_file.About:
        row = self.row
        former = tuple(sorted(self.starts - {row.started_at}))
        return game_file.About(
            row.id, row.started_at, row.finished_at, row.location, row.notes, row.first_id, former
        )

    @property
    def starts(self) -> set[str]:
        """Every start that it has had, on any device."""
        return {self.row.started_at, *self.row.former_starts.split(), *self.log.starts}

    def named(self, value: Any) -> Any:
        names = self.names
        return with_names(self.game, value, lambda seat: names[int(seat)])

    @property
    def starters(self) -> tuple[str, ...]:
        names = self.names
        return tuple(names[seat] for seat in self.log.starters)

    def typed(self, events: Sequence[Json]) -> list[Event]:
        return [msgspec.convert(event, self.game.event_type) for event in self.named(events)]

    def to_json(self) -> Json:
        setup, events = self.named(self.log.setup), self.named(self.log.events)
        return game_file.to_json(self.about, self.row.kind, self.starters, setup, events)


@dataclass(frozen=True)
class Saved(Stored, Generic[S]):
    replay: Replay[S]
    drafts: Mapping[str, str]

    @property
    def state(self) -> S:
        return self.replay.state

    @property
    def undoes(self) -> Words | None:
        """What Undo would take back, in words."""
        return self._label(self.log.done)

    @property
    def redoable(self) -> Done | None:
        """None once the drafts that the undo put back have been changed: Redo would lose that."""
        undone = self.log.undone
        used = undone.action.drafts if undone and undone.action.kind == "record" else {}
        changed = any(self.drafts.get(part, body) != body for part, body in used.items())
        return None if changed else undone

    @property
    def redoes(self) -> Words | None:
        return self._label(self.redoable)

    def _label(self, done: Done | None) -> Words | None:
        try:
            return None if done is None else self._words(done)
        except DAMAGE:
            return Text("an entry")  # A merge since then may have made it impossible to play.

    def _words(self, done: Done) -> Words:
        action = done.action
        if action.kind == "update":
            return Text("the changes from another copy")
        if action.starters:
            return Text("the change of players")
        if action.started_at:
            return Text("the change of date")
        if action.setup is not None:
            return Text("the change of house rule")
        old, new = self.typed(done.old_events), self.typed(action.events)
        if action.kind != "correct":
            return self._entry(action.start, new)  # The last event names the action.
        if action.removal or not new:
            return Text("the removal of {entry}", entry=self._entry(action.start, old[:1]))
        # The first event that changed names it, as it now stands.
        changed = new[: in_common(old, new) + 1]
        return Text("the correction of {entry}", entry=self._entry(action.start, changed))

    def _entry(self, start: int, events: Sequence[Event]) -> Words:
        lead_up = self.replay.until(start).then(events[:-1])
        return lead_up.describe(len(lead_up.events), events[-1])


def seated(game: Game[Any], value: Any, names: Sequence[str]) -> Any:
    """A value as it is stored: with a seat number in place of each name."""

    def seat(name: str) -> str:
        if not name or name not in names:
            raise Refusal(Text("{player} is not at this table.", player=name))
        return str(names.index(name))

    return with_names(game, msgspec.to_builtins(value), seat)


@contextmanager
def or_unreadable(game_id: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Unreadable(game_id, error) from None


def read(db: Connection, game_id: str, earlier: Stored | None = None) -> tuple[Stored, int]:
    """A game's rows, and how many events they share with an earlier reading."""
    with or_unreadable(game_id):
        if (row := games.find(db, game_id)) is None:
            raise NoSuchGame(game_id)
        if earlier is not None and earlier.row.key == row.key:
            log = earlier.log
        else:
            log = opening(row.setup, row.starters)
        log, kept = log.then(map(decode, games.actions(db, row.key, log.length)))
        return Stored(row, games.seats(db, row.key), log), kept


def load(db: Connection, game_id: str, earlier: Saved[Any] | None = None) -> Saved[Any]:
    """A game, replaying only what has changed since an earlier loading."""
    stored, kept = read(db, game_id, earlier)
    with or_unreadable(game_id):
        replay, drafts = play(stored, earlier, kept), games.drafts(db, stored.row.key)
    return Saved(stored.row, stored.seats, stored.log, replay, drafts)


def export(db: Connection, game_id: str) -> bytes:
    """A game file, without the cost of replaying it."""
    stored, _ = read(db, game_id)
    with or_unreadable(game_id):
        return game_file.encode(stored.to_json())


def play(
    stored: Stored, earlier: Saved[Any] | None = None, kept: int = 0, until: int | None = None
) -> Replay[Any]:
    events = uncounted.marked(stored.log)[:until]
    if (
        earlier is not None
        and earlier.row.key == stored.row.key
        and earlier.log.setup == stored.log.setup
        and earlier.log.starters == stored.log.starters
        and earlier.names == stored.names[: len(earlier.seats)]
    ):
        return earlier.replay.until(kept).then(stored.typed(events[kept:]))
    setup = msgspec.convert(stored.named(stored.log.setup), stored.game.setup_type)
    begun = stored.game.begin(stored.starters, setup)
    return begun.then(stored.typed(events))
