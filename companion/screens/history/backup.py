"""Where the games are kept, and taking them out as files."""

from companion.screens.history import importing
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card


def view(screen: Screen) -> Html:
    everything = card(
        None,
        emoji("💾", "emblem"),
        tag("h2", "", "Back up everything"),
        p("", "All your games, players and rulings in one file. Keep it somewhere safe."),
        div("stack last", widgets.download(screen, "Download the backup", "backup", "primary big")),
    )
    workbook = widgets.download(screen, "Download for Excel", "results.xlsx", "big")
    csv = widgets.download(screen, "Download the CSV", "results.csv", "" if workbook else "big")
    results = card(
        None,
        emoji("📈", "emblem"),
        tag("h2", "", "Results for a spreadsheet"),
        p("", "A row for each player of each finished game. It is not a backup."),
        div("stack last", workbook, csv),
    )
    files = div("files", everything, importing.view(screen), results)
    return join(importing.outcomes(screen), files, _kept(screen))


def _kept(screen: Screen) -> Child:
    storage = screen.host.storage()
    lines = join(
        storage.where and p("lead", span("words location", storage.where)),
        (p("why warning", warning) for warning in storage.warnings),
        (p("hint", note) for note in storage.notes),
    )
    return lines and card("Where your games are kept", lines)
