"""Reads a question that has numbers in it, by the tables in `words.toml`. See docs/search.md."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import msgspec

from companion.rulebook.ranker import ranker
from companion.rulebook.spelling import NAME, stem

PEOPLE = ("i", "my", "he", "name", "kin")
_BREAKS = {"pause": 3, "and": 3, "then": 3, "stop": 9}  # each parts two tags like so many words
_TOO_FAR = 20
_LONGEST_PHRASE = 4


class Tag(NamedTuple):
    """A word that the table knows, or a phrase made of such words."""

    name: str
    value: str = ""
    parts: tuple["Tag", ...] = ()
    clause: int = 0

    def values(self, *names: str) -> list[str]:
        return [part.value for part in self.parts or [self] if part.name in names]


class Tags(list[Tag]):
    def named(self, *names: str) -> list[int]:
        return [at for at, tag in enumerate(self) if tag.name in names]

    def values(self, *names: str) -> list[str]:
        return [value for tag in self for value in tag.values(*names)]

    def around(self, at: int) -> "Tags":
        return Tags(tag for tag in self if tag.clause == self[at].clause)

    def before(self, at: int) -> "Tags":
        return Tags(tag for tag in self[:at] if tag.clause == self[at].clause)

    def asks_something_else(self) -> bool:
        if asks := self.named("ask"):
            return any(self.around(at).named("topic") for at in asks)
        return bool(self.named("question", "topic"))

    def pairs(
        self, ones: list[int], others: list[int], cost: Callable[[int, int], int]
    ) -> dict[int, int]:
        """Each of the ones with the nearest of the others that is still free."""

        def apart(pair: tuple[int, int]) -> int:
            return sum(_BREAKS.get(x.name, 1) for x in self[min(pair) : max(pair)]) + cost(*pair)

        found: dict[int, int] = {}
        for one, other in sorted(product(ones, others), key=lambda pair: (apart(pair), min(pair))):
            if one not in found and other not in found.values() and apart((one, other)) < _TOO_FAR:
                found[one] = other
        return found


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    words: dict[str, str]
    groups: dict[str, str]
    phrases: list[tuple[str, str]]


class Reader:
    """Tags the words that it knows, ignores the rest, and joins tags into phrases."""

    def __init__(self, package: str) -> None:
        shared, own = (
            msgspec.toml.decode((folder / "words.toml").read_bytes(), type=_Table)
            for folder in (files("companion.rulebook") / "english", files(package) / "search")
        )
        self._spelt = ranker(package).words
        self._words: dict[str, Tag] = {}
        for tag, listed in [*own.words.items(), *shared.words.items()]:
            name, _, value = tag.partition(" ")
            for entry in listed.split():
                for words in product(*(word.split("|") for word in entry.split("-"))):
                    self._words.setdefault(" ".join(words), Tag(name, value))
        self._stems = {stem(x): tag for x, tag in reversed(self._words.items()) if " " not in x}
        self._groups = shared.groups | own.groups
        self._letters: dict[str, str] = {}  # One for each tag makes a phrase a regular expression.
        self._phrases = [
            (name, re.compile(re.sub("[a-z_]+", self._any_of, tags), re.VERBOSE))
            for name, tags in shared.phrases + own.phrases
        ]

    def read(self, question: str) -> Tags:
        tags = list(self._tagged(question.replace("+", " plus ").replace("&", " and ")))
        for name, pattern in self._phrases:
            letters = "".join(self._letters.get(tag.name, "_") for tag in tags)
            for span in reversed([slice(*found.span()) for found in pattern.finditer(letters)]):
                parts = tuple(part for tag in tags[span] for part in tag.parts or [tag])
                tags[span] = [Tag(name, parts=parts)] if name else []
        number, clause = 0, Tags()
        for at, tag in enumerate(tags):
            # Dictation has no commas, so a second subject starts a clause too.
            subject = tag.name == "i" and clause.named(*PEOPLE, "roll", "cards", "not")
            if tag.name in (*_BREAKS, "ask") or (subject and clause[-1].name != "ask"):
                number, clause = number + 1, Tags()
            clause.append(tag)
            tags[at] = tag._replace(clause=number)
        return Tags(tags)

    def _tagged(self, question: str) -> Iterator[Tag]:
        hidden, words = self._spelt(question), self._spelt(question, keep_names=True)
        at = 0
        while at < len(words):
            for length in range(min(_LONGEST_PHRASE, len(words) - at), 0, -1):
                if tag := self._words.get(" ".join(words[at : at + length])):
                    break
            word = words[at]
            if not tag and (word.isdigit() or hidden[at] == NAME):
                tag = Tag("n", word[:4]) if word.isdigit() else Tag("name")
            if (tag := tag or self._stems.get(stem(word))) and tag.name != "nothing":
                yield tag._replace(value=tag.value or word)
            at += length

    def _any_of(self, group: re.Match[str]) -> str:
        names = self._groups.get(group[0], group[0]).split()
        letters = (self._letters.setdefault(x, chr(0x100 + len(self._letters))) for x in names)
        return f"[{''.join(letters)}]"


reader = cache(Reader)
