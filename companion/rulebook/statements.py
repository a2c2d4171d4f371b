"""Which of a clause's statements answers a question, when its headline does not."""

from functools import cache

from companion.rulebook.book import Book
from companion.rulebook.clauses import Clause, Statement
from companion.rulebook.concepts import Phrases
from companion.rulebook.ranker import ranker
from companion.rulebook.spelling import stem


def answering(question: str, clause: Clause, book: Book) -> Statement | None:
    """The one with the most words of its `cues` in an English question. Earlier ones win a tie."""
    stems = [stem(word) for word in ranker(book.package).words(question)]
    words = dict.fromkeys((each.key for each in clause.statements), 0)
    for start, end, keys in _cues(clause).tags(stems):
        for key in keys:
            words[key] += end - start
    best = max(words, key=words.__getitem__)
    return clause.statement(best) if words[best] else None


@cache
def _cues(clause: Clause) -> Phrases:
    return Phrases({each.key: each.cues for each in clause.statements})
