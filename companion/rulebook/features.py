"""Describe a question by its stems, its concepts and the order that they come in."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import combinations, pairwise

import msgspec

from companion.rulebook.spelling import split, stem

FILLER = frozenset({"a", "an", "the", "is", "are", "do", "does", "please", "that", "so"})
_LONGEST_PHRASE = 4
_NEAR = 3

# Order among these few tells who hit whom, and with which end.
_ROLES = frozenset({"gator", "me", "other", "car", "hit", "push", "attack", "damage", "drive"})


def concept_words(game: str) -> dict[str, list[list[str]]]:
    """Each of a game's concepts, with the phrases that stand for it."""
    shared, own = (
        msgspec.toml.decode((folder / "concepts.toml").read_bytes(), type=dict[str, str])
        for folder in (files("companion.rulebook") / "english", files(game) / "search")
    )
    return {
        concept: [split(phrase) for phrase in phrases.split()]
        for concept, phrases in (shared | own).items()
    }


@cache
def _phrases(game: str) -> dict[tuple[str, ...], list[str]]:
    found: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for concept, phrases in concept_words(game).items():
        for phrase in dict.fromkeys(tuple(map(stem, words)) for words in phrases):
            found[phrase].append(concept)
    return dict(found)


def _concepts(stems: list[str], game: str) -> list[list[str]]:
    """The concepts at each word or phrase that has any, in order."""
    phrases = _phrases(game)
    found = []
    at = 0
    while at < len(stems):
        for length in range(_LONGEST_PHRASE, 0, -1):
            if concepts := phrases.get(tuple(stems[at : at + length])):
                found.append(concepts)
                break
        at += length
    return found


def features(words: list[str], game: str) -> set[str]:
    """The features of a question's corrected words.

    The first letter names the kind: w a word, b two words in a row, c a concept, p a pair of
    concepts anywhere, o two near each other in order, r a run of roles.
    """
    stems = [stem(word) for word in words]
    content = [each for each, word in zip(stems, words, strict=True) if word not in FILLER]
    found = {f"w {each}" for each in content}
    found.update(f"b {a} {b}" for a, b in pairwise(content))

    sequence = _concepts(stems, game)
    present = sorted({concept for concepts in sequence for concept in concepts})
    found.update(f"c {concept}" for concept in present)
    found.update(f"p {a} {b}" for a, b in combinations(present, 2))
    for at, concepts in enumerate(sequence):
        for later in sequence[at + 1 : at + _NEAR]:
            found.update(f"o {a} {b}" for a in concepts for b in later)

    roles = [concept for concepts in sequence for concept in concepts if concept in _ROLES]
    roles = ["car" if role in ("me", "other") else role for role in roles]
    roles = [role for at, role in enumerate(roles) if at == 0 or role != roles[at - 1]]
    found.update(f"r {' '.join(roles[at : at + 3])}" for at in range(len(roles) - 1))
    return found
