"""Find the table's own rulings that fit an English question, by meaning. See docs/search.md."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import log, sqrt
from typing import NamedTuple, Protocol, TypeVar

from companion.rulebook.book import Book
from companion.rulebook.concepts import topics
from companion.rulebook.glossary import in_english
from companion.rulebook.lexicon import lexicon, likeness
from companion.rulebook.ranker import UNCOVERED, Ranker, ranker
from companion.rulebook.search import ELSEWHERE, Found
from companion.rulebook.spelling import stem, word_set

_MOST = 3
_TERMS = 14  # of a long text, the most telling
_UNRELATED = 0.12  # the likeness that any two words have by chance
_SYNONYMOUS = 0.5
_SAME_CONCEPT = 0.7
_SAME_TOPIC = 0.85
_NO_TOPIC = 0.8  # what a word weighs when it belongs to none
_ALL = 0.95
_ENOUGH = 6.0
_SURELY_COVERED = 1 / 400  # Being uncovered counts by its log: 1 in 10 and 1 in 400 are far apart.
_PHRASE = 0.9
_FADE = 6.0  # the higher, the more a common word still weighs
_EMPTY = word_set("""a an the is are am was were be been do does did can could may might should
would will must i me my we us our you your he him his she her they them their it its of to in on at
for with by from as and or but if so that this these those there what when where which who whose how
why have has had get gets got not no any some someone somebody anyone happen happens allowed ok okay
rule rules please just still then than about now dont doesnt cant isnt wasnt""")
_PARTICLES = {"back", "away", "over", "up", "out", "off", "again", "down"}
_SMALL = {"a", "an", "the", "is", "are", "do", "does", "i", "we", "you", "my", "our", "your"}


class Agreed(Protocol):
    """A ruling of the table's: on a clause, or on a question."""

    @property
    def game(self) -> str: ...
    @property
    def clause(self) -> str | None: ...
    @property
    def question(self) -> str | None: ...
    @property
    def text(self) -> str: ...


R = TypeVar("R", bound=Agreed)


class _Term(NamedTuple):
    weight: float
    stem: str
    code: int
    topics: frozenset[str] = frozenset()
    concepts: frozenset[str] = frozenset()


def fitting(question: str, rulings: Sequence[R], found: Found, book: Book | None) -> tuple[R, ...]:
    """Best first. Those saved on this very question, or on its best clause, always fit."""
    reader = _reader(book)
    scored = []
    for each in reversed(rulings):  # Of two that fit equally, the later is what the table plays.
        score, repeated = _fit(question, each, found, reader)
        close = is_close(question, each, book)
        if close or score >= _ENOUGH or each.clause in found.ids[:1]:
            scored.append(((close, repeated > _ALL, score), each))
    best = sorted(scored, key=lambda pair: pair[0], reverse=True)[:_MOST]
    return tuple(each for _, each in best)


def is_close(question: str, ruling: Agreed, book: Book | None) -> bool:
    """Whether it was saved on this question, give or take typos, endings and small words."""
    if not ruling.question:
        return False
    saved = {ruling.question, in_english(ruling.question), _english(ruling.question)}
    if question.casefold().split() in [each.casefold().split() for each in saved]:
        return True
    asked = _meant(question, _reader(book))
    return bool(asked) and any(asked == _meant(each, _reader(book)) for each in saved)


def nearest(question: str, rulings: Sequence[R]) -> list[R]:
    """All of them, the likest first."""
    reader = _reader(None)
    asked = _terms(question, reader)
    return sorted(rulings, key=lambda each: -_gist(asked, _said(each, reader)))


def _english(saved: str | None) -> str:
    """It may have been saved on a device in another language."""
    return in_english(saved or "", any_language=True)


def _reader(book: Book | None) -> Ranker:
    return ranker(book.package if book else "companion.rulebook")


@lru_cache(maxsize=1024)
def _meant(text: str, reader: Ranker) -> tuple[str, ...]:
    words = reader.words(text, keep_names=True)
    return tuple(stem(word) for word in words if word.isalnum() and word not in _SMALL)


def _said(ruling: Agreed, reader: Ranker) -> tuple[_Term, ...]:
    return _terms(_english(ruling.question), reader) + _terms(_english(ruling.text), reader)


def _gist(ones: tuple[_Term, ...], others: tuple[_Term, ...]) -> float:
    return _overlap(ones, others) / (_length(ones) * _length(others) or 1)


