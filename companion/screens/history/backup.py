"""Taking games out as files, and bringing them in. A long import shows how far it has got."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import partial
from weakref import WeakKeyDictionary

from companion.core.errors import Problem
from companion.core.text import Text, Words, all_of
from companion.saves.saves import Saves
from companion.screens.history import parts
from companion.screens.kit import widgets
from companion.screens.kit.host import Upload
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row
from companion.transfer import importing
from companion.transfer.importing import Report

_LINES = 6
_log = logging.getLogger(__name__)


@dataclass
class _Import:
    done: int = 0
    total: int = 0
    outcomes: list[tuple[str, Report | Words]] = field(default_factory=list)
    """For each file, by name: what it did, or why it was refused."""
    over: bool = False

    def run(self, saves: Saves, files: Sequence[Upload], where: tzinfo) -> None:
        for file in files:
            self._advance(0, 0)
            outcome: Report | Words
            try:
                outcome = importing.import_file(saves, file.read(), self._advance, where=where)
            except Problem as problem:
                outcome = problem.words
            except Exception:
                _log.exception("An import failed")
                outcome = Text("Something went wrong.")
            self.outcomes.append((file.name, outcome))
        self.over = True

    def _advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total


_latest: WeakKeyDictionary[Screen, _Import] = WeakKeyDictionary()


def view(screen: Screen) -> Html:
    job = _latest.get(screen)
    backup = widgets.download(screen, Text("Download the backup"), "backup", "primary big")
    everything = _card(
        icon("download"),
        Text("Back up everything"),
        p("lead", Text("All your games, players and rulings in one file. Keep it somewhere safe.")),
        div("stack last", backup),
    )
    workbook = widgets.download(screen, Text("Download for Excel"), "results.xlsx", "big")
    csv = widgets.download(screen, Text("Download the CSV"), "results.csv", "big")
    results = _card(
        icon("table"),
        Text("Results for a spreadsheet"),
        p("lead", Text("A row for each player of each finished game. It is not a backup.")),
        row(workbook, csv, classes="fill last"),
    )
    outcomes = job.outcomes if job and job.over else []
    told = join(_told(screen, place, *outcome) for place, outcome in enumerate(outcomes))
    return join(
        told and div("stack", told, role="status"),
        div("files", everything, _importing(screen, job), _kept(screen), results),
    )


def _card(picture: Html, title: Text, *body: Child) -> Html:
    return card([parts.badge(picture), span("", title)], *body)


def _kept(screen: Screen) -> Child:
    storage = screen.host.storage()
    lines = join(
        storage.where and p("lead", span("words location", storage.where)),
        (p("why warning", warning) for warning in storage.warnings),
        (p("hint", note) for note in storage.notes),
    )
    return lines and _card(icon("hard-drive"), Text("Where your games are kept"), lines)


def _importing(screen: Screen, job: _Import | None) -> Html:
    def begin(files: Sequence[Upload]) -> None:
        begun = _latest[screen] = _Import()
        screen.host.in_background(partial(begun.run, screen.saves, files, screen.zone))

    if job and not job.over:
        screen.working = True
        checked = Text("Games checked: {done} of {total}", done=job.done, total=job.total)
        words = checked if job.total else Text("Reading the file…")
        bar = tag("progress", "", value=job.done, max=job.total or 1, aria_label=words)
        return _card(icon("upload"), Text("Importing"), bar, p("lead", words))
    about = Text(
        "From a backup or a game file. New games are added, and games played on elsewhere are "
        "brought up to date. Nothing is deleted."
    )
    chooser = div("stack last", screen.upload(Text("Choose files"), "import", begin))
    return _card(icon("upload"), Text("Restore or import"), p("lead", about), chooser)


def _told(screen: Screen, place: int, file: str, outcome: Report | Words) -> Html:
    name = span("words", file), ": "
    if not isinstance(outcome, Report):
        words = p("grow", name, tag("b", "", Text("Nothing was changed.")), " ", outcome)
        return div("banner refused", icon("triangle-alert"), words)
    lines: list[Callable[[], Child]] = [
        *(partial(_to_choose, screen, game_id) for game_id in outcome.to_choose),
        *(partial(parts.update_line, screen, update) for update in outcome.updates),
        *(partial(p, "", note) for note in outcome.notes),
    ]
    shown, turning = parts.paged(screen, f"lines{place}", lines, _LINES)
    drawn = [line() for line in shown]
    if drawn and not (any(drawn) or turning):
        return join()  # All that it reports has since been undone or chosen.
    heading = p("", icon("circle-check"), " ", name, tag("b", "", outcome.summary))
    return div("banner", div("stack grow", heading, drawn, turning))


def _to_choose(screen: Screen, game_id: str) -> Child:
    saved = screen.saves.open(game_id)
    words = Text(
        "{game} on {day}, with {players}",
        game=widgets.short_title(saved.game.title),
        day=parts.day_of(screen, saved.row.started_at),
        players=all_of(saved.names),
    )
    opens = parts.opener(screen, game_id)
    choose = screen.button(Text("Choose a copy"), f"choose:{game_id}", opens, "primary")
    return bool(saved.row.marked) and row(p("grow", words), choose)
