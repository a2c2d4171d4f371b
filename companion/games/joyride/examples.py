"""Worked examples for the clauses. Each plays a tiny game, so it cannot drift from the rules."""

from collections.abc import Sequence

from companion.core.events import Event
from companion.core.text import Plural, Text, Words, all_of
from companion.games.joyride import cars, movement
from companion.games.joyride import effects as fx
from companion.games.joyride import events as joy
from companion.games.joyride.game import JOYRIDE
from companion.rulebook.examples import PLAYERS, House, Lines, Situation, own_rules, said


def _move(spaces: int, *effects: fx.Effect, reverse: bool = False) -> Lines:
    def lines(house: House) -> list[Words]:
        rules = own_rules(house, joy.House)
        route = movement.resolve(spaces, effects, rules, reverse)
        return [
            *(leg.said.text for leg in route.legs),
            Plural(
                "The car goes {n} space in all.", "The car goes {n} spaces in all.", route.travelled
            ),
            *(other.text for other in movement.other_readings(spaces, effects, rules, reverse)),
        ]

    return lines


def _race(*events: Event, gator: bool = False, given: Sequence[Event] = ()) -> Lines:
    """Ana drives the Safari 4x4. With the Beetle-Gator, Cy starts with the token."""

    def lines(house: House) -> list[Words]:
        rules = own_rules(house, joy.House)
        setup = joy.Setup({"Ana": cars.SAFARI}, beetle_gator=gator, house=rules)
        before = JOYRIDE.begin(PLAYERS, setup).then(given)
        token = before.state.token
        holder = [Text("{player} holds the control token.", player=token)] if token else []
        return [*holder, *said(before, events)]

    return lines


def _charge(*hits: fx.Hit) -> Lines:
    return _race(joy.GatorMove(hits), gator=True)


def _with_gator(event: Event) -> Lines:
    """A player's turn, after the Beetle-Gator has had its own."""
    return _race(event, gator=True, given=[joy.GatorMove(())])


def _roll(spaces: int, *effects: fx.Effect) -> joy.Move:
    return joy.Move("Ana", "roll", spaces=spaces, effects=effects)


def _gears(**gears: int) -> list[Event]:
    return [joy.SetCar(player, gear=gear) for player, gear in gears.items()]


def _gator_set_up(_: House) -> list[Words]:
    start = JOYRIDE.begin(PLAYERS, joy.Setup(beetle_gator=True)).steps[0]
    return [line.text for line in start.said]


_SLOTH = joy.Move("Ana", "roll", spaces=3, steers=2, using="sloth_and_steady")

