"""The list of games."""

from functools import partial
from itertools import groupby

from companion.core.text import Plural, Text
from companion.games.registry import GAMES
from companion.history import listing, roster
from companion.history.listing import Filters, Listed
from companion.screens.history import filters, parts
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import row


def view(screen: Screen) -> Html:
    player = roster.find(screen.saves, screen.get("player"))
    kind = screen.get("kind") if screen.get("kind") in GAMES else None
    deleted = bool(screen.get("deleted"))
    wanted = Filters(kind, player.id if player else None, *filters.days(screen), deleted)
    page = listing.page(screen.saves, wanted, parts.zone(screen), screen.number("panel", 1))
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
