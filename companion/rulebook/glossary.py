"""Puts a question into English word by word, by its language's `glossary.toml`.

The result is for the ranker and the reader of numbers, never for a person. See docs/search.md.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from itertools import product

import msgspec
from rapidfuzz.distance import OSA

from companion.core import language
from companion.rulebook.lexicon import lexicon
from companion.rulebook.spelling import plain_text
from companion.rulebook.word_order import as_in_english

_TOKEN = re.compile(r"4[xX]4|[^\W\d_]+|\d+|[.?,+]")
_LONGEST_PHRASE = 5
_LONGEST_WORD = 32
_SHORTEST_PART = 3  # of a compound
_UNKNOWN = "xx"  # put before a word, so that it is not mended into an English one
_ENDS_A_CLAUSE = (".", "?", ",", "and", "or", "but", "if", "when", "because", "how", "what", "who")


class _File(msgspec.Struct, forbid_unknown_fields=True):
    stemmer: str
    words: dict[str, str]
    spellings: dict[str, str] = {}
    joints: list[str] = []


class Glossary:
    def __init__(self, code: str) -> None:
        source = (language.FOLDER / code / "glossary.toml").read_bytes()
        self._file = msgspec.toml.decode(source, type=_File)
        name = self._file.stemmer
        module = import_module(f"snowballstemmer.{name}_stemmer")
        self._stemmer = getattr(module, f"{name.title()}Stemmer")
        self._exact: dict[str, str] = {}
        self._split: list[tuple[str, str, str]] = []
        # Stemming is slow in a browser, so entries wait under their first letters until needed.
        self._entries: dict[str, list[tuple[str, str]]] = {}
        for english, listed in self._file.words.items():
            for entry in listed.split():
                self._add(entry, english)
        self._stem = lru_cache(maxsize=8192)(self._stemmed)
        self._starting = cache(self._stems_starting)

    def _add(self, entry: str, english: str) -> None:
        verbs, _, particles = entry.partition("..")
        if particles:
            self._split += product(verbs.split("|"), particles.split("|"), [english])
            return
        for words in product(*(word.split("|") for word in entry.split("-"))):
            plain = self._plain(" ".join(words))
            self._entries.setdefault(plain[:2], []).append((plain, english))
            if len(words) == 1:
                self._exact.setdefault(words[0], english)

    def share_known(self, typed: list[str]) -> int:
        """How many more of these words are this language's than English. Shared ones are both."""
        words = [word.casefold() for word in typed if word.isalpha()]
        ours = sum(word in self._exact or self._listed([word]) is not None for word in words)
        return ours - sum(lexicon().base(word) is not None for word in words)

    def glossed(self, typed: list[str]) -> list[str]:
        found: list[tuple[str, str]] = []
        at = 0
        while at < len(typed):
            for length in range(min(_LONGEST_PHRASE, len(typed) - at), 0, -1):
                english = (
                    self._listed(typed[at : at + length]) if length > 1 else self._word(typed[at])
                )
                if english is not None:
                    break
            found.append((typed[at] if length == 1 else "", english or ""))
            at += length
        return " ".join(self._rejoined(found)).split()

    def _rejoined(self, found: list[tuple[str, str]]) -> Iterator[str]:
        """A verb takes back the particle that ends its clause: "ich fahre ihm hinten auf"."""
        english = [gloss for _, gloss in found]
        start = 0
        for end in (at for at, gloss in enumerate([*english, "."]) if gloss in _ENDS_A_CLAUSE):
            last = self._plain(found[end - 1][0]) if end > start else ""
            verbs = {
                self._stem(self._plain(v)): x for v, p, x in self._split if self._plain(p) == last
            }
            for at in range(start, end - 1 if verbs else start):
                if whole := verbs.get(self._stem(self._plain(found[at][0]))):
                    english[at], english[end - 1] = whole, ""
                    break
            start = end + 1
        return iter(english)

    def _word(self, typed: str) -> str:
        word = self._plain(typed)
        if not word.isalpha() or len(word) > _LONGEST_WORD:
            return typed
        if (english := self._exact.get(typed.lower(), self._listed([word]))) is not None:
            return english
        if word in lexicon().names:
            return typed.title()
        for english in (self._compound(word), self._nearest(word)):
            if english is not None:
                return english
        return word if len(word) > 3 and word in lexicon().rows else _UNKNOWN + self._stem(word)

    def _listed(self, typed: list[str]) -> str | None:
        plain = self._plain(" ".join(typed))
        known = self._starting(plain[:2])
        # "Una partita" has the stems of "una parte", but each of its words is known as it stands.
        if plain in known or (len(typed) > 1 and all(x.lower() in self._exact for x in typed)):
            return known.get(plain)
        return known.get("~" + " ".join(map(self._stem, plain.split())))

    def _compound(self, word: str) -> str | None:
        """The longest known ending, after something that is known too."""
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART if self._file.joints else 0):
            if last := self._listed([word[cut:]]):
                for first in (word[:cut].removesuffix(joint) for joint in self._file.joints):
                    if english := self._listed([first]) or self._compound(first):
                        return f"{english} {last}"
        return None

    def _nearest(self, word: str) -> str | None:
        """One slip, or two in a long word. A slip in the second letter is only looked for there."""
        most = (len(word) > 3) + (len(word) > 7)
        near = (
            (OSA.distance(word, listed, score_cutoff=most), english)
            for opening, entries in self._entries.items()
            if opening[0] == word[0]
            for listed, english in entries
            if abs(len(listed) - len(word)) <= most and len(set(word) - set(listed)) <= most
        )
        slips, english = min(near, key=lambda pair: pair[0], default=(most + 1, ""))
        return english if slips <= most else None

    def _stems_starting(self, opening: str) -> dict[str, str]:
        """Entries as they are listed, and after a "~" by their stems."""
        entries = self._entries.get(opening, [])[::-1]
        stems = {"~" + " ".join(map(self._stem, x.split())): english for x, english in entries}
        return stems | dict(entries)

    def _stemmed(self, word: str) -> str:
        return str(self._stemmer().stemWord(word))

    def _plain(self, text: str) -> str:
        text = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
        for written, meant in self._file.spellings.items():
            text = text.replace(written, meant)
        return text


glossary = cache(Glossary)


def in_english(text: str, *, any_language: bool = False) -> str:
    """From the device's language, or from whichever fits best. English comes back unchanged."""
    return _in_english(text, language.available() if any_language else (language.current(),))


@lru_cache(maxsize=1024)
def _in_english(text: str, codes: tuple[str, ...]) -> str:
    typed = _TOKEN.findall(unicodedata.normalize("NFC", plain_text(text)))
    known = [glossary(x) for x in codes if (language.FOLDER / x / "glossary.toml").is_file()]
    best = max(known, key=lambda each: each.share_known(typed), default=None)
    if best is None or best.share_known(typed) < 0:
        return text
    return " ".join(as_in_english(best.glossed(typed)))
