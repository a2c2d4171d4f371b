"""A row for each player of each finished game: as CSV, and for the workbook and the frame.

Programs read these, so they are in English on every device.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo

from companion.core import clock
from companion.core.standing import SCORE, Cell, Column, Standing
from companion.core.words import fold
from companion.games.registry import GAMES
from companion.store import history, statistics
from companion.store.database import Connection
from companion.store.games import GameRow
from companion.table.table import Table

Value = Cell | datetime
Finished = tuple[GameRow, list[Standing]]
# What a spreadsheet would run as a formula, or rewrite as a number, a date or a truth value.
_NOT_LEFT_ALONE = re.compile(r"[=+\-@]|(\d[\d\s.,/:%+\-e]*|true|false)$")


def finished(db: Connection) -> list[Finished]:
    """Oldest first. Samples and deleted games are left out."""
    results = statistics.standings(db)
    return [(game, results[game.key]) for game in history.finished(db) if game.key in results]


def columns() -> list[Column]:
    """The games' own columns, side by side."""
    return list({c.heading: c for game in GAMES.values() for c in game.tally.columns}.values())


def headings() -> tuple[str, ...]:
    return (
        *("Game id", "Game", "Started", "Finished", "Time zone", "Place", "Players", "Player"),
        *("Won", "Rank", "Played it all", *(column.heading for column in columns()), "Notes"),
    )


def rows(games: Iterable[Finished], where: tzinfo) -> Iterator[tuple[Value, ...]]:
    """Under `headings`. What is not known is None."""
    shown = [column.heading for column in columns()]
    for game, results in games:
        rules = GAMES.get(game.kind)
        tally = rules.tally if rules else None
        own = {column.heading: column.figure for column in tally.columns} if tally else {}
        times = clock.local(game.started_at, where), clock.local(game.finished_at or "", where)
        title = rules.title if rules else "Unknown game"
        facts = game.shared_id, title, *times, str(where), game.location, len(results)
        for each in results:
            rank = each.rank if each.won or (tally and tally.ranked) else None
            figures = {**each.figures, SCORE: each.score}
            cells = (figures.get(own[heading]) if heading in own else None for heading in shown)
            yield *facts, each.player, each.won, rank, each.whole, *cells, game.notes


def as_csv(table: Table, where: tzinfo) -> bytes:
    """In the form that Excel opens as it is meant."""
    with table.reading() as db:
        games = finished(db)
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings())
    writer.writerows(map(_cell, row) for row in rows(games, where))
    # Without the byte order mark, Excel reads accents in the computer's old code page.
    return file.getvalue().encode("utf-8-sig")


def _cell(value: Value) -> str | int | None:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, str):
        # Someone's words go behind an apostrophe if they would be taken for anything else.
        return f"'{value}" if _NOT_LEFT_ALONE.match(fold(value)) else value
    return int(value) if isinstance(value, bool) else value
