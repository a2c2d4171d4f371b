"""Every result as a CSV file that Excel opens as it is meant."""

import csv
import io
import re
from datetime import datetime, tzinfo

from companion.core.words import fold
from companion.history import outcomes
from companion.history.outcomes import Value
from companion.table.table import Table

# What a spreadsheet would run as a formula, or rewrite as a number, a date or a truth value.
_NOT_LEFT_ALONE = re.compile(r"[=+\-@]|(\d[\d\s.,/:%+\-e]*|true|false)$")


def results(table: Table, where: tzinfo) -> bytes:
    """One row for each player of each finished game. Samples and deleted games are left out."""
    with table.reading() as db:
        games = outcomes.finished(db)
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(outcomes.headings())
    writer.writerows(map(_cell, row) for row in outcomes.rows(games, where))
    # Without the byte order mark, Excel reads accents in the computer's old code page.
    return file.getvalue().encode("utf-8-sig")


def _cell(value: Value) -> str | int | None:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, str):
        # Someone's words go behind an apostrophe if they would be taken for anything else.
        return f"'{value}" if _NOT_LEFT_ALONE.match(fold(value)) else value
    return int(value) if isinstance(value, bool) else value
