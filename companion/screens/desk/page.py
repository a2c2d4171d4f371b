"""The rules desk: the question, and under it the answer or the rules to browse."""

from collections.abc import Mapping
from functools import partial
from urllib.parse import parse_qsl

from companion.core.text import Text, Words
from companion.games import books
from companion.games.registry import GAMES
from companion.screens.desk import answer, browse, rulings
from companion.screens.kit import widgets
from companion.screens.kit.house_rules import open_game
from companion.screens.kit.markup import Html, div, join, span
from companion.screens.kit.opened_game import KEPT
from companion.screens.kit.screen import Screen

_LONGEST_QUESTION = 1000


def view(screen: Screen) -> Html:
    saved = open_game(screen)
    if saved:
        kept = {name: screen.address.get(name) for name in KEPT}
        left = {**dict(parse_qsl(screen.get("left"))), **kept}
        screen.back = (Text("Back to the game"), partial(screen.go, saved.game.page, **left))
    asked_for = screen.get("in", saved.game.key if saved else "")
    game = about = asked_for if asked_for in books.books() else None
    if question := screen.get("q").strip()[:_LONGEST_QUESTION]:
        body, about = answer.to_question(screen, question, game)
    elif screen.get("rule"):
        body, about = answer.to_rule(screen, game)
    elif screen.get("list") == "rulings":
        body = div("desk answered", rulings.view(screen, game), browse.aside(screen, game))
    else:
        body = join(rulings.link(screen, game, "own-rulings"), browse.view(screen, game))
    title = GAMES[about].title if about else None
    top = widgets.bar(screen, Text("Rules desk"), title, widgets.speaker())
    theme = about and span("", hidden=True, data_theme=about)
    return join(widgets.page(top, _asking(screen, game), body), theme)


def _asking(screen: Screen, game: str | None) -> Html:
    def ask(fields: Mapping[str, str]) -> None:
        question = fields.get("question", "").strip()[:_LONGEST_QUESTION]
        screen.set(q=question or None, rule=None, edit=None, list=None, draft=None)

    def narrow(key: str) -> None:
        screen.set(rule=None, draft=None, **{"in": key})

    scopes: list[tuple[str, Words]] = [
        *((key, widgets.short_title(GAMES[key].title)) for key in books.books()),
        ("both", Text("Both")),
    ]
    hint = Text("Ask in your own words")
    box = widgets.text_box(Text("Ask a rules question"), "question", screen.get("q"), hint=hint)
    return div(
        "desk-asking",
        screen.form("ask", ask, box, widgets.submit(Text("Ask"), "primary"), sent="asked"),
        screen.choices(Text("Game"), "in", scopes, game or "both", narrow),
    )
