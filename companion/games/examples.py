"""Worked examples for the clauses. Each plays a tiny game, so it cannot drift from the rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from companion.core.errors import Refusal
from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.words import count, listed
from companion.games.joyride import cars, movement
from companion.games.joyride import effects as fx
from companion.games.joyride import events as joy
from companion.games.joyride.game import JOYRIDE
from companion.games.jungle_race import coins, scoring
from companion.games.jungle_race import events as jungle
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.track import Pilot, Track, announce, in_words, play

_PLAYERS = ("Ana", "Ben", "Cy")
_TRACK: Track = ("turtle", "gorilla", "giraffe", "rabbit", "elephant")


class Example(NamedTuple):
    """A situation at the table, and what the rules make of it."""

    title: str
    lines: tuple[str, ...]


_House = Mapping[str, str]
_Lines = Callable[[_House], Sequence[str]]


def examples(clause_id: str, house: Mapping[str, str] | None = None) -> tuple[Example, ...]:
    """A clause's examples under these house rules; none where an example would add nothing."""
    return tuple(
        Example(title, tuple(lines(house or {})))
        for clauses, title, lines in _EXAMPLES
        if clause_id in clauses.split()
    )


def _own_rules(house: _House, shape: Any) -> Any:
    """The house rules that belong to one game."""
    return msgspec.convert({k: v for k, v in house.items() if k in shape.__struct_fields__}, shape)


def _said(before: Replay[Any], events: Sequence[Event]) -> list[str]:
    try:
        steps = before.then(events).steps[len(before.steps) :]
    except Refusal as refusal:
        return [*_said(before, events[: (refusal.event or 0) - len(before.events)]), str(refusal)]
    return [line.text for step in steps for line in (*step.said, *step.warnings)]


def _jungle(house: _House, players: tuple[str, ...] = _PLAYERS) -> Replay[Any]:
    setup = jungle.Setup(track=_TRACK, house=_own_rules(house, jungle.House))
    return JUNGLE_RACE.begin(players, setup)


def _stage(**hands: jungle.Cards) -> jungle.ScoreStage:
    return jungle.ScoreStage(_TRACK, hands)


def _card(pilot: Pilot) -> _Lines:
    return lambda _: (
        f"Before, leader first: {in_words(_TRACK)}.",
        announce(_TRACK, pilot).text,
        f"After: {in_words(play(_TRACK, pilot))}.",
    )


def _hand(hand: jungle.Cards) -> _Lines:
    return lambda _: (f"The finish: {in_words(_TRACK)}.", scoring.spelled_out(_TRACK, hand))


def _two_play(*events: Event) -> _Lines:
    return lambda house: _said(_jungle(house, _PLAYERS[:2]), events)


def _starters(house: _House) -> list[str]:
    stages = _jungle(house).then([_stage(Ana={}, Ben={}, Cy={})] * 3).state.stages
    return [f"Stage {number}: {stage.starter} starts." for number, stage in enumerate(stages, 1)]


def _tie(house: _House) -> list[str]:
    turtles = ((3, 1), (2, 2), (1, 3))
    events = [_stage(Ana={"turtle": ana}, Ben={"turtle": ben}) for ana, ben in turtles]
    game = _jungle(house, _PLAYERS[:2]).then(events)
    sums = [
        f"{player}: {' + '.join(str(stage.medals[player]) for stage in game.state.stages)} = {n}"
        for player, n in game.state.totals.items()
    ]
    return [*sums, game.steps[-1].said[-1].text]


def _payout(totals: Mapping[str, int]) -> _Lines:
    def line(player: str, purse: coins.Purse) -> str:
        held = " + ".join(f"{n} × {coin}" for coin, n in purse.coins.items() if n) or "no coins"
        owed = f", and is owed {purse.owed}" if purse.owed else ""
        return f"{player} has {count(totals[player], 'medal')}: holds {held}{owed}."

    return lambda _: [line(player, purse) for player, purse in coins.pay(totals).items()]


def _move(spaces: int, *effects: fx.Effect, reverse: bool = False) -> _Lines:
    def lines(house: _House) -> list[str]:
        rules = _own_rules(house, joy.House)
        route = movement.resolve(spaces, effects, rules, reverse)
        return [
            *(leg.said.text for leg in route.legs),
            f"The car goes {count(route.travelled, 'space')} in all.",
            *(other.text for other in movement.other_readings(spaces, effects, rules, reverse)),
        ]

    return lines


