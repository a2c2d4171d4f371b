"""One clause on screen, the answer first: at the desk, or open over a game."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import msgspec

from companion.core.errors import Problem
from companion.games import books
from companion.rulebook.clauses import Clause, Reading, Statement
from companion.rulebook.worked import Worked
from companion.screens.desk import rulings
from companion.screens.kit import floating, game_page, widgets
from companion.screens.kit.markup import Child, Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import fold, row
from companion.screens.registry import PAGES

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
    body = view(screen, found, more, first=theirs)
    return floating.overlay(found.title, close, body, classes="desk")


def view(screen: Screen, clause: Clause, *more: Child, first: Child = None) -> Html:
    house = house_of(screen, clause.game)
    picture = PAGES[clause.game].picture(screen, clause.id, house)
    chosen = _chosen(clause, house)
    short, ruling, basis = clause.short, clause.ruling, str(clause.basis)
    if chosen and chosen.short and not chosen.ours:
        short, ruling, basis = chosen.short, chosen.text, "house"
    return tag(
        "article",
        "clause",
        row(p("topic", clause.title), badge(basis), classes="eyebrow"),
        first,
        tag("h2", "verdict-line", short),
        p("lead", ruling),
        div("pictured", picture or icon(PAGES[clause.game].game.icon, "emblem")),
        clause.resolver and row(resolver(screen, clause.game, clause.resolver)),
        div("folds", details(screen, clause), more),
        data_key=clause.id,
    )


def badge(basis: str) -> Html:
    symbol, words = _BASES[basis]
    return span(f"basis badge {basis}", icon(symbol), words)


def details(screen: Screen, clause: Clause) -> Html:
    house = house_of(screen, clause.game)
    examples = [
        div("example", tag("h3", "", example.title), (p("", line) for line in example.lines))
        for example in books.examples(clause.id, house)
    ]
    number = p("hint", "In this app it is rule ", span("id", clause.id), ".")
    return join(
        fold("statements", "Who says so?", map(_statement, clause.statements), number),
        bool(clause.readings) and fold("readings", "The other reading", _readings(clause, house)),
        bool(examples) and fold("examples", "Examples", examples),
    )


def resolver(screen: Screen, game: str, wanted: str | Worked, label: str | None = None) -> Html:
    """Into the game's own tool, which then offers the way back here."""
    page = PAGES[game]
    if (way := page.resolver(wanted, house_of(screen, game))) is None:
        return join()
    go = partial(screen.go, page.game.page, **way.address, back=game_page.here(screen))
    words = [span("icon", way.symbol, aria_hidden="true"), label or way.label]
    return screen.button(words, f"resolver:{label}", go, "primary big" if label else "")


def listing(screen: Screen, clause: Clause) -> Html:
    label = span("two-lines", tag("b", "", clause.title), " ", span("", _short(screen, clause)))
    return screen.link(label, f"clause:{clause.id}", "listing", rule=clause.id, edit=None)


def related(screen: Screen, clause: Clause, *but: Clause) -> Html:
    others = (books.clause(rule) for rule in clause.related)
    return join(listing(screen, each) for each in others if each not in but)


def _short(screen: Screen, clause: Clause) -> str:
    chosen = _chosen(clause, house_of(screen, clause.game)) if clause.house_rule else None
    return (chosen and chosen.short) or clause.short


def _chosen(clause: Clause, house: Mapping[str, str]) -> Reading | None:
    setting = house.get(clause.house_rule or "")
    return next((each for each in clause.readings if setting and each.value == setting), None)


def _statement(statement: Statement) -> Html:
    source = _SOURCES.get(statement.basis) or (
        f"In our words. On your sheet: {statement.section}, {statement.place}"
    )
    symbol, basis = _BASES[statement.basis]
    label = p("", span("basis", icon(symbol), basis), " ", span("hint", source))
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
