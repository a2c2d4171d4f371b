"""The rules desk: search, browse, and the guides."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import groupby

from rapidfuzz import fuzz, utils

from companion.core.errors import Problem
from companion.core.replay import Why
from companion.core.words import quoted
from companion.games.registry import GAMES
from companion.rulebook.clauses import Clause, Line, clauses, guide
from companion.rulebook.search import search
from companion.screens.desk import clause
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row
from companion.store.rulings import Ruling
from companion.table import rulings

_LONGEST_QUESTION = 1000
_SAME_QUESTION = 80


def view(screen: Screen) -> Html:
    open_game, back = None, None
    with suppress(Problem):
        if game_id := screen.get("game"):
            open_game = screen.table.open(game_id).game
            leave = partial(screen.go, open_game.page, game=game_id)
            back = screen.button("‹ Back to the game", "to-game", leave, "primary")
    asked_for = screen.get("in", open_game.key if open_game else "")
    game = asked_for if asked_for in GAMES else None

    def ask(fields: Mapping[str, str]) -> None:
        screen.set(q=fields.get("question", "").strip()[:_LONGEST_QUESTION] or None, rule=None)

    scopes = [
        *((key, widgets.short_title(each.title)) for key, each in GAMES.items()),
        ("both", "Both"),
    ]
    box = widgets.text_box(
        "Ask a rules question", "question", screen.get("q"), hint="croc bumped me from behind"
    )
    asking = div(
        "asking",
        screen.form("ask", ask, box, widgets.submit("Ask", "primary")),
        screen.choices(
            "Game", "in", scopes, game or "both", lambda key: screen.set(rule=None, **{"in": key})
        ),
    )
    showing = screen.get("q") or screen.get("rule")
    browse = bool(showing) and screen.link("Browse the rules", "browse", q=None, rule=None)
    return widgets.page(
        widgets.bar(screen, "Rules desk", None, row(browse, back, classes="push")),
        asking,
        _answer(screen, game) if showing else _browse(screen, game),
    )


def _answer(screen: Screen, game: str | None) -> Html:
    question, rule = screen.get("q")[:_LONGEST_QUESTION], screen.get("rule")
    found = search(question, game) if question else []
    shown = clause.find(rule) if rule else next(iter(found), None)
    theirs = [
        clause.table_ruling(screen, ruling) for ruling in _own_answers(screen, question, game)
    ]
    if shown is None and rule:
        return card(
            f"There is no rule {quoted(rule)}", p("", "Ask a question, or browse the rules.")
        )
    if shown is None:
        return card(
            "The rules we have don't cover this",
            theirs,
            p("lead", "Try other words, or agree on it at the table and save your ruling."),
            clause.ruling_form(screen, game or "", question=question),
            classes="narrow",
        )
    main = card(None, theirs, clause.view(screen, shown))
    if not question:
        return div("narrow", main)
    others = [_listing(screen, other) for other in found if other != shown]
    own = clause.ruling_form(screen, game or "", question=question)
    return div("split aside-right", main, card("Not what you meant?", others, own))


def _own_answers(screen: Screen, question: str, game: str | None) -> list[Ruling]:
    """The table's rulings on this question, allowing for typos and word order."""
    return [
        ruling
        for ruling in rulings.standing(screen.table)
        if ruling.question
        and question
        and (game is None or ruling.game in (game, ""))
        and (
            ruling.question == question
            or fuzz.token_sort_ratio(ruling.question, question, processor=utils.default_process)
            >= _SAME_QUESTION
        )
    ]


def _browse(screen: Screen, game: str | None) -> Html:
    theirs = [r for r in rulings.standing(screen.table) if game is None or r.game in (game, "")]
    own = [
        [clause.table_ruling(screen, r), r.clause and widgets.cite(screen, r.clause)]
        for r in theirs
    ]
    if game is None:
        columns = [
            card(_title(key), _disputes(screen, key), _topics(screen, key), _guides(screen, key))
            for key in GAMES
        ]
    else:
        columns = [
            card(_title(game), _disputes(screen, game), _guides(screen, game)),
            card(None, _topics(screen, game)),
        ]
    return div("cards", columns, bool(own) and card("Your table's rulings", own))


def _title(game: str) -> Child:
    return [icon(GAMES[game].icon), " ", GAMES[game].title]


def _disputes(screen: Screen, game: str) -> Html:
    buttons = [
        screen.link(line.text, f"dispute:{game}:{index}", "listing", rule=line.rules[0])
        for index, line in enumerate(guide(game).disputes)
    ]
    return join(tag("h3", "", "Common disputes"), buttons)


def _topics(screen: Screen, game: str) -> Html:
    folds = [
        widgets.fold(f"{game}-{topic}", topic, [_listing(screen, each) for each in members])
        for topic, members in groupby(clauses(game), lambda each: each.topic)
    ]
    return join(tag("h3", "", "Every rule, by topic"), folds)


def _guides(screen: Screen, game: str) -> Html:
    def checklist(lines: Iterable[Line]) -> Iterable[Html]:
        for line in lines:
            tick = tag("label", "tick grow", tag("input", "", type="checkbox"), line.text)
            yield div("check", tick, widgets.cite(screen, *line.rules))

    book = guide(game)
    turn = widgets.reasons(screen, (Why(line.text, line.rules) for line in book.turn))
    return join(
        tag("h3", "", "At a glance"),
        widgets.fold(
            f"{game}-setup",
            "Set-up checklist",
            tag("h3", "", "In the box"),
            checklist(book.components),
            tag("h3", "", "Setting up"),
            checklist(book.setup),
        ),
        widgets.fold(f"{game}-turn", "A turn on one screen", turn),
    )


def _listing(screen: Screen, each: Clause) -> Html:
    label = span(
        "two-lines", tag("b", "", span("id", each.id), " ", each.title), " ", span("", each.ruling)
    )
    return screen.link(label, f"clause:{each.id}", "listing", rule=each.id)