def _race(*events: Event, gator: bool = False, given: Sequence[Event] = ()) -> _Lines:
    """Ana drives the Safari 4x4. With the Beetle-Gator, Cy starts with the token."""

    def lines(house: _House) -> list[str]:
        rules = _own_rules(house, joy.House)
        setup = joy.Setup({"Ana": cars.SAFARI}, beetle_gator=gator, house=rules)
        before = JOYRIDE.begin(_PLAYERS, setup).then(given)
        holder = [f"{before.state.token} holds the control token."] if gator else []
        return [*holder, *_said(before, events)]

    return lines


def _charge(*hits: fx.Hit) -> _Lines:
    return _race(joy.GatorMove(hits), gator=True)


def _with_gator(event: Event) -> _Lines:
    """A player's turn, after the Beetle-Gator has had its own."""
    return _race(event, gator=True, given=[joy.GatorMove(())])


def _roll(spaces: int, *effects: fx.Effect) -> joy.Move:
    return joy.Move("Ana", "roll", spaces=spaces, effects=effects)


def _gears(**gears: int) -> list[Event]:
    return [joy.SetCar(player, gear=gear) for player, gear in gears.items()]


def _gator_set_up(_: _House) -> list[str]:
    said = JOYRIDE.begin(_PLAYERS, joy.Setup(beetle_gator=True)).steps[0].said
    return [line.text for line in said]


_SLOTH = joy.Move("Ana", "roll", spaces=3, steers=2, using="sloth_and_steady")

