"""A game's place and notes, which two devices may edit at once."""

from companion.core.errors import Problem
from companion.core.words import quoted
from companion.formats.fields import check_plain
from companion.store import games, settings
from companion.store.database import Connection
from companion.table import saved, sizes


def annotate(
    db: Connection, game_id: str, location: str, notes: str, was: tuple[str, str] | None
) -> bool:
    check_plain([location, notes])
    row = saved.read(db, game_id)[0].row
    location, notes = _tidy(location), _tidy(notes)
    their_place, their_notes = _tidy(row.location or ""), _tidy(row.notes or "")
    old_place, old_notes = map(_tidy, was) if was else (their_place, their_notes)
    if location == old_place:
        location = their_place
    elif their_place not in (old_place, location, ""):
        raise Problem(
            f"Not saved: another screen has just made the place {quoted(their_place)}. "
            "Save again to use yours instead."
        )
    both = notes != old_notes and their_notes != old_notes and their_notes not in notes
    if both:
        notes = _tidy(f"{their_notes}\n{notes}")
    elif notes == old_notes:
        notes = their_notes
    games.update(db, row.key, location=location or None, notes=notes or None)
    sizes.weigh(db, saved.read(db, game_id)[0])
    settings.touch(db)
    return both


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
