"""Everyday English: which words are real, which are names, and roughly what each one means."""

from functools import cache
from importlib.resources import files

import msgspec

DIMENSIONS = 64


class LexiconFile(msgspec.Struct, frozen=True):
    """The lexicon as it is stored."""

    words: list[str]
    names: list[str]
    vectors: bytes  # DIMENSIONS signed bytes for each word
    step: float  # the value of one unit in those bytes


class Lexicon:
    """Words and their vectors, which place a word near its synonyms."""

    def __init__(self, stored: LexiconFile) -> None:
        self.rows = {word: row for row, word in enumerate(stored.words)}
        self.names = frozenset(stored.names)
        self.step = stored.step
        self.vectors = memoryview(stored.vectors).cast("b")

    def vector(self, word: str) -> memoryview:
        """A word's vector, in steps. Raises KeyError for an unknown word."""
        start = self.rows[word] * DIMENSIONS
        return self.vectors[start : start + DIMENSIONS]


@cache
def lexicon() -> Lexicon:
    """The shipped lexicon."""
    source = files("companion.rulebook") / "english" / "lexicon.msgpack"
    return Lexicon(msgspec.msgpack.decode(source.read_bytes(), type=LexiconFile))
