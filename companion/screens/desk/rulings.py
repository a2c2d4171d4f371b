"""The table's own rulings on screen: showing, saving, editing and removing them."""

from collections.abc import Sequence
from functools import partial

from companion.core.text import Plural, Text, Words
from companion.rulebook import own_rulings
from companion.rulebook.clauses import Clause
from companion.saves import rulings
from companion.saves.rulings import Ruling
from companion.screens.kit import house_rules, proof, widgets
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Html, div, join, p
from companion.screens.kit.screen import Fields, Screen
from companion.screens.kit.widgets import card, fold, row

_OFFERED = 4


def of_game(screen: Screen, game: str | None) -> list[Ruling]:
    """The latest first."""
    return _for(game, rulings.standing(screen.saves))[::-1]


def on_clause(screen: Screen, clause: Clause) -> Html:
    """With no switch, since the clause has it."""
    theirs = (each for each in of_game(screen, None) if each.clause == clause.id)
    return join(one(screen, each, switch=False) for each in theirs)


def offered(question: str, theirs: Sequence[Ruling]) -> Html:
    """Their subjects only, the nearest first. What was agreed is a tap away."""
    nearest = own_rulings.nearest(question, theirs)[:_OFFERED]
    return join(
        fold(f"offered:{each.id}", proof.subject(each), p("agreed words", each.text))
        for each in nearest
    )


def link(screen: Screen, game: str | None, classes: str = "") -> Html:
    """To the list of them all, if there has ever been one."""
    count = len(of_game(screen, game))
    if not (count or _for(game, rulings.removed(screen.saves))):
        return join()
    label = join(
        icon("handshake"), Plural("Your table's {n} ruling", "Your table's {n} rulings", count)
    )
    return screen.link(label, "rulings", classes, list="rulings", q=None, rule=None, edit=None)


def view(screen: Screen, game: str | None) -> Html:
    """All of them. Removed ones can be put back."""
    standing = [one(screen, each, "", proof.subject(each)) for each in of_game(screen, game)]
    gone = [
        row(
            p("grow words", each.text),
            screen.button(Text("Put it back"), f"rerule:{each.id}", _put_back(screen, each)),
        )
        for each in _for(game, rulings.removed(screen.saves))
    ]
    none = Text("None yet. Ask a question or open a rule, and save what your table agrees.")
    return card(
        Text("Your table's rulings"),
        standing or p("empty", none),
        bool(gone) and fold("removed-rulings", Text("Removed rulings"), gone),
        classes="main",
    )


def add(screen: Screen, game: str, clause: str | None = None, question: str | None = None) -> Html:
    """Its key names what it is about, so that half-typed text stays with that."""

    def save(fields: Fields) -> None:
        text, standing = fields.get("ruling", ""), rulings.standing(screen.saves)
        # The box empties when it is sent, so a second tap on Save brings nothing.
        again = any((each.clause, each.question) == (clause, question) for each in standing)
        if text.strip() or not again:
            rulings.save(screen.saves, game, text, clause=clause, question=question)
        screen.tell("good", Text("Your ruling is saved. It shows when anyone asks about this."))

    return screen.form(
        f"rule-own:{clause}:{question}",
        save,
        widgets.text_box(Text("What did you agree?"), "ruling"),
        widgets.submit(Text("Save our ruling")),
        clear=True,
        sent="asked",
    )


def add_folded(
    screen: Screen, game: str, clause: str | None = None, question: str | None = None
) -> Html:
    title = Text("Add our own ruling") if clause else Text("Agree on an answer ourselves")
    return fold(f"own:{clause}:{question}", title, add(screen, game, clause, question))


def one(
    screen: Screen,
    ruling: Ruling,
    classes: str = "",
    about: Words | None = None,
    *,
    switch: bool = True,
) -> Html:
    def remove() -> None:
        rulings.set_removed(screen.saves, ruling.id, True)
        undo = Text("Undo"), _put_back(screen, ruling)
        screen.set(edit=None)
        screen.tell("good", Text("Ruling removed."), offer=undo)

    def edit(fields: Fields) -> None:
        text, was = fields.get("ruling", ""), fields.was.get("ruling", "")
        rulings.edit(screen.saves, ruling.id, text, was=was)
        screen.set(edit=None)
        screen.tell("good", Text("Your ruling is changed."))

    if screen.get("edit") == ruling.id:
        tools = screen.form(
            f"edit-ruling:{ruling.id}",
            edit,
            widgets.text_box(Text("Our ruling"), "ruling", ruling.text),
            widgets.submit(Text("Save the change"), "primary"),
            screen.button(Text("Remove"), f"unrule:{ruling.id}", remove, "danger"),
            screen.link(Text("Cancel"), "cancel-edit", edit=None),
            sent="asked",
        )
    else:
        open_it = partial(screen.set, edit=ruling.id)
        pencil = screen.button(
            icon("pencil"), f"edit:{ruling.id}", open_it, "quiet", name=Text("Edit")
        )
        clause = proof.clause_of(ruling) if switch else None
        offer = house_rules.switch(screen, clause, key=f"{ruling.id}:") if clause else None
        tools = div("row", offer, pencil)
    return proof.ruling(ruling, tools, about=about, classes=classes)


def _for(game: str | None, theirs: Sequence[Ruling]) -> list[Ruling]:
    return [each for each in theirs if game is None or each.game in (game, "")]


def _put_back(screen: Screen, ruling: Ruling) -> partial[None]:
    return partial(rulings.set_removed, screen.saves, ruling.id, False)
