"""Everyday English: which words are real, which are names, and roughly what each one means."""

from functools import cache
from importlib.resources import files

import msgspec

BITS = 256
_BYTES = BITS // 8


class LexiconFile(msgspec.Struct, frozen=True):
    """The lexicon as it is stored."""

    words: str  # with spaces between
    doubtful: str  # those that are short and rare, and so likelier to be typos
    names: str
    codes: bytes  # BITS for each word


class Lexicon:
    """Words and their codes. The nearer two words are in meaning, the more bits they share."""

    def __init__(self, stored: LexiconFile) -> None:
        self.rows = {word: row for row, word in enumerate(stored.words.split())}
        self.doubtful = frozenset(stored.doubtful.split())
        self.names = frozenset(stored.names.split())
        self._codes = stored.codes

    def base(self, word: str) -> str | None:
        """The word as it is listed, which may be without its ending."""
        forms = [word]
        for ending in ("s", "es", "ed", "ing", "er", "ly"):
            if word.endswith(ending) and len(word) > len(ending) + 3:
                forms += [word.removesuffix(ending), word.removesuffix(ending) + "e"]
        return next((form for form in forms if form in self.rows), None)

    def code(self, word: str) -> int | None:
        base = self.base(word)
        if base is None:
            return None
        start = self.rows[base] * _BYTES
        return int.from_bytes(self._codes[start : start + _BYTES])


def likeness(a: int, b: int) -> float:
    """1 for the same meaning, and about 0 for unrelated ones."""
    return 1 - 2 * (a ^ b).bit_count() / BITS


@cache
def lexicon() -> Lexicon:
    """The shipped lexicon."""
    source = files("companion.rulebook") / "english" / "lexicon.msgpack"
    return Lexicon(msgspec.msgpack.decode(source.read_bytes(), type=LexiconFile))
