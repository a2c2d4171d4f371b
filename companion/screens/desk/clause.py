"""One clause on screen, the answer first: at the desk, or open over a game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

import msgspec

from companion.core.errors import Problem
from companion.games import books
from companion.rulebook.clauses import Clause, Reading, Statement
from companion.rulebook.examples import Example
from companion.rulebook.worked import Worked
from companion.screens.desk import rulings
from companion.screens.kit import floating, game_page
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import fold, row
from companion.screens.registry import PAGES

_LISTED = 5
_BASES = {
    "printed": ("📄", "Printed"),
    "reported": ("💬", "Reported"),
    "reading": ("🔎", "Our reading"),
    "house": ("🏠", "House rule"),
}
_SOURCES = {
    "reported": "From outside the sheets, and not official",
    "reading": "The sheets do not say; this is what we do",
}


def find(rule: str) -> Clause | None:
    with suppress(KeyError):
        return books.clause(rule.strip().upper())
    return None


def house_of(screen: Screen, game: str | None) -> dict[str, str]:
    """The open game's house rules, unless it is a game of something else."""
    with suppress(Problem):
        if screen.get("game"):
            saved = screen.table.open(screen.get("game"))
            if game in (None, saved.game.key):
                return dict(msgspec.to_builtins(getattr(saved.replay.setup, "house", {})))
    return {}


def overlay(screen: Screen) -> Html:
    """The clause named in the address, over whatever the page was showing."""
    found = find(screen.get("rule"))
    if found is None or screen.page == "rules":
        return join()
    close = screen.link("Close", "close-rule", "primary close", rule=None, edit=None)
    theirs = rulings.shown(screen, rulings.on_clause(screen, found.id))
    more = [
        bool(found.related) and fold("related", "Related rules", related(screen, found)),
        rulings.add_folded(screen, found.game, found.id),
    ]
    body = view(screen, found, more, first=theirs, named=True)
    return floating.overlay(found.title, close, body, classes="desk")


def view(
    screen: Screen, clause: Clause, *more: Child, first: Child = None, named: bool = False
) -> Html:
    """With no picture, its examples take that place, or failing those its statements."""
    house = house_of(screen, clause.game)
    picture = PAGES[clause.game].picture(screen, clause.id, house)
    chosen, examples = _chosen(clause, house), books.examples(clause.id, house)
    short, ruling, basis = clause.short, clause.ruling, str(clause.basis)
    if chosen and chosen.short and not chosen.ours:
        short, ruling, basis = chosen.short, chosen.text, "house"
    return tag(
        "article",
        "clause",
        row(
            p("topic", named and span("id", clause.id), " ", clause.title),
            _badge(basis),
            classes="eyebrow",
        ),
        first,
        tag("h2", "verdict-line", short),
        p("lead", ruling),
        div("pictured", picture or _example(examples) or _statements(clause)),
        div(
            "folds",
            bool(picture or examples) and fold("statements", "Who says so?", _statements(clause)),
            bool(clause.readings)
            and fold("readings", "The other reading", _readings(clause, house)),
            bool(picture and examples) and fold("examples", "Examples", _example(examples)),
            more,
            clause.resolver and resolver(screen, clause.game, clause.resolver),
        ),
        data_key=clause.id,
    )


def _badge(basis: str) -> Html:
    symbol, words = _BASES[basis]
    return span(f"basis badge {basis}", emoji(symbol), words)


def resolver(screen: Screen, game: str, wanted: str | Worked, label: str | None = None) -> Html:
    """Into the game's own tool, which then offers the way back here."""
    page = PAGES[game]
    if (way := page.resolver(wanted, house_of(screen, game))) is None:
        return join()
    go = partial(screen.go, page.game.page, **way.address, back=game_page.here(screen))
    words = [span("icon", way.symbol, aria_hidden="true"), label or way.label]
    return screen.button(words, f"resolver:{label}", go, "primary big" if label else "push")


def listing(screen: Screen, clause: Clause) -> Html:
    short = _short(screen, clause)
    detail = short != clause.title and span("", short)
    label = span("two-lines", tag("b", "", clause.title), " ", detail)
    return screen.link(label, f"clause:{clause.id}", "listing", rule=clause.id, edit=None)


def related(screen: Screen, clause: Clause, *first: Clause) -> Html:
    others = dict.fromkeys([*first, *map(books.clause, clause.related)])
    return join(listing(screen, each) for each in list(others)[:_LISTED])


def _short(screen: Screen, clause: Clause) -> str:
    chosen = _chosen(clause, house_of(screen, clause.game)) if clause.house_rule else None
    return (chosen and chosen.short) or clause.short


def _chosen(clause: Clause, house: Mapping[str, str]) -> Reading | None:
    setting = house.get(clause.house_rule or "")
    return next((each for each in clause.readings if setting and each.value == setting), None)


def _example(examples: Sequence[Example]) -> Html:
    return join(
        div("example", tag("h3", "", each.title), (p("", line) for line in each.lines))
        for each in examples
    )


def _statements(clause: Clause) -> Html:
    return join(map(_statement, clause.statements))


def _statement(statement: Statement) -> Html:
    source = _SOURCES.get(statement.basis) or (
        f"In our words. On your sheet: {statement.section}, {statement.place}"
    )
    symbol, basis = _BASES[statement.basis]
    label = p("", span("basis", emoji(symbol), basis), " ", span("hint", source))
    return div(f"statement {statement.basis}", label, p("", statement.text))


def _readings(clause: Clause, house: Mapping[str, str]) -> Html:
    chosen, options = _chosen(clause, house), []
    for reading in clause.readings:
        used = reading is chosen if chosen else reading.ours
        label = "Another way" if not used else "This game plays it so" if chosen else "What we do"
        options.append(
            div("option used" if used else "option", span("basis", label), p("", reading.text))
        )
    return div("readings", options)
