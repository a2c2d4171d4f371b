"""The list of games, a page at a time."""

from collections.abc import Iterable
from datetime import date, tzinfo

from msgspec import Struct

from companion.core import clock
from companion.core.text import Text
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