SITUATIONS: tuple[Situation, ...] = (
    ("SF-1", Text("The sheet's move: gear 1, three spaces"), _race(_SLOTH, given=_gears(Ana=1))),
    ("SF-1", Text("The same move in gear 2"), _race(_SLOTH)),
    ("SF-2", Text("From gear 2 to the top"), _race(joy.Shift("Ana", 5, "go_bananas"))),
    (
        "SF-3",
        Text("From gear 5 to the bottom"),
        _race(joy.Shift("Ana", 1, "easy_tiger"), given=_gears(Ana=5)),
    ),
    ("BG-1 BG-2", Text("Three players set up"), _gator_set_up),
    ("BG-4", Text("It attacks Ana's car"), _race(joy.GatorAttack("Ana"), gator=True)),
    ("BG-4", Text("The holder picks their own car"), _race(joy.GatorAttack("Cy"), gator=True)),
    ("BG-6", Text("It runs into the back of Ana"), _charge(fx.HitRear("Ana"))),
    ("BG-6", Text("It meets Ben Head-On, and Ben refuses"), _charge(fx.HitHeadOn("Ben", "smash"))),
    ("BG-7", Text("It pushes Ana into a barrier"), _charge(fx.HitRear("Ana"), fx.HitPileUp("Ana"))),
    (
        "BG-9",
        Text("It pushes Ana, then brushes Ben"),
        _charge(fx.HitRear("Ana"), fx.HitSide("Ben")),
    ),
    ("BG-5 BG-9", Text("It meets only a barrier"), _charge(fx.HitBarrier())),
    (
        "BG-10",
        Text("Ana rolls 7, and drives into it after 2"),
        _with_gator(_roll(7, fx.BeetleGator(after=2))),
    ),
    ("BG-11", Text("Ben's item damages it"), _with_gator(joy.GatorDamaged("Ben"))),
    (
        "BG-11",
        Text("Ana pushes it into a barrier"),
        _with_gator(_roll(7, fx.BeetleGator(after=1), fx.PileUp(after=2, gator=True))),
    ),
    ("GT-1", Text("A move of 10, with the front on gum after 4"), _move(10, fx.GumTrap(after=4))),
    ("GT-1", Text("A move of 4 that ends on gum"), _move(4, fx.GumTrap(after=4))),
    ("GT-2", Text("Reversing 3, with the back on gum"), _move(3, fx.GumTrap("rear"), reverse=True)),
    (
        "GT-2",
        Text("Reversing 3, with the front on gum"),
        _move(3, fx.GumTrap("front"), reverse=True),
    ),
    ("GT-3", Text("Pushed off the gum, then a move of 6"), _move(6, fx.GumTrap(pushed=True))),
    ("GT-4", Text("A move of 8 that starts with the front on gum"), _move(8, fx.GumTrap())),
    (
        "GT-5",
        Text("A move of 9: gum after 2, a Rear-End after 3"),
        _move(9, fx.GumTrap(after=2), fx.RearEnd(after=3)),
    ),
    (
        "GT-5 JB-11",
        Text("A move of 12: an Anchor, then gum after 2"),
        _move(12, fx.Anchor(), fx.GumTrap(after=2)),
    ),
    ("GT-6", Text("Forward 6, with only the rear on gum"), _move(6, fx.GumTrap("rear"))),
    ("GT-7", Text("A move of 7 that starts on gum"), _move(7, fx.GumTrap())),
    (
        "GT-8",
        Text("Braking on your own trap: a move of 12, gum after 2"),
        _move(12, fx.GumTrap(after=2)),
    ),
    (
        "GT-9",
        Text("A Lock move of 6 off the gum, then a Roll move of 3"),
        _race(joy.Move("Ana", "lock", spaces=6, effects=(fx.GumTrap(),)), _roll(3)),
    ),
    (
        "JB-3",
        Text("From gear 4 to gear 2"),
        _race(joy.Shift("Ben", 2, "engine_brake"), given=_gears(Ben=4)),
    ),
    (
        "JB-5",
        Text("The order is {players}, all in gear 2", players=all_of(PLAYERS)),
        _race(joy.Shift("Cy", 3), joy.EndTurn("Cy")),
    ),
    ("JB-6", Text("A move of 8, with a Rear-End after 2"), _move(8, fx.RearEnd(after=2))),
    (
        "JB-6",
        Text("A move of 8 that pushes a car for its first 2 spaces"),
        _move(8, fx.RearEnd(), fx.StopPushing(after=2)),
    ),
    ("JB-6", Text("A move of 8, with a Side-Swipe after 2"), _move(8, fx.SideSwipe(after=2))),
    (
        "JB-7",
        Text("Ana rolls 6, and Ben takes the push"),
        _race(_roll(6, fx.HeadOn("Ben", "pushed", after=2))),
    ),
    (
        "JB-7",
        Text("Ana rolls 6, and Ben refuses the push"),
        _race(_roll(6, fx.HeadOn("Ben", "smash", after=2))),
    ),
    (
        "JB-8",
        Text("Ana rolls 6, and pushes Ben into a barrier"),
        _race(_roll(6, fx.RearEnd("Ben", after=1), fx.PileUp(("Ben",), after=2))),
    ),
    (
        "JB-9 OB-1",
        Text("Ana rolls 6, with an obstacle after 4"),
        _race(_roll(6, fx.Smash(after=4))),
    ),
    ("JB-11", Text("A move of 9, with an Anchor"), _move(9, fx.Anchor())),
)
