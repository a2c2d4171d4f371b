"""A player's turn: moving, shifting, and passing play on."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.text import Joined, Plural, Text, all_of
from companion.games.joyride import beetle_gator, cars, movement
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.state import Race, Turn

ORDER = why(
    Text("Turns run from the top. After each round, the highest gear goes first."),
    "JB-5",
    "JB-5.sort",
)
SHIFTING = why(Text("Shift one gear up or down, or two down for one damage."), "JB-3", "JB-3.brake")


def apply(race: Race, event: e.TurnEvent) -> Step[Race]:
    race, warnings = _begin(race, event.player)
    if isinstance(event, e.EndTurn):
        step = _end_turn(race, event.player)
    else:
        if crash := race.turn(event.player).crash:
            warnings.append(crash)
        step = _move(race, event) if isinstance(event, e.Move) else _shift(race, event)
    return replace(step, warnings=(*warnings, *step.warnings))


def lead_in(race: Race, player: str | None) -> tuple[e.EndRound, ...]:
    """A second turn, for a player or the Beetle-Gator (None), starts the next round (JB-5)."""
    over = race.gator_acted if player is None else player in race.over
    return (e.EndRound(),) if over else ()


def round_for(race: Race, player: str | None) -> int:
    """The round in which their next turn entry would be made."""
    return race.round + len(lead_in(race, player))


class Skipping(Struct, frozen=True):
    """What it costs to act out of turn (JB-5)."""

    now: tuple[str, ...] = ()
    """Who would go without a turn in this round."""
    then: tuple[str, ...] = ()
    """Who would go without one in the next."""
    starts: tuple[int, ...] = ()
    """The rounds that would begin."""


def skipping(race: Race, player: str | None, ends_turn: bool = False) -> Skipping | None:
    """None if this player, or the Beetle-Gator (None), can act now at no cost to anyone."""

    def above(order: tuple[str, ...]) -> tuple[str, ...]:
        return order[: order.index(player)] if player else ()

    if not race.follows_turns:
        return None
    anew = bool(lead_in(race, player))
    passed = race.initiative if anew else above(race.initiative)
    waiting = tuple(each for each in passed if each not in race.over and each not in race.turns)
    if not (anew or waiting):
        return None
    order = by_gear(race) if anew else race.initiative
    rounds = anew + (ends_turn and player == order[-1])
    starts = tuple(range(race.round + 1, race.round + 1 + rounds))
    return Skipping(waiting, above(order) if anew else (), starts)


def by_gear(race: Race) -> tuple[str, ...]:
    """Highest gear first, and equals keep their order (JB-5)."""
    return tuple(sorted(race.initiative, key=lambda player: -race.cars[player].gear))


def unsorted(race: Race) -> tuple[str, ...] | None:
    """The order by gear, if a round that nobody has played in yet has another."""
    fresh = race.round > 1 and not (race.turns or race.gator_acted)
    return by_gear(race) if fresh and by_gear(race) != race.initiative else None


def end_round(race: Race) -> Step[Race]:
    if not race.follows_turns:
        return Step(race, why(Text("The round ends."), "JB-5"))
    order = by_gear(race)
    rested = {player: _rested(car, race.turn(player)) for player, car in race.cars.items()}
    fresh = replace(
        race,
        round=race.round + 1,
        initiative=order,
        cars=rested,
        turns={},
        over=frozenset(),
        gator_acted=False,
    )
    text = Text("Round {n} begins, by gear: {players}.", n=fresh.round, players=all_of(order))
    return Step(fresh, why(text, "JB-5.sort"))


def route(race: Race, move: e.Move) -> movement.Route:
    if (move.dice is None) == (move.spaces is None):
        raise Refusal(Text("A move gives either its dice or its spaces, and not both."))
    rolled = move.spaces if move.spaces is not None else sum(move.dice or ())
    ruled = movement.resolve(rolled, move.effects, race.setup.house, move.reverse)
    if move.overruled is None or move.overruled.spaces in (None, ruled.travelled):
        return ruled
    return replace(ruled, travelled=move.overruled.spaces, on_gum=None)


def usual_means(gear: int, target: int) -> Literal["engine_brake"] | None:
    """Two gears down with no ability is an engine brake (JB-3)."""
    return "engine_brake" if target == gear - 2 else None


def _rested(car: cars.Car, turn: Turn) -> cars.Car:
    """A car with no logged move in a round has still driven, so it is no longer on the gum."""
    return car if turn.moves else replace(car, on_gum=None)


def _begin(race: Race, player: str) -> tuple[Race, list[Why]]:
    """Acting ends the turns of those higher in the initiative (JB-5)."""
    if not race.follows_turns:
        return race, []
    if player in race.over:
        text = Text("The turn of {player} in round {n} is over.", player=player, n=race.round)
        raise Refusal(text, "JB-5")
    warnings = []
    if race.gator_first:
        text = Text("The Beetle-Gator has not had its turn in round {n}.", n=race.round)
        warnings.append(why(text, "BG-3"))
    above = race.initiative[: race.initiative.index(player)]
    return _with_turn(replace(race, over=race.over.union(above)), player), warnings


def _with_turn(race: Race, player: str, **changes: object) -> Race:
    if not race.follows_turns:
        return race
    return replace(race, turns={**race.turns, player: replace(race.turn(player), **changes)})


def _end_turn(race: Race, player: str) -> Step[Race]:
    said = why(Text("{player} ends their turn.", player=player), "JB-5")
    if not race.follows_turns:
        return Step(race, said)
    race = replace(race, over=race.over | {player})
    if len(race.over) < len(race.seats):
        return Step(race, said)
    next_round = end_round(race)
    return Step(next_round.state, said, outcome=next_round.headline)


def _shift(race: Race, shift: e.Shift) -> Step[Race]:
    player, car, gear = shift.player, race.cars[shift.player], shift.gear
    warnings = _shift_warnings(race, shift) if race.follows_turns else []
    said = why(Text("{player} shifts to gear {n}.", player=player, n=gear), "JB-3")
    if shift.using == "engine_brake":
        car = cars.damaged(car)
        text = Text("{player} engine-brakes to gear {n}, for one damage.", player=player, n=gear)
        said = why(text, "JB-3.brake")
    elif shift.using == "go_bananas" or shift.using == "easy_tiger":
        _check_ability(race, player, shift.using, gear)
        name, rule = cars.ABILITIES[shift.using]
        if shift.using in car.spent:
            warnings.append(why(Text("{ability} was already spent.", ability=name), "JB-10"))
            car = replace(car, recharges=max(0, car.recharges - 1))
        car = replace(car, spent=car.spent | {shift.using})
        text = Text(
            "{player} uses {ability}: gear {n}. It is now spent.",
            player=player,
            ability=name,
            n=gear,
        )
        said = why(text, rule, "JB-10")
    race = _with_turn(race.with_car(player, replace(car, gear=gear)), player, shifted=True)
    return Step(race, said, tuple(warnings))


def _safari_only(ability: Text, player: str) -> Text:
    return Text(
        "{ability} belongs to the Safari 4x4, and {player} drives another.",
        ability=ability,
        player=player,
    )


def _check_ability(race: Race, player: str, ability: e.Ability, gear: int) -> None:
    car, (name, rule) = race.cars[player], cars.ABILITIES[ability]
    if not car.safari:
        raise Refusal(_safari_only(name, player), rule)
    if race.follows_turns and ability == "go_bananas" and gear <= car.gear:
        text = Text(
            "Go Bananas only shifts up, and {player} is in gear {n}.", player=player, n=car.gear
        )
        raise Refusal(text, rule)
    if race.follows_turns and ability == "easy_tiger" and gear >= car.gear:
        text = Text(
            "Easy Tiger only shifts down, and {player} is in gear {n}.", player=player, n=car.gear
        )
        raise Refusal(text, rule)


def _shift_warnings(race: Race, shift: e.Shift) -> list[Why]:
    old, new = race.cars[shift.player].gear, shift.gear
    lines = []
    if shift.using is None and abs(new - old) > 1:
        lines.append(
            Text(
                "From gear {old} to {new} is more than one gear, with no ability.", old=old, new=new
            )
        )
    if shift.using == "engine_brake" and not usual_means(old, new):
        lines.append(
            Text(
                "An engine brake is two gears down, and this was {old} to {new}.", old=old, new=new
            )
        )
    if race.turn(shift.player).shifted:
        lines.append(Text("{player} has already shifted in this turn.", player=shift.player))
    return [why(text, "JB-3") for text in lines]


def _move(race: Race, move: e.Move) -> Step[Race]:
    player, car, turn = move.player, race.cars[move.player], race.turn(move.player)
    _check_collisions(race, move)
    path = route(race, move)
    said = [*_sloth(race, move, path), *(leg.said for leg in path.legs)]
    if move.step == "lock" and path.lost_to_gum:
        said.append(why(Text("The gum halves only this move: the Roll move is whole."), "GT-9"))
    if any(isinstance(effect, fx.BeetleGator) for effect in move.effects):
        upright = Text("It stays on its tail. Bumping it does not take the token.")
        said.append(why(upright, "BG-10.token"))

    knocked = {x.car for x in move.effects if isinstance(x, fx.CarHit)}
    garage = {p: cars.pushed(each) if p in knocked else each for p, each in race.cars.items()}
    on_gum = path.on_gum or (None if path.travelled else car.on_gum)
    garage[player] = replace(car, distance=car.distance + path.travelled, on_gum=on_gum)
    crash = crash_in(move)
    said += crash.cost()
    if ended := _turn_ended(crash, player):
        said.append(why(Text("{player} skips to the End step.", player=player), *ended.rules))

    holder = token_after(move)
    headline = [_how_far(move, path), *crash.in_brief()]
    if holder:
        headline.append(beetle_gator.handoff(race, holder))
    if holder == player and hurts_gator(move):
        said.append(beetle_gator.damaged_by(player, "BG-11.jammed"))
    if move.overruled:
        headline.append(beetle_gator.OVERRULED)
    after = _with_turn(
        replace(race, cars=crash.done_to(garage), token=holder or race.token),
        player,
        moves=tuple(dict.fromkeys((*turn.moves, move.step))),
        sloth=turn.sloth or bool(move.using),
        crash=ended or turn.crash,
    )
    return Step(
        after, why(Joined(headline), "JB-2"), tuple(_move_warnings(race, move)), tuple(said)
    )


def crash_in(move: e.Move) -> cars.Crash:
    """Nothing follows a crash, so it can only be the last thing met (JB-2)."""
    crash = cars.Crash()
    match move.effects:
        case [*_, fx.PileUp(also=also)]:
            crash = cars.Crash("pile_up", (move.player, *also))
        case [*_, fx.HeadOn(choice="smash", car=car)]:
            crash = cars.Crash("smash", (move.player, car))
        case [*_, fx.Smash()]:
            crash = cars.Crash("smash", (move.player,))
    return crash.as_decided(move.overruled)


def hurts_gator(move: e.Move) -> bool:
    """Being blocked in a Pile-Up damages it (BG-11)."""
    return any(isinstance(effect, fx.PileUp) and effect.gator for effect in move.effects)


def token_after(move: e.Move) -> str | None:
    """Who takes the token by this move, if anyone does."""
    return (move.overruled and move.overruled.token) or (move.player if hurts_gator(move) else None)


def _turn_ended(crash: cars.Crash, player: str) -> Why | None:
    """The warning for anything more that the driver does in this turn."""
    if crash.kind is None or player not in crash.hurt:
        return None
    if crash.kind == "smash":
        return why(Text("{player} skipped to the End step at the Smash.", player=player), "JB-9")
    return why(Text("{player} skipped to the End step at the Pile-Up.", player=player), "JB-8")


def _how_far(move: e.Move, path: movement.Route) -> Text:
    player, n = move.player, path.travelled
    how = Text("Roll move of {n}", n=path.rolled)
    if move.using:
        how = Text("Sloth & Steady, picking {n}", n=path.rolled)
    elif move.step == "lock":
        how = Text("Lock move of {n}", n=path.rolled)
    if move.reverse:
        return Plural(
            "{player} reverses {n} space ({how}).",
            "{player} reverses {n} spaces ({how}).",
            n,
            player=player,
            how=how,
        )
    return Plural(
        "{player} goes {n} space ({how}).",
        "{player} goes {n} spaces ({how}).",
        n,
        player=player,
        how=how,
    )


def _check_collisions(race: Race, move: e.Move) -> None:
    bumped = any(isinstance(effect, fx.BeetleGator) for effect in move.effects)
    if bumped or hurts_gator(move) or (move.overruled and move.overruled.token):
        beetle_gator.require(race)
    for effect in move.effects:
        if isinstance(effect, fx.CarHit) and effect.car == move.player:
            raise Refusal(Text("{player} cannot collide with their own car.", player=move.player))


def _sloth(race: Race, move: e.Move, path: movement.Route) -> list[Why]:
    if move.using is None:
        return []
    car, steers, spaces = race.cars[move.player], move.steers, path.rolled
    for broken, fault in (
        (not car.safari, _safari_only(cars.SLOTH, move.player)),
        (move.step != "roll", Text("Sloth & Steady is for the Roll move, not the Lock move.")),
        (
            race.follows_turns and car.gear != cars.SLOTH_GEAR,
            Text("Sloth & Steady needs gear 1, not gear {n}.", n=car.gear),
        ),
        (
            spaces not in cars.SLOTH_SPACES,
            Text("Sloth & Steady moves 1, 2 or 3 spaces, not {n}.", n=spaces),
        ),
        (
            steers > spaces,
            Text("Sloth & Steady gives one steer a space: {most}, not {n}.", most=spaces, n=steers),
        ),
    ):
        if broken:
            raise Refusal(fault, "SF-1")
    text = Plural(
        "Sloth & Steady: picks {spaces}, with {n} steer.",
        "Sloth & Steady: picks {spaces}, with {n} steers.",
        steers,
        spaces=spaces,
    )
    return [why(text, "SF-1", *["SF-1.halved"] * bool(path.lost_to_halving))]


def _move_warnings(race: Race, move: e.Move) -> Iterator[Why]:
    player = move.player
    gear = race.cars[player].gear if race.follows_turns else 1
    if gear == 0:
        text = Text("{player} is in gear 0, and shifts up before moving.", player=player)
        yield why(text, "JB-3")
    if move.reverse and (gear != 1 or move.step != "roll"):
        yield why(Text("Reversing needs gear 1 and the Roll move."), "JB-4.reverse")
    if move.step in race.turn(player).moves:
        lock = Text("{player} has already made a Lock move in this turn.", player=player)
        roll = Text("{player} has already made a Roll move in this turn.", player=player)
        yield why(lock if move.step == "lock" else roll, "JB-2")
    if move.step == "lock" and (locked := len(move.dice or ())) > cars.MOST_LOCKED:
        text = Text(
            "At most {most} dice can be locked, and this move has {n}.",
            most=cars.MOST_LOCKED,
            n=locked,
        )
        yield why(text, "JB-2")
