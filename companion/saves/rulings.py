"""Saving, editing and removing the table's own rulings."""

from uuid import uuid4

from companion.core.errors import Problem
from companion.core.text import Text
from companion.core.words import now
from companion.formats.fields import check_plain
from companion.saves.saves import Saves
from companion.store import rulings, settings
from companion.store.rulings import Ruling as Ruling

LONGEST = 1000


def standing(saves: Saves) -> list[Ruling]:
    """Oldest first."""
    with saves.reading() as db:
        return [ruling for ruling in rulings.every(db) if ruling.deleted_at is None]


def removed(saves: Saves) -> list[Ruling]:
    """Those that can be put back, the last one removed first."""
    with saves.reading() as db:
        gone = [ruling for ruling in rulings.every(db) if ruling.deleted_at is not None]
    return sorted(gone, key=lambda ruling: ruling.deleted_at or "", reverse=True)


def save(saves: Saves, game: str, text: str, *, clause: str | None, question: str | None) -> Ruling:
    """Saving the same words on the same question again adds nothing."""
    new = Ruling(uuid4().hex, game, clause, question, _checked(text, question), now())
    with saves.writing() as db:
        for old in rulings.every(db):
            same = (old.game, old.clause, old.question, old.text)
            if old.deleted_at is None and same == (game, clause, question, new.text):
                return old
        rulings.add(db, new)
        settings.touch(db)
    return new


def edit(saves: Saves, ruling: str, text: str, *, was: str) -> None:
    """`was` is its text as this device showed it when the editing began."""
    text = _checked(text)
    with saves.writing() as db:
        stored = rulings.one(db, ruling)
        if stored is None or stored.deleted_at is not None:
            raise Problem(Text("Not saved: that ruling was removed on another screen first."))
        if stored.text not in (was, text):
            raise Problem(Text("Not saved: that ruling was changed on another screen first."))
        rulings.update(db, ruling, text=text)
        settings.touch(db)


def set_removed(saves: Saves, ruling: str, removed: bool) -> None:
    """With False, puts it back."""
    with saves.writing() as db:
        rulings.update(db, ruling, deleted_at=now() if removed else None)
        settings.touch(db)


def _checked(text: str, question: str | None = None) -> str:
    check_plain([text, question])
    if not text.strip():
        raise Problem(Text("Type what your table has agreed first."))
    if max(len(text), len(question or "")) > LONGEST:
        raise Problem(Text("A ruling and its question may have {n} characters each.", n=LONGEST))
    return text.strip()
