"""The statistics, read from the running totals. No query here grows with the number of games."""

from msgspec import Struct

from companion.store import players
from companion.store.database import Connection

PEOPLE = """WITH RECURSIVE people(entry, person, name) AS (
    SELECT id, id, name FROM players WHERE merged_into IS NULL
    UNION ALL SELECT id, person, people.name FROM people JOIN players ON merged_into = entry)"""
"""Who each player entry stands for, at the end of any merges."""

_TOTALS = "totals JOIN people ON entry = player WHERE kind = ?1 AND sample = ?2"
_RATE = "sum(whole_plays), sum(whole_wins), sum(chances) / 1e12 / sum(whole_plays)"


class Shelf(Struct, frozen=True):
    """The real games of one kind, or its samples: never both."""

    kind: str
    sample: bool


def finished_kinds(db: Connection, sample: bool) -> dict[str, int]:
    query = "SELECT kind, games FROM logged WHERE sample = ? AND figure = 'played' AND games"
    return dict(db.execute(query, (sample,)).fetchall())


def games_with(db: Connection, shelf: Shelf, figure: str = "played") -> int:
    query = "SELECT total(games) FROM logged WHERE kind = ? AND sample = ? AND figure = ?"
    return int(db.execute(query, (shelf.kind, shelf.sample, figure)).fetchone()[0])


def results(db: Connection, shelf: Shelf) -> list[tuple[str, str, int, int, int, int, float]]:
    """Each person's id, name, plays and wins, then their games, wins and chance in whole games."""
    return db.execute(
        f"{PEOPLE} SELECT person, name, sum(plays), sum(wins), {_RATE}"
        f" FROM {_TOTALS} AND figure = 'played' GROUP BY person",
        (shelf.kind, shelf.sample),
    ).fetchall()


def sums(db: Connection, shelf: Shelf, figure: str) -> list[tuple[str, int, int]]:
    """Each person's id, their sum of a figure, and the games in which they had it."""
    return db.execute(
        f"{PEOPLE} SELECT person, sum(value * plays), sum(plays)"
        f" FROM {_TOTALS} AND figure = ?3 GROUP BY person",
        (shelf.kind, shelf.sample, figure),
    ).fetchall()


def highest(db: Connection, shelf: Shelf, figure: str) -> list[tuple[int, str, str, str, int]]:
    """Who has reached the top value, in order: it, a name, their first game and start, times."""
    return db.execute(
        f"""{PEOPLE} SELECT value, name, first_id, first_at, times FROM (
            SELECT *, sum(plays) OVER (PARTITION BY person) AS times,
                row_number() OVER (PARTITION BY person ORDER BY first_at, first_id) AS turn
            FROM {_TOTALS} AND figure = ?3 AND value > 0 AND value = (
                SELECT max(value) FROM totals WHERE kind = ?1 AND sample = ?2 AND figure = ?3))
        WHERE turn = 1 ORDER BY first_at, first_id, first_seat""",
        (shelf.kind, shelf.sample, figure),
    ).fetchall()


def picks(db: Connection, shelf: Shelf, figure: str) -> list[tuple[str, int, int, float]]:
    """Each spelling of a choice, in order of first use, with its games, wins and chance."""
    return db.execute(
        f"""SELECT value, {_RATE} FROM (
            SELECT *, row_number() OVER (ORDER BY first_at, first_id, first_seat) AS turn
            FROM totals WHERE kind = ? AND sample = ? AND figure = ? AND whole_plays)
        GROUP BY value ORDER BY min(turn)""",
        (shelf.kind, shelf.sample, figure),
    ).fetchall()


def meetings(db: Connection, shelf: Shelf, person: str) -> list[tuple[str, int, int, int]]:
    """Each rival's name, and how often this person was ahead of them, behind and level."""
    return db.execute(
        f"""{PEOPLE} SELECT name,
            sum(games * (lead > 0)), sum(games * (lead < 0)), sum(games * (lead = 0))
        FROM meetings JOIN people ON entry = rival
        WHERE kind = ? AND sample = ? AND games
            AND player IN (SELECT entry FROM people WHERE person = ?)
        GROUP BY person""",
        (shelf.kind, shelf.sample, person),
    ).fetchall()


def latest(db: Connection, shelf: Shelf, person: str, most: int) -> list[tuple[str, bool]]:
    """The start of each of a person's latest whole games and whether they won, oldest first."""
    query = (
        "SELECT started_at, id, won FROM counted WHERE kind = ? AND sample = ? AND player = ?"
        " AND whole ORDER BY started_at DESC, id DESC LIMIT ?"
    )
    rows = sorted(
        row
        for entry in players.entries(db, person)
        for row in db.execute(query, (shelf.kind, shelf.sample, entry, most))
    )
    return [(started_at, bool(won)) for started_at, _, won in rows[-most:]]
