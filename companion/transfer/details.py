"""A saved game that comes in again with another place, other notes or another date."""

import re

from companion.core.words import fold, listed
from companion.store import games, imports, settings
from companion.store.database import Connection
from companion.store.games import GameRow
from companion.table import saved, sizes
from companion.transfer.incoming import Incoming


def merge(db: Connection, row: GameRow, incoming: Incoming) -> str | None:
    """Keep what is saved, fill what is blank and note the rest. Says what was done, if anything."""
    # Only once: text that someone has since taken out of the notes stays out.
    if imports.game_from(db, mark := incoming.details_mark):
        return None
    about = incoming.about
    place, notes = (about.location or "").strip(), (about.notes or "").strip()
    location, kept = (row.location or "").strip(), (row.notes or "").strip()
    have = {fold(line) for line in kept.splitlines()}
    done, more = [], []
    if notes and _words(notes) not in _words(kept):
        more = [line for line in notes.splitlines() if not kept or fold(line) not in have]
        if "".join(more).strip():
            done.append(
                "the file's notes are added to its own" if kept else "its notes are filled in"
            )
    if place and not location:
        location = place
        done.append("its place is filled in")
    elif place and fold(place) != fold(location):
        line = f"Place in an imported copy: {' '.join(place.split())}"
        if fold(line) not in have:
            more.append(line)
            done.append("it keeps its place, and the file's is added to its notes")
    if done:
        together = "\n".join([kept, *more]).strip()
        games.update(db, row.key, location=location or None, notes=together or None)
        sizes.weigh(db, saved.read(db, row.id)[0])
        settings.touch(db)
    if about.started_at not in (None, row.started_at):
        done.append("it keeps its date")
    if not done:
        return None
    imports.remember(db, row.key, [mark])
    return f"{incoming.label} was already saved with other details: {listed(done)}."


def _words(text: str) -> str:
    """Spaced out, so that "won 1" is not found in "won 12"."""
    spaced = " ".join(re.findall(r"\w+|\S", fold(text)))
    return f" {spaced} "
