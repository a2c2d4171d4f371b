"""Copies of one game that have each been changed, and making one copy match another."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from companion.core.errors import Stale
from companion.core.words import now
from companion.saves import saved, versions
from companion.saves.editing import Edit
from companion.saves.log import Action, Dates, Log, in_common, seating, with_seats
from companion.saves.saved import Saved
from companion.saves.saves import Saves
from companion.saves.versions import Version
from companion.store import games, settings
from companion.store.database import Connection


@dataclass(frozen=True)
class Source:
    """The copy that a game is brought up to date from."""

    log: Log
    entries: Sequence[str]
    """By that copy's seats."""
    dates: Dates
    starts: Collection[str]
    drafts: Mapping[str, str]
    touched_at: str
    version: Version


def of(saves: Saves, game_id: str) -> list[Saved[Any]]:
    """A game's copies, the one that counts first and those set aside last. Most games have none."""
    with saves.reading() as db:
        row = games.find(db, game_id)
        found = _copies(db, row.copy_of) if row and row.copy_of and not row.deleted_at else []
    return found if len(found) > 1 else []


def choose(saves: Saves, game_id: str, seen: int | None = None) -> str:
    """Keep this copy, as it was in revision `seen`, and set the others aside. Gives its id now."""
    with saves.writing() as db:
        chosen = saved.load(db, game_id)
        if chosen.row.deleted_at or seen not in (None, chosen.row.revision):
            raise Stale
        if (first := chosen.row.copy_of) is None:
            return game_id
        version, copies = versions.of(db, chosen), _copies(db, first)
        for copy in copies:
            if copy.row.id != game_id:
                version.prefer_to(versions.of(db, copy))
        versions.save(db, chosen, version, {start for copy in copies for start in copy.starts})
        settings.touch(db)
        return first if put_chosen_first(db, first) else game_id


def put_chosen_first(db: Connection, first: str) -> bool:
    """Mark a game's copies. If the first is set aside, it changes places with the one that counts.

    So a game keeps its address, and has the same one on every device. True if that was done.
    """
    versions.mark_copies(db, first)
    copies = _copies(db, first)
    old = next((copy for copy in copies if copy.row.id == first), None)
    if old is None or not old.row.set_aside or copies[0].row.spare:
        return False
    new = copies[0]
    for game, other in ((old, _as_source(db, new)), (new, _as_source(db, old))):
        bring_up_to_date(db, game, other)
    return True


def bring_up_to_date(db: Connection, game: Saved[Any], other: Source) -> None:
    """As one action, which Undo takes back whole."""
    row, log = game.row, game.log
    seats = {
        seat: _seat(db, row.key, other.entries[seat]) for seat in seating(game.game, other.log)
    }
    game = replace(game, seats=games.seats(db, row.key))
    setup, events = with_seats(game.game, [other.log.setup, other.log.events], seats)
    starters = tuple(seats[seat] for seat in other.log.starters)
    kept = in_common(log.events, events)
    action = Action(
        "update",
        now(),
        start=kept,
        removed=len(log.events) - kept,
        events=tuple(events[kept:]),
        setup=None if setup == log.setup else setup,
        drafts=dict(game.drafts),
        starters=None if starters == log.starters else starters,
        started_at=other.dates[0],
        finished_at=other.dates[1],
    )
    # The name of a draft may hold a seat's number, so drafts come only if the seats agree.
    drafts = other.drafts if all(seat == here for seat, here in seats.items()) else {}
    updated = Edit(db, game).commit(action, {**dict.fromkeys(game.drafts), **drafts})
    same_turn = game.game.moment(updated.state) == game.game.moment(game.state)
    if same_turn and updated.state.seats == game.state.seats:
        here = {part: body for part, body in game.drafts.items() if part not in drafts}
        games.put_drafts(db, row.key, updated.row.revision, "", here)
    games.update(db, row.key, touched_at=other.touched_at)
    versions.save(db, updated, other.version, other.starts)
    versions.mark_copies(db, row.copy_of)
    settings.touch(db)


def _copies(db: Connection, first: str) -> list[Saved[Any]]:
    found = []
    for game_id in games.copies(db, first):
        with suppress(saved.Unreadable):
            found.append(saved.load(db, game_id))
    return [copy for copy in found if not copy.row.deleted_at]


def _as_source(db: Connection, game: Saved[Any]) -> Source:
    row, entries = game.row, [seat.entry for seat in game.seats]
    dates, version = (row.started_at, row.finished_at), versions.of(db, game)
    return Source(game.log, entries, dates, game.starts, game.drafts, row.touched_at, version)


def _seat(db: Connection, key: int, entry: str) -> int:
    """This entry's seat, or else its person's, or else a new one."""
    seats, person = games.seats(db, key), versions.person(db, entry)
    theirs = [n for n, seat in enumerate(seats) if entry == seat.entry or person == seat.person.id]
    if theirs:
        return min(theirs, key=lambda n: (seats[n].entry != entry, not seats[n].sat))
    games.add_seat(db, key, len(seats), entry, sat=False)
    return len(seats)
