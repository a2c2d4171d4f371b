"""The rows of one saved game: its seats, its log of actions, its drafts and its standings."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from itertools import takewhile

from msgspec import Struct

from companion.store import players
from companion.store.database import Connection, column, first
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
    marked: bool
    """True while there is another copy to choose from."""
    former_starts: str
    """When it was said to start on other devices, with spaces between."""

    @property
    def set_aside(self) -> bool:
        """Another copy was chosen, or has gone on from this one."""
        return bool(self.spare and not self.marked)

    @property
    def shared_id(self) -> str:
        """The same for every copy of one game."""
        return self.copy_of or self.id


class Seat(Struct, frozen=True):
    entry: str
    """The player entry that sat down."""
    person: Player
    """Who that is now, after any merge."""
    sat: bool = True
    """False once the join that brought them is undone or removed. A redo needs the seat."""


COLUMNS = ", ".join(GameRow.__struct_fields__)
SET_ASIDE = "(spare AND NOT marked)"


def find(db: Connection, game_id: str) -> GameRow | None:
    row = db.execute(f"SELECT {COLUMNS} FROM games WHERE id = ?", (game_id,)).fetchone()
    return GameRow(*row) if row else None


def exists(db: Connection, game_id: str) -> bool:
    return bool(first(db, "SELECT 1 FROM games WHERE id = ?", game_id))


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
    return column(db, query, key, after)


def add_actions(
    db: Connection, key: int, bodies: Iterable[str], start: int, revision: int, device: str
) -> None:
    rows = ((key, number, revision, device, body) for number, body in enumerate(bodies, start))
    db.executemany("INSERT INTO actions VALUES (?, ?, ?, ?, ?)", rows)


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
    return set(column(db, query, key, seen, device))


def unfinished(db: Connection, most: int) -> list[str]:
    query = f"""SELECT id FROM games INDEXED BY games_open WHERE finished_at IS NULL
        AND deleted_at IS NULL AND NOT sample AND NOT {SET_ASIDE}"""
    return column(db, f"{query} ORDER BY touched_at DESC LIMIT ?", most)


def real(db: Connection) -> list[tuple[str, bool, bool]]:
    """Each game but the samples, in the order saved: its id, if deleted, and if set aside."""
    query = f"SELECT id, deleted_at IS NOT NULL, {SET_ASIDE} FROM games WHERE NOT sample"
    return db.execute(f"{query} ORDER BY key").fetchall()


def known_as(db: Connection, game_id: str, starts: Sequence[str], most: int) -> list[str]:
    """The games that have this id, here or on another device: those with these starts first."""
    query = "SELECT id FROM games WHERE first_id = ? {} LIMIT ?"
    found = [game_id] if exists(db, game_id) else []
    for start in starts:
        found += column(db, query.format("AND started_at = ?"), game_id, start, most)
    found += column(db, query.format(""), game_id, most)
    return list(dict.fromkeys(found))[:most]


def copies(db: Connection, shared_id: str) -> list[str]:
    query = "SELECT id FROM games WHERE copy_of = ? ORDER BY spare, marked DESC, key"
    return column(db, query, shared_id)


def past(db: Connection, key: int) -> str | None:
    return first(db, "SELECT body FROM pasts WHERE game = ?", key) or None


def put_past(db: Connection, key: int, body: str) -> None:
    db.execute("INSERT OR REPLACE INTO pasts VALUES (?, ?)", (key, body))


def with_other_rules(db: Connection, rules_version: int) -> list[str]:
    # Two ranges can use the index, and != cannot.
    query = "SELECT id FROM games WHERE rules_version < ?1 OR rules_version > ?1"
    return column(db, query, rules_version)


def last_key(db: Connection) -> int:
    return first(db, "SELECT max(key) FROM games") or 0


def started(db: Connection, at: str, up_to: int) -> list[str]:
    """A few of the games that began at this very moment."""
    return column(db, "SELECT id FROM games WHERE started_at = ? AND key <= ? LIMIT 5", at, up_to)


def latest(db: Connection, now: str, kind: str | None) -> str | None:
    """A game that is dated in the future was not the last one played."""
    query = """SELECT id FROM games WHERE deleted_at IS NULL AND NOT sample AND started_at <= ?
        AND NOT spare AND kind = coalesce(?, kind) ORDER BY started_at DESC, key DESC LIMIT 1"""
    return first(db, query, now, kind) or None


def from_file(db: Connection, fingerprint: str) -> str | None:
    """The game that was imported from a file with this fingerprint."""
    query = "SELECT id FROM imports JOIN games ON key = game WHERE fingerprint = ?"
    return first(db, query, fingerprint) or None


def fingerprints(db: Connection, key: int) -> tuple[str, ...]:
    return tuple(column(db, "SELECT fingerprint FROM imports WHERE game = ? ORDER BY 1", key))


def add_fingerprints(db: Connection, key: int, own: str, others: Iterable[str]) -> None:
    """Its own leads here even if it led to another game, which has since been damaged."""
    db.executemany("INSERT OR IGNORE INTO imports VALUES (?, ?)", [(f, key) for f in others])
    db.execute("INSERT OR REPLACE INTO imports VALUES (?, ?)", (own, key))
