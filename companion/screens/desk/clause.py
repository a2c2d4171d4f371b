"""One clause on screen, the answer first: at the desk, or open over a game."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from companion.core.text import Text
from companion.games import books
from companion.rulebook.clauses import Clause, Statement
from companion.rulebook.examples import Example
from companion.rulebook.worked import Worked
from companion.screens.desk import rulings
from companion.screens.kit import dialogs, game_page, proof
from companion.screens.kit.house_rules import InForce, in_force, switch
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import fold
from companion.screens.registry import PAGES

_LISTED = 4


def in_address(screen: Screen) -> tuple[Clause | None, Statement | None]:
    """There, "GT-1" is a clause, "GT-1.half" one of its statements, and "GT-1." its first."""
    id, dot, key = screen.get("rule").strip().partition(".")
    with suppress(KeyError):
        found = books.clause(id.upper())
        return found, next((each for each in found.statements if dot and each.key == key), None)
    return None, None


def overlay(screen: Screen) -> Html:
    """The clause named in the address, over whatever the page was showing."""
    found, statement = in_address(screen)
    if found is None or (screen.page == "rules" and not screen.get("why")):
        return join()
    close = screen.link(Text("Close"), "close-rule", "primary close", rule=None, edit=None)
    others = fold("related", Text("Related rules"), related(screen, found))
    body = view(screen, found, statement, others)
    return dialogs.overlay(Text(found.title), close, body, classes="desk")


def view(
    screen: Screen,
    clause: Clause,
    statement: Statement | None = None,
    *more: Child,
    beside: Child = None,
    question: str | None = None,
    tool: Child = None,
) -> Html:
    """A `statement` that was asked about comes ahead of the clause's own headline."""
    house = in_force(screen, clause.game)
    if statement is clause.headline:
        statement = None
    chosen = clause.reading(house.settings)
    switched = chosen if chosen and chosen.short else None
    first = statement or (clause.statements[-1] if switched else clause.headline)
    ordered = sorted(clause.statements, key=lambda each: each is not first)
    sources = [proof.source(clause, each, house) for each in ordered]
    ruling = Text(switched.text) if switched else Text(clause.ruling)
    picture = PAGES[clause.game].picture(screen, clause.id, house.settings)
    examples = _examples(books.examples(clause.id, house.settings))

    if statement:
        said = sources[0] if picture else sources.pop(0)
        headline, heading = said.says, Text("The rest of this rule")
        rule = picture and p("lead", Text("The rule in short: {ruling}", ruling=ruling))
        verdict = join(tag("h2", "verdict-line sentence", headline), proof.origin(said), rule)
    else:
        headline, heading = Text(clause.short_under(house.settings)), Text("Why?")
        chip = proof.origin(sources[0]) if picture else join()
        verdict = join(tag("h2", "verdict-line", headline), p("lead", ruling), chip)
    screen.speak(headline)

    # With no picture to take the room, the sources are in plain view.
    why = div("sources", (proof.origin(each, in_full=True) for each in sources))
    label = p("label", Text("Just an example, not your game"))
    return tag(
        "article",
        "clause",
        bool(statement or clause.title != clause.short) and p("topic", Text(clause.title)),
        verdict,
        _other_reading(screen, clause, statement, house),
        rulings.on_clause(screen, clause),
        beside,
        not picture and div("why-so", tag("h3", "", heading), why),
        (picture or examples) and div("examples", label, picture or examples),
        div(
            "folds",
            picture and fold(f"why:{clause.id}", Text("Why?"), why),
            picture and examples and fold("examples", Text("More examples"), examples),
            more,
            rulings.add_folded(screen, clause.game, clause.id, question),
            tool or (clause.resolver and resolver(screen, clause.game, clause.resolver)),
        ),
        data_key=clause.id,
    )


def resolver(screen: Screen, game: str, wanted: str | Worked, classes: str = "push") -> Html:
    """Into the game's own tool, which then offers the way back here."""
    page = PAGES[game]
    if (way := page.resolver(wanted, in_force(screen, game).settings)) is None:
        return join()
    go = partial(screen.go, page.game.page, **way.address, back=game_page.here(screen))
    key = wanted if isinstance(wanted, str) else "worked"
    return screen.button([way.symbol, way.label], f"resolver:{key}", go, classes)


def listing(screen: Screen, clause: Clause) -> Html:
    short = clause.short_under(in_force(screen, clause.game).settings if clause.house_rule else {})
    detail = short != clause.title and span("", Text(short))
    label = span("two-lines", tag("b", "", Text(clause.title)), " ", detail)
    return screen.link(label, f"clause:{clause.id}", "listing", rule=clause.id, edit=None)


def listings(screen: Screen, clauses: Iterable[Clause]) -> Html:
    return join(listing(screen, each) for each in list(dict.fromkeys(clauses))[:_LISTED])


def related(screen: Screen, clause: Clause) -> Html:
    return listings(screen, map(books.clause, clause.related))


def _other_reading(
    screen: Screen, clause: Clause, statement: Statement | None, house: InForce
) -> Html:
    """A house rule is always offered. Any other reading is about the last statement alone."""
    if not clause.readings or not (clause.house_rule or statement is clause.statements[-1]):
        return join()
    played = clause.reading(house.settings) or clause.readings[0]
    other = Text(next(each.text for each in clause.readings if each is not played))
    words = Text("You could play it another way. {reading}", reading=other)
    line = p("caveat grow", icon("split"), span("", words))
    return div("other-reading", line, switch(screen, clause, house))


def _examples(examples: Sequence[Example]) -> Html:
    return join(
        div("example", tag("h3", "", each.title), (p("", line) for line in each.lines))
        for each in examples
    )
