"""Taking the games out as files."""

from companion.screens.history import importing
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, div, icon, join, p
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card


def view(screen: Screen) -> Html:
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
    return join(div("cards level", everything, results), importing.view(screen))
