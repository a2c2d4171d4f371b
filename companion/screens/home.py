"""Home: carry on with a game, start one, or settle something quickly."""

from functools import partial

from companion.core import clock
from companion.core.errors import Problem
from companion.core.words import listed
from companion.games.jungle_race.events import Setup
from companion.games.jungle_race.race import MOST_PLAYERS
from companion.games.registry import GAMES
from companion.hosts.streamlit import lan
from companion.screens.kit import drafts, line_up, widgets
from companion.screens.kit.markup import Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import GAME_ICONS, Cast, card, row

_SHOWN = 3


def view(screen: Screen) -> Html:
    top = tag(
        "header",
        "bar masthead",
        icon("🏁"),
        div(
            "title",
            tag("h1", "", "Race Companion"),
            span("sub", "You race. We keep score and referee."),
        ),
        row(
            screen.button([icon("📖"), "Rules"], "rules", partial(screen.go, "rules")),
            screen.button([icon("🏆"), "History"], "history", partial(screen.go, "history")),
            classes="push",
        ),
    )
    again = line_up.last_players(screen)
    return widgets.page(
        top,
        _open_games(screen),
        div("cards", _jungle_race(screen, again), _joyride(screen, again)),
        _invitation(screen),
        widgets.sleep_hint(),
        p("hint centre", "Unofficial, and not made or endorsed by the games' publishers."),
    )


def _open_games(screen: Screen) -> Html:
    shown = screen.number("open", _SHOWN)
    ids = screen.table.unfinished(shown + 1)
    tiles = []
    for game_id in ids[:shown]:
        try:
            saved = screen.table.open(game_id)
        except Problem as problem:
            tiles.append(p("why warning", str(problem)))
            continue
        progress = span("progress", saved.game.progress(saved.state))
        title = [f"Resume {widgets.short_title(saved.game.title)} · ", progress]
        when = clock.in_words(saved.row.touched_at, clock.zone(screen.timezone))
        who = span("names", map(Cast(saved.names), saved.state.seats))
        label = [
            icon(GAME_ICONS[saved.game.key]),
            span("two-lines", tag("b", "", title), " ", who, " ", span("small", when)),
        ]
        resume = partial(screen.go, saved.game.page, game=game_id)
        tiles.append(screen.button(label, f"resume:{game_id}", resume, "resume"))
    more = len(ids) > shown and screen.link(
        "More unfinished games", "more", "quiet", open=shown + 12
    )
    return card("Carry on", div("tiles", tiles), more) if tiles else join()


def _jungle_race(screen: Screen, again: tuple[str, ...]) -> Html:
    game = GAMES["jungle-race"]

    def start() -> None:
        screen.go(game.page, game=screen.table.start(game, again, Setup()))

    return card(
        None,
        div("cover jungle", icon("🐇 🦍 🦒 🐢 🐘"), tag("h2", "", game.title)),
        screen.button(
            "New Jungle Race", "new-jungle", partial(screen.go, game.page), "primary big"
        ),
        0 < len(again) <= MOST_PLAYERS
        and line_up.same_players(screen, "again-jungle", again, start, once=True),
        row(_tool(screen, "🧮", "Score one stage", game.page, "score"), classes="fill"),
        classes="game",
    )


def _joyride(screen: Screen, again: tuple[str, ...]) -> Html:
    game = GAMES["joyride"]
    start = partial(screen.go, game.page, draft=drafts.encode({"players": again}))
    return card(
        None,
        div("cover road", icon("🏎️ 🚙 🐊"), tag("h2", "", game.title)),
        screen.button("New Joyride", "new-joyride", partial(screen.go, game.page), "primary big"),
        bool(again) and line_up.same_players(screen, "again-joyride", again, start, once=True),
        row(
            _tool(screen, "📏", "How far?", game.page, "move"),
            _tool(screen, "🐊", "Beetle-Gator", game.page, "gator"),
            classes="fill",
        ),
        classes="game",
    )


def _tool(screen: Screen, symbol: str, label: str, page: str, tool: str) -> Html:
    return screen.button([icon(symbol), label], f"tool:{tool}", partial(screen.go, page, tool=tool))


def _invitation(screen: Screen) -> Html:
    invitation = lan.invitation(screen.table)
    if invitation is None:
        return join()

    def change() -> None:
        lan.change_code(screen.table)
        screen.tell("good", "The code has changed. Every other device has to join again.")

    words = div(
        "stack grow",
        tag("h2", "", "Join from a tablet or phone"),
        p(
            "",
            "On the same Wi-Fi, point its camera here. Or open ",
            tag("b", "", invitation.address),
            " and type:",
        ),
        p("code", invitation.code),
        not invitation.on_network and p("why warning", "This computer is not on a network yet."),
        bool(invitation.others) and p("hint", f"No luck? Try {listed(invitation.others)}."),
        screen.is_host and row(screen.button("Change the code", "change-code", change, once=True)),
    )
    qr = div("qr", Html(invitation.qr_svg), role="img", aria_label="QR code of the join link")
    return card(None, row(qr, words))
