"""The rows of one saved game: its seats, its log of actions, its drafts and its standings."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from itertools import takewhile

from msgspec import Struct

from companion.store import players
from companion.store.database import Connection
from companion.store.players import Player


class GameRow(Struct, frozen=True):
    key: int
    id: str
    kind: str
    starters: int
    """How many of the seats were taken at the start."""
    setup: str
    started_at: str
    finished_at: str | None
    location: str | None
    notes: str | None
    deleted_at: str | None
    sample: bool
    revision: int
    """Moves with every write to this game, drafts included."""
    touched_at: str
    first_id: str | None
    """The id that it has on other devices, if that was taken here."""
    copy_of: str | None
    """For one of several copies that changed apart: the id of the first of them."""
    spare: bool
    """True while another copy counts in its place."""


class Seat(Struct, frozen=True):
    entry: str
    """The player entry that sat down."""
    person: Player
    """Who that is now, after any merge."""
    sat: bool = True
    """False once the join that brought them is undone or removed. A redo needs the seat."""


COLUMNS = ", ".join(GameRow.__struct_fields__)


def find(db: Connection, game_id: str) -> GameRow | None:
    row = db.execute(f"SELECT {COLUMNS} FROM games WHERE id = ?", (game_id,)).fetchone()
    return GameRow(*row) if row else None


def exists(db: Connection, game_id: str) -> bool:
    return db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone() is not None


def add(db: Connection, **columns: object) -> int:
    marks = ", ".join("?" * len(columns))
    query = f"INSERT INTO games ({', '.join(columns)}) VALUES ({marks})"
    return int(db.execute(query, tuple(columns.values())).lastrowid or 0)


def update(db: Connection, key: int, **columns: object) -> None:
    changes = ", ".join(f"{column} = ?" for column in columns)
    db.execute(f"UPDATE games SET {changes} WHERE key = ?", (*columns.values(), key))


def seats(db: Connection, key: int) -> tuple[Seat, ...]:
    rows = db.execute(
        "SELECT id, name, merged_into, sat FROM seats JOIN players ON id = player"
        " WHERE game = ? ORDER BY seat",
        (key,),
    ).fetchall()
    people = players.at_table(db, key, [(Player(*row[:3]), bool(row[3])) for row in rows])
    return tuple(Seat(r[0], person, bool(r[3])) for r, person in zip(rows, people, strict=True))


def add_seat(db: Connection, key: int, seat: int, entry: str, sat: bool = True) -> None:
    db.execute("INSERT INTO seats VALUES (?, ?, ?, ?)", (key, seat, entry, sat))


def set_sat(db: Connection, key: int, seat: int, sat: bool) -> None:
    db.execute("UPDATE seats SET sat = ? WHERE game = ? AND seat = ?", (sat, key, seat))


def actions(db: Connection, key: int, after: int = 0) -> list[str]:
    query = "SELECT body FROM actions WHERE game = ? AND number > ? ORDER BY number"
    return [body for (body,) in db.execute(query, (key, after))]


def add_action(
    db: Connection, key: int, number: int, revision: int, device: str, body: str
) -> None:
    db.execute("INSERT INTO actions VALUES (?, ?, ?, ?, ?)", (key, number, revision, device, body))


def add_imported_actions(db: Connection, key: int, bodies: Iterable[str]) -> None:
    rows = ((key, number, body) for number, body in enumerate(bodies, 1))
    db.executemany("INSERT INTO actions VALUES (?, ?, 0, '', ?)", rows)


def drafts(db: Connection, key: int) -> dict[str, str]:
    query = "SELECT part, body FROM drafts WHERE game = ? AND body IS NOT NULL"
    return dict(db.execute(query, (key,)).fetchall())


def put_drafts(
    db: Connection, key: int, revision: int, device: str, parts: Mapping[str, str | None]
) -> None:
    """A cleared part keeps its row, which tells a stale screen that it has changed."""
    db.executemany(
        "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)",
        [(key, part, revision, device, body) for part, body in parts.items()],
    )


def others_actions(db: Connection, key: int, seen: int, device: str | None) -> list[str]:
    """What any device but this one has done since that revision, newest first."""
    log = "SELECT revision, device, body FROM actions WHERE game = ? ORDER BY number DESC"
    with closing(db.execute(log, (key,))) as rows:
        since = takewhile(lambda row: row[0] > seen, rows)
        return [body for _, author, body in since if author != device]


def others_drafts(db: Connection, key: int, seen: int, device: str) -> set[str]:
    query = "SELECT part FROM drafts WHERE game = ? AND revision > ? AND device != ?"
    return {part for (part,) in db.execute(query, (key, seen, device))}


def unfinished(db: Connection, most: int) -> list[str]:
    rows = db.execute(
        "SELECT id FROM games INDEXED BY games_open WHERE finished_at IS NULL"
        " AND deleted_at IS NULL AND NOT sample ORDER BY touched_at DESC LIMIT ?",
        (most,),
    )
    return [game for (game,) in rows]


def real(db: Connection, deleted: bool) -> list[str]:
    """The ids of the games that are not samples, in the order they were saved."""
    query = "SELECT id FROM games WHERE NOT sample AND (deleted_at IS NOT NULL) = ? ORDER BY key"
    return [game for (game,) in db.execute(query, (deleted,))]


def summarised_otherwise(db: Connection, rules_version: int) -> list[str]:
    # Two ranges can use the index, and != cannot.
    query = "SELECT id FROM games WHERE rules_version < ?1 OR rules_version > ?1"
    return [game for (game,) in db.execute(query, (rules_version,))]


def last_key(db: Connection) -> int:
    return int(db.execute("SELECT max(key) FROM games").fetchone()[0] or 0)


def started(db: Connection, at: str, up_to: int) -> list[str]:
    """A few of the games that began at this very moment."""
    query = "SELECT id FROM games WHERE started_at = ? AND key <= ? LIMIT 5"
    return [game for (game,) in db.execute(query, (at, up_to))]


def latest(db: Connection, now: str, kind: str | None) -> str | None:
    """A game that is dated in the future was not the last one played."""
    row = db.execute(
        "SELECT id FROM games WHERE deleted_at IS NULL AND NOT sample AND started_at <= ?"
        " AND NOT spare AND kind = coalesce(?, kind) ORDER BY started_at DESC, key DESC LIMIT 1",
        (now, kind),
    ).fetchone()
    return row[0] if row else None
