"""Knowing a game in a file for one that is already saved: the same play by the same people."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate

import msgspec

from companion.core.words import fold
from companion.store import games, imports, players
from companion.store.database import Connection
from companion.store.games import GameRow
from companion.table import saved
from companion.table.log import Json, Log, decode, seating
from companion.transfer.incoming import Incoming, digest_log

_NOT_USABLE = (saved.NoSuchGame, saved.Unreadable, *saved.DAMAGE)


class Twins:
    def __init__(self, db: Connection, entries: Mapping[str, str] | None = None) -> None:
        """`entries` says which saved player each of the file's is, where the ids differ."""
        self._db, self._entries = db, {} if entries is None else entries
        self._last_key = games.last_key(db)

    def find(self, incoming: Incoming) -> GameRow | None:
        """The saved game that this one already is. A damaged one does not count."""
        db, about = self._db, incoming.about
        for mark in (incoming.fingerprint, incoming.bare_fingerprint):
            with suppress(*_NOT_USABLE):
                if known := imports.game_from(db, mark):
                    row = saved.read(db, known)[0].row
                    # Two entries of one file, with no id to join them, are two games.
                    if row.key <= self._last_key or about.id or mark == incoming.fingerprint:
                        return row
        candidates = [about.id] if about.id else []
        if about.started_at and not about.id:
            candidates = games.started(db, about.started_at, self._last_key)
        for game_id in candidates:
            with suppress(*_NOT_USABLE):
                if self._holds(stored := saved.read(db, game_id)[0], incoming):
                    return stored.row
        return None

    def once_was(self, incoming: Incoming) -> GameRow | None:
        """The saved game that has been played on, or corrected, from this one."""
        with suppress(*_NOT_USABLE):
            stored = saved.read(self._db, incoming.about.id or "")[0]
            row = stored.row
            first = Log(msgspec.json.decode(row.setup, type=Json), tuple(range(row.starters)))
            actions = map(decode, games.actions(self._db, row.key))
            for log in accumulate(actions, lambda log, each: log.then([each])[0], initial=first):
                same_length = len(log.events) == incoming.length
                if same_length and digest_log(stored.game, log, False) == incoming.untimed:
                    return row
        return None

    def _holds(self, stored: saved.Stored, incoming: Incoming) -> bool:
        row, rows = stored.row, incoming.rows
        # An older backup of a game that has since been played on or corrected.
        if (
            rows.entries is not None
            and rows.setup == row.setup
            and rows.actions == games.actions(self._db, row.key)[: len(rows.actions)]
        ):
            places = incoming.seats
        elif digest_log(stored.game, stored.log, False) == incoming.untimed:
            places = seating(stored.game, stored.log)
        else:
            return False
        return self._same_people([stored.seats[place] for place in places], incoming)

    def _same_people(self, seats: list[games.Seat], incoming: Incoming) -> bool:
        entries = incoming.rows.entries
        for name, place, seat in zip(incoming.names, incoming.seats, seats, strict=True):
            family = players.entries(self._db, seat.person.id)
            if entries and self._entries.get(entries[place], entries[place]) in family:
                continue
            if not any(fold(name) in players.name_keys(self._db, entry) for entry in family):
                return False
        return True
