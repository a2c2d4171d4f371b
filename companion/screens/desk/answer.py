"""What the desk shows for a question: a ruling, a number, a clause, or why it has none."""

from collections.abc import Sequence
from functools import partial

from companion.core.text import Text, Words
from companion.games import books
from companion.games.answers import Answer, answer
from companion.rulebook import own_rulings
from companion.rulebook.search import answering
from companion.saves.rulings import Ruling, standing
from companion.screens.desk import browse, clause, rulings
from companion.screens.kit import proof, tutorial, widgets
from companion.screens.kit.house_rules import in_force, open_game
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row
from companion.screens.registry import PAGES


def to_question(screen: Screen, question: str, game: str | None) -> tuple[Html, str | None]:
    """The answer, and the game that it is about, whose colours the page takes."""
    house = {k: v for key in books.books(game) for k, v in in_force(screen, key).settings.items()}
    found = answer(question, game, house=house, rulings=standing(screen.saves))
    # With Why? open, a rule in the address is drawn over it.
    picked, statement = (None, None) if screen.get("why") else clause.in_address(screen)
    shown = picked or next(iter(found.clauses), None)
    about = shown.game if shown else found.game
    worked = None if picked else found.worked
    calculator = about and worked and clause.resolver(screen, about, worked, "primary push")
    others = found.clauses

    if about and worked and worked.leads:
        steps = worked.steps if worked.amount is not None else ()
        close, nearby = _own(screen, found, [rule for step in steps for rule in step.rules])
        label = p("label", Text("We read your question like this"))
        main = join(close, div("worked", label, PAGES[about].working(screen, worked)), nearby)
    elif found.kind in ("play", "setup") and not picked:
        close, nearby = _own(screen, found)
        main = join(close, _lessons(screen, found, game), nearby, calculator)
    elif shown:
        close, nearby = _own(screen, found, [shown.id])
        statement = statement or answering(found.english, shown, books.books()[shown.game])
        asked = None if picked else question
        view = clause.view(screen, shown, statement, beside=nearby, question=asked, tool=calculator)
        main = join(close, view)
        others = (*(x for x in found.clauses if x != shown), *map(books.clause, shown.related))
    else:
        close, nearby = _own(screen, found)
        main = join(_no_clause(screen, question, found, close, nearby), calculator)
        return _frame(main, _unanswered(screen, found, settled=bool(close))), about
    aside = card(
        Text("Not what you meant?"),
        clause.listings(screen, others),
        rulings.add_folded(screen, game or about or "", question=question),
        _foot(screen, game),
    )
    return _frame(main, aside), about


def to_rule(screen: Screen, game: str | None) -> tuple[Html, str | None]:
    shown, statement = clause.in_address(screen)
    if shown is None:
        heading = Text("There is no rule “{rule}”", rule=screen.get("rule")[:40])
        words = _plainly(icon("search-x"), heading, Text("Ask a question, or browse."))
        return _frame(words, browse.aside(screen, game, _foot(screen, game))), game
    aside = card(Text("Related rules"), clause.related(screen, shown), _foot(screen, game))
    return _frame(clause.view(screen, shown, statement), aside), shown.game


def _frame(main: Html, aside: Html) -> Html:
    return div("desk answered", card(None, main, classes="main"), aside)


def _foot(screen: Screen, game: str | None) -> Html:
    return div("stack foot", rulings.link(screen, game), browse.link(screen))


def _own(screen: Screen, found: Answer[Ruling], cited: Sequence[str] = ()) -> tuple[Html, Html]:
    """The rulings on this very question, and those that may only look like it.

    One on a clause that the answer cites is left to the answer, which shows it.
    """
    close, nearby = [], []
    for each in (x for x in found.rulings if x.clause not in cited):
        if own_rulings.is_close(found.english, each, books.books().get(each.game)):
            close.append(rulings.one(screen, each, "exact"))
        else:
            about = Text(
                "Your table agreed something about “{subject}”", subject=proof.subject(each)
            )
            nearby.append(rulings.one(screen, each, "nearby", about))
    return join(close), join(nearby)


def _unanswered(screen: Screen, found: Answer[Ruling], *, settled: bool) -> Html:
    theirs = [each for each in rulings.of_game(screen, found.game) if each not in found.rulings]
    foot = _foot(screen, found.game)
    if theirs and not settled:
        offers = div("folds", rulings.offered(found.english, theirs))
        return card(Text("Is it one of your table's rulings?"), offers, foot)
    return browse.aside(screen, found.game, foot)


def _lessons(screen: Screen, found: Answer[Ruling], game: str | None) -> Html:
    saved = open_game(screen)

    def offer(key: str) -> Html:
        taught = PAGES[key].game
        resume = saved.row.id if saved and saved.game is taught else None
        learn = partial(tutorial.open_it, screen, taught, resume)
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
    if nearby:
        folded = rulings.add_folded(screen, game, question=question)
        return join(_plainly(picture, heading, None, nearby), folded)
    return _plainly(picture, heading, words, rulings.add(screen, game, question=question))


def _plainly(picture: Html, heading: Text, words: Words | None, *more: Child) -> Html:
    lines = tag("h2", "verdict-line", heading), words and p("lead", words)
    return div("plainly", div("emblem", picture), lines, more)
