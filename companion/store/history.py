"""Reading many games at once, from their summaries. Nothing here reads a log."""

from msgspec import Struct

from companion.store import games, players
from companion.store.database import Connection, column, first
from companion.store.games import GameRow
from companion.store.players import ENTRIES

COUNTED = "finished_at IS NOT NULL AND deleted_at IS NULL AND NOT spare AND sample = ?"


class Scope(Struct, frozen=True):
    """Which games: those that began from `since`, up to but not including `before`."""

    kind: str | None = None
    sample: bool = False
    """Statistics are of real games or of samples. A list has both."""
    since: str | None = None
    before: str | None = None

    def tests(self) -> dict[str, object]:
        """Each condition in SQL, with its value."""
        tests = {
            "kind = ?": self.kind,
            "started_at >= ?": self.since,
            "started_at < ?": self.before,
        }
        return {test: value for test, value in tests.items() if value is not None}


class Search(Scope, frozen=True):
    player: str | None = None
    deleted: bool = False


class Place(Struct, frozen=True):
    """How one person did in a listed game. There is no rank until it is finished."""

    player: str
    name: str
    won: bool = False
    rank: int | None = None
    score: int | None = None


class Counts(Struct, frozen=True):
    real: int
    samples: int
    """Deleted samples too: they go when the others do."""
    deleted: int


def counts(db: Connection) -> Counts:
    # Counting every row is quick, and so is counting the few that are set apart.
    row = db.execute(
        "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM games WHERE sample = 1),"
        " total(NOT sample), count(*) FROM games WHERE sample IN (0, 1) AND deleted_at > ''"
    ).fetchone()
    every, samples, real_deleted, deleted = map(int, row)
    query = "SELECT count(*) FROM games WHERE copy_of IS NOT NULL AND spare AND NOT sample"
    return Counts(every - samples - real_deleted - first(db, query), samples, deleted)


def matching(db: Connection, search: Search) -> int:
    if search == Search():
        query = f"""SELECT (SELECT count(*) FROM games) - count(*) FROM games
            WHERE copy_of IS NOT NULL AND {games.SET_ASIDE}"""
        return int(first(db, query)) - counts(db).deleted
    condition, values = _where(search)
    return int(first(db, f"SELECT count(*) FROM games WHERE {condition}", *values))


def newest(db: Connection, search: Search, skip: int, most: int) -> list[GameRow]:
    condition, values = _where(search)
    rest = f"WHERE {condition} ORDER BY started_at DESC, id DESC LIMIT ? OFFSET ?"
    return _rows(db, rest, *values, most, skip)


def is_deleted(db: Connection, game_id: str) -> bool:
    return bool(first(db, "SELECT 1 FROM games WHERE id = ? AND deleted_at IS NOT NULL", game_id))


def _rows(db: Connection, rest: str, *values: object) -> list[GameRow]:
    """Damaged text in one game must not stop the list of the others."""
    db.text_factory = lambda data: data.decode("utf-8", "replace")
    try:
        rows = db.execute(f"SELECT {games.COLUMNS} FROM games {rest}", values).fetchall()
    finally:
        db.text_factory = str
    return [GameRow(*row) for row in rows]


def _where(search: Search) -> tuple[str, list[object]]:
    tests = search.tests()
    if search.player is not None:
        tests[f"key IN (SELECT game FROM seats WHERE sat AND player IN ({ENTRIES}))"] = (
            search.player
        )
    deleted = "deleted_at IS NOT NULL" if search.deleted else "deleted_at IS NULL"
    return " AND ".join([deleted, f"NOT {games.SET_ASIDE}", *tests]), [*tests.values()]


def places(db: Connection, key: int) -> tuple[Place, ...]:
    """Best first, or in seat order while there is no result."""
    seats = games.seats(db, key)
    people = [seat.person for seat in seats]
    rows = db.execute(
        "SELECT seat, won, rank, score FROM standings WHERE game = ? ORDER BY rank, seat", (key,)
    )
    ranked = tuple(
        Place(people[seat].id, people[seat].name, bool(won), rank, score)
        for seat, won, rank, score in rows
        if seat < len(people)
    )
    return ranked or tuple(Place(s.person.id, s.person.name) for s in seats if s.sat)


def finished_between(db: Connection, since: str, before: str, sample: bool) -> list[GameRow]:
    """In the order that they ended."""
    rest = f"WHERE {COUNTED} AND finished_at >= ? AND finished_at < ? ORDER BY finished_at, id"
    return _rows(db, rest, sample, since, before)


def finished(db: Connection) -> list[GameRow]:
    """Every real game with a result, in the order that they began."""
    return _rows(db, f"WHERE {COUNTED} ORDER BY started_at, id", False)


def last_finish(db: Connection, before: str, sample: bool) -> str | None:
    query = f"SELECT max(finished_at) FROM games WHERE {COUNTED} AND finished_at < ?"
    return first(db, query, sample, before) or None


def games_by_entry(db: Connection) -> dict[str, list[int]]:
    """For each player entry: its real games, those of them that are finished, and its samples."""
    rows = db.execute(
        "SELECT player, sum(NOT sample), sum(NOT sample AND finished_at IS NOT NULL), sum(sample)"
        " FROM games CROSS JOIN seats ON game = key"
        " WHERE sat AND deleted_at IS NULL AND NOT spare GROUP BY player"
    )
    return {entry: counts for entry, *counts in rows}


def remove_samples(db: Connection) -> None:
    seated = column(db, "SELECT DISTINCT player FROM seats JOIN games ON key = game WHERE sample")
    db.execute("DELETE FROM games WHERE sample")
    # Merged entries go first, so that nothing points at the entries that follow.
    for entry in sorted(seated, key=lambda entry: len(players.entries(db, entry))):
        has_game = first(db, "SELECT 1 FROM seats WHERE player = ?", entry)
        if not has_game and players.entries(db, entry) == [entry]:
            db.execute("DELETE FROM former_names WHERE player = ?", (entry,))
            db.execute("DELETE FROM players WHERE id = ?", (entry,))
