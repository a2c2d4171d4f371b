"""Each kind of correction, as one action that Undo takes back whole."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from companion.core.errors import Problem, Refusal, Stale
from companion.core.events import Event
from companion.core.text import Text
from companion.core.words import clean_names, now, read_time
from companion.formats.fields import with_names
from companion.table.commit import Writing
from companion.table.log import Action, Json
from companion.table.saved import Saved
from companion.table.seats import Seats


def entry(writing: Writing, game: Saved[Any], index: int, events: Sequence[Event]) -> Saved[Any]:
    """The new events keep the entry's time, and the game's rules hold the later ones as played."""
    replay = game.replay
    if not 0 <= index < len(replay.events):
        raise Stale
    place, seats = replay.entry(index), Seats(writing.db, game)
    timed = [replace(event, at=replay.events[index].at) for event in events]
    old, new = list(replay.events[place.start :]), list(game.game.corrected(replay, place, timed))
    while len(old) > len(place) and len(new) > len(events) and old[-1] == new[-1]:
        del old[-1], new[-1]
    action = Action("correct", now(), place.start, len(old), seats.events(new), removal=not events)
    return writing.commit(seats.game, action, later=place.start + len(events))


def setup(writing: Writing, game: Saved[Any], changed: Any) -> Saved[Any]:
    stored = Seats(writing.db, game).setup(changed)
    return writing.commit(game, Action("correct", now(), setup=stored), later=0)


def date(writing: Writing, game: Saved[Any], started_at: str) -> Saved[Any]:
    started_at, moment = read_time(started_at), now()
    if started_at > moment:
        raise Problem(Text("That day has not come yet. Choose today or an earlier day."))
    return writing.commit(game, Action("correct", moment, started_at=started_at))


def wrong_player(writing: Writing, game: Saved[Any], wrong: str, right: str) -> Saved[Any]:
    """If both are at the table, each gets what the other did."""
    if wrong not in game.state.seats:
        raise Refusal(Text("{player} is not at this table.", player=wrong))
    seats, log = Seats(writing.db, game), game.log
    one, other = (str(seats.names.index(name)) for name in (wrong, seats.sit(right)))
    if one == other:
        raise Problem(Text("That is {player} already.", player=wrong))

    def swapped(seat: str) -> str:
        return {one: other, other: one}.get(seat, seat)

    moved = {int(one): int(other), int(other): int(one)}
    starters = tuple(int(swapped(str(seat))) for seat in log.starters)
    changed, events = with_names(game.game, [log.setup, log.events], swapped)
    return _rewrite(writing, seats.game, starters, changed, tuple(events), moved)


def line_up(writing: Writing, game: Saved[Any], players: Sequence[str]) -> Saved[Any]:
    """The same game, begun by these players."""
    seats = Seats(writing.db, game)
    players = clean_names(map(seats.sit, clean_names(players)))
    changed, events = game.game.reseated(game.replay, players)
    starters = tuple(map(seats.names.index, players))
    stored = seats.setup(changed), seats.events(events)
    return _rewrite(writing, seats.game, starters, *stored, {})


def _rewrite(
    writing: Writing,
    game: Saved[Any],
    starters: tuple[int, ...],
    changed: Json,
    events: tuple[Json, ...],
    seats: Mapping[int, int],
) -> Saved[Any]:
    """`seats` have changed hands, and the drafts go with them. An undo puts those back."""
    places = {part: game.game.moved_draft(part, seats) for part in game.drafts}
    drafts: dict[str, str | None] = {part: None for part, to in places.items() if to != part}
    drafts |= {to: game.drafts[part] for part, to in places.items() if to and to != part}
    before = {part: game.drafts.get(part, "null") for part in drafts}
    action = Action("correct", now(), 0, len(game.log.events), events, changed, before)
    return writing.commit(game, replace(action, starters=starters), drafts, later=0)
