"""The standings of finished games, which the events can rebuild, and plain queries over them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, json

from companion.core.standing import SCORE, Cell, Standing
from companion.store.database import Connection
from companion.store.history import COUNTED, Scope
from companion.store.players import ENTRIES, PEOPLE

_decode_figures = json.Decoder(dict[str, Cell]).decode


class Rate(Struct, frozen=True):
    """Wins in games played from start to end."""

    games: int
    wins: int

    @property
    def share(self) -> float:
        return self.wins / self.games


class Total(Struct, frozen=True):
    """A sum over the games in which it was logged."""

    amount: int
    games: int


class Line(Struct, frozen=True):
    """One person. `plays` and `wins` include games that they played only part of."""

    player: str
    name: str
    plays: int
    wins: int
    rate: Rate | None
    totals: dict[str, Total]
    """Of each figure that was asked for."""
    bests: dict[str, int]
    """The highest of each of those, where it was logged."""


class Played(Struct, frozen=True):
    """How one person did in one game."""

    game_id: str
    kind: str
    started_at: str
    won: bool
    rank: int


def put_standings(db: Connection, key: int, rows: Iterable[tuple[int, str, Standing]]) -> None:
    """Replace the summary of a game with (seat, player entry, standing) rows."""
    rows = list(rows)
    db.execute("DELETE FROM standings WHERE game = ?", (key,))
    db.executemany(
        "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (key, seat, entry, len(rows), s.won, s.rank, s.whole, s.score, _known(s))
            for seat, entry, s in rows
        ],
    )


def _known(standing: Standing) -> str:
    figures = {name: value for name, value in standing.figures.items() if value is not None}
    return json.encode(figures).decode()


def standings(db: Connection) -> dict[int, list[Standing]]:
    """By game key, best first, with today's names."""
    rows = db.execute(
        f"""{PEOPLE} SELECT game, name, won, rank, whole, score, figures
        FROM standings JOIN people ON entry = player ORDER BY game, rank, seat"""
    )
    games = defaultdict(list)
    for key, name, won, rank, whole, score, figures in rows:
        games[key].append(
            Standing(name, bool(won), rank, bool(whole), score, _decode_figures(figures))
        )
    return games


def finished_kinds(db: Connection, scope: Scope) -> dict[str, int]:
    where, values = _where(scope)
    return dict(db.execute(f"SELECT kind, count(*) FROM games WHERE {where} GROUP BY 1", values))


def summed(
    db: Connection, scope: Scope, figures: Sequence[str], person: str | None = None
) -> list[Line]:
    """A line for everyone, or for one person."""
    rows, values = _standings(scope, person)
    picked = "".join(f", {_value(figure)} AS f{n}" for n, figure in enumerate(figures))
    sums = "".join(f", total(f{n}), count(f{n}), max(f{n})" for n in range(len(figures)))
    # The LIMIT has each figure read from its JSON once, and not once for each sum.
    query = f"""{PEOPLE} SELECT person, name, count(*), sum(won), sum(whole), sum(whole AND won)
        {sums} FROM (SELECT player, won, whole {picked} {rows} LIMIT -1)
        JOIN people ON entry = player GROUP BY person"""

    def line(row: Any) -> Line:
        player, name, plays, wins, whole_plays, whole_wins = row[:6]
        totals = dict(zip(figures, map(Total, map(int, row[6::3]), row[7::3]), strict=True))
        bests = {f: most for f, most in zip(figures, row[8::3], strict=True) if most is not None}
        rate = Rate(whole_plays, whole_wins) if whole_plays else None
        return Line(player, name, plays, wins, rate, totals, bests)

    return list(map(line, db.execute(query, values)))


def reaching(
    db: Connection, scope: Scope, marks: Mapping[str, int], person: str | None = None
) -> Iterable[tuple[str, str, str, str]]:
    """Each time that a figure was at its mark, in order: it, a name, the game and its start."""
    if not marks:
        return
    rows, values = _standings(scope, person)
    tests = [f"{_value(figure)} = {mark:d}" for figure, mark in marks.items()]
    query = f"""{PEOPLE} SELECT name, hits.* FROM (
        SELECT id, started_at, player, seat, {", ".join(tests)} {rows} AND ({" OR ".join(tests)})
        ) hits JOIN people ON entry = player ORDER BY started_at, id, seat"""
    for name, game_id, started_at, _, _, *hits in db.execute(query, values):
        for figure, hit in zip(marks, hits, strict=True):
            if hit:
                yield figure, name, game_id, started_at


def picks(db: Connection, scope: Scope, figure: str) -> list[tuple[str, int, int]]:
    """Each spelling of a choice, in order of first use, with its whole games and wins."""
    rows, values = _standings(scope)
    query = f"""SELECT {_value(figure)} AS pick, count(*), sum(won) {rows} AND whole
        GROUP BY pick HAVING pick IS NOT NULL ORDER BY min(started_at), min(seat), pick"""
    return db.execute(query, values).fetchall()


def meetings(db: Connection, scope: Scope, person: str) -> list[tuple[str, int, int, int]]:
    """Each rival's name, and how often this person was ahead of them, behind and level."""
    rows, values = _standings(scope, person)
    query = f"""{PEOPLE} SELECT name, sum(ahead), sum(behind), sum(level) FROM (
        SELECT rival.player, sum(own.rank < rival.rank) AS ahead,
            sum(own.rank > rival.rank) AS behind, sum(own.rank = rival.rank) AS level
        FROM (SELECT game, seat, rank {rows} AND whole) own
        CROSS JOIN standings rival ON rival.game = own.game
        WHERE rival.seat != own.seat AND rival.whole GROUP BY rival.player
        ) JOIN people ON entry = player GROUP BY person"""
    return db.execute(query, values).fetchall()


def latest(db: Connection, scope: Scope, person: str, most: int) -> list[Played]:
    """A person's latest whole games, oldest first."""
    rows, values = _standings(scope, person)
    query = f"""SELECT id, kind, started_at, won, rank {rows} AND whole
        ORDER BY started_at DESC, id DESC LIMIT {most:d}"""
    found = db.execute(query, values).fetchall()
    return [Played(game, kind, at, bool(won), rank) for game, kind, at, won, rank in found[::-1]]


def _value(figure: str) -> str:
    """A figure's name comes from a game's code, never from a player."""
    return "score" if figure == SCORE else f"json_extract(figures, '$.\"{figure}\"')"


def _where(scope: Scope) -> tuple[str, list[object]]:
    tests = scope.tests()
    return " AND ".join([COUNTED, *tests]), [scope.sample, *tests.values()]


def _standings(scope: Scope, person: str | None = None) -> tuple[str, list[object]]:
    where, values = _where(scope)
    if person is not None:
        where += f" AND +player IN ({ENTRIES})"
        values.append(person)
    return f"FROM games CROSS JOIN standings ON game = key WHERE {where}", values
