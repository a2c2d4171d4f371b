"""How each event changes a Joyride race, and why."""

from typing import assert_never

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.words import count, listed
from companion.games.joyride import beetle_gator, cars, turns
from companion.games.joyride import events as e
from companion.games.joyride.state import Race

MOST_PLAYERS = 8


def start(players: tuple[str, ...], setup: e.Setup) -> Step[Race]:
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise Refusal(f"A race takes 2 to {MOST_PLAYERS} players, not {len(players)}.", "JB-1")
    garage = {player: cars.Car(cars.model(setup.cars.get(player, ""))) for player in players}
    race = Race(setup, players, players, garage, players[-1] if setup.beetle_gator else None)
    gears = " Put all the gear sticks on 2." if race.follows_turns else ""
    said = [why(f"From the top, the initiative runs {listed(players)}.{gears}", "JB-1")]
    if setup.small_obstacles:
        obstacles = count(setup.small_obstacles, "small obstacle")
        said.append(why(f"Place {obstacles} on the track. Their edges are barriers.", "OB-1"))
    if setup.beetle_gator:
        said += beetle_gator.set_up(players)
    warnings = []
    if len(players) > 4:
        text = f"Joyride is meant for 2 to 4 players, and you are {len(players)}."
        warnings.append(why(text, "JB-1"))
    if len(safaris := [player for player, car in garage.items() if car.safari]) > 1:
        text = f"The box has one Safari 4x4, and {listed(safaris)} each drive one."
        warnings.append(why(text, "JU-1"))
    return Step(race, tuple(said), tuple(warnings))


def apply(race: Race, event: e.Action) -> Step[Race]:
    if race.finished:
        raise Refusal(f"The race is over: {race.winners[0]} has won.", "JB-1")
    match event:
        case e.Move() | e.Shift() | e.EndTurn():
            return turns.apply(race, event)
        case e.GatorAttack() | e.GatorMove() | e.GatorDamaged() | e.SetToken():
            return beetle_gator.apply(race, event)
        case e.EndRound():
            return turns.end_round(race)
        case e.Checkpoint():
            return _cross_line(race, event.player)
        case e.Damage():
            car = cars.damaged(race.cars[event.player])
            said = why(f"{event.player} takes one damage, and has {car.damage}.", "JB-9")
            return Step(race.with_car(event.player, car), (said,))
        case e.Recharge():
            return _recharge(race, event)
        case e.SetCar():
            return _set_car(race, event)
        case e.SetRound():
            return Step(replace(race, round=event.round), (why(f"It is round {event.round}."),))
        case e.SetInitiative():
            if sorted(event.order) != sorted(race.seats):
                raise Refusal(f"The initiative lists each player once: {listed(race.seats)}.")
            said = why(f"The initiative is set: {listed(event.order)}.", "JB-5")
            return Step(replace(race, initiative=event.order), (said,))
        case e.Finish():
            return _win(race, event.winner)
        case _:
            assert_never(event)


def _win(race: Race, player: str) -> Step[Race]:
    return Step(replace(race, winners=(player,)), (why(f"{player} wins the race!", "JB-1"),))


def _cross_line(race: Race, player: str) -> Step[Race]:
    """Count one more checkpoint or, after the last, a lap, which may be the winning one (JB-1)."""
    car = race.cars[player]
    if race.lines_to_lap(player) > 1:
        car = replace(car, checkpoint=car.checkpoint + 1)
        said = why(f"{player} passes checkpoint {car.checkpoint}.", "JB-1")
        return Step(race.with_car(player, car), (said,))
    # One recharge for each car that finished this lap earlier (JB-10).
    earlier = sum(other.laps > car.laps for other in race.cars.values())
    car = replace(car, laps=car.laps + 1, checkpoint=0, recharges=min(earlier, len(car.spent)))
    race = race.with_car(player, car)
    if car.laps == race.setup.laps:
        return _win(race, player)
    return Step(race, (why(f"{player} finishes lap {car.laps}.", "JB-1"),))


def not_owed(race: Race, recharge: e.Recharge) -> tuple[Why, ...]:
    """A caution for the table. A game file's warnings are a fixed list, which leaves this out."""
    owed = race.cars[recharge.player].recharges
    if len(set(recharge.abilities)) <= owed:
        return ()
    text = (
        f"By the log, {recharge.player} was owed {count(owed, 'recharge') if owed else 'none'}: "
        "a lap earns one recharge for each car that finished it earlier."
    )
    return (why(text, "JB-10"),)


def _recharge(race: Race, recharge: e.Recharge) -> Step[Race]:
    car = race.cars[recharge.player]
    spent = car.spent.difference(recharge.abilities)
    left = car.recharges - len(car.spent - spent)
    car = replace(car, spent=spent, recharges=max(0, left))
    names = listed(cars.ABILITIES[ability][0] for ability in recharge.abilities) or "nothing"
    said = why(f"{recharge.player} recharges {names}.", "JB-10")
    return Step(race.with_car(recharge.player, car), (said, *not_owed(race, recharge)))


def _set_car(race: Race, event: e.SetCar) -> Step[Race]:
    setup, settable = race.setup, race.settable()
    if (event.laps or 0) not in settable["laps"]:
        raise Refusal(
            f"The race has {count(setup.laps, 'lap')}, so a car still racing has finished "
            f"{setup.laps - 1} at most."
        )
    if (event.checkpoint or 0) not in settable["checkpoint"]:
        raise Refusal(f"A lap has {count(setup.checkpoints, 'checkpoint')} in this race.")
    words = {
        "gear": "gear",
        "damage": "damage",
        "laps": "laps done",
        "checkpoint": "checkpoints passed",
    }
    changes = {name: value for name in words if (value := getattr(event, name)) is not None}
    facts = [f"{words[name]} {value}" for name, value in changes.items()]
    car = replace(race.cars[event.player], **changes)
    if event.spent is not None:
        spent = frozenset(event.spent)
        car = replace(car, spent=spent, recharges=min(car.recharges, len(spent)))
        facts.append(f"{listed(cars.ABILITIES[a][0] for a in event.spent) or 'no ability'} spent")
    values = listed(facts) or "no change"
    return Step(race.with_car(event.player, car), (why(f"{event.player}'s car is set: {values}."),))
