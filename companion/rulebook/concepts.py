"""Words that mean the same thing at the table, from the `concepts.toml` files."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import msgspec

from companion.rulebook.spelling import split, stem

_LONGEST_PHRASE = 4


class Roles(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The concepts that tell who did what to whom."""

    actors: dict[str, str] = {}  # each with the part that it plays
    actions: frozenset[str] = frozenset()
    it: str = ""  # the actor that "it" means, once it has been mentioned
    subjects: tuple[str, ...] = ()  # those whose absence from a question says something
    named: str = ""  # its words name different things, and a question may come back to one


class _File(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    concepts: dict[str, str] = {}
    heard: dict[str, str] = {}
    roles: Roles = Roles()


class Tag(NamedTuple):
    start: int
    end: int
    names: list[str]


class Phrases:
    """Finds listed phrases by their stems. The longest one wins."""

    def __init__(self, listed: Mapping[str, str]) -> None:
        self.words: list[str] = []
        self._names: dict[tuple[str, ...], list[str]] = {}
        for name, phrases in listed.items():
            for phrase in phrases.split():
                words = split(phrase)
                self.words += words
                names = self._names.setdefault(tuple(map(stem, words)), [])
                if name not in names:
                    names.append(name)
        self._openings = {phrase[0] for phrase in self._names if len(phrase) > 1}

    def tags(self, stems: list[str]) -> Iterator[Tag]:
        at = 0
        while at < len(stems):
            longest = _LONGEST_PHRASE if stems[at] in self._openings else 1
            for length in range(min(longest, len(stems) - at), 0, -1):
                if names := self._names.get(tuple(stems[at : at + length])):
                    yield Tag(at, at + length, names)
                    break
            at += length


class Vocabulary:
    """The shared concepts, with one game's own."""

    def __init__(self, shared: _File, own: _File) -> None:
        self.concepts = Phrases(shared.concepts | own.concepts)
        self.roles = own.roles
        self._heard = {
            tuple(split(wrong)): meant.split("-")
            for meant, wrongs in (shared.heard | own.heard).items()
            for wrong in wrongs.split()
        }

    def as_meant(self, typed: list[str]) -> list[str]:
        """With the slips of dictation put right."""
        lower = [word.lower() for word in typed]
        meant: list[str] = []
        at = 0
        while at < len(typed):
            for length in (3, 2, 1):
                if words := self._heard.get(tuple(lower[at : at + length])):
                    break
            meant += words or [typed[at]]
            at += length
        return meant


def _read(source: Traversable) -> _File:
    return msgspec.toml.decode(source.read_bytes(), type=_File) if source.is_file() else _File()


@cache
def vocabulary(package: str) -> Vocabulary:
    shared = _read(files("companion.rulebook") / "english" / "concepts.toml")
    return Vocabulary(shared, _read(files(package) / "search" / "concepts.toml"))


@cache
def topics() -> Phrases:
    """What tables make their own rulings about."""
    return Phrases(_read(files("companion.rulebook") / "english" / "topics.toml").concepts)
