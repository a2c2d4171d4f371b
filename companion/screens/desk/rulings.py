"""The table's own rulings on screen: showing, saving, editing and removing them."""

from collections.abc import Iterable
from functools import partial

from companion.core.words import quoted
from companion.games import books
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, div, emoji, join, p, span
from companion.screens.kit.screen import Screen
from companion.screens.kit.taps import Fields
from companion.screens.kit.widgets import row
from companion.table import rulings
from companion.table.rulings import Ruling


def shown(screen: Screen, theirs: Iterable[Ruling]) -> Html:
    return join(_one(screen, ruling) for ruling in theirs)


def on_clause(screen: Screen, clause: str) -> list[Ruling]:
    return [ruling for ruling in rulings.standing(screen.table) if ruling.clause == clause]


def add(screen: Screen, game: str, clause: str | None = None, question: str | None = None) -> Html:
    """Its keys name what it is about, so that half-typed text stays with that."""

    def save(fields: Fields) -> None:
        text, standing = fields.get("ruling", ""), rulings.standing(screen.table)
        # The box empties when it is sent, so a second tap on Save brings nothing.
        again = any((each.clause, each.question) == (clause, question) for each in standing)
        if text.strip() or not again:
            rulings.save(screen.table, game, text, clause=clause, question=question)
        screen.tell("good", "Your ruling is saved. It comes first when anyone asks about this.")

    return screen.form(
        f"rule-own:{clause}:{question}",
        save,
        widgets.text_box("What did you agree?", "ruling"),
        widgets.submit("Save our ruling"),
        clear=True,
        sent="asked",
    )


def add_folded(
    screen: Screen, game: str, clause: str | None = None, question: str | None = None
) -> Html:
    form = add(screen, game, clause, question)
    return widgets.fold(f"own:{clause}:{question}", "Add our own ruling", form)


def all_of_them(screen: Screen, game: str | None) -> Html:
    """For browsing. Removed ones can be put back."""
    standing, removed = (
        [ruling for ruling in some(screen.table) if game is None or ruling.game in (game, "")]
        for some in (rulings.standing, rulings.removed)
    )
    gone = [
        row(
            p("grow words", ruling.text),
            screen.button("Put it back", f"rerule:{ruling.id}", _put_back(screen, ruling)),
        )
        for ruling in removed
    ]
    if not (standing or gone):
        return join()
    fold = bool(gone) and widgets.fold("removed-rulings", "Removed rulings", gone)
    return widgets.card("Your table's rulings", shown(screen, standing), fold, classes="own-list")


def _one(screen: Screen, ruling: Ruling) -> Html:
    def remove() -> None:
        rulings.set_removed(screen.table, ruling.id, True)
        screen.tell("good", "Ruling removed.", offer=("Undo", _put_back(screen, ruling)))

    def edit(fields: Fields) -> None:
        rulings.edit(
            screen.table, ruling.id, fields.get("ruling", ""), was=fields.was.get("ruling", "")
        )
        screen.set(edit=None)
        screen.tell("good", "Your ruling is changed.")

    about = ruling.question or _title(ruling.clause)
    saved_on = p("grow hint words", about and f"Saved on {quoted(about)}")
    if screen.get("edit") == ruling.id:
        body = screen.form(
            f"edit-ruling:{ruling.id}",
            edit,
            widgets.text_box("Our ruling", "ruling", ruling.text),
            widgets.submit("Save the change", "primary"),
            screen.link("Cancel", "cancel-edit", edit=None),
            sent="asked",
        )
        foot = row(saved_on)
    else:
        body = p("agreed words", ruling.text)
        foot = row(
            saved_on,
            screen.link("Edit", f"edit:{ruling.id}", "quiet", edit=ruling.id),
            screen.button("Remove", f"unrule:{ruling.id}", remove, "quiet"),
        )
    badge = span("basis", emoji("🏠"), "Your table's ruling")
    return div("theirs", badge, body, foot, data_key=ruling.id)


def _put_back(screen: Screen, ruling: Ruling) -> partial[None]:
    return partial(rulings.set_removed, screen.table, ruling.id, False)


def _title(clause: str | None) -> str | None:
    return next((each.title for each in books.clauses() if each.id == clause), None)
