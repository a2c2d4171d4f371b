"""Score a question against one game's clauses with the weights from tools/fit_ranker.py.

Plain Python is fast enough for the hundred or so rows that a question touches, and it keeps NumPy
out of the server's memory.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import exp, hypot, log
from operator import mul

import msgspec

from companion.rulebook.features import FILLER, features
from companion.rulebook.lexicon import DIMENSIONS, lexicon
from companion.rulebook.spelling import Speller, stem

UNCOVERED = "none"

# What a question leaves out matters too: a crash with no Beetle-Gator in it is a base-game rule.
_SUBJECTS = ("c gator", "c gum", "c safari")
_ABSENT = 0.3
_BIAS = 0.1
_MEANING = 0.8  # how much the word vectors count beside the features
_UNSEEN = 1.2  # the scale of a word that no phrasing uses


class RankerFile(msgspec.Struct, frozen=True):
    """One game's fitted ranker as it is stored."""

    fingerprint: str  # of everything that it was fitted on
    labels: list[str]
    counts: dict[str, int]  # how often the phrasings use each word
    scales: dict[str, float]  # how telling each feature is, in the order of the rows of weights
    weights: bytes  # a signed byte for each feature and label
    step: float  # the value of one unit in those bytes
    dense: list[list[float]]  # for each label, the weights of the dense inputs


def encode(
    words: list[str], game: str, scales: Mapping[str, float]
) -> tuple[dict[str, float], list[float]]:
    """A question as the ranker's sparse and dense inputs, scaled so that length does not count."""
    found = features(words, game)
    sparse = {name: scales[name] for name in sorted(found) if name in scales}

    english = lexicon()
    meaning = [0.0] * DIMENSIONS
    for word in dict.fromkeys(words):
        if word in english.rows and word not in FILLER:
            weight = _MEANING * english.step * scales.get(f"w {stem(word)}", _UNSEEN)
            meaning = [a + weight * b for a, b in zip(meaning, english.vector(word), strict=True)]

    length = hypot(*sparse.values(), *meaning) or 1.0
    dense = [value / length for value in meaning]
    dense += [_ABSENT * (subject not in found) for subject in _SUBJECTS]
    return {name: value / length for name, value in sparse.items()}, [*dense, _BIAS]


class Ranker:
    """A linear model over one game's clauses, with one more label for uncovered questions."""

    def __init__(self, game: str, stored: RankerFile) -> None:
        self.fingerprint = stored.fingerprint
        self.speller = Speller(stored.counts, lexicon())
        self._game = game
        self._stored = stored
        self._rows = {name: row for row, name in enumerate(stored.scales)}
        self._weights = memoryview(stored.weights).cast("b")
        self._word_total = sum(stored.counts.values())

    def chances(self, words: list[str]) -> dict[str, float]:
        """How likely each label is to be the answer."""
        stored = self._stored
        sparse, dense = encode(words, self._game, stored.scales)
        if not sparse:
            return {UNCOVERED: 1.0}
        width = len(stored.labels)
        scores = [sum(map(mul, dense, weights)) for weights in stored.dense]
        for name, value in sparse.items():
            start, amount = self._rows[name] * width, value * stored.step
            row = self._weights[start : start + width]
            scores = [score + amount * weight for score, weight in zip(scores, row, strict=True)]
        odds = [exp(score) for score in scores]
        total = sum(odds)
        return {label: each / total for label, each in zip(stored.labels, odds, strict=True)}

    def familiarity(self, word: str) -> float:
        """The log of how often this game's phrasings use a word."""
        return log(self._stored.counts.get(word, 0) / self._word_total + 1e-5)


@cache
def ranker(game: str) -> Ranker:
    """A game's shipped ranker."""
    source = files(game) / "search" / "ranker.msgpack"
    return Ranker(game, msgspec.msgpack.decode(source.read_bytes(), type=RankerFile))
