"""One clause of the rulebook on screen: at the desk, or open over a game."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import msgspec

from companion.core.errors import Problem
from companion.core.words import quoted
from companion.games.examples import examples
from companion.rulebook import clauses
from companion.rulebook.clauses import Clause, Statement
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import row
from companion.store.rulings import Ruling
from companion.table import rulings

_BASES = {
    "printed": ("📄", "Printed"),
    "reported": ("💬", "Reported"),
    "reading": ("🔎", "Our reading"),
}
_RESOLVERS = {
    "stage": ("Score a stage", "jungle_race", "score"),
    "move": ("Work out a move", "joyride", "move"),
    "gator": ("Work out a Beetle-Gator turn", "joyride", "gator"),
}


def find(rule: str) -> Clause | None:
    with suppress(KeyError):
        return clauses.clause(rule.strip().upper())
    return None


def overlay(screen: Screen) -> Html:
    """The clause named in the address, over whatever the page was showing."""
    found = find(screen.get("rule"))
    if found is None or screen.page == "rules":
        return join()
    close = screen.link("Close", "close-rule", "primary close", rule=None)
    dialog = div(
        "dialog",
        close,
        view(screen, found),
        role="dialog",
        aria_modal="true",
        aria_label=found.title,
    )
    return div("overlay", dialog)


def view(screen: Screen, clause: Clause) -> Html:
    house = _open_game_house(screen, clause)
    theirs = [r for r in rulings.standing(screen.table) if r.clause == clause.id]
    related = [
        screen.link(
            [span("id", rule), clauses.clause(rule).title], f"related:{rule}", "chip", rule=rule
        )
        for rule in clause.related
    ]
    return tag(
        "article",
        "clause",
        tag("h2", "", span("id", clause.id), " ", clause.title),
        p("ruling", clause.ruling),
        (table_ruling(screen, ruling) for ruling in theirs),
        map(_statement, clause.statements),
        _readings(clause, house),
        (
            div(
                "example",
                tag("h3", "", f"Example: {example.title}"),
                (p("", line) for line in example.lines),
            )
            for example in examples(clause.id, house)
        ),
        _resolver(screen, clause, in_game=house is not None),
        bool(related) and row(span("label", "Related"), related),
        ruling_form(screen, clause.game, clause=clause.id),
        data_key=clause.id,
    )


def table_ruling(screen: Screen, ruling: Ruling) -> Html:
    remove = partial(rulings.set_removed, screen.table, ruling.id, True)
    about = f" on {quoted(ruling.question)}" if ruling.question else ""
    return div(
        "statement theirs",
        span("basis", icon("🏠"), "Your table's ruling", about),
        row(
            p("grow words", ruling.text),
            screen.button("Remove", f"unrule:{ruling.id}", remove, "quiet"),
        ),
    )


def ruling_form(
    screen: Screen, game: str, clause: str | None = None, question: str | None = None
) -> Html:
    def save(fields: Mapping[str, str]) -> None:
        rulings.save(screen.table, game, fields.get("ruling", ""), clause=clause, question=question)
        screen.tell("good", "Saved. It will appear with this answer from now on.")

    title = f"Add our own ruling on {clause or 'this question'}"
    box = widgets.text_box("What did you agree?", "ruling")
    form = screen.form(
        f"rule-own:{clause}:{question}",
        save,
        box,
        widgets.submit("Save our ruling"),
        clear=True,
        sent="asked",
    )
    return widgets.fold(f"own-{clause}", title, form)


def _statement(statement: Statement) -> Html:
    symbol, basis = _BASES[statement.basis]
    section = statement.section and f" · {statement.section}"
    label = span("basis", icon(symbol), basis, section)
    return div(f"statement {statement.basis}", label, p("", statement.text))


def _readings(clause: Clause, house: Mapping[str, str] | None) -> Html:
    if not clause.readings:
        return join()
    setting = house.get(clause.house_rule or "") if house else None
    options = []
    for reading in clause.readings:
        used = reading.value == setting if setting else reading.ours
        label = (
            ("This game plays it so" if setting else "What we do") if used else "The other reading"
        )
        options.append(
            div("option used" if used else "option", span("basis", label), p("", reading.text))
        )
    return join(tag("h3", "", "Two ways to read it"), div("readings", options))


def _resolver(screen: Screen, clause: Clause, in_game: bool) -> Html:
    if clause.resolver is None:
        return join()
    label, page, tool = _RESOLVERS[clause.resolver]
    if in_game:
        return row(widgets.outside(label, screen.href(page, tool=tool)))
    return row(screen.button(label, "resolver", partial(screen.go, page, tool=tool)))


def _open_game_house(screen: Screen, clause: Clause) -> dict[str, str] | None:
    with suppress(Problem):
        if screen.get("game"):
            saved = screen.table.open(screen.get("game"))
            if saved.game.key == clause.game:
                return dict(msgspec.to_builtins(saved.replay.setup.house))
    return None