# Each row: the clauses that it illustrates, the situation, and how to work it out.
_EXAMPLES: tuple[tuple[str, str, _Lines], ...] = (
    ("JR-5", "A Giraffe card is played", _card("giraffe")),
    ("JR-6", "A Turtle card is played while Turtle leads", _card("turtle")),
    (
        "JR-7",
        "Ana passes, and then wants to play after all",
        _two_play(jungle.Pass("Ana"), jungle.Play("Ben", "rabbit"), jungle.Play("Ana", "turtle")),
    ),
    (
        "JR-9",
        "The sheet's hand: 2 Turtle, 3 Gorilla and 2 Rabbit",
        _hand({"turtle": 2, "gorilla": 3, "rabbit": 2}),
    ),
    (
        "JR-10",
        "Ana passes at once, and still scores",
        _two_play(
            jungle.Pass("Ana"),
            jungle.Play("Ben", "gorilla"),
            jungle.Pass("Ben"),
            jungle.Reveal("Ana", {"turtle": 3, "gorilla": 1}),
            jungle.Reveal("Ben", {"giraffe": 2}),
        ),
    ),
    ("JR-12", f"{listed(_PLAYERS)} sit clockwise", _starters),
    ("JR-15", "Level after three stages", _tie),
    ("JR-17", "The coins go round", _payout({"Ana": 12, "Ben": 27, "Cy": 8})),
    (
        "JR-17",
        "The 20s are no use, and the other coins run out",
        _payout({"Ana": 18, "Ben": 12, "Cy": 16, "Dee": 14, "Eli": 17, "Fay": 13}),
    ),
    (
        "JR-18",
        "A Gorilla card turns up after the reshuffle",
        _two_play(_stage(Ana={"turtle": 2}, Ben={"gorilla": 2}), jungle.AdjustMedals("Ben", 2)),
    ),
    ("SF-1", "The sheet's move: gear 1, three spaces", _race(_SLOTH, given=_gears(Ana=1))),
    ("SF-1", "The same move in gear 2", _race(_SLOTH)),
    ("SF-2", "From gear 2 to the top", _race(joy.Shift("Ana", 5, "go_bananas"))),
    (
        "SF-3",
        "From gear 5 to the bottom",
        _race(joy.Shift("Ana", 1, "easy_tiger"), given=_gears(Ana=5)),
    ),
    ("BG-1 BG-2", "Three players set up", _gator_set_up),
    ("BG-4", "It attacks Ana's car", _race(joy.GatorAttack("Ana"), gator=True)),
    ("BG-4", "The holder picks their own car", _race(joy.GatorAttack("Cy"), gator=True)),
    ("BG-6", "It runs into the back of Ana", _charge(fx.HitRear("Ana"))),
    ("BG-6", "It meets Ben Head-On, and Ben refuses", _charge(fx.HitHeadOn("Ben", "smash"))),
    ("BG-7", "It pushes Ana into a barrier", _charge(fx.HitRear("Ana"), fx.HitPileUp("Ana"))),
    ("BG-9", "It pushes Ana, then brushes Ben", _charge(fx.HitRear("Ana"), fx.HitSide("Ben"))),
    ("BG-5 BG-9", "It meets only a barrier", _charge(fx.HitBarrier())),
    (
        "BG-10",
        "Ana rolls 7, and drives into it after 2",
        _with_gator(_roll(7, fx.BeetleGator(after=2))),
    ),
    ("BG-11", "Ben's item damages it", _with_gator(joy.GatorDamaged("Ben"))),
    (
        "BG-11",
        "Ana pushes it into a barrier",
        _with_gator(_roll(7, fx.BeetleGator(after=1), fx.PileUp(after=2, gator=True))),
    ),
    ("GT-1", "A move of 10, with the front on gum after 4", _move(10, fx.GumTrap(after=4))),
    ("GT-1", "A move of 4 that ends on gum", _move(4, fx.GumTrap(after=4))),
    ("GT-2", "Reversing 3, with the back on gum", _move(3, fx.GumTrap("rear"), reverse=True)),
    ("GT-2", "Reversing 3, with the front on gum", _move(3, fx.GumTrap("front"), reverse=True)),
    ("GT-3", "Pushed off the gum, then a move of 6", _move(6, fx.GumTrap(pushed=True))),
    ("GT-4", "A move of 8 that starts with the front on gum", _move(8, fx.GumTrap())),
    (
        "GT-5",
        "A move of 9: gum after 2, a Rear-End after 3",
        _move(9, fx.GumTrap(after=2), fx.RearEnd(after=3)),
    ),
    (
        "GT-5 JB-11",
        "A move of 12: an Anchor, then gum after 2",
        _move(12, fx.Anchor(), fx.GumTrap(after=2)),
    ),
    ("GT-6", "Forward 6, with only the rear on gum", _move(6, fx.GumTrap("rear"))),
    ("GT-7", "A move of 7 that starts on gum", _move(7, fx.GumTrap())),
    ("GT-8", "Braking on your own trap: a move of 12, gum after 2", _move(12, fx.GumTrap(after=2))),
    (
        "GT-9",
        "A Lock move of 6 off the gum, then a Roll move of 3",
        _race(joy.Move("Ana", "lock", spaces=6, effects=(fx.GumTrap(),)), _roll(3)),
    ),
    (
        "JB-3",
        "From gear 4 to gear 2",
        _race(joy.Shift("Ben", 2, "engine_brake"), given=_gears(Ben=4)),
    ),
    (
        "JB-5",
        f"The order is {listed(_PLAYERS)}, all in gear 2",
        _race(joy.Shift("Cy", 3), joy.EndTurn("Cy")),
    ),
    ("JB-6", "A move of 8, with a Rear-End after 2", _move(8, fx.RearEnd(after=2))),
    (
        "JB-6",
        "A move of 8 that pushes a car for its first 2 spaces",
        _move(8, fx.RearEnd(), fx.StopPushing(after=2)),
    ),
    ("JB-6", "A move of 8, with a Side-Swipe after 2", _move(8, fx.SideSwipe(after=2))),
    (
        "JB-7",
        "Ana rolls 6, and Ben takes the push",
        _race(_roll(6, fx.HeadOn("Ben", "pushed", after=2))),
    ),
    (
        "JB-7",
        "Ana rolls 6, and Ben refuses the push",
        _race(_roll(6, fx.HeadOn("Ben", "smash", after=2))),
    ),
    (
        "JB-8",
        "Ana rolls 6, and pushes Ben into a barrier",
        _race(_roll(6, fx.RearEnd("Ben", after=1), fx.PileUp(("Ben",), after=2))),
    ),
    ("JB-9 OB-1", "Ana rolls 6, with an obstacle after 4", _race(_roll(6, fx.Smash(after=4)))),
    ("JB-11", "A move of 9, with an Anchor", _move(9, fx.Anchor())),
)
