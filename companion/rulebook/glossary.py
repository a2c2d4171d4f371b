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
from companion.rulebook.spelling import plain_text, word_set

_TOKEN = re.compile(r"4[xX]4|[^\W\d_]+|\d+|[.?,+]")
_LONGEST_PHRASE = 5
_LONGEST_WORD = 32
_LONGEST_NAME = 5  # A longer word with a capital is more often a noun.
_SHORTEST_PART = 3  # of a compound
_GUESSED = 0.3  # what a word counts for its language if it is only like a listed one
_UNKNOWN = "xx"  # Put before a word, it keeps the speller from mending it into an English one.

# Words of the gloss that show where a clause ends, and who does what to whom.
_JOINS = word_set(". ? , and or but if when because then that how what who")
_ACTIONS = word_set(
    "hit rammed rear-ended side-swiped crashed pushed squashed attacked bite damaged shot overtake"
)
_ACTORS = word_set("i we he she it someone gator car safari dad mum brother sister player")
_OBJECTS = word_set("me him us them")
_BEFORE_AN_ACTOR = word_set("the a my his her other another by into on from behind against to")
_TO_BE = word_set("am is are")


class _File(msgspec.Struct, forbid_unknown_fields=True):
    stemmer: str
    words: dict[str, str]
    spellings: dict[str, str] = {}
    prefixes: str = ""
    joints: list[str] = []


class Glossary:
    def __init__(self, code: str) -> None:
        source = (language.FOLDER / code / "glossary.toml").read_bytes()
        self._file = msgspec.toml.decode(source, type=_File)
        module = import_module(f"snowballstemmer.{self._file.stemmer}_stemmer")
        stemmer = getattr(module, f"{self._file.stemmer.title()}Stemmer")
        self._stem = lru_cache(maxsize=8192)(lambda word: str(stemmer().stemWord(word)))
        self._exact: dict[str, str] = {}
        self._particles: dict[str, dict[str, str]] = {}
        # Stemming is slow in a browser, so entries wait under their first letters until needed.
        self._entries: dict[str, dict[str, str]] = {}
        self._stems = cache(self._stemmed)
        for english, listed in self._file.words.items():
            for entry in listed.split():
                self._add(entry, english)

    def _add(self, entry: str, english: str) -> None:
        if ".." in entry:
            for verb, particle in product(*(x.split("|") for x in self._plain(entry).split(".."))):
                self._particles.setdefault(particle, {})[verb] = english
            return
        for words in product(*(word.split("|") for word in entry.split("-"))):
            plain = self._plain(" ".join(words))
            self._entries.setdefault(plain[:2], {}).setdefault(plain, english)
            if len(words) == 1:
                self._exact.setdefault(words[0], english)

    def claim(self, word: str) -> float:
        """How much a word suggests this language, or English if that is less than 0."""
        english = lexicon().base(word) is not None or word in ("a", "i")
        if word in self._exact:
            return 0 if english or self._exact[word] == word else 1
        return -1 if english else 0 if self._word(word).startswith(_UNKNOWN) else _GUESSED

    def glossed(self, typed: list[str]) -> list[str]:
        pairs = list(self._phrases(typed))
        english = [gloss for _, gloss in pairs]
        # A verb takes back the particle that ends its clause: "ich fahre ihm hinten auf".
        for start, end in _clauses(english):
            listed = self._particles.get(pairs[end - 1][0], {}) if end > start else {}
            verbs = {self._stem(verb): whole for verb, whole in listed.items()}
            for at in range(start, end - 1 if verbs else start):
                if whole := verbs.get(self._stem(pairs[at][0])):
                    english[at], english[end - 1] = whole, ""
                    break
        words = " ".join(english).split()
        return [x for a, b in _clauses(words) for x in _reordered(words[a:b]) + words[b : b + 1]]

    def _phrases(self, typed: list[str]) -> Iterator[tuple[str, str]]:
        """The longest phrases that are listed, each with its English."""
        at = 0
        while at < len(typed):
            english = None
            for length in range(min(_LONGEST_PHRASE, len(typed) - at), 0, -1):
                words = typed[at : at + length]
                if length > 1 and (english := self._listed(words)) is not None:
                    break
            yield self._plain(" ".join(words)), self._word(words[0]) if english is None else english
            at += length

    def _word(self, typed: str) -> str:
        word = self._plain(typed)
        if not word.isalpha() or len(word) > _LONGEST_WORD:
            return typed
        if (english := self._exact.get(typed.lower(), self._listed([word]))) is not None:
            return english
        if word in lexicon().names:
            return typed.title()
        for guess in (self._compound, self._without_prefix, self._nearest):
            if (english := guess(word)) is not None:
                return english
        if typed.istitle() and len(word) <= _LONGEST_NAME:
            return typed
        return word if len(word) > 3 and word in lexicon().rows else _UNKNOWN + self._stem(word)

    def _listed(self, typed: list[str]) -> str | None:
        plain = self._plain(" ".join(typed))
        english = self._entries.get(plain[:2], {}).get(plain)
        # "Una partita" has the stems of "una parte", but each of its words is known as it stands.
        if english is not None or all(word.lower() in self._exact for word in typed):
            return english
        return self._stems(plain[:2]).get(tuple(map(self._stem, plain.split())))

    def _stemmed(self, opening: str) -> dict[tuple[str, ...], str]:
        entries = reversed(self._entries.get(opening, {}).items())  # The first listed wins.
        return {tuple(map(self._stem, words.split())): english for words, english in entries}

    def _compound(self, word: str) -> str | None:
        """Two known words, perhaps with a joint between them."""
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART)
        for cut, joint in product(cuts, self._file.joints):
            first = self._listed([word[:cut].removesuffix(joint)])
            if first and (last := self._listed([word[cut:]])):
                return f"{first} {last}"
        return None

    def _without_prefix(self, word: str) -> str | None:
        rests = (word.removeprefix(x) for x in self._file.prefixes.split() if word.startswith(x))
        found = (self._listed([rest]) for rest in rests if len(rest) > _SHORTEST_PART + 1)
        return next(filter(None, found), None)

    def _nearest(self, word: str) -> str | None:
        """One slip away, or two in a long word, with its first letter right."""
        most, letters = (len(word) > 3) + (len(word) > 7), set(word)
        near = (
            (OSA.distance(word, listed, score_cutoff=most), english)
            for opening, entries in self._entries.items()
            if opening[0] == word[0]
            for listed, english in entries.items()
            if abs(len(listed) - len(word)) <= most and len(letters.difference(listed)) <= most
        )
        slips, english = min(near, key=lambda pair: pair[0], default=(most + 1, ""))
        return english if slips <= most else None

    def _plain(self, text: str) -> str:
        text = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
        for written, meant in self._file.spellings.items():
            text = text.replace(written, meant)
        return text


