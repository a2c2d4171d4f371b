"""Which of two copies of a game is the later one.

A copy knows the state that it is in and since when, and each state that it has left and when.
It follows another copy if it left that one's state after that one got there. So an undo is a
change like any other, although it leads to a state that both have been in before.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from companion.core.replay import Game
from companion.core.words import now
from companion.formats.backup import EarlierVersions, Past
from companion.saves import saved
from companion.saves.log import Action, Json, Log, decode, encode, opening, with_seats
from companion.saves.saved import Stored
from companion.store import games, players, settings
from companion.store.database import Connection
from companion.store.games import GameRow

K = TypeVar("K", bound=Hashable)


@dataclass
class Lineage(Generic[K]):
    """Moments are milliseconds. Each change is later than the last, whatever the clocks say."""

    now: K
    since: int = 0
    left: dict[K, int] = field(default_factory=dict)

    def follows(self, other: "Lineage[K]") -> bool:
        if self.now == other.now or self.left.get(other.now, -1) < other.since:
            return False
        return other.left.get(self.now, -1) < self.since or other.since <= self.since

    def learn(self, other: "Lineage[K]") -> bool:
        """Take in what another copy in the same state knows. False if nothing was new."""
        new = self._leave(other.left.items()) or other.since > self.since
        self.since = max(self.since, other.since)
        return new

    def succeed(self, other: "Lineage[K]") -> bool:
        """Take in what an earlier copy knew. False if nothing was new."""
        return self._leave([*other.left.items(), (other.now, other.since)])

    def move_to(self, state: K) -> None:
        if state != self.now:
            self.since = self._next_moment()
            self.left[self.now], self.now = self.since - 1, state

    def prefer_to(self, other: "Lineage[K]") -> None:
        """Come after a copy that has gone another way."""
        self.succeed(other)
        self.since = self._next_moment()
        self.left[other.now] = self.since - 1

    def _leave(self, states: Iterable[tuple[K, int]]) -> bool:
        later = [(state, until) for state, until in states if until > self.left.get(state, -1)]
        self.left.update(sorted(later, key=lambda pair: pair[1]))
        return bool(later)

    def _next_moment(self) -> int:
        return max(_moment(now()), max([self.since, *self.left.values()]) + 1)


class Play(NamedTuple):
    """Who played, in the order of sitting down, and a digest of the set-up and untimed events."""

    people: tuple[str, ...]
    digest: str


class State(NamedTuple):
    play: Play
    started_at: str


@dataclass
class Version(Lineage[State]):
    beginnings: frozenset[Play] = frozenset()
    """The game as it stands, up to each of its events."""


def of(db: Connection, game: Stored) -> Version:
    row, entries = game.row, [seat.entry for seat in game.seats]
    first, bodies = opening(row.setup, row.starters), games.actions(db, row.key)
    return traced(db, game.game, first, bodies, row.started_at, entries, past(db, row))


def traced(
    db: Connection,
    game: Game[Any],
    first: Log,
    bodies: Sequence[str],
    started_at: str,
    entries: Sequence[str],
    known: Past,
) -> Version:
    """From what was known after some of a log's actions, and from the actions since."""
    actions = list(map(decode, bodies))
    starts = [started_at]
    for action in reversed(actions[known.actions :]):
        starts.append(action.dates[0] if action.dates else starts[-1])
    log, _ = first.then(actions[: known.actions])
    plays = _Plays(game, [person(db, entry) for entry in entries], log)
    log.then(actions[known.actions :], plays.watch)
    states = list(map(State, plays.after_each, reversed(starts)))
    version = Version(states[0], known.since, beginnings=frozenset(plays.up_to_each))
    for each in known.left:
        people = tuple(person(db, entry) for entry in each.players)
        for play, until in each.until.items():
            state = State(Play(people, play), each.started_at)
            version.left[state] = max(until, version.left.get(state, 0))
    latest = max([version.since, *version.left.values()])
    for action, state in zip(actions[known.actions :], states[1:], strict=True):
        if state != version.now:
            latest = _moment_of(action, latest)
            version.left[version.now] = max(version.since, latest - 1)
            version.now, version.since = state, latest
    return version


def save(db: Connection, game: Stored, version: Version, starts: Iterable[str] = ()) -> None:
    """For the game's log as it now is."""
    grouped: dict[tuple[tuple[str, ...], str], dict[str, int]] = defaultdict(dict)
    for (play, started_at), until in sorted(version.left.items()):
        grouped[play.people, started_at][play.digest] = until
    left = tuple(EarlierVersions(*key, until) for key, until in grouped.items())
    remember(db, game.row, actions=game.log.length, since=version.since, left=left)
    games.update(db, game.row.key, former_starts=" ".join(sorted({*game.starts, *starts})))


