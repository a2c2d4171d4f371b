"""Renaming and hiding players, and merging two entries for one person."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from companion.core.errors import Problem
from companion.core.words import clean_name, count, fold, now
from companion.store import appearance, games, players, settings
from companion.store.database import Connection
from companion.store.players import Player
from companion.table.saved import NoSuchGame, Unreadable
from companion.table.sizes import SURELY_SMALL, check_exportable
from companion.table.table import Table


def everyone(table: Table) -> list[Player]:
    with table.reading() as db:
        return players.everyone(db)


def regulars(table: Table, most: int) -> list[Player]:
    with table.reading() as db:
        return players.regulars(db, most)


def called(table: Table, name: str) -> Player | None:
    """The person who goes by a name, in any case, or whom an entry of that name is merged into."""
    with table.reading() as db:
        entry = players.by_name(db, name)
        return entry and players.person(db, entry)


def last_players(table: Table, kind: str) -> tuple[str, ...]:
    """Whoever was still at the table in the latest real game of this kind, and is not hidden."""
    with suppress(Unreadable, NoSuchGame):
        if latest := table.latest(kind):
            game = table.open(latest)
            return not_hidden(table, game.game.playing(game.state))
    return ()


def not_hidden(table: Table, names: Sequence[str]) -> tuple[str, ...]:
    with table.reading() as db:
        found = appearance.by_key(db, [fold(name) for name in names])
    hidden = {key for key, (_, look) in found.items() if look.hidden}
    return tuple(name for name in names if fold(name) not in hidden)


def set_hidden(table: Table, player: str, hidden: bool) -> None:
    """Someone hidden is not offered for a new game. Their games and results stay."""
    with table.writing() as db:
        players.set_hidden(db, _entry(db, player).id, hidden)
        settings.touch(db)


def rename(table: Table, player: str, name: str, was: str | None = None) -> None:
    """`was` is the name that the screen showed, so that another device's change is not undone."""
    name = clean_name(name)
    with table.writing() as db:
        entry = _entry(db, player)
        if was is not None and entry.name not in (was, name):
            raise Problem(
                f"Not renamed: another device has just renamed {was} to {entry.name}. "
                f"Rename again to make it {name}."
            )
        other = players.by_name(db, name)
        if other is not None and other.id != player:
            if other.merged_into:
                person = players.person(db, other).name
                raise Problem(
                    f"{other.name} is the name of an entry merged into {person}. "
                    "Undo that merge first."
                )
            hidden = "hidden " if other.id in players.hidden(db) else ""
            raise Problem(
                f"There is already a {hidden}player called {other.name}. "
                "If they are the same person, merge the two instead."
            )
        players.rename(db, player, name)
        _changed(db, player)


def merge(table: Table, player: str, into: str) -> None:
    with table.writing() as db:
        join(db, _entry(db, player), _entry(db, into))
        _changed(db, player)


def unmerge(table: Table, player: str) -> None:
    with table.writing() as db:
        players.point(db, _entry(db, player).id, None)
        _changed(db, player)


def join(db: Connection, entry: Player, target: Player) -> None:
    person = players.person(db, target)
    if entry.merged_into or person.id == entry.id:
        raise Problem(f"{entry.name} has already been merged, or is that same entry.")
    if shared := players.shared_games(db, entry.id, person.id):
        them = "it" if len(shared) == 1 else "them"
        way = "Remove the samples" if all(shared) else f"If that is a slip, mend or delete {them}"
        raise Problem(
            f"{entry.name} and {person.name} sat at the same table in "
            f"{count(len(shared), 'game')}, so they cannot be one person. {way} first."
        )
    if entry.id not in players.hidden(db):
        players.set_hidden(db, person.id, False)
    face, own = appearance.kept(db, entry.id).face, appearance.kept(db, person.id)
    if face and not own.face:
        appearance.put(db, person.id, replace(own, face=face, picked_at=now()))
    players.point(db, entry.id, target.id)


def merged_since(table: Table, game_id: str) -> list[str]:
    """The names in a deleted game that have since been merged with another name in it."""
    with table.reading() as db:
        return [entry.name for entry in _doubles(db, game_id)]


def bring_back(table: Table, game_id: str) -> list[str]:
    """Restore a deleted game, undoing any merge that it disproves. Gives the names set apart."""
    apart = []
    with table.writing() as db:
        if (row := games.find(db, game_id)) is None:
            raise NoSuchGame(game_id)
        while doubles := _doubles(db, game_id):
            # The smallest family goes, so that the other merges stand.
            merged = [entry for entry in doubles if entry.merged_into]
            entry = min(merged, key=lambda entry: len(players.entries(db, entry.id)))
            players.point(db, entry.id, None)
            _changed(db, entry.id)
            apart.append(entry.name)
        games.update(db, row.key, deleted_at=None)
        settings.touch(db)
    return apart


def _doubles(db: Connection, game_id: str) -> list[Player]:
    entries = players.sitting(db, game_id)
    people = [players.person(db, entry).id for entry in entries]
    return [entry for entry, who in zip(entries, people, strict=True) if people.count(who) > 1]


def _entry(db: Connection, player: str) -> Player:
    if (entry := players.by_id(db, player)) is None:
        raise Problem("That player is no longer in the list.")
    return entry


def _changed(db: Connection, player: str) -> None:
    for game_id in players.games_of(db, player, larger_than=SURELY_SMALL):
        with suppress(Unreadable):
            check_exportable(db, game_id)
    settings.touch(db)
