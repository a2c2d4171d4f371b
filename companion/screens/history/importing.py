"""Bringing files in. A long import goes on while the screen shows how far it has got."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from companion.core.errors import Problem
from companion.screens.kit.host import Upload
from companion.screens.kit.markup import Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card
from companion.table.table import Table
from companion.transfer.importing import import_file

_NOTES_SHOWN = 10
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Outcome:
    file: str
    good: bool
    summary: str
    notes: Sequence[str] = ()


@dataclass
class _Import:
    done: int = 0
    total: int = 0
    outcomes: list[_Outcome] = field(default_factory=list)
    over: bool = False

    def run(self, table: Table, files: Sequence[Upload]) -> None:
        for file in files:
            self._advance(0, 0)
            try:
                report = import_file(table, file.read(), self._advance)
                outcome = _Outcome(file.name, True, report.summary, report.notes)
            except Problem as problem:
                outcome = _Outcome(file.name, False, f"Nothing was added. {problem}")
            except Exception:
                _log.exception("An import failed")
                outcome = _Outcome(file.name, False, "Nothing was added: something went wrong.")
            self.outcomes.append(outcome)
        self.over = True

    def _advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total


_latest: WeakKeyDictionary[Screen, _Import] = WeakKeyDictionary()


def view(screen: Screen) -> Html:
    def begin(files: Sequence[Upload]) -> None:
        job = _latest[screen] = _Import()
        screen.host.in_background(partial(job.run, screen.table, files))

    job = _latest.get(screen)
    if job and not job.over:
        screen.working = True
        words = f"Checked {job.done:,} of {job.total:,} games" if job.total else "Reading the file…"
        bar = tag("progress", "", value=job.done, max=job.total or 1, aria_label=words)
        return card(None, emoji("📂", "emblem"), tag("h2", "", "Importing"), bar, p("", words))
    return card(
        None,
        emoji("📂", "emblem"),
        tag("h2", "", "Restore or import"),
        p("", "A backup or game files are added to what is here. Nothing is replaced."),
        div("stack last", screen.upload("Choose files", "import", begin)),
    )


def outcomes(screen: Screen) -> Html:
    job = _latest.get(screen)
    return join(
        job is not None and job.over and div("stack", map(_told, job.outcomes), role="status")
    )


def _told(outcome: _Outcome) -> Html:
    more = len(outcome.notes) - _NOTES_SHOWN
    words = div(
        "grow",
        p("", span("words", outcome.file), ": ", tag("b", "", outcome.summary)),
        (p("", note) for note in outcome.notes[:_NOTES_SHOWN]),
        more > 0 and p("", f"…and {more:,} more notes like these."),
    )
    return div(
        "banner" if outcome.good else "banner refused", emoji("✅" if outcome.good else "⚠️"), words
    )
