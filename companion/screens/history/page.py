"""The History page: its list of games, and which other view the address calls for."""

from functools import partial
from itertools import groupby

from companion.core.text import Plural, Text
from companion.games.registry import GAMES
from companion.history import listing, roster, samples
from companion.history.listing import Filters, Listed
from companion.screens.history import backup, filters, one_game, parts, players, statistics, tonight
from companion.screens.kit import widgets
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row


def view(screen: Screen) -> Html:
    if screen.get("game"):
        return one_game.view(screen)
    chosen = screen.get("view") if screen.get("view") in _VIEWS else ""
    counts = listing.counts(screen.saves)
    needs_no_games = chosen == "backup" or (chosen == "players" and roster.people(screen.saves))
    bare = not (counts.real or counts.samples or screen.get("deleted") or needs_no_games)
    # The body comes first, since it may have a way back of its own.
    body = _welcome(screen, counts.deleted) if bare else _VIEWS[chosen][2](screen)
    tabs = screen.back is None and widgets.tabs(screen, _VIEWS, chosen)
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
        deleted_link(screen, deleted),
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


def _games(screen: Screen) -> Html:
    player = roster.find(screen.saves, screen.get("player"))
    kind = screen.get("kind") if screen.get("kind") in GAMES else None
    deleted = bool(screen.get("deleted"))
    wanted = Filters(kind, player.id if player else None, *filters.days(screen), deleted)
    page = listing.page(screen.saves, wanted, screen.zone, screen.number("panel", 1))
    narrowed = wanted != Filters(deleted=deleted)
    clear = partial(screen.go, screen.page, deleted=screen.address.get("deleted"))
    controls = row(
        filters.kinds(screen, kind, every=True),
        filters.player_button(screen, player.name if player else None),
        filters.dates_button(screen),
        narrowed and screen.button(Text("Clear filters"), "clear", clear, "quiet"),
        narrowed and span("hint push", Plural("{n} game", "{n} games", page.total), role="status"),
        classes="filters",
    )
    by_day = groupby(page.games, lambda game: parts.day_of(screen, game.row.started_at))
    days = [_day(screen, day, [*games]) for day, games in by_day]
    none = Text("No games match.") if narrowed else Text("There are no games here.")
    return join(
        deleted and _deleted_heading(screen),
        controls,
        filters.pick_player(screen, wanted.player),
        filters.pick_dates(screen),
        div("days", days) if days else parts.nothing(none),
        # The page is kept in `panel` because a change of panel scrolls back to the top.
        parts.pager(screen, "panel", page.number, page.pages),
        not deleted and deleted_link(screen, listing.counts(screen.saves).deleted),
    )


def deleted_link(screen: Screen, deleted: int) -> Child:
    label = icon("trash-2"), Text("Deleted games ({n})", n=deleted)
    look = partial(screen.go, screen.page, deleted=1)
    return deleted > 0 and row(screen.button(label, "deleted", look, "quiet"), classes="pager")


def _day(screen: Screen, day: Text, games: list[Listed]) -> Html:
    tiles = div("game-tiles", (parts.game_tile(screen, game) for game in games))
    heading = tag("h2", "day", day)
    return tag("section", "stack", heading, tiles, data_key=day, style=f"--games:{len(games)}")


def _deleted_heading(screen: Screen) -> Html:
    screen.back = Text("All games"), partial(screen.go, screen.page)
    return div("banner", Text("Deleted games count for nothing. Open one to bring it back."))


_VIEWS = {
    "": (icon("flag"), Text("Games"), _games),
    "statistics": (icon("chart-column"), Text("Statistics"), statistics.view),
    "tonight": (icon("moon"), Text("Tonight"), tonight.view),
    "players": (icon("users"), Text("Players"), players.view),
    "backup": (icon("archive"), Text("Backup"), backup.view),
}
