"""The summary of each finished game. It can always be rebuilt from the game's events."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import json

from companion.core.standing import Cell, Standing
from companion.store.database import Connection
from companion.store.players import PEOPLE

_decode_figures = json.Decoder(dict[str, Cell]).decode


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


def of_games(db: Connection) -> dict[int, list[Standing]]:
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
