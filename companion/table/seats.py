"""Who sits where. Stored events name seats, and a seat points to a player."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from companion.core.errors import Refusal
from companion.core.events import Event
from companion.core.text import Text
from companion.core.words import clean_name
from companion.formats.fields import check_plain, convert
from companion.store import games, players
from companion.store.database import Connection
from companion.table.log import Json, Log, seating
from companion.table.saved import Saved, seated


class Seats:
    """A game's seats during one write, in which newcomers may sit down."""

    def __init__(self, db: Connection, game: Saved[Any]) -> None:
        self._db, self._game = db, game
        self._seats, self.names = list(game.seats), list(game.sitting)

    @property
    def game(self) -> Saved[Any]:
        return replace(self._game, seats=tuple(self._seats))

    def sit(self, typed: str) -> str:
        """Find or make a seat for this person. Returns the name that they go by."""
        if typed and typed in self.names:
            return typed
        entry = players.find_or_add(self._db, clean_name(typed))
        person = players.person(self._db, entry)
        if person.name not in self.names:
            entries = [seat.entry for seat in self._seats]
            if entry.id in entries:
                self.names[entries.index(entry.id)] = person.name
            else:
                games.add_seat(self._db, self._game.row.key, len(self._seats), entry.id)
                self._seats.append(games.Seat(entry.id, person))
                self.names.append(person.name)
            players.seen(self._db, person.id)
        return person.name

    def events(self, events: Sequence[Event]) -> tuple[Json, ...]:
        """As they are stored."""
        rules = self._game.game
        plain = [msgspec.to_builtins(checked(event, rules.event_type)) for event in events]
        for event in plain:
            if event["type"] == rules.joining:
                event["player"] = self.sit(event["player"])
        return tuple(seated(rules, plain, self.names))

    def setup(self, setup: Any) -> Json:
        rules = self._game.game
        stored: Json = seated(rules, checked(setup, rules.setup_type), self.names)
        return stored


def checked(value: Any, shape: Any) -> Any:
    """Hold what the screens write to the same limits as a file."""
    plain = msgspec.to_builtins(value)
    check_plain(plain)
    return convert(plain, shape)


def check_distinct(seats: Sequence[games.Seat]) -> None:
    people = [seat.person for seat in seats if seat.sat]
    for person in people:
        if people.count(person) > 1:
            raise Refusal(
                Text(
                    "Two of these players have been merged into one, {player}.", player=person.name
                )
            )


def filled(db: Connection, game: Saved[Any], log: Log) -> tuple[games.Seat, ...]:
    """Mark which of the seats this log fills."""
    if len(game.seats) == len(log.starters) and all(seat.sat for seat in game.seats):
        return game.seats
    taken = seating(game.game, log)
    seats = [games.Seat(s.entry, s.person, place in taken) for place, s in enumerate(game.seats)]
    check_distinct(seats)
    for place, seat in enumerate(seats):
        if seat != game.seats[place]:
            games.set_sat(db, game.row.key, place, seat.sat)
    return tuple(seats)
