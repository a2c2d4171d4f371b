"""Everyone who has played, with the entries merged into each of them."""

import unicodedata
from collections import defaultdict

from msgspec import Struct

from companion.core.words import fold
from companion.saves.saves import Saves
from companion.store import history, players
from companion.store.database import Connection
from companion.store.players import Player

# Letters whose accent is part of them, as people type them on a plain keyboard.
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae"}
PLAIN_LETTERS |= {"œ": "oe", "þ": "th", "ß": "ss", "ς": "\u03c3", "\u2019": "'"}
_PLAIN = str.maketrans(PLAIN_LETTERS)


class Person(Struct, frozen=True):
    id: str
    name: str
    games: int
    """Real games, finished or not."""
    finished: int
    samples: int
    merged: tuple[Player, ...]
    hidden: bool = False

    @property
    def made_up(self) -> bool:
        return self.samples > 0 and not self.games

    def answers_to(self, sought: str) -> bool:
        names = (self.name, *(entry.name for entry in self.merged))
        return any(plain(sought) in plain(name) for name in names)


def plain(name: str) -> str:
    """For finding and sorting only: Zoe and Zoë may be two people."""
    letters = unicodedata.normalize("NFKD", fold(name))
    return "".join(c for c in letters if unicodedata.category(c) != "Mn").translate(_PLAIN)


def people(saves: Saves) -> list[Person]:
    """In alphabetical order, which puts two spellings of one name side by side."""
    return saves.remembered(_people)


def find(saves: Saves, player: str) -> Player | None:
    """The person behind an id, which may be from a link made before a merge."""
    with saves.reading() as db:
        entry = players.by_id(db, player)
        return entry and players.person(db, entry)


def _people(db: Connection) -> list[Person]:
    sat = history.games_by_entry(db)
    by_person: dict[Player, list[Player]] = defaultdict(list)
    for entry in players.everyone(db):
        by_person[players.person(db, entry)].append(entry)
    everyone, hidden = [], players.hidden(db)
    for person, entries in by_person.items():
        real, done, samples = zip(*(sat.get(each.id, [0, 0, 0]) for each in entries), strict=True)
        merged = sorted((e for e in entries if e.merged_into), key=lambda e: fold(e.name))
        counts = sum(real), sum(done), sum(samples)
        everyone.append(Person(person.id, person.name, *counts, tuple(merged), person.id in hidden))
    return sorted(everyone, key=lambda person: (plain(person.name), person.name))
