"""Find the clauses that answer a question. See docs/search.md."""

import re
from math import exp

from companion.rulebook.clauses import GAMES, Clause, clause, clauses
from companion.rulebook.ranker import UNCOVERED, ranker

_ANSWERS = 3
_BARE_ID = re.compile(r"\W*(?:(?:rule|clause)\W+)?([a-z]{2})[\W_]*0*(\d{1,2})\W*", re.IGNORECASE)

# Answer unless "uncovered" is this many times as likely as the best clause.
_DOUBT = 2.0


def search(question: str, game: str | None = None) -> list[Clause]:
    """Up to three clauses, best first; none when the rules do not cover the question.

    With no game, both are searched. A bare id finds its clause whichever game is given.
    Raises KeyError for an unknown game.
    """
    if game is not None and game not in GAMES:
        raise KeyError(game)
    if bare := _BARE_ID.fullmatch(question[:100]):
        wanted = f"{bare[1].upper()}-{bare[2]}"
        named = [each for each in clauses() if each.id == wanted]
        if named:
            return named

    games: tuple[str, ...] = (game,) if game else GAMES
    words = {name: ranker(name).speller.words(question) for name in games}
    chances: dict[str, float] = {}
    for name, share in _game_shares(words).items():
        for label, chance in ranker(name).chances(words[name]).items():
            chances[label] = chances.get(label, 0.0) + share * chance
    uncovered = chances.pop(UNCOVERED)
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:_ANSWERS]
    if not best or uncovered > _DOUBT * chances[best[0]]:
        return []
    return [clause(label) for label in best]


def _game_shares(words: dict[str, list[str]]) -> dict[str, float]:
    """How much the question's words sound like each game, with the likelier game as 1."""
    scores = {name: sum(map(ranker(name).familiarity, words[name])) for name in words}
    return {name: exp(score - max(scores.values())) for name, score in scores.items()}