@cache
def _glossary(code: str) -> Glossary | None:
    return Glossary(code) if (language.FOLDER / code / "glossary.toml").is_file() else None


def in_english(text: str, *, any_language: bool = False) -> str:
    """From the device's language, or from whichever fits best. English comes back unchanged."""
    return _in_english(text, language.current(), language.available() if any_language else ())


@lru_cache(maxsize=1024)
def _in_english(text: str, own: str, others: tuple[str, ...]) -> str:
    typed = _TOKEN.findall(unicodedata.normalize("NFC", plain_text(text)))
    words = [word.lower() for word in typed if word.isalpha()]
    foreign = any(lexicon().base(word) is None for word in words)
    known = {x: each for x in (own, *others * foreign) if (each := _glossary(x))}
    # The device's own language needs only a tie with English: "chi vince" is in both.
    claims = {x: sum(map(each.claim, words)) - (x != own) for x, each in known.items()}
    best = max(claims, key=claims.__getitem__, default=None)
    if best is None or claims[best] < 0:
        return text
    glossed = known[best].glossed(typed)
    return text if all(word.startswith(_UNKNOWN) for word in glossed) else " ".join(glossed)


def _clauses(english: list[str]) -> list[tuple[int, int]]:
    ends = [at for at, word in enumerate([*english, "."]) if word in _JOINS]
    return list(zip([0, *(end + 1 for end in ends)], ends, strict=False))


def _reordered(words: list[str]) -> list[str]:
    """Both "the gator me hit" and "me hit the gator" become "the gator hit me"."""
    verb = next((at for at, word in enumerate(words) if word in _ACTIONS), None)
    if verb is None:
        return words
    words = [
        "by" if word == "from" and _actors(words[at + 1 : at + 3]) else word
        for at, word in enumerate(words)
    ]
    before, after, passive = words[:verb], words[verb + 1 :], "by" in words
    objects = [word for word in before if word in _OBJECTS]
    # Beside an object, "to be" makes a past and not a passive: "er ist mir aufgefahren".
    active = (objects or len(_actors(before)) > 1) and not passive
    before = [x for x in before if x not in _OBJECTS and not (active and x in _TO_BE)]
    actors = _actors(before)
    if len(actors) > 1:
        cut = actors[1]
        while cut > actors[0] + 1 and before[cut - 1] in _BEFORE_AN_ACTOR:
            cut -= 1
        before, after = before[:cut], before[cut:] + after
    elif active and not actors and _actors(after):
        cut = _actors(after)[0] + 1
        before, after = before + after[:cut], after[cut:]
    return [*before, words[verb], *objects, *after]


def _actors(words: list[str]) -> list[int]:
    return [at for at, word in enumerate(words) if word in _ACTORS or word.istitle()]
