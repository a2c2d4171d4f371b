"""Files to take away, by the names in their links. Each is made only when it is asked for."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import urlencode

from companion.core import clock
from companion.core.errors import Problem
from companion.core.text import Joined, Text
from companion.history import results
from companion.saves.saves import Saves
from companion.transfer import exporting, printable

Query = Mapping[str, str]


@dataclass(frozen=True)
class Download:
    name: str | None
    """None for a page to look at, which is not saved."""
    media_type: str
    file: IO[bytes]
    """Whoever sends it closes it."""


class Incomplete(Problem):
    """A backup would leave something out. Ask again with `incomplete` to have the rest."""

    def __init__(self, left_out: list[Problem]) -> None:
        super().__init__(Joined([Text("This backup would be incomplete."), left_out[0].words]))
        self.left_out = left_out


def _backup(saves: Saves, query: Query) -> Download:
    # Made whole before any is sent: by then it would be too late to say that a game is missing.
    left_out: list[Problem] = []
    file = _spooled(exporting.backup(saves, left_out.append))
    if left_out and "incomplete" not in query:
        file.close()
        raise Incomplete(left_out)
    name = f"race-companion-backup-{_today(query)}{'-incomplete' if left_out else ''}.json"
    return Download(name, "application/json", file)


def _results(saves: Saves, query: Query) -> Download:
    data = results.as_csv(saves, _zone(query))
    return Download(f"race-companion-results-{_today(query)}.csv", "text/csv", BytesIO(data))


def _workbook(saves: Saves, query: Query) -> Download:
    name = f"race-companion-results-{_today(query)}.xlsx"
    return Download(name, results.WORKBOOK_TYPE, BytesIO(results.as_workbook(saves, _zone(query))))


def _game(saves: Saves, query: Query) -> Download:
    game_id = query.get("game", "")
    name = f"race-companion-game-{re.sub(r'[^A-Za-z0-9-]', '_', game_id[:40])}.json"
    return Download(name, "application/json", BytesIO(exporting.game_bytes(saves, game_id)))


def _sheet(saves: Saves, query: Query) -> Download:
    saved = saves.open(query.get("game", ""))
    # From beside the downloads, wherever the host has put the pages.
    back = f"../history?{urlencode({'game': saved.row.id})}"
    page = printable.score_sheet(saved, _zone(query), back)
    return Download(None, "text/html", BytesIO(page.encode()))


DOWNLOADS: dict[str, Callable[[Saves, Query], Download]] = {
    "backup": _backup,
    "results.xlsx": _workbook,
    "results.csv": _results,
    "game": _game,
    "sheet": _sheet,
}


def _spooled(chunks: Iterable[bytes]) -> IO[bytes]:
    file = SpooledTemporaryFile(max_size=1 << 20)  # noqa: SIM115
    try:
        file.writelines(chunks)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return file


def _zone(query: Query) -> tzinfo:
    return clock.zone(query.get("tz"))


def _today(query: Query) -> str:
    return datetime.now(_zone(query)).date().isoformat()
