"""The rules desk: the question, and under it the answer or the rules to browse."""

from collections.abc import Mapping
from functools import partial
from urllib.parse import parse_qsl

from companion.games import books
from companion.games.registry import GAMES
from companion.screens.desk import answer, browse
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, div
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import KEPT

_LONGEST_QUESTION = 1000


def view(screen: Screen) -> Html:
    if playing := browse.open_game(screen):
        kept = {name: screen.address.get(name) for name in KEPT}
        left = {**dict(parse_qsl(screen.get("left"))), **kept}
        screen.back = ("Back to the game", partial(screen.go, playing.page, **left))
    asked_for = screen.get("in", playing.key if playing else "")
    game = asked_for if asked_for in books.books() else None
    question, rule = screen.get("q").strip()[:_LONGEST_QUESTION], screen.get("rule")
    if question:
        body = answer.to_question(screen, question, game)
    else:
        body = answer.to_rule(screen, rule, game) if rule else browse.view(screen, game)
    top = widgets.bar(screen, "Rules desk", None, widgets.speaker())
    return widgets.page(top, _asking(screen, game), body)


def _asking(screen: Screen, game: str | None) -> Html:
    def ask(fields: Mapping[str, str]) -> None:
        question = fields.get("question", "").strip()[:_LONGEST_QUESTION]
        screen.set(q=question or None, rule=None, edit=None)

    def narrow(key: str) -> None:
        screen.set(rule=None, **{"in": key})

    scopes = [*((key, widgets.short_title(GAMES[key].title)) for key in books.books())]
    hint = "I rolled 7 and start on gum. How far?"
    box = widgets.text_box("Ask a rules question", "question", screen.get("q"), hint=hint)
    return div(
        "desk-asking",
        screen.form("ask", ask, box, widgets.submit("Ask", "primary"), sent="asked"),
        screen.choices("Game", "in", [*scopes, ("both", "Both")], game or "both", narrow),
    )
