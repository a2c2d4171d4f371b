"""Home: carry on with a game, start one, or settle something quickly."""

from functools import partial
from typing import Any

from companion.core import clock
from companion.core.errors import Problem
from companion.screens.kit import drafts, line_up, walk_through, widgets
from companion.screens.kit.cast import cast_of
from companion.screens.kit.game_page import GamePage
from companion.screens.kit.host import Joining
from companion.screens.kit.markup import Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row
from companion.screens.registry import PAGES

_SHOWN = 2


def view(screen: Screen) -> Html:
    top = tag(
        "header",
        "bar masthead",
        emoji("🏁"),
        div("title", tag("h1", "", "Race Companion"), span("sub", "You race. We keep score.")),
        screen.button(
            [emoji("📖"), span("name", "Rules")], "rules", partial(screen.go, "rules"), "tool"
        ),
        screen.button(
            [emoji("🏆"), span("name", "History")], "history", partial(screen.go, "history"), "tool"
        ),
    )
    again, joining = line_up.last_players(screen), screen.host.joining()
    return widgets.page(
        top,
        (p("why warning", warning) for warning in screen.host.storage().warnings),
        _open_games(screen),
        div("shelf fills", (_game(screen, page, again) for page in PAGES.values())),
        joining is not None and _invitation(screen, joining),
        p("hint centre small-print", "Unofficial: not made or endorsed by the games' publishers."),
        classes="home-page",
    )


def _open_games(screen: Screen) -> Html:
    shown = screen.number("open", _SHOWN)
    ids = screen.table.unfinished(shown + 1)
    tiles = [_resume(screen, game_id) for game_id in ids[:shown]]
    more = len(ids) > shown and screen.button(
        "More", "more", partial(screen.set, open=shown + 12), name="More unfinished games"
    )
    return div("carry-on", div("tiles", tiles), more) if tiles else join()


def _resume(screen: Screen, game_id: str) -> Html:
    try:
        saved = screen.table.open(game_id)
    except Problem as problem:
        return p("why warning", str(problem))
    progress = span("progress", saved.game.progress(saved.state))
    title = [f"Resume {widgets.short_title(saved.game.title)} · ", progress]
    when = clock.in_words(saved.row.touched_at, clock.zone(screen.timezone))
    who = span("names", map(cast_of(screen, saved.names), saved.state.seats))
    label = [
        emoji(saved.game.icon),
        span("two-lines", tag("b", "", title), " ", who, " ", span("small", when)),
    ]
    resume = partial(screen.go, saved.game.page, game=game_id, me=screen.owners.get(game_id))
    return screen.button(label, f"resume:{game_id}", resume, "resume")


def _game(screen: Screen, page: GamePage[Any], again: tuple[str, ...]) -> Html:
    game = page.game
    name, go = widgets.short_title(game.title), partial(screen.go, game.page)

    def same_players() -> None:
        if page.quick_start:
            page.quick_start(screen, again)
        else:
            go(draft=drafts.encode({"players": again}))

    learn = bool(page.lessons) and screen.button(
        [emoji("🎓"), "Learn to play"],
        f"learn:{game.key}",
        partial(walk_through.open_it, screen, game),
        "shortcut",
        name=f"Learn to play {name}",
    )
    shortcuts = [
        screen.button(
            [span("icon", each.symbol, aria_hidden="true"), each.label],
            f"tool:{game.key}:{each.label}",
            partial(go, **each.address),
            "shortcut",
        )
        for each in page.shortcuts
    ]
    art = div("art", page.cover or game.icon, aria_hidden="true")
    return card(
        None,
        div(f"cover {game.key}", art, tag("h2", "", game.title)),
        div(
            "starts-row",
            screen.button(f"New {name}", f"new:{game.key}", go, "primary big"),
            bool(again) and line_up.same_players(screen, f"again:{game.key}", again, same_players),
        ),
        div("shortcuts", shortcuts, learn),
        classes="game",
    )


def _invitation(screen: Screen, joining: Joining) -> Html:
    def change() -> None:
        assert joining.change_code
        joining.change_code()
        screen.tell("good", "The code has changed. Every other device has to join again.")

    ask = partial(
        screen.confirm, "Shut out every device that has joined?", "Yes, change the code", change
    )
    words = div(
        "stack grow",
        tag("h2", "", "Join from a tablet or phone"),
        p(
            "",
            "On the same Wi-Fi, scan this. Or open ",
            tag("b", "", joining.address),
            " and type:",
        ),
        (p("hint", hint) for hint in joining.hints),
    )
    return card(
        None,
        row(
            div("qr", Html(joining.qr_svg), role="img", aria_label="QR code of the join link"),
            words,
            p("code", joining.code),
            joining.change_code is not None
            and screen.button("Change the code", "change-code", ask),
        ),
        classes="invitation",
    )
