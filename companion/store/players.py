"""People. Games refer to their entries by id, so renaming and merging rewrite no game."""

from collections.abc import Iterable, Sequence
from uuid import uuid4

from msgspec import Struct

from companion.core.words import fold, now
from companion.store import appearance
from companion.store.database import Connection, column, first

PEOPLE = """WITH RECURSIVE people(entry, person, name) AS (
    SELECT id, id, name FROM players WHERE merged_into IS NULL
    UNION ALL SELECT id, person, people.name FROM people JOIN players ON merged_into = entry)"""
"""Who each player entry stands for, at the end of any merges."""
ENTRIES = """WITH RECURSIVE family(id) AS (
    SELECT ? UNION SELECT p.id FROM players p JOIN family ON p.merged_into = family.id)
    SELECT id FROM family"""
"""A person's own entry, and every entry merged into it, however indirectly."""


class Player(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    merged_into: str | None = None


def _select(db: Connection, rest: str, *values: object) -> list[Player]:
    rows = db.execute(f"SELECT players.id, name, merged_into FROM players {rest}", values)
    return [Player(*row) for row in rows]


def everyone(db: Connection) -> list[Player]:
    """Every entry, merged ones included, the most recently seen first."""
    return _select(db, "ORDER BY seen_at DESC, name_key")


def regulars(db: Connection, most: int) -> list[Player]:
    """People with a real game who are not hidden, the most recently seen first."""
    rest = """WHERE merged_into IS NULL AND NOT hidden AND EXISTS (
        SELECT 1 FROM players entry JOIN seats ON seats.player = entry.id
        JOIN games ON games.key = seats.game
        WHERE players.id IN (entry.id, entry.merged_into) AND sat AND NOT games.sample)"""
    return _select(db, f"{rest} ORDER BY seen_at DESC, name_key LIMIT ?", most)


def by_id(db: Connection, player: str) -> Player | None:
    return next(iter(_select(db, "WHERE id = ?", player)), None)


def by_name(db: Connection, name: str) -> Player | None:
    return next(iter(_select(db, "WHERE name_key = ?", fold(name))), None)


def person(db: Connection, entry: Player) -> Player:
    """Who an entry stands for, at the end of any merges."""
    while entry.merged_into and (target := by_id(db, entry.merged_into)):
        entry = target
    return entry


def at_table(db: Connection, game: int, seats: Sequence[tuple[Player, bool]]) -> list[Player]:
    """Who each (entry, sat) seat of a game stands for.

    A deleted game does not stop a merge. If it seats both entries, they stay apart in it.
    """
    people = [person(db, entry) for entry, _ in seats]
    seated = [who for who, (_, sat) in zip(people, seats, strict=True) if sat]
    deleted = "SELECT 1 FROM games WHERE key = ? AND deleted_at IS NOT NULL"
    if len(set(seated)) == len(seated) or not first(db, deleted, game):
        return people
    return [
        Player(entry.id, entry.name) if sat and seated.count(who) > 1 else who
        for who, (entry, sat) in zip(people, seats, strict=True)
    ]


def seated_in(db: Connection, game_id: str) -> list[Player]:
    """The entries that sat down to a game."""
    seats = "JOIN seats ON player = players.id JOIN games ON key = game"
    return _select(db, f"{seats} WHERE games.id = ? AND sat ORDER BY seat", game_id)


def find_or_add(db: Connection, name: str) -> Player:
    if known := by_name(db, name):
        return known
    added = Player(uuid4().hex, name)
    add(db, added)
    return added


def add(
    db: Connection, entry: Player, seen_at: str | None = None, former_names: Iterable[str] = ()
) -> None:
    look = appearance.spare(appearance.newest(db))
    db.execute(
        "INSERT INTO players (id, name, name_key, seen_at, colour, symbol)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (entry.id, entry.name, fold(entry.name), seen_at or now(), look.colour, look.symbol),
    )
    former = [(entry.id, fold(name)) for name in former_names]
    db.executemany("INSERT OR IGNORE INTO former_names VALUES (?, ?)", former)


def worth_keeping(db: Connection) -> list[tuple[Player, str]]:
    """Each entry and when it was last seen, except people known only from the samples."""
    query = "SELECT DISTINCT player FROM seats JOIN games ON key = game WHERE sample = ?"
    rows = db.execute("SELECT id, name, merged_into, seen_at FROM players ORDER BY name_key")
    listed = [(Player(*row[:3]), row[3]) for row in rows]
    merged = {end for p, _ in listed if p.merged_into for end in (p.id, p.merged_into)}
    made_up = set(column(db, query, True)) - merged - set(column(db, query, False))
    return [(entry, seen_at) for entry, seen_at in listed if entry.id not in made_up]


def seen(db: Connection, player: str) -> None:
    """Someone hidden who plays again is hidden no longer."""
    db.execute("UPDATE players SET seen_at = ?, hidden = 0 WHERE id = ?", (now(), player))


def set_hidden(db: Connection, player: str, hidden: bool) -> None:
    db.execute("UPDATE players SET hidden = ? WHERE id = ?", (hidden, player))


def hidden(db: Connection) -> set[str]:
    return set(column(db, "SELECT id FROM players WHERE hidden"))


def rename(db: Connection, player: str, name: str) -> None:
    remember = "INSERT OR IGNORE INTO former_names SELECT id, name_key FROM players WHERE id = ?"
    db.execute(remember, (player,))
    db.execute("UPDATE players SET name = ?, name_key = ? WHERE id = ?", (name, fold(name), player))


def former_names(db: Connection, player: str) -> tuple[str, ...]:
    return tuple(
        column(db, "SELECT name_key FROM former_names WHERE player = ? ORDER BY 1", player)
    )


def name_keys(db: Connection, player: str) -> set[str]:
    """Every name that an entry has had, folded."""
    current = column(db, "SELECT name_key FROM players WHERE id = ?", player)
    return {*current, *former_names(db, player)}


def set_merged_into(db: Connection, player: str, target: str | None) -> None:
    db.execute("UPDATE players SET merged_into = ? WHERE id = ?", (target, player))


def entries(db: Connection, player: str) -> list[str]:
    return column(db, ENTRIES, player)


def games_of(db: Connection, player: str, larger_than: int = -1) -> set[str]:
    """The ids of a person's games, deleted ones too."""
    query = "SELECT id FROM seats JOIN games ON key = game WHERE player = ? AND sat AND size > ?"
    return {game for entry in entries(db, player) for game in column(db, query, entry, larger_than)}


def shared_games(db: Connection, one: str, other: str) -> list[bool]:
    """For each game that two people both sat down to and is not deleted: is it a sample?"""
    query = "SELECT sample FROM games WHERE id = ? AND deleted_at IS NULL"
    both = games_of(db, one) & games_of(db, other)
    return [bool(sample) for game in both for sample in column(db, query, game)]