def remember(db: Connection, row: GameRow, **changes: Any) -> None:
    games.put_past(db, row.key, encode(replace(past(db, row), **changes)))


def past(db: Connection, row: GameRow) -> Past:
    with suppress(msgspec.MsgspecError):  # Without it, copies are kept and never overwritten.
        if body := games.past(db, row.key):
            return msgspec.json.decode(body, type=Past)
    return Past()


def mark_copies(db: Connection, first: str | None) -> None:
    """Set aside each copy that another follows. Mark the rest, and let one of them count."""
    if first is None:
        return
    rows = [row for copy in games.copies(db, first) if (row := games.find(db, copy))]
    sound: list[tuple[Stored, Version]] = []
    for row in sorted(rows, key=lambda row: row.key):
        with suppress(saved.Unreadable):
            sound.append((game := saved.load(db, row.id), of(db, game)))
    left_by = defaultdict(list)
    for _, version in sound:
        for state in version.left:
            left_by[state].append(version)
    current: dict[State, Stored] = {}
    for copy, version in sound:
        later = (other for other in left_by[version.now] if not version.follows(other))
        passed = any(other.follows(version) for other in later)
        if not (passed or copy.row.deleted_at):
            current.setdefault(version.now, copy)
    # By content alone, so that the same copy counts on every device.
    ranked = sorted(current.values(), key=_progress, reverse=True)
    keys = {game.row.key: place for place, game in enumerate(ranked)}
    for row in rows:
        spare = not row.deleted_at and keys.get(row.key) != 0
        marked = len(keys) > 1 and row.key in keys
        if (spare, marked) != (row.spare, row.marked):
            games.update(db, row.key, spare=spare, marked=marked)
            settings.touch(db)


def person(db: Connection, entry: str) -> str:
    """The id of whoever an entry stands for. One that is not saved stands for itself."""
    found = players.by_id(db, entry)
    return players.person(db, found).id if found else entry


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:32]


class _Plays:
    """A log's play after each action. Digests are chained, so a new event costs one more."""

    def __init__(self, game: Game[Any], people: Sequence[str], log: Log) -> None:
        self._game, self._people = game, people
        self._opening: object = None
        self._seats: list[tuple[int, ...]] = []
        self.up_to_each: list[Play] = []
        self.after_each: list[Play] = []
        self.watch(log.setup, log.starters, log.events, 0)

    def watch(
        self, setup: Json, starters: tuple[int, ...], events: Sequence[Json], changed: int
    ) -> None:
        if self._opening != (setup, starters):
            self._opening, self._seats, self.up_to_each, changed = (setup, starters), [], [], 0
            self._add(starters, setup)
        del self._seats[changed + 1 :], self.up_to_each[changed + 1 :]
        for event in events[changed:]:
            seats = self._seats[-1]
            if event["type"] == self._game.joining and int(event["player"]) not in seats:
                seats = (*seats, int(event["player"]))
            self._add(seats, {key: value for key, value in event.items() if key != "at"})
        self.after_each.append(self.up_to_each[-1])

    def _add(self, seats: tuple[int, ...], value: Json) -> None:
        # Numbered as in the game's file, where an empty seat leaves no gap.
        plain = with_seats(self._game, value, {seat: place for place, seat in enumerate(seats)})
        before = self.up_to_each[-1].digest if self.up_to_each else ""
        people = tuple(self._people[seat] for seat in seats)
        self._seats.append(seats)
        self.up_to_each.append(Play(people, digest([before, plain])[:16]))


def _progress(game: Stored) -> tuple[object, ...]:
    events = game.log.events
    last = max((event.get("at", "") for event in events), default="")
    content = digest([game.row.started_at, *game.named([game.log.setup, events]), game.starters])
    return bool(game.row.finished_at), last, len(events), content


def _moment_of(action: Action, latest: int) -> int:
    if action.kind != "import":
        return max(_moment(action.at), latest + 1)
    # An event from a file happened when it says, and not when the file was read.
    return max([latest, *(_moment(event["at"]) for event in action.events if "at" in event)])


def _moment(at: str) -> int:
    return max(0, round(datetime.fromisoformat(at).timestamp() * 1000))
