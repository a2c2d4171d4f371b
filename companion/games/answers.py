"""Answering a question, for the desk, the command line and Python. See docs/search.md."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

import msgspec

from companion.games.books import books, clause
from companion.games.registry import GAMES
from companion.rulebook import own_rulings, search
from companion.rulebook.clauses import Clause
from companion.rulebook.examples import House
from companion.rulebook.own_rulings import R
from companion.rulebook.worked import Worked

_NOTES = {
    "language": "The desk reads English only.",
    "uncovered": "The rules do not cover that, and the desk reads English only.",
}


class Answer(NamedTuple, Generic[R]):
    kind: search.Kind
    """With "play" and "setup" it is a question for the walk-through, and has clauses too."""
    game: str | None
    """The game asked about. None if none was given and the question does not show which."""
    clauses: tuple[Clause, ...] = ()
    """Up to three, best first."""
    rulings: tuple[R, ...] = ()
    """The table's own that fit, best first. They outrank the clauses."""
    worked: Worked | None = None
    note: str = ""
    """Why there are no clauses."""

    def as_json(self, *, rulings: bool = False) -> dict[str, Any]:
        line: dict[str, Any] = {"answers": [_clause_as_json(each) for each in self.clauses]}
        if self.worked and self.worked.amount is not None:
            line["worked"] = {self.worked.unit: self.worked.amount}
        if rulings:
            line["rulings"] = [_ruling_as_json(each) for each in self.rulings]
        return line


def answer(
    question: str, game: str | None = None, *, house: House | None = None, rulings: Sequence[R] = ()
) -> Answer[R]:
    """Searches every game if none is given. Raises KeyError for an unknown one.

    `house` is the open game's house rules, and `rulings` are the table's own, for any game.
    """
    shelf = books(game)
    if named := search.named(question, books().values()):
        found = search.Found("clauses", named.game, (named.id,))
    else:
        found = search.find(question, shelf)
    ours = [each for each in rulings if game is None or each.game in (game, "")]
    book = shelf.get(found.game or next(iter(shelf), ""))
    agreed = own_rulings.fitting(question, ours, found, book) if ours else ()

    kind, about, ids = found.kind, found.game, found.ids
    sums = (
        {} if named else {key: each.work_out(question, house or {}) for key, each in shelf.items()}
    )
    worked = sums.get(about or "") if kind in ("clauses", "uncovered") else None
    # A game works out only what it reads surely, so its number outranks the ranker's guess.
    for key, each in sums.items():
        if each and each.amount is not None:
            cited = dict.fromkeys(rule for step in each.steps for rule in step.rules)
            if (kind, about) != ("clauses", key):
                ids = tuple(cited)[: search.ANSWERS]
            return Answer("clauses", key, tuple(map(clause, ids)), agreed, each)

    note = shelf[about].elsewhere if about and kind == "elsewhere" else _NOTES.get(kind, "")
    about = about if ids or worked or kind == "elsewhere" else game
    return Answer(kind, about, tuple(map(clause, ids)), agreed, worked, note)


def ask(question: str, game: str | None = None) -> dict[str, Any]:
    """What `ask --json` prints. Raises ValueError for an unknown game."""
    if not isinstance(question, str):
        raise TypeError(f"The question must be text, not {type(question).__name__}.")
    if game is not None and game not in GAMES:
        raise ValueError(f"There is no game {game!r}. Choose from {', '.join(GAMES)}.")
    return answer(question, game).as_json()


def _clause_as_json(each: Clause) -> dict[str, Any]:
    return {
        "rule": each.id,
        "game": each.game,
        "title": each.title,
        "short": each.short,
        "basis": each.basis,
        "ruling": each.ruling,
        "statements": [msgspec.structs.asdict(statement) for statement in each.statements],
    }


def _ruling_as_json(ruling: own_rulings.Agreed) -> dict[str, Any]:
    return {
        "text": ruling.text,
        "question": ruling.question,
        "rule": ruling.clause,
        "game": ruling.game or None,
    }
