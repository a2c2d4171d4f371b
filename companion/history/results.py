"""A row for each player of each finished game: as CSV, as an Excel workbook, and for the frame.

Programs read these, so they are in English on every device.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, tzinfo
from typing import Any

from companion.core import clock, language
from companion.core.errors import Problem
from companion.core.standing import SCORE, Breakdown, Cell, Column, Standing
from companion.core.text import Text
from companion.core.words import fold
from companion.games.registry import GAMES
from companion.saves import saved
from companion.saves.saves import Saves
from companion.store import history, statistics
from companion.store.database import Connection
from companion.store.games import GameRow

Value = Cell | datetime
Finished = tuple[GameRow, list[Standing]]
# What a spreadsheet would run as a formula, or rewrite as a number, a date or a truth value.
_NOT_LEFT_ALONE = re.compile(r"[=+\-@]|(\d[\d\s.,/:%+\-e]*|true|false)$")
WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Row = Sequence[Value]

# Excel's limits. It counts a character outside the basic plane, such as an emoji, as two.
_MOST_ROWS = 1_048_576
_CELL_LENGTH = 32_767
_FIRST_DAY = datetime(1900, 3, 1)
_WIDEST = 40


def finished(db: Connection) -> list[Finished]:
    """Oldest first. Samples and deleted games are left out."""
    results = statistics.standings(db)
    return [(game, results[game.key]) for game in history.finished(db) if game.key in results]


def _own_columns() -> list[Column]:
    """The games' own columns, side by side."""
    return list({c.name: c for game in GAMES.values() for c in game.tally.columns}.values())


def columns() -> list[tuple[str, str, str]]:
    """Each one's heading, and its name and dtype in the frame. Names follow the game file's."""
    return [
        ("Game id", "game_id", "str"),
        ("Game", "game", "str"),
        ("Started", "started_at", "datetime64[us, UTC]"),
        ("Finished", "finished_at", "datetime64[us, UTC]"),
        ("Time zone", "zone", "str"),
        ("Place", "location", "str"),
        ("Players", "players", "Int64"),
        ("Player", "player", "str"),
        ("Won", "won", "bool"),
        ("Rank", "rank", "Int64"),
        ("Played it all", "played_it_all", "bool"),
        *((own.heading, own.name, "str" if own.text else "Int64") for own in _own_columns()),
        ("Notes", "notes", "str"),
    ]


def headings() -> tuple[str, ...]:
    return tuple(heading for heading, _, _ in columns())


def rows(games: Iterable[Finished], where: tzinfo) -> Iterator[tuple[Value, ...]]:
    """Under `headings`. What is not known is None."""
    shown = [column.name for column in _own_columns()]
    for game, results in games:
        rules = GAMES.get(game.kind)
        tally = rules.tally if rules else None
        own = {column.name: column.figure for column in tally.columns} if tally else {}
        times = clock.local(game.started_at, where), clock.local(game.finished_at or "", where)
        title = rules.title if rules else "Unknown game"
        facts = game.shared_id, title, *times, str(where), game.location, len(results)
        for each in results:
            rank = each.rank if each.won or (tally and tally.ranked) else None
            figures = {**each.figures, SCORE: each.score}
            cells = (figures.get(own[name]) if name in own else None for name in shown)
            yield *facts, each.player, each.won, rank, each.whole, *cells, game.notes


def as_csv(saves: Saves, where: tzinfo) -> bytes:
    """In the form that Excel opens as it is meant."""
    with saves.reading() as db:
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


def as_workbook(saves: Saves, where: tzinfo) -> bytes:
    """Times are those of the clocks in this zone, as a cell cannot hold a zone."""
    import xlsxwriter

    damaged: list[Row] = []
    with saves.reading() as db, language.speaking(language.ENGLISH):
        games = finished(db)
        sheets: list[tuple[str, Sequence[str], Sequence[Row]]] = [
            ("Results", headings(), list(rows(games, where)))
        ]
        for game in GAMES.values():
            if breakdown := game.tally.breakdown:
                played = [row for row, _ in games if row.kind == game.key]
                body: Sequence[Row] = list(_broken_down(db, played, breakdown, where, damaged))
                sheets.append((breakdown.title, ("Game id", "Started", *breakdown.headings), body))
    if damaged:
        sheets.append(("Left out", ("Game id", "Sheet", "Why"), damaged))
    if any(len(body) >= _MOST_ROWS for _, _, body in sheets):
        raise Problem(Text("There are too many rows for a workbook. Export the CSV."))
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for title, top, body in sheets:
            _add_sheet(book, title, *_continued(top, body))
    return file.getvalue()


def _broken_down(
    db: Connection,
    games: Iterable[GameRow],
    breakdown: Breakdown[Any],
    where: tzinfo,
    damaged: list[Row],
) -> Iterator[Row]:
    for game in games:
        try:
            replay = saved.load(db, game.id).replay
        except saved.Unreadable as problem:
            damaged.append((game.id, breakdown.title, str(problem)))
            continue
        started = clock.local(game.started_at, where)
        yield from ((game.shared_id, started, *cells) for cells in breakdown.rows(replay))


def _continued(headings: Sequence[str], rows: Sequence[Row]) -> tuple[list[str], list[Row]]:
    """Text that is too long for a cell runs on in further columns, at the right-hand end."""
    extra: dict[tuple[int, int], int] = {}
    cut: list[Row] = []
    for row in rows:
        cells = list(row)
        for column, value in enumerate(row):
            if isinstance(value, str) and len(value) > _CELL_LENGTH // 2:
                cells[column], *rest = _pieces(value)
                for number, piece in enumerate(rest, 2):
                    place = extra.setdefault((column, number), len(headings) + len(extra))
                    cells += [None] * (place + 1 - len(cells))
                    cells[place] = piece
        cut.append(cells)
    return [*headings, *(f"{headings[column]}, part {number}" for column, number in extra)], cut


def _pieces(text: str) -> Iterator[str]:
    start = length = 0
    for index, character in enumerate(text):
        size = 2 if character > "\uffff" else 1
        if length + size > _CELL_LENGTH:
            yield text[start:index]
            start, length = index, 0
        length += size
    yield text[start:]


def _add_sheet(book: Any, title: str, headings: Sequence[str], rows: Sequence[Row]) -> None:
    sheet = book.add_worksheet(title)
    # Marked as text, so that editing the cell does not turn it into a formula or a date either.
    text = book.add_format({"quote_prefix": True})
    time = book.add_format({"num_format": "yyyy-mm-dd hh:mm", "align": "left"})
    sheet.write_row(0, 0, headings, book.add_format({"bold": True, "bottom": 1}))
    widths = [len(heading) + 2 for heading in headings]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if isinstance(value, datetime):
                moment = value.replace(tzinfo=None)
                value = f"{moment:%Y-%m-%d %H:%M}"
                if moment >= _FIRST_DAY:
                    sheet.write_datetime(number, column, moment, time)
                else:
                    sheet.write_string(number, column, value, text)
            elif isinstance(value, str):
                sheet.write_string(number, column, value, text)
            elif value is not None:
                sheet.write(number, column, value)
            if isinstance(value, str):
                widths[column] = max(widths[column], len(value))
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width, _WIDEST) + 2)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(headings) - 1)
