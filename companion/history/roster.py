"""Everyone who has played, with the entries merged into each of them."""

from collections import defaultdict

from msgspec import Struct

from companion.core.words import fold
from companion.history.cache import remembered
from companion.store import history, players
from companion.store.database import Connection
from companion.store.players import Player
from companion.table.table import Table


class Person(Struct, frozen=True):
    id: str
    name: str
    games: int
    """Real games, finished or not."""
    samples: int
    merged: tuple[Player, ...]

    @property
    def made_up(self) -> bool:
        return self.samples > 0 and not self.games


def people(table: Table) -> list[Person]:
    """In alphabetical order, which puts two spellings of one name side by side."""
    return remembered(table, _people)


def find(table: Table, player: str) -> Player | None:
    """The person behind an id, which may be from a link made before a merge."""
    with table.database.reading() as db:
        entry = players.by_id(db, player)
        return entry and players.person(db, entry)


def who_is_who(db: Connection) -> dict[str, Player]:
    """The person that each player entry stands for."""
    return {entry.id: players.person(db, entry) for entry in players.everyone(db)}


def _people(db: Connection) -> list[Person]:
    sat = history.games_by_entry(db)
    families: dict[Player, list[Player]] = defaultdict(list)
    for entry in players.everyone(db):
        families[players.person(db, entry)].append(entry)
    everyone = []
    for person, entries in families.items():
        real, samples = zip(*(sat.get(entry.id, (0, 0)) for entry in entries), strict=True)
        merged = sorted((e for e in entries if e.merged_into), key=lambda e: fold(e.name))
        everyone.append(Person(person.id, person.name, sum(real), sum(samples), tuple(merged)))
    return sorted(everyone, key=lambda person: fold(person.name))
