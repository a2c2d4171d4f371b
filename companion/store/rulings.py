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


def every(db: Connection) -> list[Ruling]:
    """Oldest first, removed ones included."""
    columns = ", ".join(Ruling.__struct_fields__)
    return [Ruling(*row) for row in db.execute(f"SELECT {columns} FROM rulings ORDER BY at, id")]


def add(db: Connection, ruling: Ruling) -> bool:
    """False if it was there already."""
    query = "INSERT OR IGNORE INTO rulings VALUES (?, ?, ?, ?, ?, ?, ?)"
    return db.execute(query, astuple(ruling)).rowcount > 0


def set_deleted(db: Connection, ruling: str, at: str | None) -> None:
    db.execute("UPDATE rulings SET deleted_at = ? WHERE id = ?", (at, ruling))