def _fit(question: str, ruling: Agreed, found: Found, reader: Ranker) -> tuple[float, float]:
    """A score, and how much of the saved question is asked again.

    The weights are rounded from a logistic regression on rulings-tuning.jsonl, with ordinary
    questions as further look-alikes. Each thing weighed is from 0 to 1.
    """
    asked, said = _terms(question, reader), _said(ruling, reader)
    if not asked or not said:
        return 0, 0
    subject = _terms(_english(ruling.question), reader)
    repeated, stems = _share(subject or said, asked), {term.stem for term in subject}
    shared = {term: term.weight * _best(term, said) for term in asked}
    keyword, second, *_ = *sorted(shared.values(), reverse=True), 0.0
    reworded = max((x for term, x in shared.items() if term.stem not in stems), default=0)
    theirs = {ruling.clause: 1.0} if ruling.clause else _clauses(_english(ruling.question), reader)
    same_clause = sum(sqrt(x * found.chances.get(id, 0.0)) for id, x in theirs.items())
    doubt = found.chances.get(UNCOVERED, 0.0) + found.chances.get(ELSEWHERE, 0.0)
    uncovered = 1 - log(doubt + _SURELY_COVERED, _SURELY_COVERED)  # A look-alike has a clause.
    words = keyword + 1.8 * second + 3.3 * reworded + 2.5 * repeated + 1.1 * _gist(asked, said)
    return words + 3.2 * uncovered + 3.3 * same_clause, repeated


def _best(term: _Term, others: Sequence[_Term]) -> float:
    return max((_alike(term, other) for other in others), default=0)


def _share(ones: Sequence[_Term], others: Sequence[_Term]) -> float:
    """How much of the ones is found among the others."""
    found = sum(term.weight * _best(term, others) for term in ones)
    return found / (sum(term.weight for term in ones) or 1)


def _overlap(ones: Sequence[_Term], others: Sequence[_Term]) -> float:
    return sum(a.weight * b.weight * _alike(a, b) for a in ones for b in others)


@lru_cache(maxsize=1024)
def _length(terms: tuple[_Term, ...]) -> float:
    return sqrt(_overlap(terms, terms))


def _alike(a: _Term, b: _Term) -> float:
    if a.stem == b.stem:
        return 1.0
    if not a.topics.isdisjoint(b.topics):
        return _SAME_TOPIC
    least = 0.0 if a.concepts.isdisjoint(b.concepts) else _SAME_CONCEPT
    if not (a.code and b.code):
        return least
    near = (likeness(a.code, b.code) - _UNRELATED) / (_SYNONYMOUS - _UNRELATED)
    return max(min(near, 1.0) * _SAME_TOPIC, least)


@lru_cache(maxsize=1024)
def _clauses(question: str, reader: Ranker) -> Mapping[str, float]:
    chances = reader.chances(reader.words(question))
    return {k: x for k, x in chances.items() if k not in (UNCOVERED, ELSEWHERE) and x > 0.02}


@lru_cache(maxsize=2048)
def _terms(text: str, reader: Ranker) -> tuple[_Term, ...]:
    """Its telling words and phrases. The rarer in this game's questions, the weightier."""
    words = [word for word in reader.words(text, keep_names=True) if word.isalnum()]
    stems = [stem(word) for word in words]
    tags = reader.vocabulary.concepts.tags(stems)
    concepts = {stems[tag.start]: frozenset(tag.names) for tag in tags if tag.end == tag.start + 1}
    terms: dict[str, _Term] = {}
    for word, key in zip(words, stems, strict=True):
        if word not in _EMPTY:
            weight = max(1 - log(1 + reader.counts.get(word, 0) / 4) / _FADE, 0.2)
            term = _Term(weight * _NO_TOPIC, key, lexicon().code(word) or 0)
            terms[key] = term._replace(concepts=concepts.get(key, frozenset()))
    for key, names in _topics(stems):
        term = terms.get(key, _Term(_NO_TOPIC * _PHRASE, key, 0))
        if not term.topics:
            terms[key] = term._replace(weight=term.weight / _NO_TOPIC, topics=frozenset(names))
    return tuple(sorted(terms.values(), key=lambda term: term.weight, reverse=True)[:_TERMS])


def _topics(stems: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each listed phrase with its topics. "Take a card back" counts as "take back"."""
    for start, end, names in topics().tags(stems):
        yield " ".join(stems[start:end]), names
    for at, particle in enumerate(stems):
        if particle in _PARTICLES:
            for verb in stems[max(at - 4, 0) : max(at - 1, 0)]:
                for start, end, names in topics().tags([verb, particle]):
                    if end - start == 2:
                        yield f"{verb} {particle}", names
