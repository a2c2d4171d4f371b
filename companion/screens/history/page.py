"""The History page: which of its views the address calls for."""

from functools import partial

from companion.core.text import Plural, Text
from companion.history import listing, roster, samples
from companion.screens.history import backup, games, one_game, parts, players, statistics, tonight
from companion.screens.kit import widgets
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Html, div, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

_VIEWS = {
    "": (icon("flag"), Text("Games"), games.view),
    "statistics": (icon("chart-column"), Text("Statistics"), statistics.view),
    "tonight": (icon("moon"), Text("Tonight"), tonight.view),
    "players": (icon("users"), Text("Players"), players.view),
    "backup": (icon("archive"), Text("Backup"), backup.view),
}


def view(screen: Screen) -> Html:
    if screen.get("game"):
        return one_game.view(screen)
    chosen = screen.get("view") if screen.get("view") in _VIEWS else ""
    counts = listing.counts(screen.saves)
    needs_no_games = chosen == "backup" or (chosen == "players" and roster.people(screen.saves))
    bare = not (counts.real or counts.samples or screen.get("deleted") or needs_no_games)
    # The body comes first, since it may have a way back of its own.
    body = _welcome(screen, counts.deleted) if bare else _VIEWS[chosen][2](screen)
    views = [(key, [picture, span("name", label)]) for key, (picture, label, _) in _VIEWS.items()]
    tabs = screen.back is None and widgets.tabs(screen, views, chosen)
    saved = bool(tabs and counts.real) and Plural("{n} game", "{n} games", counts.real)
    notice = counts.samples > 0 and chosen != "backup" and not screen.back and _samples(screen)
    top = parts.bar(screen, Text("History"), saved, tabs)
    return widgets.page(top, notice, body, classes="history")


def _welcome(screen: Screen, deleted: int) -> Html:
    add = partial(samples.add, screen.saves)
    restore = partial(screen.go, screen.page, view="backup")
    return card(
        None,
        parts.badge(icon("trophy")),
        tag("h2", "", Text("No games yet")),
        p("lead", Text("Every game you play is kept here, with who won and how.")),
        row(
            screen.button(Text("Look around with sample games"), "samples", add, "primary big"),
            screen.button(Text("Restore a backup"), "restore", restore, "big"),
        ),
        games.deleted_link(screen, deleted),
        classes="welcome",
    )


def _samples(screen: Screen) -> Html:
    def remove() -> None:
        samples.remove(screen.saves)
        screen.go(screen.page, view=screen.address.get("view"))
        undo = Text("Put them back"), partial(samples.add, screen.saves)
        screen.tell("good", Text("The sample games are gone."), offer=undo)

    words = Text("Sample games are made up, and never count in your own statistics.")
    button = screen.button(Text("Remove the samples"), "no-samples", remove, "chip")
    return div("banner caution", span("grow", words), button)
