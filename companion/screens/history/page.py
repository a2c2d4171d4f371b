"""The History page: which of its views the address calls for."""

from functools import partial

from companion.core.words import count
from companion.history import listing, roster, samples
from companion.screens.history import backup, evening, games, one_game, parts, players, stats
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, div, emoji, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

_VIEWS = {
    "": ("🏁", "Games", games.view),
    "statistics": ("📊", "Statistics", stats.view),
    "tonight": ("🌙", "Tonight", evening.view),
    "players": ("🙂", "Players", players.view),
    "backup": ("💾", "Backup", backup.view),
}


def view(screen: Screen) -> Html:
    if screen.get("game"):
        return one_game.view(screen)
    chosen = screen.get("view") if screen.get("view") in _VIEWS else ""
    counts = listing.counts(screen.table)
    needs_no_games = chosen == "backup" or (chosen == "players" and roster.people(screen.table))
    bare = not (counts.real or counts.samples or screen.get("deleted") or needs_no_games)
    # The body comes first, since it may have a way back of its own.
    body = _welcome(screen, counts.deleted) if bare else _VIEWS[chosen][2](screen)
    views = [(key, parts.tab(symbol, label)) for key, (symbol, label, _) in _VIEWS.items()]
    tabs = screen.back is None and widgets.tabs(screen, views, chosen)
    top = parts.bar(screen, "History", count(counts.real, "game"), tabs)
    notice = counts.samples > 0 and chosen != "backup" and not screen.back and _samples(screen)
    return widgets.page(top, notice, body, classes="history")


def _welcome(screen: Screen, deleted: int) -> Html:
    go = partial(screen.go, screen.page)
    add = partial(samples.add, screen.table)
    return card(
        None,
        emoji("🏆", "emblem"),
        tag("h2", "", "No games yet"),
        p("lead", "Every game you play is kept here, with who won and how."),
        row(
            screen.button("Look around with sample games", "samples", add, "primary big"),
            screen.button("Restore a backup", "restore", partial(go, view="backup"), "big"),
        ),
        deleted > 0
        and screen.button(
            f"Deleted games ({deleted:,})", "deleted", partial(go, deleted=1), "quiet"
        ),
        classes="welcome",
    )


def _samples(screen: Screen) -> Html:
    def remove() -> None:
        samples.remove(screen.table)
        screen.go(screen.page, view=screen.address.get("view"))
        undo = ("Put them back", partial(samples.add, screen.table))
        screen.tell("good", "The sample games are gone.", offer=undo)

    words = tag("b", "", "Sample games"), " are made up, and never count in your own statistics."
    button = screen.button("Remove the samples", "no-samples", remove, "chip")
    return div("banner sampled", span("grow", words), button)
