"""Lists of games: a page at a time, or one evening's."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, tzinfo

from msgspec import Struct

from companion.core import clock
from companion.core.text import Text
from companion.core.words import fold
from companion.games.registry import GAMES
from companion.saves.saves import Saves
from companion.store import history, statistics
from companion.store.database import Connection
from companion.store.games import GameRow
from companion.store.history import Counts, Place, Scope, Search

PAGE_SIZE = 12


class Filters(Struct, frozen=True):
    """Days are the viewer's own, and both ends are included."""

    kind: str | None = None
    player: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    deleted: bool = False


class Listed(Struct, frozen=True):
    row: GameRow
    places: tuple[Place, ...]

    @property
    def title(self) -> str:
        kind = self.row.kind
        return GAMES[kind].title if kind in GAMES else str(Text("Unknown game"))

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(place.name for place in self.places if place.won)


class Page(Struct, frozen=True):
    games: list[Listed]
    total: int
    number: int
    """From 1."""
    pages: int


def counts(saves: Saves) -> Counts:
    with saves.reading() as db:
        return history.counts(db)


def only_samples(saves: Saves) -> bool:
    """Samples stand in for statistics until the first real game is finished."""
    return bool(counts(saves).samples) and not finished_kinds(saves, sample=False)


def finished_kinds(saves: Saves, sample: bool) -> dict[str, int]:
    return saves.remembered(statistics.finished_kinds, Scope(sample=sample))


def page(saves: Saves, filters: Filters, where: tzinfo, number: int = 1) -> Page:
    """Newest first. A page past the end gives the last one."""
    since, before = clock.span(filters.first_day, filters.last_day, where)
    search = Search(filters.kind, False, since, before, filters.player, filters.deleted)
    with saves.reading() as db:
        total = history.matching(db, search)
        pages = max(1, -(-total // PAGE_SIZE))
        number = min(max(number, 1), pages)
        rows = history.newest(db, search, (number - 1) * PAGE_SIZE, PAGE_SIZE)
        return Page(with_places(db, rows), total, number, pages)


def is_deleted(saves: Saves, game_id: str) -> bool:
    """Known even of a game that cannot be opened."""
    with saves.reading() as db:
        return history.is_deleted(db, game_id)


def with_places(db: Connection, rows: Iterable[GameRow]) -> list[Listed]:
    return [Listed(row, history.places(db, row.key)) for row in rows]


class Tally(Struct, frozen=True):
    name: str
    plays: int
    wins: int


class Evening(Struct, frozen=True):
    day: date
    games: list[Listed]
    """In the order that they ended."""

    @property
    def tallies(self) -> list[Tally]:
        """Most wins first."""
        plays = Counter(place.name for game in self.games for place in game.places)
        wins = Counter(name for game in self.games for name in game.winners)
        tallies = [Tally(name, played, wins[name]) for name, played in plays.items()]
        return sorted(tallies, key=lambda tally: (-tally.wins, tally.plays, fold(tally.name)))

    @property
    def leaders(self) -> tuple[str, ...]:
        tallies = self.tallies
        return tuple(t.name for t in tallies if t.wins and t.wins == tallies[0].wins)


def evening(saves: Saves, moment: datetime, where: tzinfo, sample: bool = False) -> Evening:
    """The games that ended in the evening that this moment belongs to."""
    day = clock.evening_of(moment, where)
    with saves.reading() as db:
        rows = history.finished_between(db, *clock.evening_bounds(day, where), sample)
        return Evening(day, with_places(db, rows))


def before(saves: Saves, day: date, where: tzinfo, sample: bool = False) -> Evening | None:
    """The latest evening with a finished game before this one."""
    with saves.reading() as db:
        finish = history.last_finish(db, clock.evening_bounds(day, where)[0], sample)
    moment = clock.local(finish or "", where)
    return evening(saves, moment, where, sample) if moment else None
