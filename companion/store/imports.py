"""Fingerprints of the files that games came from, so that no file is imported twice."""

from collections.abc import Iterable

from companion.store.database import Connection


def game_from(db: Connection, fingerprint: str) -> str | None:
    query = "SELECT id FROM imports JOIN games ON key = game WHERE fingerprint = ?"
    row = db.execute(query, (fingerprint,)).fetchone()
    return row[0] if row else None


def of_game(db: Connection, key: int) -> tuple[str, ...]:
    rows = db.execute("SELECT fingerprint FROM imports WHERE game = ? ORDER BY 1", (key,))
    return tuple(fingerprint for (fingerprint,) in rows)


def point(db: Connection, key: int, fingerprint: str) -> None:
    """Even if it led to another game, which has since been damaged."""
    db.execute("INSERT OR REPLACE INTO imports VALUES (?, ?)", (fingerprint, key))


def remember(db: Connection, key: int, fingerprints: Iterable[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO imports VALUES (?, ?)", [(f, key) for f in fingerprints])
