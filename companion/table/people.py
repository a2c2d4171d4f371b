"""Renaming players, and merging two entries for one person."""

from contextlib import suppress

from companion.core.errors import Problem
from companion.core.words import clean_name, count
from companion.store import players, settings
from companion.store.database import Connection
from companion.store.players import Player
from companion.table.saved import Unreadable
from companion.table.table import SURELY_SMALL, Table, check_exportable


def everyone(table: Table) -> list[Player]:
    with table.database.reading() as db:
        return players.everyone(db)


def regulars(table: Table, most: int) -> list[Player]:
    with table.database.reading() as db:
        return players.regulars(db, most)


def rename(table: Table, player: str, name: str) -> None:
    name = clean_name(name)
    with table.database.writing() as db:
        _entry(db, player)
        other = players.by_name(db, name)
        if other is not None and other.id != player:
            if other.merged_into:
                person = players.person(db, other).name
                raise Problem(f"{other.name} is the name of an entry merged into {person}.")
            raise Problem(
                f"There is already a player called {other.name}. "
                "If they are the same person, merge the two instead."
            )
        players.rename(db, player, name)
        _changed(db, player)


def merge(table: Table, player: str, into: str) -> None:
    with table.database.writing() as db:
        join(db, _entry(db, player), _entry(db, into))
        _changed(db, player)


def unmerge(table: Table, player: str) -> None:
    with table.database.writing() as db:
        players.point(db, _entry(db, player).id, None)
        _changed(db, player)


def join(db: Connection, entry: Player, target: Player) -> None:
    person = players.person(db, target)
    if entry.merged_into or person.id == entry.id:
        raise Problem(f"{entry.name} has already been merged, or is that same entry.")
    if shared := players.games_of(db, entry.id) & players.games_of(db, person.id):
        raise Problem(
            f"{entry.name} and {person.name} sat at the same table in "
            f"{count(len(shared), 'game')}, so they cannot be one person."
        )
    players.point(db, entry.id, target.id)


def _entry(db: Connection, player: str) -> Player:
    if (entry := players.by_id(db, player)) is None:
        raise Problem("That player is no longer in the list.")
    return entry


def _changed(db: Connection, player: str) -> None:
    for game_id in players.games_of(db, player, larger_than=SURELY_SMALL):
        with suppress(Unreadable):
            check_exportable(db, game_id)
    settings.touch(db)
