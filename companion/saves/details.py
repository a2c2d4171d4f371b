"""A game's place and notes, which two devices may edit at once."""

import re
from contextlib import suppress

from companion.core.errors import Problem
from companion.core.text import Joined, Text
from companion.core.words import fold, quoted
from companion.formats.backup import Past
from companion.formats.fields import check_plain
from companion.formats.game_file import About
from companion.saves import saved, versions
from companion.saves.editing import record_size
from companion.saves.versions import Lineage
from companion.store import games, settings
from companion.store.database import Connection
from companion.store.games import GameRow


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
            Text(
                "Not saved: another screen has just made the place {place}. "
                "Save again to use yours instead.",
                place=quoted(their_place),
            )
        )
    both = notes != old_notes and their_notes != old_notes and their_notes not in notes
    if both:
        notes = _tidy(f"{their_notes}\n{notes}")
    elif notes == old_notes:
        notes = their_notes
    lineage = lineage_of(row, versions.past(db, row))
    lineage.move_to(_digest(location, notes))
    _put(db, row, location, notes, lineage)
    return both


def take(db: Connection, row: GameRow, about: About, theirs: Lineage[str]) -> Text | None:
    """Take in the place and notes of another copy. Says what has changed here, if anything."""
    ours = lineage_of(row, versions.past(db, row))
    location, notes, said = row.location or "", row.notes or "", None
    if ours.follows(theirs) or (ours.now == theirs.now and not theirs.since):
        return None
    if theirs.follows(ours):
        location, notes = about.location or "", about.notes or ""
        ours, said = theirs, Text("Its place and notes are brought up to date.")
    elif ours.now == theirs.now:
        if not ours.learn(theirs):
            return None
    else:
        location, notes, said = _together(location.strip(), notes.strip(), about)
        if not (said or theirs.since):
            return None
        ours.move_to(_digest(location, notes))
        ours.prefer_to(theirs)
    _put(db, row, location, notes, ours)
    return said


def share(db: Connection, row: GameRow) -> None:
    """Give a new copy the place and notes that the game has."""
    _put(db, row, row.location or "", row.notes or "", lineage_of(row, versions.past(db, row)))


def lineage_of(about: About | GameRow, past: Past) -> Lineage[str]:
    """A game's place and notes change apart from its play."""
    state = _digest(about.location or "", about.notes or "")
    return Lineage(state, past.details_since, dict(past.details_left))


def _digest(location: str, notes: str) -> str:
    return versions.digest([location.strip(), notes.strip()])[:16]


def _put(db: Connection, row: GameRow, location: str, notes: str, lineage: Lineage[str]) -> None:
    """Every copy of a game has the same, so that choosing one loses none of them."""
    for game_id in games.copies(db, row.copy_of) if row.copy_of else [row.id]:
        with suppress(saved.Unreadable):
            copy = saved.read(db, game_id)[0].row
            games.update(db, copy.key, location=location or None, notes=notes or None)
            versions.remember(db, copy, details_since=lineage.since, details_left=lineage.left)
            record_size(db, saved.read(db, game_id)[0])
    settings.touch(db)


def _together(location: str, kept: str, about: About) -> tuple[str, str, Text | None]:
    """When both have been edited: keep what is saved, fill what is blank and note the rest."""
    place, notes = (about.location or "").strip(), (about.notes or "").strip()
    have = {fold(line) for line in kept.splitlines()}
    said, more = [], []
    if notes and _words(notes) not in _words(kept):
        more = [line for line in notes.splitlines() if not kept or fold(line) not in have]
        if not kept:
            said.append(Text("Its notes are filled in."))
        elif "".join(more).strip():
            said.append(Text("The file's notes are added to its own."))
    if place and not location:
        location = place
        said.append(Text("Its place is filled in."))
    elif place and fold(place) != fold(location):
        line = f"Place in an imported copy: {' '.join(place.split())}"
        if fold(line) not in have:
            more.append(line)
            said.append(Text("It keeps its place, and the file's is added to its notes."))
    return location, "\n".join([kept, *more]).strip(), Joined(said) if said else None


def _words(text: str) -> str:
    """Spaced out, so that "won 1" is not found in "won 12"."""
    spaced = " ".join(re.findall(r"\w+|\S", fold(text)))
    return f" {spaced} "


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
