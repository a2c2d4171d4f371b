"""The table's own rulings: on a clause, or on a question that no clause covers."""

from msgspec import Struct
from msgspec.structs import astuple

from companion.store.database import Connection


class Ruling(Struct, frozen=True):
    id: str
    game: str
    clause: str | None
    question: str | None
    text: str
    at: str
    deleted_at: str | None = None


_COLUMNS = ", ".join(Ruling.__struct_fields__)


def every(db: Connection) -> list[Ruling]:
    """Oldest first, removed ones included."""
    return [Ruling(*row) for row in db.execute(f"SELECT {_COLUMNS} FROM rulings ORDER BY at, id")]


def one(db: Connection, ruling: str) -> Ruling | None:
    row = db.execute(f"SELECT {_COLUMNS} FROM rulings WHERE id = ?", (ruling,)).fetchone()
    return Ruling(*row) if row else None


def add(db: Connection, ruling: Ruling) -> bool:
    """False if it was there already."""
    query = "INSERT OR IGNORE INTO rulings VALUES (?, ?, ?, ?, ?, ?, ?)"
    return db.execute(query, astuple(ruling)).rowcount > 0


def update(db: Connection, ruling: str, **columns: str | None) -> None:
    for name, value in columns.items():
        db.execute(f"UPDATE rulings SET {name} = ? WHERE id = ?", (value, ruling))
