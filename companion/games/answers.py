"""Answering a question, for the desk, the command line and Python. See docs/search.md."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from companion.core.language import ENGLISH, available, speaking
from companion.core.text import Text
from companion.games.books import books, clause
from companion.games.registry import GAMES
from companion.rulebook import own_rulings, search
from companion.rulebook.book import Book
from companion.rulebook.clauses import Clause
from companion.rulebook.examples import House
from companion.rulebook.glossary import in_english
from companion.rulebook.own_rulings import R
from companion.rulebook.worked import Worked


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
    english: str = ""
    """The question as it was searched for, which is only a gloss if it was in another language."""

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
    shelf, english = books(game), in_english(question)
    glossed, worked = english != question, None
    if named := search.named(question, books().values()):
        found = search.Found("clauses", named.game, (named.id,))
    else:
        found, worked = _with_numbers(english, shelf, house or {}, glossed)
    if worked and glossed:  # See "Other languages" in docs/search.md.
        worked = worked._replace(amount=None, steps=())
    ours = [each for each in rulings if game is None or each.game in (game, "")]
    book = shelf.get(found.game or next(iter(shelf), ""))
    agreed = own_rulings.fitting(english, ours, found, book) if ours else ()
    about = found.game if found.ids or worked or found.kind == "elsewhere" else game
    return Answer(found.kind, about, tuple(map(clause, found.ids)), agreed, worked, english)


def _with_numbers(
    question: str, shelf: Mapping[str, Book], house: House, glossed: bool
) -> tuple[search.Found, Worked | None]:
    """A roll or a hand of cards settles which game is meant, whatever the ranker thinks."""
    found = search.find(question, shelf, glossed=glossed)
    read = {key: x for key, book in shelf.items() if (x := book.work_out(question, house))}
    if not read or found.kind == "language":
        return found, None
    game = max(read, key=lambda key: (read[key].amount is not None, key == found.game))
    worked = read[game]
    if game != found.game and found.ids and not worked.leads:
        return found, None
    if len(shelf) > 1:
        found = search.find(question, {game: shelf[game]}, glossed=glossed)
    if found.kind == "elsewhere" and worked.amount is None:
        worked = worked._replace(leads=False)
    if worked.leads and worked.rules and found.kind != "clauses":
        ids = tuple(dict.fromkeys(worked.rules))[: search.ANSWERS]
        found = found._replace(kind="clauses", ids=ids)
    return found._replace(game=game), worked


def ask(question: str, game: str | None = None, language: str = ENGLISH) -> dict[str, Any]:
    """What `ask --json` prints. Raises ValueError for an unknown game or language."""
    if not isinstance(question, str):
        raise TypeError(f"The question must be text, not {type(question).__name__}.")
    if game is not None and game not in GAMES:
        raise ValueError(f"There is no game {game!r}. Choose from {', '.join(GAMES)}.")
    if language not in available():
        codes = ", ".join(available())
        raise ValueError(f"There is no language {language!r}. Choose from {codes}.")
    with speaking(language):
        return answer(question, game).as_json()


def _clause_as_json(each: Clause) -> dict[str, Any]:
    return {
        "rule": each.id,
        "game": each.game,
        "title": str(Text(each.title)),
        "short": str(Text(each.short)),
        "basis": each.basis,
        "ruling": str(Text(each.ruling)),
        "statements": [  # Section and place are for finding it on the sheet, so they stay English.
            {"basis": x.basis, "text": str(Text(x.text)), "section": x.section, "place": x.place}
            for x in each.statements
        ],
    }


def _ruling_as_json(ruling: own_rulings.Agreed) -> dict[str, Any]:
    return {
        "text": ruling.text,
        "question": ruling.question,
        "rule": ruling.clause,
        "game": ruling.game or None,
    }
