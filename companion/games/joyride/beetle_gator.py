"""The Beetle-Gator's turn, and who controls it."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.words import listed
from companion.games.joyride import cars
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.state import Race

EXTRA_SPACES = 2  # BG-6
STAND_UP = why("Stand it on its tail, right where that tail is lying.", "BG-8")


def set_up(initiative: tuple[str, ...]) -> tuple[Why, ...]:
    place = f"{initiative[0]} stands the Beetle-Gator on its tail, anywhere along checkpoint 2."
    lines = (why(place, "BG-1"), why(f"{initiative[-1]} takes the control token.", "BG-2"))
    if len(initiative) in (3, 4):
        return lines
    return (*lines, why("The Beetle-Gator is at its best with 3 or 4 players.", "BG-12"))


def require(race: Race) -> None:
    if race.token is None:
        raise Refusal("This race has no Beetle-Gator.", "BG-3")


def stops(hit: fx.Hit) -> bool:
    """A barrier, a Pile-Up or a refused push ends its move at once (BG-6, BG-7)."""
    return isinstance(hit, fx.HitBarrier | fx.HitPileUp) or (
        isinstance(hit, fx.HitHeadOn) and hit.choice == "smash"
    )


def pushes(hit: fx.Hit) -> bool:
    """The first push starts its last two spaces (BG-6)."""
    return isinstance(hit, fx.HitRear | fx.HitHeadOn) and not stops(hit)


def take_token(race: Race, player: str, reason: str, rule: str) -> tuple[Race, Why]:
    verb = "keeps" if player == race.token else "takes"
    return replace(race, token=player), why(f"{player} {verb} the control token: {reason}.", rule)


def damaged_by(race: Race, player: str) -> tuple[Race, Why]:
    require(race)
    return take_token(race, player, "the Beetle-Gator was damaged on their turn", "BG-11")


def apply(race: Race, event: e.GatorEvent) -> Step[Race]:
    require(race)
    match event:
        case e.GatorAttack():
            return _take_turn(race, _attack(race, event.target))
        case e.GatorMove():
            return _take_turn(race, _move(race, event.hits))
        case e.GatorDamaged():
            race, said = damaged_by(race, event.player)
            return Step(race, (said,))
        case e.SetToken():
            said = why(f"The control token is set to {event.player}, to match the table.")
            return Step(replace(race, token=event.player), (said,))
        case _:
            assert_never(event)


def _take_turn(race: Race, turn: Step[Race]) -> Step[Race]:
    after = replace(turn.state, gator_acted=race.follows_turns, gator_turns=race.gator_turns + 1)
    if race.gator_acted:
        raise Refusal(f"The Beetle-Gator has had its turn in round {race.round}.", "BG-3")
    late = why("The Beetle-Gator acts before any player's turn, and this came after one.", "BG-3")
    return Step(after, turn.said, (late,) if race.turns else ())


def _attack(race: Race, target: str) -> Step[Race]:
    bitten = race.with_car(target, cars.damaged(race.cars[target]))
    race, handoff = take_token(bitten, target, "their car was attacked", "BG-4")
    return Step(race, (why(f"The Beetle-Gator attacks {target}: one damage.", "BG-4"), handoff))


def _move(race: Race, hits: Sequence[fx.Hit]) -> Step[Race]:
    if any(stops(hit) for hit in hits[:-1]):
        raise Refusal(
            "The Beetle-Gator has been stopped dead by then, so it can hit nothing more.",
            "BG-7",
        )
    struck = [hit.car for hit in hits if not isinstance(hit, fx.HitBarrier)]
    met = listed(dict.fromkeys(struck)) or "no car"
    said = [why(f"The Beetle-Gator moves, and hits {met}.", "BG-5")]
    pushing = False
    for hit in hits:
        race, line = _collide(race, hit, pushing)
        said.append(line)
        pushing = pushing or pushes(hit)
    said.append(STAND_UP)
    if struck:
        race, handoff = take_token(race, struck[-1], "theirs was the last car it hit", "BG-9")
    else:
        handoff = why(f"{race.token} keeps the control token: it hit no car.", "BG-9")
    return Step(race, (*said, handoff))


def _collide(race: Race, hit: fx.Hit, pushing: bool) -> tuple[Race, Why]:
    onward = f"it goes {EXTRA_SPACES} more spaces, and gum never slows it"
    if pushing:
        onward = f"its {EXTRA_SPACES} spaces do not start again"
    if not isinstance(hit, fx.HitBarrier) and not stops(hit):
        race = race.with_car(hit.car, cars.pushed(race.cars[hit.car]))
    match hit:
        case fx.HitSide():
            return race, why(f"Side-Swipe: {hit.car} pivots aside, and it carries on.", "BG-5")
        case fx.HitRear():
            return race, why(f"Rear-End: {hit.car} is pushed; {onward}.", "BG-6", "BG-13")
        case fx.HitHeadOn(choice="pushed"):
            return race, why(f"Head-On: {hit.car} is pushed back; {onward}.", "BG-6", "BG-13")
        case fx.HitHeadOn():
            text = f"Head-On: {hit.car} Smashes (one damage, gear 0), and it stops there."
            return race.with_car(hit.car, cars.smashed(race.cars[hit.car])), why(
                text, "BG-6", "JB-9"
            )
        case fx.HitPileUp():
            blocked = dict.fromkeys((hit.car, *hit.also))
            for player in blocked:
                race = race.with_car(player, cars.piled_up(race.cars[player]))
            text = f"Pile-Up: it stops at once. {cars.PILE_UP_COST} for {listed(blocked)}."
            return race, why(text, "BG-7", "JB-8")
        case fx.HitBarrier():
            return race, why("Barrier: it stops at once.", "BG-7")
        case _:
            assert_never(hit)
