"""What the desk shows for a question: a ruling, a number, a clause, or why it has none."""

from functools import partial

from companion.core.words import count, quoted
from companion.games.answers import Answer, answer
from companion.rulebook.worked import Worked
from companion.screens.desk import browse, clause, rulings
from companion.screens.kit import walk_through, widgets
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row
from companion.screens.registry import PAGES
from companion.table.rulings import Ruling, standing

_LESSONS = {"play": "Learn it in pictures, one step at a time", "setup": "Set it up step by step"}
_NO_CLAUSE = {
    "elsewhere": ("📦", "Look in the base game"),
    "language": ("💬", "Please ask in English"),
    "uncovered": ("🤷", "The rules we have don't cover this"),
}


def to_question(screen: Screen, question: str, game: str | None) -> Html:
    house = clause.house_of(screen, game)
    found = answer(question, game, house=house, rulings=standing(screen.table))
    picked = clause.find(screen.get("rule"))
    shown = picked or next(iter(found.clauses), None)
    on_clause = rulings.on_clause(screen, shown.id) if shown else []
    theirs = rulings.shown(screen, dict.fromkeys([*found.rulings, *on_clause]))
    worked = found.worked if found.game and not picked else None
    others = [each for each in found.clauses if each != shown]

    if found.game and worked and worked.amount is not None:
        main, others = _worked(screen, found.game, worked), list(found.clauses)
    elif found.kind in _LESSONS and not picked and _teachers(found, game):
        main, others = _lesson(screen, found, game), list(found.clauses)
    elif shown:
        main = join(_unsure(screen, found.game, worked), clause.view(screen, shown))
    else:
        main = join(_unsure(screen, found.game, worked), _no_clause(screen, found, question))

    if shown is None:
        aside = card("Often asked", browse.disputes(screen, found.game or game), _all(screen))
    else:
        aside = card(
            "Not what you meant?",
            clause.related(screen, shown, *others),
            _all(screen),
            rulings.add_folded(screen, game or found.game or "", question=question),
        )
    return div("desk answered", card(None, theirs, main, classes="main"), aside)


def to_rule(screen: Screen, rule: str, game: str | None) -> Html:
    if (shown := clause.find(rule)) is None:
        words = _statement("🤷", f"There is no rule {quoted(rule)}", "Ask a question, or browse.")
        aside = card("Often asked", browse.disputes(screen, game), _all(screen))
        return div("desk answered", card(None, words, classes="main"), aside)
    theirs = rulings.shown(screen, rulings.on_clause(screen, shown.id))
    aside = card(
        "Related rules",
        clause.related(screen, shown),
        _all(screen),
        rulings.add_folded(screen, shown.game, shown.id),
    )
    return div(
        "desk answered", card(None, theirs, clause.view(screen, shown), classes="main"), aside
    )


def _worked(screen: Screen, game: str, worked: Worked) -> Html:
    amount = count(worked.amount or 0, worked.unit.removesuffix("s"))
    screen.speak(amount)
    return tag(
        "article",
        "clause worked",
        tag("h2", "verdict-line", amount),
        div("pictured", PAGES[game].working(worked)),
        div(
            "as-read",
            div("grow", p("label", "We read your question as"), _read(worked)),
            clause.resolver(screen, game, worked, "Change it"),
        ),
        div("folds", widgets.fold("working", "The working", widgets.cited(screen, worked.steps))),
    )


def _unsure(screen: Screen, game: str | None, worked: Worked | None) -> Html:
    if game is None or worked is None:
        return join()
    words = "No number yet: something is missing, or could be read two ways."
    return div(
        "as-read",
        div("grow", p("lead", words), _read(worked)),
        clause.resolver(screen, game, worked, "Fill in the rest"),
    )


def _read(worked: Worked) -> Html:
    return row(span("fact", line) for line in worked.read)


def _teachers(found: Answer[Ruling], game: str | None) -> list[str]:
    keys = [game] if game else sorted(PAGES, key=lambda key: key != found.game)
    return [key for key in keys if PAGES[key].lessons]


def _lesson(screen: Screen, found: Answer[Ruling], game: str | None) -> Html:
    def offer(key: str, first: bool) -> Html:
        taught = PAGES[key].game
        resume = screen.get("game") if browse.open_game(screen) is taught else None
        learn = partial(walk_through.open_it, screen, taught, resume)
        label = [emoji(taught.icon), f"Learn {widgets.short_title(taught.title)}"]
        return screen.button(label, f"learn:{key}", learn, "huge primary" if first else "huge")

    offers = [offer(key, not n) for n, key in enumerate(_teachers(found, game))]
    return _statement("🎓", _LESSONS[found.kind], None, row(offers, classes="fill"))


def _no_clause(screen: Screen, found: Answer[Ruling], question: str) -> Html:
    game = found.game or ""
    if found.rulings:
        return div("folds", rulings.add_folded(screen, game, question=question))
    symbol, heading = _NO_CLAUSE[found.kind]
    words = found.note
    if found.kind == "uncovered":
        words = "Try other words, or agree and save a ruling. The desk reads English only."
    return _statement(symbol, heading, words, rulings.add(screen, game, question=question))


def _statement(symbol: str, heading: str, words: str | None, *more: Child) -> Html:
    lines = tag("h2", "verdict-line", heading), words and p("lead", words)
    return div("plainly", emoji(symbol, "emblem"), lines, more)


def _all(screen: Screen) -> Html:
    return screen.link([emoji("📖"), "Browse the rules"], "browse", q=None, rule=None, edit=None)
