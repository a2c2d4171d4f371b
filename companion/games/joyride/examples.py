"""Plays the worked examples of `examples.toml`, so that they cannot drift from the rules."""

from importlib.resources import files

import msgspec
from msgspec import Struct

from companion.core.text import Plural, Text, Words, all_of
from companion.games.joyride import cars, movement
from companion.games.joyride import events as e
from companion.games.joyride.effects import Effect
from companion.games.joyride.game import JOYRIDE
from companion.rulebook.examples import PLAYERS, House, Situation, own_rules, said


class _Example(Struct, frozen=True, forbid_unknown_fields=True):
    clauses: str
    title: str
    spaces: int | None = None
    effects: tuple[Effect, ...] = ()
    reverse: bool = False
    gator: bool = False
    given: tuple[e.Action, ...] = ()
    events: tuple[e.Action, ...] = ()

    def lines(self, house: House) -> list[Words]:
        rules = own_rules(house, e.House)
        return self._race(rules) if self.spaces is None else self._move(self.spaces, rules)

    def _move(self, spaces: int, house: e.House) -> list[Words]:
        route = movement.resolve(spaces, self.effects, house, self.reverse)
        n = route.travelled
        total = Plural("The car goes {n} space in all.", "The car goes {n} spaces in all.", n)
        others = movement.other_readings(spaces, self.effects, house, self.reverse)
        return [*(leg.said.text for leg in route.legs), total, *(line.text for line in others)]

    def _race(self, house: e.House) -> list[Words]:
        setup = e.Setup({"Ana": cars.SAFARI}, beetle_gator=self.gator, house=house)
        before = JOYRIDE.begin(PLAYERS, setup).then(self.given)
        if not self.events:
            return [line.text for line in before.steps[0].said]
        token = before.state.token
        holder = [Text("{player} holds the control token.", player=token)] if token else []
        return [*holder, *said(before, self.events)]


_SOURCE = (files(__package__) / "examples.toml").read_bytes()
SITUATIONS: tuple[Situation, ...] = tuple(
    (each.clauses, Text(each.title, players=all_of(PLAYERS)), each.lines)
    for each in msgspec.toml.decode(_SOURCE, type=dict[str, list[_Example]])["examples"]
)
