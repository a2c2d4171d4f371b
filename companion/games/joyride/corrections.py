"""Changing the past without moving what came after it.

A changed gear would re-sort an initiative that has been played. So the later entries are played
again beside the old race, and ordinary entries are put in wherever the two would part.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.events import Event, Note
from companion.core.replay import Replay, allowed
from companion.core.text import Text
from companion.games.joyride import entries
from companion.games.joyride import events as e
from companion.games.joyride import race as rules
from companion.games.joyride.state import Race

_SETS_THE_TURN = (e.EndTurn, e.EndRound, e.SetInitiative, e.SetRound)


class _Rerun:
    """The race as it is being played again."""

    def __init__(self, race: Race, at: str | None) -> None:
        self.race, self.at = race, at
        self.events: list[Event] = []

    def play(self, event: Any) -> None:
        if not isinstance(event, Note):
            self.race = rules.apply(self.race, event).state
        self.events.append(event)
        self.at = event.at or self.at

    def put_in(self, event: Event) -> None:
        self.play(replace(event, at=self.at))

    def hold_round(self, old: Race) -> None:
        if self.race.round == old.round - 1:
            self.put_in(e.EndRound())

    def hold_turn(self, old: Race, coming: Event | None = None) -> None:
        """Bring the round, the order and whose turn it is to where they stood in the old race."""
        if self.race.finished or not old.follows_turns:
            return
        self.hold_round(old)
        if self.race.round != old.round or isinstance(coming, e.SetInitiative | e.EndRound):
            return
        played = iter(p for p in old.initiative if p in self.race.seats)
        order = tuple(next(played) if p in old.seats else p for p in self.race.initiative)
        if order != self.race.initiative:
            self.put_in(e.SetInitiative(order))
        # A turn event ends the turns above it by itself.
        implied = order[: order.index(coming.player)] if isinstance(coming, e.TurnEvent) else ()
        for player in order:
            if player in old.over and player not in (*self.race.over, *implied):
                self.put_in(e.EndTurn(player))

    def again(self, replay: Replay[Race], index: int, event: Event) -> None:
        """Play a later entry, with the car as it then was if the entry depends on that."""
        old = replay.steps[index].state
        if isinstance(event, e.Shift):
            event = entries.shifted_again(old, self.race, event)
        if isinstance(event, e.Move | e.Shift) and not allowed(rules.apply, self.race, event):
            self.put_in(e.SetCar(event.player, gear=old.cars[event.player].gear))
        if isinstance(event, e.Checkpoint):
            lines, lap = replay.entry(index), old.lines_to_lap(event.player)
            whole_lap = lines.start == index and len(lines) == lap > 1
            if whole_lap and self.race.lines_to_lap(event.player) != lap:
                self.put_in(e.SetCar(event.player, checkpoint=old.cars[event.player].checkpoint))
        self.play(event)


def corrected(replay: Replay[Race], entry: range, events: Sequence[Event]) -> list[Event]:
    """The events from an entry on: each later one keeps its round, and the turn stays put."""
    was = replay.events[entry.start]
    rerun = _Rerun(replay.steps[entry.start].state, was.at)
    for event in events:
        if isinstance(event, e.Move | e.Shift):
            _out_of_turn(rerun, event.player, replay.steps[entry.stop].state)
        rerun.play(event)
    # A correction of the turn itself holds for the rest of its round, if the entries there allow.
    loose = isinstance(was, _SETS_THE_TURN)
    its_round = replay.steps[entry.start].state.round
    for index in range(entry.stop, len(replay.events)):
        event, old = replay.events[index], replay.steps[index].state
        loose = loose and (old.round == its_round or isinstance(was, e.EndRound | e.SetRound))
        try:
            if not loose:
                rerun.hold_turn(old, event)
            if old.follows_turns and rerun.race.round != old.round:
                raise Refusal(Text("It was made in round {n}.", n=old.round), "JB-5")
            rerun.again(replay, index, event)
            if isinstance(event, e.TurnEvent | e.EndRound):
                _same_turns_over(rerun.race, replay.steps[index + 1].state)
        except Refusal as refusal:
            raise _breaks(replay, index, refusal) from None
    if not loose or (replay.state.round != its_round and entry.stop < len(replay.events)):
        rerun.hold_turn(replay.state)
        _same_turns_over(rerun.race, replay.state)
    return rerun.events


def reseated(replay: Replay[Race], players: tuple[str, ...]) -> tuple[e.Setup, list[Event]]:
    """A forgotten driver has had no logged turns, and a dropped one's own entries go with them."""
    gone = set(replay.players).difference(players)
    garage = {player: car for player, car in replay.setup.cars.items() if player in players}
    setup = replace(replay.setup, cars=garage)
    rerun = _Rerun(
        rules.start(players, setup).state, replay.events[0].at if replay.events else None
    )
    holder = replay.steps[0].state.token
    if replay.events and holder and holder in players and holder != rerun.race.token:
        rerun.put_in(e.SetToken(holder))
    for index, event, old, after in replay.entries():
        if isinstance(event, e.SetInitiative):
            order = (*event.order, *rerun.race.initiative)
            event = replace(event, order=tuple(dict.fromkeys(p for p in order if p in players)))
        named = set(_names(replay, msgspec.to_builtins(event)))
        own = named <= gone and (after.token, after.winners) == (old.token, old.winners)
        ended = isinstance(event, e.EndRound) and rerun.race.round > old.round
        if ended or (named and own and not isinstance(event, e.GatorAttack | e.GatorMove)):
            continue
        try:
            if involved := sorted(named & gone):
                raise Refusal(
                    Text("It involves {player}: correct or remove it first.", player=involved[0])
                )
            rerun.hold_turn(old, event)
            rerun.again(replay, index, event)
        except Refusal as refusal:
            raise _breaks(replay, index, refusal) from None
    if replay.events:
        rerun.hold_turn(replay.state)
    return setup, rerun.events


def _out_of_turn(rerun: _Rerun, player: str, old: Race) -> None:
    """Give an entry to a driver further down without ending the turns of those above."""
    race = rerun.race
    waiting = [p for p in race.initiative if p not in race.over and p not in old.over]
    if race.follows_turns and player in waiting[1:]:
        order = [p for p in race.initiative if p != player]
        order.insert(order.index(waiting[0]), player)
        rerun.put_in(e.SetInitiative(tuple(order)))


def _same_turns_over(race: Race, old: Race) -> None:
    if not race.finished and (race.round, race.over) != (old.round, old.over):
        raise Refusal(Text("The turns were played in another order."), "JB-5")


def _names(replay: Replay[Race], value: Any, named: bool = False) -> Iterable[str]:
    if isinstance(value, dict):
        for field, item in value.items():
            yield from _names(replay, item, field in replay.game.name_fields)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _names(replay, item, named)
    elif named and isinstance(value, str):
        yield value


def _breaks(replay: Replay[Race], index: int, cause: Refusal) -> Refusal:
    last = replay.entry(index).stop - 1  # A lap is several lines, and the last one names it.
    text = Text(
        "Not changed: that would break a later entry, {entry}. {cause}",
        entry=replay.describe(last, replay.events[last]),
        cause=cause.words,
    )
    return Refusal(text, cause.rule)
