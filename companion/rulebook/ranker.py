"""Score a question against one game's clauses with the weights from tools/fit_ranker.py.

Plain Python is fast enough for the few hundred rows that a question touches, and it needs no NumPy.
"""

from functools import cache
from importlib.resources import files
from math import exp, hypot, log
from operator import mul
from struct import Struct
from typing import NamedTuple

import msgspec

from companion.rulebook.concepts import Vocabulary, vocabulary
from companion.rulebook.features import features
from companion.rulebook.lexicon import BITS, lexicon
from companion.rulebook.spelling import Speller, split, stem

UNCOVERED = "none"

# What a question leaves out matters too: a crash with no Beetle-Gator in it is a base-game rule.
_ABSENT = 0.3
_BIAS = 0.1
_RARE = 2  # uses in the phrasings; a question made of such words is about something else
_STRANGE = 0.4
_MEANING = 0.85 / BITS**0.5  # how much the lexicon counts beside the features
_UNSEEN = 1.2  # the scale of a word that no phrasing uses

# Each bit of a code gets 16 of a long integer, so that one addition sums all of a word's bits.
_LANES = Struct(f">{BITS}H")
_SPREAD = [b"".join((byte >> bit & 1).to_bytes(2) for bit in range(8)) for byte in range(256)]
_GRAIN = 64


class RankerFile(msgspec.Struct, frozen=True):
    """One game's fitted ranker as it is stored. A game without one has these empty values."""

    fingerprint: str = ""  # of everything that it was fitted on
    labels: list[str] = []
    counts: dict[str, int] = {}  # how often the phrasings use each word
    scales: dict[str, int] = {}  # how telling each feature is, in percent, in the order of the rows
    weights: bytes = b""  # a signed byte for each feature and label
    step: float = 0.0  # the value of one unit in those bytes
    dense: bytes = b""  # a signed byte for each label and dense input
    dense_step: float = 0.0


class Inputs(NamedTuple):
    """A question as the ranker sees it, scaled so that its length does not count."""

    sparse: dict[str, float]
    dense: list[float]


def encode(words: list[str], vocabulary: Vocabulary, stored: RankerFile) -> Inputs:
    found, scales = features(words, vocabulary), stored.scales
    sparse = {name: x * scales[name] / 100 for name, x in found.named.items() if name in scales}

    ones = total = 0
    for word, weight in found.words.items():
        if (code := lexicon().code(word)) is not None:
            amount = round(_GRAIN * weight * scales.get(f"w {stem(word)}", 100 * _UNSEEN) / 100)
            lanes = b"".join(map(_SPREAD.__getitem__, code.to_bytes(BITS // 8)))
            ones += amount * int.from_bytes(lanes)
            total += amount
    meaning = [2 * each - total for each in _LANES.unpack(ones.to_bytes(_LANES.size))]

    unit = _MEANING / _GRAIN
    length = hypot(*sparse.values(), unit * hypot(*meaning)) or 1.0
    dense = [value * unit / length for value in meaning]
    strange = sum(x for word, x in found.words.items() if stored.counts.get(word, 0) <= _RARE)
    dense.append(_STRANGE * strange / (sum(found.words.values()) or 1.0))
    for subject in vocabulary.roles.subjects:
        dense.append(_ABSENT * (1 - found.named.get(f"c {subject}", 0.0)))
    return Inputs({name: value / length for name, value in sparse.items()}, [*dense, _BIAS])


class Ranker:
    """A linear model over one game's clauses, with a few more labels for other questions."""

    def __init__(self, vocabulary: Vocabulary, stored: RankerFile) -> None:
        self.fingerprint = stored.fingerprint
        self.vocabulary = vocabulary
        self.counts = stored.counts
        self._speller = Speller(stored.counts, lexicon())
        self._stored = stored
        self._rows = {name: row for row, name in enumerate(stored.scales)}
        self._weights = memoryview(stored.weights).cast("b")
        self._dense = memoryview(stored.dense).cast("b").tolist()
        self._word_total = sum(stored.counts.values()) or 1

    def words(self, text: str, *, keep_names: bool = False) -> list[str]:
        """The words of a text and its punctuation, corrected."""
        return self._speller.mended(self.vocabulary.as_meant(split(text)), keep_names=keep_names)

    def chances(self, words: list[str]) -> dict[str, float]:
        """How likely each label is to be the answer."""
        stored = self._stored
        sparse, dense = encode(words, self.vocabulary, stored)
        if not sparse:
            return {UNCOVERED: 1.0}
        width, depth = len(stored.labels), len(dense)
        starts = [self._rows[name] * width for name in sparse]
        columns = zip(*(self._weights[start : start + width] for start in starts), strict=True)
        odds = [
            exp(
                stored.step * sum(map(mul, sparse.values(), column))
                + stored.dense_step * sum(map(mul, dense, self._dense[start : start + depth]))
            )
            for column, start in zip(columns, range(0, width * depth, depth), strict=True)
        ]
        total = sum(odds)
        return {label: each / total for label, each in zip(stored.labels, odds, strict=True)}

    def familiarity(self, word: str) -> float:
        """The log of how often this game's phrasings use a word, or the word without its ending."""
        uses = max(self.counts.get(word, 0), self.counts.get(stem(word), 0))
        return log(uses / self._word_total + 1e-5)


@cache
def ranker(package: str) -> Ranker:
    """The ranker that ships in a game's package."""
    source = files(package) / "search" / "ranker.msgpack"
    if not source.is_file():
        return Ranker(vocabulary(package), RankerFile())
    return Ranker(vocabulary(package), msgspec.msgpack.decode(source.read_bytes(), type=RankerFile))
