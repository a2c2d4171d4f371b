"""Turn typed text into plain lower-case words, with typos mended and names made anonymous."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from math import log

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA
from snowballstemmer.english_stemmer import EnglishStemmer

from companion.rulebook.lexicon import Lexicon

NAME = "someone"

# A long story keeps its opening and its close, where the question usually is.
_MAX_CHARACTERS = 2000
_MAX_WORDS = 160
_LONGEST_WORD = 20

_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|&#?\w{1,8};|https?://\S+")
_MARKS = re.compile(r"['’](?:(?:s|d|m|ve|re|ll)\b)?|[\u0300-\u036f]", re.IGNORECASE)
_WORD = re.compile(r"4[xX]4|\d(?:st|nd|rd|th)\b|[a-zA-Z]+|\d+|[.?,]")
_STOPS = re.compile(r"[.!?\n][.!?\s]*")
_PAUSES = re.compile(r"[;:()–—]| - ")
_MEANT = msgspec.toml.decode((files(__package__) / "english" / "shorthand.toml").read_bytes())
_SHORTHAND = {short: word for word, listed in _MEANT.items() for short in listed.split()}
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ph", "f"),
        ("wh", "w"),
        ("wr", "r"),
        ("(?<=an)ch(?=o)", "k"),
        ("c(?=[eiy])|z", "s"),
        ("ck|c|q", "k"),
        ("g(?=[eiy])", "j"),
        ("[ts]ion|shun", "shn"),
        ("gh", ""),
        ("(?<=.)[aeiouy]", ""),
        (r"(.)\1+", r"\1"),
    )
]


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def clipped(text: str) -> str:
    half = _MAX_CHARACTERS // 2
    return f"{text[:half]} {text[-half:]}" if len(text) > _MAX_CHARACTERS else text


def plain_text(text: str) -> str:
    """Without markup, and with its punctuation as ".", "?" and ","."""
    text = _MARKUP.sub(" ", clipped(text)).replace("∞", " infinity ").replace("×", "x")
    return _STOPS.sub(lambda stop: "?" if "?" in stop[0] else ".", _PAUSES.sub(",", text))


def split(text: str) -> list[str]:
    """The words of a text as they were typed, and its punctuation."""
    words = _WORD.findall(_MARKS.sub("", unicodedata.normalize("NFKD", plain_text(text))))
    if len(words) > _MAX_WORDS:
        words = words[: _MAX_WORDS // 2] + words[-_MAX_WORDS // 2 :]
    return [_SHORTHAND.get(word.lower(), word) for word in words]


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """A word without its ending."""
    # A stemmer holds state while it works, and the server answers on many threads.
    return str(EnglishStemmer().stemWord(word))


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    for pattern, sound in _SOUNDS:
        word = pattern.sub(sound, word)
    return word


class Speller:
    """Corrects toward the words used about a game, and leaves other real words alone."""

    def __init__(self, counts: Mapping[str, int], english: Lexicon) -> None:
        self._counts = counts
        self._english = english
        self._by_length: dict[int, list[str]] = {}
        for word in counts:
            self._by_length.setdefault(len(word), []).append(word)
        self._mend = lru_cache(maxsize=4096)(self._mended)

    def mended(self, typed: list[str], *, keep_names: bool = False) -> list[str]:
        """The words corrected, with every person's name replaced by NAME unless it is kept."""
        return [
            each.lower() if keep_names and word == NAME else word
            for each in typed
            for word in self._mend(each).split()
        ]

    def _mended(self, typed: str) -> str:
        word = typed.lower()
        if word in self._counts or not word.isalpha() or len(word) > _LONGEST_WORD:
            return word
        # Short names are often words too, or a letter away from one: Pip, Cara, Gaby.
        short = len(word) < 4 or (len(word) < 6 and word[-1] in "aiouy")
        if word in self._english.names or (short and typed.istitle()):
            return NAME
        base = self._english.base(word)
        if base == word and word in self._english.doubtful:
            return self._nearest(word) or word
        if base == word or (len(word) > 5 and stem(word) in self._counts):
            return word
        if base and base not in self._counts and base not in self._english.doubtful:
            return base
        if typed.istitle():
            near = self._nearest(word) or NAME
            slip = len(word) > 5 or _sound(near) == _sound(word) or sorted(near) == sorted(word)
            return near if slip else NAME
        if len(word) < 3:
            return word
        return (
            self._nearest(word) or self._unjoined(word) or self._nearest(word, loose=True) or word
        )

    def _nearest(self, word: str, *, loose: bool = False) -> str | None:
        sound = _sound(word)
        best, best_score = None, float("-inf")
        # In the browser each distance is slow, so rule out what cannot be within two slips.
        letters = set(word)
        near = [
            known
            for length in range(len(word) - 2, len(word) + 3)
            for known in self._by_length.get(length, ())
            if len(letters.difference(known)) <= 2
        ]
        for known, distance, _ in process.extract(
            word, near, scorer=OSA.distance, score_cutoff=2, limit=16
        ):
            alike = _sound(known) == sound
            # Two slips are believable if it sounds right, or is long and starts right.
            if distance > 1 and not alike and (not loose or len(word) < 7 or known[0] != word[0]):
                continue
            score = (
                log(self._counts[known]) / 2
                - 2.5 * distance
                + 2 * alike
                + 2 * (sorted(known) == sorted(word))
                + 1.5 * (known[0] == word[0])
                + (len(known) > len(word))
            )
            if score > best_score:
                best, best_score = known, score
        return best

    def _unjoined(self, word: str) -> str | None:
        for cut in range(2, min(len(word) - 1, 12)):
            if self._counts.get(word[:cut], 0) > 2 and self._counts.get(word[cut:], 0) > 2:
                return f"{word[:cut]} {word[cut:]}"
        return None
