"""What the desk shows for a question: a ruling, a number, a clause, or why it has none."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.core.text import Text, Words
from companion.games import books
from companion.games.answers import Answer, answer
from companion.rulebook import own_rulings
from companion.rulebook.clauses import Clause
from companion.rulebook.statements import answering
from companion.screens.desk import browse, clause, rulings
from companion.screens.kit import proof, walk_through, widgets
from companion.screens.kit.house import in_force, open_game
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row
from companion.screens.registry import PAGES
from companion.table.rulings import Ruling


class Shown(NamedTuple):
    body: Html
    game: str | None
    """The one that it is about, whose colours the page takes."""


def to_question(screen: Screen, question: str, game: str | None) -> Shown:
    house = {k: v for key in books.books(game) for k, v in in_force(screen, key).settings.items()}
    found = answer(question, game, house=house, rulings=rulings.of_game(screen, None)[::-1])
    # With Why? open, a rule in the address is drawn over it.
    picked, statement = (None, None) if screen.get("why") else clause.in_address(screen)
    worked = found.worked if found.game and not picked else None
    shown = picked or next(iter(found.clauses), None)
    about = shown.game if shown else found.game

    if found.game and worked and worked.amount is not None:
        cited = [rule for step in worked.steps for rule in step.rules]
        close, nearby = _own(screen, question, found, cited)
        working = join(tag("h2", "verdict-line", worked.amount), proof.why(screen, worked.steps))
        main, about = join(close, div("worked", working), nearby), found.game
        return Shown(_frame(main, _aside(screen, question, found, game, found.clauses)), about)

    close, nearby = _own(screen, question, found, [shown.id] if shown else [])
    if found.kind in ("play", "setup") and not picked:
        main, others = join(close, _lessons(screen, found, game), nearby), found.clauses
    elif shown:
        statement = statement or answering(question, shown, books.books()[shown.game])
        calculator = about and worked and clause.resolver(screen, about, worked, "primary big")
        beside = join(nearby, calculator)
        asked = None if picked else question
        main = join(close, clause.view(screen, shown, statement, beside=beside, question=asked))
        others = (*(x for x in found.clauses if x != shown), *map(books.clause, shown.related))
    else:
        main = _no_clause(screen, question, found, close, nearby)
        return Shown(_frame(main, _unanswered(screen, question, found, bool(close))), about)
    return Shown(_frame(main, _aside(screen, question, found, game, others)), about)


def to_rule(screen: Screen, game: str | None) -> Shown:
    shown, statement = clause.in_address(screen)
    if shown is None:
        heading = Text("There is no rule “{rule}”", rule=screen.get("rule")[:40])
        words = _plainly(icon("search-x"), heading, Text("Ask a question, or browse."))
        aside = card(Text("Often asked"), browse.often_asked(screen, game), browse.link(screen))
        return Shown(_frame(words, aside), game)
    aside = card(Text("Related rules"), clause.related(screen, shown), browse.link(screen))
    return Shown(_frame(clause.view(screen, shown, statement), aside), shown.game)


def _frame(main: Html, aside: Html) -> Html:
    return div("desk answered", card(None, main, classes="main"), aside)


def _own(
    screen: Screen, question: str, found: Answer[Ruling], cited: Sequence[str]
) -> tuple[Html, Html]:
    """The rulings on this very question, and those that may only look like it.

    One on a clause that the answer cites is left to the answer, which shows it.
    """
    theirs = [each for each in found.rulings if each.clause not in cited]
    shelf = books.books()
    close = [x for x in theirs if own_rulings.is_close(question, x, shelf.get(x.game))]
    nearby = [each for each in theirs if each not in close]
    return (
        join(rulings.one(screen, x, "exact", None, proof.switch_for(screen, x)) for x in close),
        join(rulings.nearby(screen, each) for each in nearby),
    )


def _aside(
    screen: Screen, question: str, found: Answer[Ruling], game: str | None, others: Sequence[Clause]
) -> Html:
    return card(
        Text("Not what you meant?"),
        clause.listings(screen, others),
        rulings.add_folded(screen, game or found.game or "", question=question),
        div("stack foot", rulings.link(screen, game), browse.link(screen)),
    )


def _unanswered(screen: Screen, question: str, found: Answer[Ruling], settled: bool) -> Html:
    theirs = [each for each in rulings.of_game(screen, found.game) if each not in found.rulings]
    foot = div("stack foot", rulings.link(screen, found.game), browse.link(screen))
    if theirs and not settled:
        offers = div("folds", rulings.offered(screen, question, theirs))
        return card(Text("Is it one of your table's rulings?"), offers, foot)
    return card(Text("Often asked"), browse.often_asked(screen, found.game), foot)


def _lessons(screen: Screen, found: Answer[Ruling], game: str | None) -> Html:
    saved = open_game(screen)

    def offer(key: str) -> Html:
        taught = PAGES[key].game
        resume = saved.row.id if saved and saved.game is taught else None
        learn = partial(walk_through.open_it, screen, taught, resume)
        label = Text("Learn {game}", game=widgets.short_title(taught.title))
        return screen.button(label, f"learn:{key}", learn, "big" + " primary" * (key == found.game))

    keys = [game] if game else sorted(PAGES, key=lambda key: key != found.game)
    offers = row((offer(key) for key in keys if PAGES[key].lessons), classes="fill")
    heading = Text("Learn it in pictures, one step at a time")
    if found.kind == "setup":
        heading = Text("Set it up step by step")
    return _plainly(icon("graduation-cap"), heading, None, offers)


def _no_clause(
    screen: Screen, question: str, found: Answer[Ruling], close: Html, nearby: Html
) -> Html:
    picture, heading = icon("search-x"), Text("The rules we have don't cover this")
    words = Text("Try other words, or agree on an answer and save it.")
    if found.kind == "elsewhere" and found.game:
        picture, heading = icon("package"), Text("Look in the base game")
        words = Text(books.books()[found.game].elsewhere)
    elif found.kind == "language":
        picture, heading = icon("languages"), Text("The desk cannot read this language")
        words = Text("Ask in this screen's language, or in English. Home has the languages.")
    game = found.game or ""
    if close:
        settled = div("plainly", div("emblem", icon("handshake")), close, nearby)
        return join(settled, p("caveat", picture, heading))
    screen.speak(heading)
    form = rulings.add(screen, game, question=question)
    return _plainly(picture, heading, None if nearby else words, nearby, form)


def _plainly(picture: Html, heading: Text, words: Words | None, *more: Child) -> Html:
    lines = tag("h2", "verdict-line", heading), words and p("lead", words)
    return div("plainly", div("emblem", picture), lines, more)
