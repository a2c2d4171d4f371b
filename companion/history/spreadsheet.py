"""Every result as a CSV file that Excel opens as it is meant."""

import csv
import io
import re
from collections import Counter
from datetime import tzinfo

from companion.core import clock
from companion.core.words import fold
from companion.history import listing
from companion.history.roster import who_is_who
from companion.store import history
from companion.table.table import Table

_HEADER = (
    *("Game id", "Game", "Started", "Finished", "Time zone", "Place", "Players", "Player"),
    *("Won", "Rank", "Played it all", "Medals", "Stages", "Best stage", "Car", "Longest move"),
    *("Rounds with the token", "Spaces lost to gum", "Notes"),
)
# What a spreadsheet would run as a formula, or rewrite as a number, a date or a truth value.
_NOT_LEFT_ALONE = re.compile(r"[=+\-@]|(\d[\d\s.,/:%+\-e]*|true|false)$")


def results(table: Table, where: tzinfo) -> bytes:
    """One row for each player of each finished game. Samples and deleted games are left out."""
    with table.database.reading() as db:
        people, rows = who_is_who(db), history.every_result(db)
    players = Counter(row["game"] for row in rows)
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADER)
    for row in rows:
        scored = row["score"] is not None
        writer.writerow(
            (
                as_text(row["id"]),
                listing.title(row["kind"]),
                _time(row["started_at"], where),
                _time(row["finished_at"], where),
                str(where),
                as_text(row["location"]),
                players[row["game"]],
                as_text(people[row["player"]].name),
                row["won"],
                row["rank"] if scored or row["won"] else None,
                row["whole"],
                row["score"],
                row["stages"],
                row["best"] if scored else None,
                as_text(row["car"]),
                None if scored else row["best"],
                row["token_rounds"],
                row["gum_lost"],
                as_text(row["notes"]),
            )
        )
    # Without the byte order mark, Excel reads accents in the computer's old code page.
    return file.getvalue().encode("utf-8-sig")


def as_text(text: str | None) -> str:
    """Someone's words, behind an apostrophe if a spreadsheet would take them for anything else."""
    text = text or ""
    return f"'{text}" if _NOT_LEFT_ALONE.match(fold(text)) else text


def _time(moment: str, where: tzinfo) -> str:
    there = clock.local(moment, where)
    return f"{there:%Y-%m-%d %H:%M}" if there else ""
