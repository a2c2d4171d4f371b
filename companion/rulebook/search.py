"""Find the clauses that answer a question. See docs/search.md."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from math import exp
from typing import Literal, NamedTuple

import msgspec

from companion.rulebook.book import Book, Lesson
from companion.rulebook.clauses import Clause, Statement
from companion.rulebook.concepts import Phrases, Tag
from companion.rulebook.ranker import UNCOVERED, ranker
from companion.rulebook.spelling import clipped, stem

ANSWERS = 3
ELSEWHERE = "elsewhere"

Kind = Lesson | Literal["clauses", "elsewhere", "language", "uncovered"]

_BARE_ID = re.compile(r"\W*(?:(?:rule|clause)\W+)?([a-z]{2})[\W_]*0*(\d{1,2})\W*", re.IGNORECASE)
# Answer unless having no answer is this many times as likely as the best clause.
_DOUBT = 1.5
_DOUBT_OF_A_GLOSS = 5  # Its English is clumsy, and so looks uncovered more often than it is.
_NEGLIGIBLE = 0.01
_CUED = 2.5  # A cue of several words multiplies its clause's chance by this for each extra word.
# "Do we round up" has Jungle Race's words, but only Joyride is sure of a clause for it.
_SURE, _SURE_COUNTS = 0.85, 5
_WORD = re.compile(r"[¿¡]|[^\W\d_]+")
_SURE_LENGTH = 5  # a shorter foreign word may be an English typo


class Found(NamedTuple):
    kind: Kind
    game: str | None = None  # the likeliest
    ids: tuple[str, ...] = ()
    chances: Mapping[str, float] = {}  # of each label


def named(question: str, books: Iterable[Book]) -> Clause | None:
    """The clause, when the question is nothing but its id."""
    bare = _BARE_ID.fullmatch(question[:100])
    wanted = f"{bare[1].upper()}-{bare[2]}" if bare else ""
    return next((book.clauses[wanted] for book in books if wanted in book.clauses), None)


def find(question: str, books: Mapping[str, Book], *, glossed: bool = False) -> Found:
    """Up to three clauses from these games' books, best first, or the reason for giving none."""
    if not books or _BARE_ID.fullmatch(question[:100]):
        return Found("uncovered", chances={UNCOVERED: 1.0})
    if _is_foreign(question):
        return Found("language", chances={UNCOVERED: 1.0})
    by_game = _chances(question, books)
    chances: dict[str, float] = {}
    for game, own in by_game.items():
        # A question for the tutorial is also one for the clause that it opens with.
        opening: dict[str, str] = {x: ids[0] for x, ids in books[game].tutorial.items()}
        for label, chance in own.items():
            id = opening.get(label, label)
            chances[id] = chances.get(id, 0.0) + chance
    owners = {id: game for game in by_game for id in books[game].clauses if id in chances}
    best = sorted(owners, key=chances.__getitem__, reverse=True)[:ANSWERS]

    uncovered, elsewhere = chances.get(UNCOVERED, 0.0), chances.get(ELSEWHERE, 0.0)
    doubt = _DOUBT_OF_A_GLOSS if glossed else _DOUBT
    if not best or uncovered + elsewhere > doubt * chances[best[0]]:
        if elsewhere > uncovered:
            game = max(by_game, key=lambda each: by_game[each].get(ELSEWHERE, 0.0))
            return Found("elsewhere", game, (), chances)
        return Found("uncovered", next(iter(by_game)), (), chances)
    phrased = {id: _cues(question, books[owners[id]], id) for id in best}
    best.sort(key=lambda id: -chances[id] * _CUED ** sum(x.end - x.start - 1 for x in phrased[id]))
    game = owners[best[0]]
    for lesson, ids in books[game].tutorial.items():
        if ids[0] == best[0] and by_game[game].get(lesson, 0.0) > by_game[game][best[0]]:
            return Found(lesson, game, ids, chances)
    return Found("clauses", game, tuple(best), chances)


def answering(question: str, clause: Clause, book: Book) -> Statement | None:
    """The one with the most words of its `cues` in an English question. Earlier ones win a tie."""
    cues = _cues(question, book, clause.id)
    words = {x: sum(end - at for at, end, keys in cues if x.key in keys) for x in clause.statements}
    return max(words, key=words.__getitem__) if cues else None


def _cues(question: str, book: Book, id: str) -> list[Tag]:
    stems = [stem(word) for word in ranker(book.package).words(question)]
    return list(Phrases({x.key: x.cues for x in book.clauses[id].statements}).tags(stems))


def _chances(question: str, books: Mapping[str, Book]) -> dict[str, dict[str, float]]:
    """The chances of the games that the words sound like, the likeliest game first."""
    rankers = {game: ranker(book.package) for game, book in books.items()}
    words = {game: each.words(question) for game, each in rankers.items()}
    scores = {game: sum(map(each.familiarity, words[game])) for game, each in rankers.items()}
    odds = {game: exp(score - max(scores.values())) for game, score in scores.items()}
    own = {x: rankers[x].chances(words[x]) for x in odds if odds[x] > _NEGLIGIBLE}
    for game, chances in own.items():
        best = max((x for label, x in chances.items() if label in books[game].clauses), default=0)
        odds[game] *= _SURE_COUNTS if best > _SURE else 1
    total = sum(odds.values())
    return {
        game: {label: x * odds[game] / total for label, x in own[game].items()}
        for game in sorted(own, key=odds.__getitem__, reverse=True)
    }


@cache
def _telltale_words() -> tuple[frozenset[str], frozenset[str]]:
    source = files("companion.rulebook") / "english" / "foreign-words.toml"
    lists = msgspec.toml.decode(source.read_bytes(), type=dict[str, str])
    english = lists.pop("english")
    return frozenset(english.split()), frozenset(" ".join(lists.values()).split())


def _is_foreign(text: str) -> bool:
    """A question in another language has a few known words, which would mislead the ranker."""
    english, foreign = _telltale_words()
    ours = theirs = 0.0
    for typed in _WORD.findall(unicodedata.normalize("NFKC", clipped(text))):
        word = unicodedata.normalize("NFKD", typed.casefold())
        plain = "".join(letter for letter in word if not unicodedata.combining(letter))
        if typed.casefold() in english:
            ours += 1
        elif plain in foreign:
            theirs += 1.5 if len(plain) >= _SURE_LENGTH else 1
        elif not typed.isascii() and not typed.istitle():  # Zoë is a name in any language.
            theirs += 1.5 if len(typed) > 2 else 1
    return theirs > max(ours, 1)
