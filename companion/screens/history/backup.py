"""Taking the games out as files, and bringing files in."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

import streamlit as st

from companion.core.errors import Problem
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card
from companion.table.table import Table
from companion.transfer import transfer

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
    """It has a thread of its own, because any tap, on any device, can cut short a page's run."""

    number: int
    done: int = 0
    total: int = 0
    outcomes: list[_Outcome] = field(default_factory=list)
    over: threading.Event = field(default_factory=threading.Event)

    def run(self, table: Table, files: list[tuple[str, bytes]]) -> None:
        for name, data in files:
            self._advance(0, 0)
            try:
                report = transfer.import_file(table, data, self._advance)
                outcome = _Outcome(name, True, report.summary, report.notes)
            except Problem as problem:
                outcome = _Outcome(name, False, f"Nothing was added. {problem}")
            except Exception:
                _log.exception("An import failed")
                outcome = _Outcome(name, False, "Nothing was added: something went wrong.")
            self.outcomes.append(outcome)
        self.over.set()

    def _advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total


_latest: WeakKeyDictionary[Screen, _Import] = WeakKeyDictionary()
_lock = threading.Lock()


def view(screen: Screen) -> Html:
    job = _latest.get(screen)
    over = job is not None and job.over.is_set()
    if job is None or over:
        screen.below.append(partial(_offer, screen, job.number + 1 if job else 0))
    else:
        screen.below.append(partial(_follow, job))
    everything = card(
        "Back up everything",
        p(
            "grow-down",
            "One file with all your games, players and rulings. "
            "Keep it somewhere safe, or take it to a new computer.",
        ),
        widgets.download(screen, [icon("💾"), "Download the backup"], "backup", "primary big"),
    )
    results = card(
        "Results for a spreadsheet",
        p(
            "grow-down",
            "A row for each player of each finished game, for Excel and the like. "
            "It is not a backup.",
        ),
        widgets.download(screen, [icon("📈"), "Download the CSV"], "results.csv", "big"),
    )
    told = div("stack", map(_told, job.outcomes), role="status") if job and over else None
    return join(div("cards level", everything, results), told)


def _told(outcome: _Outcome) -> Html:
    more = len(outcome.notes) - _NOTES_SHOWN
    words = div(
        "grow",
        p("", span("words", outcome.file), ": ", tag("b", "", outcome.summary)),
        (p("", note) for note in outcome.notes[:_NOTES_SHOWN]),
        more > 0 and p("", f"…and {more:,} more notes like these."),
    )
    return div(
        "banner" if outcome.good else "banner refused", icon("✅" if outcome.good else "⚠️"), words
    )


def _offer(screen: Screen, number: int) -> None:
    with st.container(key="restore"):
        st.header("Restore or import", anchor=False)
        label = (
            "Choose a backup or game files. They are added to what is here; nothing is replaced."
        )
        # A new key for each import empties the box.
        chosen = st.file_uploader(label, accept_multiple_files=True, key=f"upload-{number}")
    if chosen:
        with _lock:
            if screen not in _latest or _latest[screen].number < number:
                files = [(file.name, file.getvalue()) for file in chosen]
                job = _Import(number)
                threading.Thread(target=job.run, args=(screen.table, files), daemon=True).start()
                _latest[screen] = job
        st.rerun()


def _follow(job: _Import) -> None:
    with st.container(key="restore"):
        st.header("Importing", anchor=False)
        bar = st.progress(0.0, "Reading the file…")
    while not job.over.wait(0.2):
        done, total = job.done, job.total
        words = f"Checked {done:,} of {total:,} games" if total else "Reading the file…"
        bar.progress(min(done / total, 1.0) if total else 0.0, words)
    st.rerun()
