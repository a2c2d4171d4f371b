"""The Beetle-Gator's turn, and who controls it."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.text import Joined, Plural, Text, all_of
from companion.games.joyride import cars
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.state import Race

EXTRA_SPACES = 2  # BG-6
STAND_UP = why(Text("Stand it on its tail, right where that tail is lying."), "BG-8")
OVERRULED = Text("The table decided this.")
ONE_OR_THE_OTHER = why(
    Text("It attacks or it moves. With no car beside it, it must move."), "BG-3.choice", "BG-3.must"
)
BITE = why(Text("One car beside it takes one damage, and its owner gets the token."), "BG-4")
CHARGE = why(
    Text("It goes straight on to a barrier, or pushes a car {n} spaces.", n=EXTRA_SPACES),
    "BG-5",
    "BG-6",
)
LAST_TOUCHED = why(Text("The token goes to the last car that it touched itself."), "BG-9")
ONLY_DAMAGE = why(
    Text("Only damage takes the token. Driving into it does not."), "BG-10.token", "BG-11"
)


def set_up(initiative: tuple[str, ...]) -> tuple[Why, ...]:
    place = Text(
        "{player} stands the Beetle-Gator on its tail, anywhere along checkpoint 2.",
        player=initiative[0],
    )
    first = Text("{player} takes the control token.", player=initiative[-1])
    lines = (why(place, "BG-1"), why(first, "BG-2"))
    if len(initiative) in (3, 4):
        return lines
    return (*lines, why(Text("The Beetle-Gator is at its best with 3 or 4 players."), "BG-12"))


def require(race: Race) -> None:
    if race.token is None:
        raise Refusal(Text("This race has no Beetle-Gator."), "BG-3")


def stops(hit: fx.Hit) -> bool:
    """A barrier, a Pile-Up or a refused push ends its move at once (BG-6, BG-7)."""
    return isinstance(hit, fx.HitBarrier | fx.HitPileUp) or (
        isinstance(hit, fx.HitHeadOn) and hit.choice == "smash"
    )


def pushes(hit: fx.Hit) -> bool:
    """The first push starts its last two spaces (BG-6)."""
    return isinstance(hit, fx.HitRear | fx.HitHeadOn) and not stops(hit)


def handoff(race: Race, player: str) -> Text:
    if player == race.token:
        return Text("{player} keeps the control token.", player=player)
    return Text("{player} takes the control token.", player=player)


def damaged_by(player: str, *how: str) -> Why:
    text = Text("The Beetle-Gator was damaged while {player} had the turn.", player=player)
    return why(text, "BG-11", *how)


def apply(race: Race, event: e.GatorEvent) -> Step[Race]:
    require(race)
    match event:
        case e.GatorAttack():
            return _take_turn(race, _attack(race, event.target))
        case e.GatorMove():
            return _take_turn(race, _move(race, event))
        case e.GatorDamaged():
            said = Joined([damaged_by(event.player).text, handoff(race, event.player)])
            return Step(replace(race, token=event.player), why(said, "BG-11"))
        case e.SetToken():
            text = Text("The control token is set to {player}.", player=event.player)
            return Step(replace(race, token=event.player), why(text))


def _take_turn(race: Race, turn: Step[Race]) -> Step[Race]:
    after = replace(turn.state, gator_acted=race.follows_turns, gator_turns=race.gator_turns + 1)
    if race.gator_acted:
        raise Refusal(Text("The Beetle-Gator has had its turn in round {n}.", n=race.round), "BG-3")
    late = Text("The Beetle-Gator acts before any player, and this came after one.")
    return replace(turn, state=after, warnings=(why(late, "BG-3"),) if race.turns else ())


def _attack(race: Race, target: str) -> Step[Race]:
    bitten = race.with_car(target, cars.damaged(race.cars[target]))
    attack = Text("The Beetle-Gator attacks {player}: one damage.", player=target)
    said = why(Joined([attack, handoff(race, target)]), "BG-4")
    return Step(replace(bitten, token=target), said)


def _move(race: Race, move: e.GatorMove) -> Step[Race]:
    hits, overruled = move.hits, move.overruled
    if any(stops(hit) for hit in hits[:-1]):
        text = Text("The Beetle-Gator has been stopped dead by then, so it can hit nothing more.")
        raise Refusal(text, "BG-7")
    touches = [hit for hit in hits if not isinstance(hit, fx.HitBarrier)]
    struck = [hit.car for hit in touches]
    crash = _crash(hits).as_decided(overruled)
    ruled = struck[-1] if struck else race.token or ""
    holder = (overruled and overruled.token) or ruled
    garage = {p: cars.pushed(car) if p in struck else car for p, car in race.cars.items()}
    if struck:
        players = all_of(dict.fromkeys(struck))
        moved = Text("The Beetle-Gator moves, and hits {players}.", players=players)
        reason = LAST_TOUCHED.text
    else:
        moved = Text("The Beetle-Gator moves, and hits no car.")
        reason = Text("When it hits no car, the token stays where it is.")
    headline = [moved, *crash.in_brief(), handoff(race, holder)]
    if overruled:
        headline += [*_stands_up(overruled.spaces), OVERRULED]
    details = [*collisions(hits), *crash.cost(), STAND_UP]
    if holder == ruled:
        clipped = bool(touches) and isinstance(touches[-1], fx.HitSide)
        details.append(why(reason, "BG-9", *["BG-9.swipe"] * clipped))
    after = replace(race, cars=crash.done_to(garage), token=holder)
    return Step(after, why(Joined(headline), "BG-5"), details=tuple(details))


def _stands_up(spaces: int | None) -> list[Text]:
    if spaces is None:
        return []
    return [Plural("It stands up {n} space on.", "It stands up {n} spaces on.", spaces)]


def _crash(hits: Sequence[fx.Hit]) -> cars.Crash:
    match hits:
        case [*_, fx.HitPileUp() as hit]:
            return cars.Crash("pile_up", (hit.car, *hit.also))
        case [*_, fx.HitHeadOn(choice="smash", car=car)]:
            return cars.Crash("smash", (car,))
        case _:
            return cars.Crash()


def collisions(hits: Sequence[fx.Hit]) -> list[Why]:
    told = ((hit, any(map(pushes, hits[:place]))) for place, hit in enumerate(hits))
    return [_collision(hit, pushing) for hit, pushing in told if not isinstance(hit, fx.HitCar)]


def _collision(hit: fx.Hit, pushing: bool) -> Why:
    onward = why(Text("It goes {n} more spaces.", n=EXTRA_SPACES), "BG-6")
    if pushing:
        onward = why(Text("Its {n} spaces do not start again.", n=EXTRA_SPACES), "BG-6.again")
    match hit:
        case fx.HitSide():
            text = Text("Side-Swipe: {player} pivots aside, and it carries on.", player=hit.car)
            return why(text, "BG-5.swipe")
        case fx.HitRear():
            text = Text("Rear-End: {player} is pushed.", player=hit.car)
            return why(Joined([text, onward.text]), *onward.cited)
        case fx.HitHeadOn(choice="pushed"):
            text = Text("Head-On: {player} is pushed back.", player=hit.car)
            return why(Joined([text, onward.text]), *onward.cited)
        case fx.HitHeadOn():
            text = Text("Head-On: {player} Smashes, and it stops there.", player=hit.car)
            return why(text, "BG-6.refused", "JB-9")
        case fx.HitPileUp():
            return why(Text("Pile-Up: it stops at once."), "BG-7", "BG-7.jammed", "JB-8")
        case _:
            return why(Text("Barrier: it stops at once."), "BG-7")
