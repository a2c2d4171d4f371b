"""Renaming and hiding players, and merging two entries for one person."""

from contextlib import suppress

from msgspec.structs import replace

from companion.core.errors import Problem
from companion.core.text import Joined, Plural, Text
from companion.core.words import clean_name, now
from companion.saves import versions
from companion.saves.appearance import own as appearance_of
from companion.saves.editing import SURELY_SMALL, check_exportable
from companion.saves.saved import NoSuchGame, Unreadable
from companion.saves.saves import Saves
from companion.store import appearance, games, players, settings
from companion.store.database import Connection
from companion.store.players import Player


def everyone(saves: Saves) -> list[Player]:
    with saves.reading() as db:
        return players.everyone(db)


def regulars(saves: Saves, most: int) -> list[Player]:
    with saves.reading() as db:
        return players.regulars(db, most)


def called(saves: Saves, name: str) -> Player | None:
    """The person who goes by a name, in any case, or whom an entry of that name is merged into."""
    with saves.reading() as db:
        entry = players.by_name(db, name)
        return entry and players.person(db, entry)


def last_players(saves: Saves, kind: str) -> tuple[str, ...]:
    """Whoever was still at the table in the latest real game of this kind, and is not hidden."""
    with suppress(Unreadable, NoSuchGame):
        if latest := saves.latest(kind):
            game = saves.open(latest)
            looks = appearance_of(saves, names := game.game.playing(game.state))
            return tuple(name for name in names if not looks[name].hidden)
    return ()


def set_hidden(saves: Saves, player: str, hidden: bool) -> None:
    """Someone hidden is not offered for a new game. Their games and results stay."""
    with saves.writing() as db:
        players.set_hidden(db, _entry(db, player).id, hidden)
        settings.touch(db)


def rename(saves: Saves, player: str, name: str, was: str | None = None) -> None:
    """`was` is the name that the screen showed, so that another device's change is not undone."""
    name = clean_name(name)
    with saves.writing() as db:
        entry = _entry(db, player)
        if was is not None and entry.name not in (was, name):
            raise Problem(
                Text(
                    "Not renamed: another device has just renamed {old} to {theirs}. "
                    "Rename again to make it {new}.",
                    old=was,
                    theirs=entry.name,
                    new=name,
                )
            )
        other = players.by_name(db, name)
        if other is not None and other.id != player:
            raise Problem(_taken(db, other))
        players.rename(db, player, name)
        _changed(db, player)


def merge(saves: Saves, player: str, into: str) -> None:
    with saves.writing() as db:
        entry, target = _entry(db, player), _entry(db, into)
        person = players.person(db, target)
        _check_mergeable(db, entry, person)
        if entry.id not in players.hidden(db):
            players.set_hidden(db, person.id, False)
        face, own = appearance.kept(db, entry.id).face, appearance.kept(db, person.id)
        if face and not own.face:
            appearance.put(db, person.id, replace(own, face=face, picked_at=now()))
        players.set_merged_into(db, entry.id, target.id)
        _changed(db, player)


def unmerge(saves: Saves, player: str) -> None:
    with saves.writing() as db:
        players.set_merged_into(db, _entry(db, player).id, None)
        _changed(db, player)


def merged_since(saves: Saves, game_id: str) -> list[str]:
    """The names in a deleted game that have since been merged with another name in it."""
    with saves.reading() as db:
        return [entry.name for entry in _doubles(db, game_id)]


def bring_back(saves: Saves, game_id: str) -> list[str]:
    """Restore a deleted game, undoing any merge of two players in it. Gives the names set apart."""
    apart = []
    with saves.writing() as db:
        if (row := games.find(db, game_id)) is None:
            raise NoSuchGame(game_id)
        while doubles := _doubles(db, game_id):
            # The entry with the fewest merged into it goes, so that the other merges stand.
            merged = [entry for entry in doubles if entry.merged_into]
            entry = min(merged, key=lambda entry: len(players.entries(db, entry.id)))
            players.set_merged_into(db, entry.id, None)
            _changed(db, entry.id)
            apart.append(entry.name)
        games.update(db, row.key, deleted_at=None)
        versions.mark_copies(db, row.copy_of)
        settings.touch(db)
    return apart


def _check_mergeable(db: Connection, entry: Player, person: Player) -> None:
    if entry.merged_into or person.id == entry.id:
        raise Problem(
            Text("{player} has already been merged, or is that same entry.", player=entry.name)
        )
    if shared := players.shared_games(db, entry.id, person.id):
        together = Plural(
            "{one} and {other} sat at the same table in {n} game, so they cannot be one person.",
            "{one} and {other} sat at the same table in {n} games, so they cannot be one person.",
            len(shared),
            one=entry.name,
            other=person.name,
        )
        mend = Plural(
            "If that is a slip, mend or delete it first.",
            "If that is a slip, mend or delete them first.",
            len(shared),
        )
        raise Problem(
            Joined([together, Text("Remove the samples first.") if all(shared) else mend])
        )


def _taken(db: Connection, other: Player) -> Text:
    if other.merged_into:
        return Text(
            "{name} is the name of an entry merged into {player}. Undo that merge first.",
            name=other.name,
            player=players.person(db, other).name,
        )
    taken = Text("There is already a player called {name}.", name=other.name)
    if other.id in players.hidden(db):
        taken = Text("There is already a hidden player called {name}.", name=other.name)
    return Joined([taken, Text("If they are the same person, merge the two instead.")])


def _doubles(db: Connection, game_id: str) -> list[Player]:
    entries = players.seated_in(db, game_id)
    people = [players.person(db, entry).id for entry in entries]
    return [entry for entry, who in zip(entries, people, strict=True) if people.count(who) > 1]


def _entry(db: Connection, player: str) -> Player:
    if (entry := players.by_id(db, player)) is None:
        raise Problem(Text("That player is no longer in the list."))
    return entry


def _changed(db: Connection, player: str) -> None:
    for game_id in players.games_of(db, player, larger_than=SURELY_SMALL):
        with suppress(Unreadable):
            check_exportable(db, game_id)
    settings.touch(db)
