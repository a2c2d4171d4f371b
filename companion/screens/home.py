"""Home: carry on with a game, start one, or settle something quickly."""

from functools import partial
from typing import Any

from companion.core import clock, language
from companion.core.errors import Problem
from companion.core.replay import Game
from companion.core.text import Text
from companion.games.registry import GAMES
from companion.screens.kit import dialogs, drafts, line_up, tutorial, widgets
from companion.screens.kit.avatars import avatars_of, emblem
from companion.screens.kit.cover import Cover
from companion.screens.kit.host import Joining
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row
from companion.screens.registry import COVERS

_SHOWN = 2


def view(screen: Screen) -> Html:
    def to(page: str, picture: Html, label: Text) -> Html:
        return screen.button([picture, span("name", label)], page, partial(screen.go, page), "tool")

    spoken = span("name", language.own_name(language.current()))
    top = tag(
        "header",
        "bar masthead",
        span("logo"),
        div(
            "title", tag("h1", "", "Race Companion"), span("sub", Text("You race. We keep score."))
        ),
        screen.link([icon("languages"), spoken], "language", "tool", panel="language"),
        to("rules", icon("book-open"), Text("Rules")),
        to("history", icon("trophy"), Text("History")),
    )
    joining = screen.host.joining()
    unofficial = Text("Unofficial: not made or endorsed by the games' publishers.")
    page = widgets.page(
        top,
        (p("why warning", warning) for warning in screen.host.storage().warnings),
        _open_games(screen),
        div("shelf fills", (_game(screen, game) for game in GAMES.values())),
        joining is not None and _invitation(screen, joining),
        p("hint centre small-print", unofficial),
        classes="home-page",
    )
    return join(page, screen.get("panel") == "language" and _languages(screen))


def _languages(screen: Screen) -> Html:
    def pick(code: str) -> None:
        screen.remember("language", code)
        screen.set(panel=None)

    def option(code: str) -> Html:
        # Each speaks for itself, since its reader may not know the language that is on screen.
        with language.speaking(code):
            note = code != language.ENGLISH and span("small", Text("Translated by an AI model"))
            label = span("two-lines", tag("b", "", language.own_name(code)), " ", note, lang=code)
        chosen = code == language.current()
        return screen.button(
            label, f"language:{code}", partial(pick, code), "big listing", chosen=chosen
        )

    title = Text("Language")
    close = screen.link(Text("Close"), "close-language", "close", panel=None)
    body = div("stack", tag("h2", "", title), map(option, language.available()))
    return dialogs.overlay(title, body, close, classes="question")


def _open_games(screen: Screen) -> Html:
    shown = screen.number("open", _SHOWN)
    ids = screen.saves.unfinished(shown + 1)
    tiles = [_resume(screen, game_id) for game_id in ids[:shown]]
    more = len(ids) > shown and screen.button(
        Text("More"),
        "more",
        partial(screen.set, open=shown + 12),
        name=Text("More unfinished games"),
    )
    return div("carry-on", div("tiles", tiles), more) if tiles else join()


def _resume(screen: Screen, game_id: str) -> Html:
    try:
        saved = screen.saves.open(game_id)
    except Problem as problem:
        return p("why warning", problem.words)
    game, avatars = saved.game, avatars_of(screen, saved.names, game=saved.game)
    name, progress = widgets.short_title(game.title), span("progress", game.progress(saved.state))
    title = tag("b", "", Text("Resume {game} · {progress}", game=name, progress=progress))
    standing = _cover(game).standing(saved.state, avatars) or [
        [avatars(name), " "] for name in saved.state.seats
    ]
    when = clock.in_words(saved.row.touched_at, screen.zone)
    marked = bool(saved.row.marked) and [" ", span("pill", Text("One of two copies"))]
    lines = title, " ", span("names", standing), " ", span("small", when, marked)
    label = [emblem(game), span("two-lines grow", lines), icon("play")]
    resume = partial(screen.go, saved.game.page, game=game_id)
    return screen.button(label, f"resume:{game_id}", resume, "resume")


def _cover(game: Game[Any]) -> Cover:
    return COVERS.get(game.key, Cover())


def _game(screen: Screen, game: Game[Any]) -> Html:
    cover, again = _cover(game), line_up.last_players(screen, game)
    name, go = widgets.short_title(game.title), partial(screen.go, game.page)

    def same_players() -> None:
        if cover.quick_start:
            cover.quick_start(screen, again)
        else:
            go(draft=drafts.encode({"players": again}))

    def labelled(picture: Child, label: Child) -> Html:
        return join(span("picture", picture, aria_hidden="true"), span("", label))

    learn = cover.teaches and screen.button(
        labelled(icon("graduation-cap"), Text("Learn to play")),
        f"learn:{game.key}",
        partial(tutorial.open_it, screen, game),
        "shortcut",
        name=Text("Learn to play {game}", game=name),
    )
    shortcuts = [
        screen.button(
            labelled(each.symbol, each.label),
            f"tool:{game.key}:{place}",
            partial(go, **each.address),
            "shortcut",
        )
        for place, each in enumerate(cover.shortcuts)
    ]
    art = div("art", cover.art or game.animal, aria_hidden="true")
    return tag(
        "section",
        "card game",
        div(f"cover {game.key}", art, tag("h2", "", game.title)),
        div(
            "starts-row",
            screen.button(Text("New {game}", game=name), f"new:{game.key}", go, "primary big"),
            bool(again) and line_up.same_players(screen, f"again:{game.key}", again, same_players),
        ),
        div("shortcuts", shortcuts, learn),
        data_theme=game.key,
    )


def _invitation(screen: Screen, joining: Joining) -> Html:
    def change() -> None:
        assert joining.change_code
        joining.change_code()
        screen.tell("good", Text("The code has changed. Every other device has to join again."))

    ask = partial(
        screen.confirm,
        Text("Shut out every device that has joined?"),
        Text("Yes, change the code"),
        change,
    )
    address = tag("b", "", joining.address)
    words = div(
        "stack grow",
        tag("h2", "", Text("Join from a tablet or phone")),
        p("", Text("On the same Wi-Fi, scan this. Or open {address} and type:", address=address)),
        (p("hint", hint) for hint in joining.hints),
    )
    return card(
        None,
        row(
            div(
                "qr", Html(joining.qr_svg), role="img", aria_label=Text("QR code of the join link")
            ),
            words,
            p("code", joining.code),
            joining.change_code is not None
            and screen.button(Text("Change the code"), "change-code", ask),
        ),
        classes="invitation",
    )
