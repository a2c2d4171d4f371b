"""A player's turn: moving, shifting, and passing play on."""

from typing import Literal

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.words import count, listed
from companion.games.joyride import beetle_gator, cars, movement
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.state import Race, Turn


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


def skipped(race: Race, player: str | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Who would go without a turn if this one acted now: in this round, and in the next (JB-5)."""

    def above(order: tuple[str, ...]) -> tuple[str, ...]:
        return order[: order.index(player)] if player else ()

    if not race.follows_turns:
        return (), ()
    anew = lead_in(race, player)
    passed = race.initiative if anew else above(race.initiative)
    waiting = tuple(each for each in passed if each not in race.over and each not in race.turns)
    return waiting, above(by_gear(race)) if anew else ()


def by_gear(race: Race) -> tuple[str, ...]:
    """Highest gear first, and equals keep their order (JB-5)."""
    return tuple(sorted(race.initiative, key=lambda player: -race.cars[player].gear))


def end_round(race: Race) -> Step[Race]:
    if not race.follows_turns:
        return Step(race, (why("The round ends.", "JB-5"),))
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
    return Step(fresh, (why(f"Round {fresh.round} begins, by gear: {listed(order)}.", "JB-5"),))


def route(race: Race, move: e.Move) -> movement.Route:
    if (move.dice is None) == (move.spaces is None):
        raise Refusal("A move gives either its dice or its spaces, and not both.")
    rolled = move.spaces if move.spaces is not None else sum(move.dice or ())
    return movement.resolve(rolled, move.effects, race.setup.house, move.reverse)


def usual_means(gear: int, target: int) -> Literal["engine_brake"] | None:
    """Two gears down with no ability is an engine brake (JB-3)."""
    return "engine_brake" if target == gear - 2 else None


def _rested(car: cars.Car, turn: Turn) -> cars.Car:
    """A car with no logged move in a round has still driven, so it is no longer on the gum."""
    return replace(car, last_dice=turn.dice, on_gum=car.on_gum if turn.moves else None)


def _begin(race: Race, player: str) -> tuple[Race, list[Why]]:
    """Acting ends the turns of those higher in the initiative (JB-5)."""
    if not race.follows_turns:
        return race, []
    if player in race.over:
        raise Refusal(f"{player}'s turn in round {race.round} is over.", "JB-5")
    warnings = []
    if race.gator_first:
        warnings.append(
            why(f"The Beetle-Gator has not had its turn in round {race.round}.", "BG-3")
        )
    above = race.initiative[: race.initiative.index(player)]
    return _with_turn(replace(race, over=race.over.union(above)), player), warnings


def _with_turn(race: Race, player: str, **changes: object) -> Race:
    if not race.follows_turns:
        return race
    return replace(race, turns={**race.turns, player: replace(race.turn(player), **changes)})


def _end_turn(race: Race, player: str) -> Step[Race]:
    said = why(f"{player} ends their turn.", "JB-5")
    if not race.follows_turns:
        return Step(race, (said,))
    race = replace(race, over=race.over | {player})
    if len(race.over) < len(race.seats):
        return Step(race, (said,))
    next_round = end_round(race)
    return Step(next_round.state, (said, *next_round.said))


def _shift(race: Race, shift: e.Shift) -> Step[Race]:
    player, car = shift.player, race.cars[shift.player]
    warnings = _shift_warnings(race, shift) if race.follows_turns else []
    said = why(f"{player} shifts to gear {shift.gear}.", "JB-3")
    if shift.using == "engine_brake":
        car = cars.damaged(car)
        said = why(f"{player} engine-brakes to gear {shift.gear}, for one damage.", "JB-3")
    elif shift.using == "go_bananas" or shift.using == "easy_tiger":
        name, rule = cars.ABILITIES[shift.using]
        if not car.safari:
            raise Refusal(f"{name} belongs to the Safari 4x4, and {player} drives another.", rule)
        up = shift.using == "go_bananas"
        if race.follows_turns and (shift.gear <= car.gear if up else shift.gear >= car.gear):
            way = "up" if up else "down"
            raise Refusal(f"{name} only shifts {way}, and {player} is in gear {car.gear}.", rule)
        if shift.using in car.spent:
            warnings.append(why(f"{name} was already spent.", "JB-10"))
            car = replace(car, recharges=max(0, car.recharges - 1))
        car = replace(car, spent=car.spent | {shift.using})
        said = why(f"{player} uses {name}: gear {shift.gear}. It is now spent.", rule, "JB-10")
    race = _with_turn(race.with_car(player, replace(car, gear=shift.gear)), player, shifted=True)
    return Step(race, (said,), tuple(warnings))


def _shift_warnings(race: Race, shift: e.Shift) -> list[Why]:
    gear = race.cars[shift.player].gear
    warnings = []
    if shift.using is None and abs(shift.gear - gear) > 1:
        text = f"From gear {gear} to {shift.gear} is more than one gear, with no ability."
        warnings.append(why(text, "JB-3"))
    if shift.using == "engine_brake" and not usual_means(gear, shift.gear):
        text = f"An engine brake is two gears down, and this was {gear} to {shift.gear}."
        warnings.append(why(text, "JB-3"))
    if race.turn(shift.player).shifted:
        warnings.append(why(f"{shift.player} has already shifted in this turn.", "JB-3"))
    return warnings


def _move(race: Race, move: e.Move) -> Step[Race]:
    player, car, turn = move.player, race.cars[move.player], race.turn(move.player)
    if any(isinstance(effect, fx.BeetleGator) for effect in move.effects):
        beetle_gator.require(race)
    path = route(race, move)
    of = "" if path.travelled == path.rolled else f" (from {path.rolled})"
    verb = "reverses" if move.reverse else "goes"
    headline = f"{player}'s {move.step.title()} move {verb} {count(path.travelled, 'space')}{of}."
    said = [why(headline, "JB-2"), *_sloth(race, move, path.rolled), *(x.said for x in path.legs)]
    if move.step == "lock" and path.lost_to_gum:
        said.append(why("The gum halves only this move: the Roll move is whole.", "GT-9"))
    warnings = _move_warnings(race, move)
    on_gum = path.on_gum or (None if path.travelled else car.on_gum)
    moved = replace(car, distance=car.distance + path.travelled, on_gum=on_gum)
    race = _with_turn(
        race.with_car(player, moved),
        player,
        moves=tuple(dict.fromkeys((*turn.moves, move.step))),
        dice=(*turn.dice, *(move.dice or ()))[-e.TOP_GEAR :],
    )
    for effect in move.effects:
        race, lines = _aftermath(race, player, effect)
        said += lines
    return Step(race, tuple(said), tuple(warnings))


def _sloth(race: Race, move: e.Move, spaces: int) -> list[Why]:
    if move.using is None:
        return []
    car = race.cars[move.player]
    for broken, fault in (
        (not car.safari, f"belongs to the Safari 4x4, and {move.player} drives another"),
        (move.step != "roll", "is for the Roll move, not the Lock move"),
        (race.follows_turns and car.gear != cars.SLOTH_GEAR, f"needs gear 1, not gear {car.gear}"),
        (spaces not in cars.SLOTH_SPACES, f"moves 1, 2 or 3 spaces, not {spaces}"),
        (move.steers > spaces, f"gives one steer a space: {spaces}, not {move.steers}"),
    ):
        if broken:
            raise Refusal(f"Sloth & Steady {fault}.", "SF-1")
    return [why(f"Sloth & Steady: picks {spaces}, with {count(move.steers, 'steer')}.", "SF-1")]


def _move_warnings(race: Race, move: e.Move) -> list[Why]:
    gear = race.cars[move.player].gear if race.follows_turns else 1
    warnings = []
    if gear == 0:
        warnings.append(why(f"{move.player} is in gear 0, and shifts up before moving.", "JB-3"))
    if move.reverse and (gear != 1 or move.step != "roll"):
        warnings.append(why("Reversing needs gear 1 and the Roll move.", "JB-4"))
    if move.step in race.turn(move.player).moves:
        text = f"{move.player} has already made a {move.step.title()} move in this turn."
        warnings.append(why(text, "JB-2"))
    if move.step == "lock" and (locked := len(move.dice or ())) > cars.MOST_LOCKED:
        text = f"At most {cars.MOST_LOCKED} dice can be locked, and this move has {locked}."
        warnings.append(why(text, "JB-2"))
    return warnings


def _aftermath(race: Race, driver: str, effect: fx.Effect) -> tuple[Race, list[Why]]:
    """What a collision does to the cars and the token."""
    if isinstance(effect, fx.RearEnd | fx.SideSwipe | fx.HeadOn) and effect.car == driver:
        raise Refusal(f"{driver} cannot collide with their own car.")
    if isinstance(effect, fx.BeetleGator):
        return race, [why("It stays on its tail. Bumping it does not take the token.", "BG-10")]
    if not movement.crashes(effect):
        if isinstance(effect, fx.RearEnd | fx.HeadOn | fx.SideSwipe) and effect.car:
            race = race.with_car(effect.car, cars.pushed(race.cars[effect.car]))
        return race, []
    if isinstance(effect, fx.PileUp):
        hurt, harm, crash, rule = (driver, *effect.also), cars.piled_up, "Pile-Up", "JB-8"
        cost = cars.PILE_UP_COST
    else:
        hurt = (driver, effect.car) if isinstance(effect, fx.HeadOn) else (driver,)
        harm, crash, rule, cost = cars.smashed, "Smash", "JB-9", "One damage and gear 0"
    for player in set(hurt):
        race = race.with_car(player, harm(race.cars[player]))
    said = [why(f"{cost} for {listed(dict.fromkeys(hurt))}. {driver} skips to the End step.", rule)]
    if isinstance(effect, fx.PileUp) and effect.gator:
        race, handoff = beetle_gator.damaged_by(race, driver)
        said.append(handoff)
    skipped = why(f"{driver}'s turn skipped to its End step at the {crash}.", rule)
    return _with_turn(race, driver, crash=skipped), said
