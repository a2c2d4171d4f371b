"""Single values: the join code, and a counter of changes outside any one game."""

from companion.store.database import Connection, first


def get(db: Connection, name: str) -> str | None:
    value = first(db, "SELECT value FROM settings WHERE name = ?", name)
    return None if value is None else str(value)


def put(db: Connection, name: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))


def epoch(db: Connection) -> int:
    """Moves whenever the list of games, a result, a player or a ruling changes."""
    return int(get(db, "epoch") or 0)


def touch(db: Connection) -> None:
    db.execute("UPDATE settings SET value = value + 1 WHERE name = 'epoch'")
