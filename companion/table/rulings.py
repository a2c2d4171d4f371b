"""Saving the table's own rulings, and finding them again."""

from uuid import uuid4

from companion.core.errors import Problem
from companion.core.words import now
from companion.formats.fields import check_plain
from companion.store import rulings, settings
from companion.store.rulings import Ruling
from companion.table.table import Table

LONGEST = 1000


def standing(table: Table) -> list[Ruling]:
    with table.database.reading() as db:
        return [ruling for ruling in rulings.every(db) if ruling.deleted_at is None]


def save(table: Table, game: str, text: str, *, clause: str | None, question: str | None) -> None:
    check_plain([text, question])
    if not text.strip():
        raise Problem("Type what your table has agreed first.")
    if max(len(text), len(question or "")) > LONGEST:
        raise Problem(f"A ruling and its question may have {LONGEST:,} characters each.")
    with table.database.writing() as db:
        rulings.add(db, Ruling(uuid4().hex, game, clause, question, text.strip(), now()))
        settings.touch(db)


def set_removed(table: Table, ruling: str, removed: bool) -> None:
    with table.database.writing() as db:
        rulings.set_deleted(db, ruling, now() if removed else None)
        settings.touch(db)
