"""A saved game as it stands at one revision, replayed and with today's names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

import msgspec

from companion.core.errors import Problem, Refusal
from companion.core.events import Event
from companion.core.replay import Game, Replay, S
from companion.core.words import quoted
from companion.formats import game_file
from companion.formats.fields import with_names
from companion.games.registry import GAMES
from companion.store import games
from companion.store.database import Connection, ReadError
from companion.store.games import GameRow, Seat
from companion.table.log import Done, Json, Log, decode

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
        super().__init__(f"There is no saved game {quoted(game_id)} here.")


class Unreadable(Problem):
    def __init__(self, game_id: str, cause: Exception) -> None:
        super().__init__(
            f"Game {quoted(game_id)} is damaged and cannot be opened ({cause}). "
            "It has been left as it is, and the other games are not affected."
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
    def sitting(self) -> tuple[str, ...]:
        """The names again, blank where a join was undone: a merge can repeat such a name."""
        return tuple(seat.person.name if seat.sat else "" for seat in self.seats)

    @property
    def about(self) -> game_file.About:
        row = self.row
        return game_file.About(row.id, row.started_at, row.finished_at, row.location, row.notes)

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
    def undoes(self) -> str | None:
        """What Undo would take back, in words."""
        return self._label(self.log.done)

    @property
    def redoes(self) -> str | None:
        return self._label(self.log.undone)

    def _label(self, done: Done | None) -> str | None:
        try:
            return None if done is None else self._words(done)
        except DAMAGE:
            return "an entry"  # A merge since then may have made it impossible to play.

    def _words(self, done: Done) -> str:
        action = done.action
        if action.starters:
            return "the change of players"
        if action.started_at:
            return "the change of date"
        if action.setup is not None:
            return "the change of house rule"
        events = self.typed(done.old_events or action.events)
        if action.kind == "correct":
            verb = "removing" if action.removal or not action.events else "correcting"
            return f"{verb} {self.replay.describe(action.start, events[0])}"
        # The last event names the action; the state just before it may be needed for that.
        lead_up = self.replay.until(action.start).then(events[:-1])
        return str(lead_up.describe(len(lead_up.events), events[-1]))


def seated(game: Game[Any], value: Any, names: Sequence[str]) -> Any:
    """A value as it is stored: with a seat number in place of each name."""

    def seat(name: str) -> str:
        if not name or name not in names:
            raise Refusal(f"{name} is not at this table.")
        return str(names.index(name))

    return with_names(game, msgspec.to_builtins(value), seat)


def read(db: Connection, game_id: str, earlier: Stored | None = None) -> tuple[Stored, int]:
    """A game's rows, and how many events they share with an earlier reading."""
    try:
        if (row := games.find(db, game_id)) is None:
            raise NoSuchGame(game_id)
        if earlier is not None and earlier.row.key == row.key:
            log = earlier.log
        else:
            log = Log(msgspec.json.decode(row.setup, type=Json), tuple(range(row.starters)))
        log, kept = log.then(map(decode, games.actions(db, row.key, log.length)))
        return Stored(row, games.seats(db, row.key), log), kept
    except DAMAGE as error:
        raise Unreadable(game_id, error) from None


def load(db: Connection, game_id: str, earlier: Saved[Any] | None = None) -> Saved[Any]:
    """A game, replaying only what has changed since an earlier loading."""
    stored, kept = read(db, game_id, earlier)
    try:
        replay, drafts = play(stored, earlier, kept), games.drafts(db, stored.row.key)
    except DAMAGE as error:
        raise Unreadable(game_id, error) from None
    return Saved(stored.row, stored.seats, stored.log, replay, drafts)


def export(db: Connection, game_id: str) -> Json:
    """A game file, without the cost of replaying it."""
    stored, _ = read(db, game_id)
    try:
        return stored.to_json()
    except DAMAGE as error:
        raise Unreadable(game_id, error) from None


def play(stored: Stored, earlier: Saved[Any] | None = None, kept: int = 0) -> Replay[Any]:
    if (
        earlier is not None
        and earlier.row.key == stored.row.key
        and earlier.log.setup == stored.log.setup
        and earlier.log.starters == stored.log.starters
        and earlier.names == stored.names[: len(earlier.seats)]
    ):
        return earlier.replay.until(kept).then(stored.typed(stored.log.events[kept:]))
    setup = msgspec.convert(stored.named(stored.log.setup), stored.game.setup_type)
    begun = stored.game.begin(stored.starters, setup)
    return begun.then(stored.typed(stored.log.events))
