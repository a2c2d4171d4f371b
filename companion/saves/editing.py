"""Adding one action to a game: checked by the rules, then written with all that follows from it."""

from collections.abc import Sequence
from dataclasses import replace as with_fields
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.text import Text
from companion.core.words import clean_name, now
from companion.formats import game_file, text
from companion.formats.fields import check_plain, convert
from companion.games.registry import RULES_VERSION
from companion.saves import dates, saved, versions
from companion.saves.log import Action, Json, Log, encode, seating
from companion.saves.saved import Saved, Stored, seated
from companion.store import games, players, settings
from companion.store.database import Connection
from companion.store.games import Seat
from companion.store.statistics import put_standings

# Whatever the players are called, a game stored in this many bytes fits in a game file.
SURELY_SMALL = text.GAME_BYTES // 64


class Edit:
    """One write to a game. Stored events name seats, so a newcomer is given one first."""

    def __init__(self, db: Connection, game: Saved[Any], device: str = "") -> None:
        self.db, self.game, self._device = db, game, device
        self.names = list(game.by_seat)

    def sit(self, typed: str) -> str:
        """Find or make a seat for this person. Returns the name that they go by."""
        if typed and typed in self.names:
            return typed
        entry = players.find_or_add(self.db, clean_name(typed))
        person, seats = players.person(self.db, entry), self.game.seats
        if person.name not in self.names:
            entries = [seat.entry for seat in seats]
            if entry.id in entries:
                self.names[entries.index(entry.id)] = person.name
            else:
                games.add_seat(self.db, self.game.row.key, len(seats), entry.id)
                self.game = with_fields(self.game, seats=(*seats, Seat(entry.id, person)))
                self.names.append(person.name)
            players.seen(self.db, person.id)
        return person.name

    def stored_events(self, events: Sequence[Event]) -> tuple[Json, ...]:
        rules = self.game.game
        plain = [msgspec.to_builtins(checked(event, rules.event_type)) for event in events]
        for event in plain:
            if event["type"] == rules.joining:
                event["player"] = self.sit(event["player"])
        return tuple(seated(rules, plain, self.names))

    def stored_setup(self, setup: Any) -> Any:
        return seated(self.game.game, checked(setup, self.game.game.setup_type), self.names)

    def commit(
        self, action: Action, drafts: dict[str, Any] | None = None, later: int | None = None
    ) -> Saved[Any]:
        """`later` is where the entries begin that a correction should leave standing."""
        db, game, row = self.db, self.game, self.game.row
        log, kept = game.log.then([action])
        game_file.check_length(len(log.events))
        stored = Stored(row, self._filled_seats(log), log)
        try:
            replay = saved.play(stored, game, kept)
        except Refusal as refusal:
            raise _explained(refusal, stored, later) from None
        except saved.DAMAGE as error:
            raise saved.Unreadable(row.id, error) from None
        was, (start, finish) = (row.started_at, row.finished_at), dates.after(game, action, replay)
        if was != (start, finish):
            action = replace(action, dates=was)
            log, _ = game.log.then([action])
        revision = row.revision + 1
        games.add_actions(db, row.key, [encode(action)], log.length, revision, self._device)
        games.put_drafts(db, row.key, revision, self._device, drafts or {})
        moved = {"started_at": start, "finished_at": finish} if action.dates else {}
        games.update(db, row.key, revision=revision, touched_at=action.at, **moved)
        stored = Stored(replace(row, revision=revision, **moved), stored.seats, log)
        record_size(db, stored)
        if finish or row.finished_at:
            summarise(db, stored, replay)
        if finish or moved or stored.by_seat != game.by_seat:
            settings.touch(db)
        if row.copy_of:
            versions.mark_copies(db, row.copy_of)
            return saved.load(db, row.id, Saved(stored.row, stored.seats, log, replay, {}))
        return Saved(stored.row, stored.seats, log, replay, games.drafts(db, row.key))

    def commit_players(
        self, starters: tuple[int, ...], setup: Json, events: Sequence[Json], moved: dict[int, int]
    ) -> Saved[Any]:
        """The whole game, with other players. Drafts follow the seats that have `moved`."""
        game = self.game
        places = {part: game.game.moved_draft(part, moved) for part in game.drafts}
        drafts: dict[str, str | None] = {part: None for part, to in places.items() if to != part}
        drafts |= {to: game.drafts[part] for part, to in places.items() if to and to != part}
        before = {part: game.drafts.get(part, "null") for part in drafts}
        action = Action("correct", now(), 0, len(game.log.events), tuple(events), setup, before)
        return self.commit(replace(action, starters=starters), drafts, later=0)

    def _filled_seats(self, log: Log) -> tuple[Seat, ...]:
        """Mark which of the seats this log fills."""
        before = self.game.seats
        if len(before) == len(log.starters) and all(seat.sat for seat in before):
            return before
        taken = seating(self.game.game, log)
        seats = tuple(replace(seat, sat=place in taken) for place, seat in enumerate(before))
        check_distinct(seats)
        for place, seat in enumerate(seats):
            if seat != before[place]:
                games.set_sat(self.db, self.game.row.key, place, seat.sat)
        return seats


def checked(value: Any, shape: Any) -> Any:
    """Hold what the screens write to the same limits as a file."""
    plain = msgspec.to_builtins(value)
    check_plain(plain)
    return convert(plain, shape)


def check_distinct(seats: Sequence[Seat]) -> None:
    people = [seat.person for seat in seats if seat.sat]
    for person in people:
        if people.count(person) > 1:
            raise Refusal(
                Text(
                    "Two of these players have been merged into one, {player}.", player=person.name
                )
            )


def _explained(refusal: Refusal, stored: Stored, later: int | None) -> Refusal:
    """Name the later entry that a correction would break."""
    index = refusal.event
    if later is None or index is None or index < later:
        return refusal
    words = saved.play(stored, until=index).describe(index, stored.typed(stored.log.events)[index])
    return Refusal(
        Text(
            "Not changed: that would break a later entry, {entry}. {cause}",
            entry=words,
            cause=refusal.words,
        ),
        refusal.cited,
    )


def summarise(db: Connection, stored: Stored, replay: Replay[Any]) -> None:
    """Write the standings that the statistics read."""
    standings = stored.game.tally.standings(replay) if replay.state.finished else []
    seats = [stored.by_seat.index(standing.player) for standing in standings]
    rows = [(seat, stored.seats[seat].entry, s) for seat, s in zip(seats, standings, strict=True)]
    put_standings(db, stored.row.key, rows)
    games.update(db, stored.row.key, rules_version=RULES_VERSION)


def check_exportable(db: Connection, game_id: str) -> None:
    text.check_size(len(saved.export(db, game_id)), text.GAME_BYTES)


def record_size(db: Connection, stored: Stored) -> None:
    """Keep a game small enough to export: whatever the app writes, it can import again."""
    row, log = stored.row, stored.log
    size = len(msgspec.json.encode([log.setup, log.events, row.location, row.notes]))
    games.update(db, row.key, size=size)
    # A seat number takes four bytes or more with its quotes and comma, so this bounds the file.
    growth = max(len(msgspec.json.encode(name)) + 1 for name in stored.names) / 4
    if size * growth > text.GAME_BYTES / 2:
        check_exportable(db, row.id)
