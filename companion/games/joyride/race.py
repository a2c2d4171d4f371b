"""How each event changes a Joyride race, and why."""

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, why
from companion.core.text import Joined, Plural, Text, all_of
from companion.games.joyride import beetle_gator, cars, turns
from companion.games.joyride import events as e
from companion.games.joyride.state import Race

MOST_PLAYERS = 8
RECHARGING = why(
    Text("A lap earns one recharge for each car that finished it earlier."), "JB-10.recharge"
)


def start(players: tuple[str, ...], setup: e.Setup) -> Step[Race]:
    if not 2 <= len(players) <= MOST_PLAYERS:
        text = Text("A race takes 2 to {most} players, not {n}.", most=MOST_PLAYERS, n=len(players))
        raise Refusal(text, "JB-1")
    garage = {player: cars.Car(cars.model(setup.cars.get(player, ""))) for player in players}
    race = Race(setup, players, players, garage, players[-1] if setup.beetle_gator else None)
    order = Text("From the top, the initiative runs {players}.", players=all_of(players))
    gears = [Text("Put all the gear sticks on 2.")] if race.follows_turns else []
    to_place = []
    if setup.small_obstacles:
        text = Plural(
            "Place {n} small obstacle on the track. Its edges are barriers.",
            "Place {n} small obstacles on the track. Their edges are barriers.",
            setup.small_obstacles,
        )
        to_place.append(why(text, "OB-1", "OB-1.barrier"))
    if setup.beetle_gator:
        to_place += beetle_gator.set_up(players)
    warnings = []
    if len(players) > 4:
        text = Text("Joyride is meant for 2 to 4 players, and you are {n}.", n=len(players))
        warnings.append(why(text, "JB-1"))
    if len(race.safaris) > 1:
        drivers = all_of(race.safaris)
        text = Text("The box has one Safari 4x4, and {players} each drive one.", players=drivers)
        warnings.append(why(text, "JU-1"))
    return Step(race, why(Joined([order, *gears]), "JB-1.start"), tuple(warnings), tuple(to_place))


def apply(race: Race, event: e.Action) -> Step[Race]:
    if race.finished:
        raise Refusal(Text("The race is over: {player} has won.", player=race.winners[0]), "JB-1")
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
            text = Text("{player} takes one damage.", player=event.player)
            return Step(race.with_car(event.player, car), why(text, "JB-9.damage"))
        case e.Recharge():
            return _recharge(race, event)
        case e.SetCar():
            return _set_car(race, event)
        case e.SetRound():
            text = Text("It is round {n}.", n=event.round)
            return Step(replace(race, round=event.round), why(text))
        case e.SetInitiative():
            if sorted(event.order) != sorted(race.seats):
                everyone = all_of(race.seats)
                raise Refusal(
                    Text("The initiative lists each player once: {players}.", players=everyone)
                )
            said = why(
                Text("The initiative is set: {players}.", players=all_of(event.order)), "JB-5"
            )
            return Step(replace(race, initiative=event.order), said)
        case e.Finish():
            return _win(race, event.winner)


def _win(race: Race, player: str) -> Step[Race]:
    said = why(Text("{player} wins the race!", player=player), "JB-1")
    return Step(replace(race, winners=(player,)), said)


def _cross_line(race: Race, player: str) -> Step[Race]:
    """Count one more checkpoint or, after the last, a lap, which may be the winning one (JB-1)."""
    car = race.cars[player]
    if race.lines_to_lap(player) > 1:
        car = replace(car, checkpoint=car.checkpoint + 1)
        said = why(Text("{player} passes checkpoint {n}.", player=player, n=car.checkpoint), "JB-1")
        return Step(race.with_car(player, car), said)
    # One recharge for each car that finished this lap earlier (JB-10).
    earlier = sum(other.laps > car.laps for other in race.cars.values())
    car = replace(car, laps=car.laps + 1, checkpoint=0, recharges=min(earlier, len(car.spent)))
    race = race.with_car(player, car)
    if car.laps == race.setup.laps:
        return _win(race, player)
    text = Text("{player} finishes lap {n}.", player=player, n=car.laps)
    return Step(race, why(text, "JB-1.lap"))


def _recharge(race: Race, recharge: e.Recharge) -> Step[Race]:
    player, car = recharge.player, race.cars[recharge.player]
    abilities = dict.fromkeys(recharge.abilities)
    spent = car.spent.difference(abilities)
    left = max(0, car.recharges - len(car.spent - spent))
    after = race.with_car(player, replace(car, spent=spent, recharges=left))
    text = Text("{player} recharges {abilities}.", player=player, abilities=cars.named(abilities))
    said = why(text if abilities else Text("{player} recharges nothing.", player=player), "JB-10")
    if not race.follows_turns or len(abilities) <= car.recharges:
        return Step(after, said)
    owed = Plural(
        "By the log, {player} was owed {n} recharge.",
        "By the log, {player} was owed {n} recharges.",
        car.recharges,
        player=player,
    )
    return Step(after, said, (why(Joined([owed, RECHARGING.text]), "JB-10.recharge"),))


def _set_car(race: Race, event: e.SetCar) -> Step[Race]:
    setup, settable = race.setup, race.settable()
    if (event.laps or 0) not in settable["laps"]:
        raise Refusal(
            Plural(
                "The race has {n} lap, so a car still racing has finished {most} at most.",
                "The race has {n} laps, so a car still racing has finished {most} at most.",
                setup.laps,
                most=setup.laps - 1,
            )
        )
    if (event.checkpoint or 0) not in settable["checkpoint"]:
        raise Refusal(
            Plural(
                "A lap has {n} checkpoint in this race.",
                "A lap has {n} checkpoints in this race.",
                setup.checkpoints,
            )
        )
    changes = {name: value for name in settable if (value := getattr(event, name)) is not None}
    car = replace(race.cars[event.player], **changes)
    wording = {
        "gear": Text("gear {n}", n=car.gear),
        "damage": Text("damage {n}", n=car.damage),
        "laps": Text("laps done {n}", n=car.laps),
        "checkpoint": Text("checkpoints passed {n}", n=car.checkpoint),
    }
    facts = [wording[name] for name in changes]
    if event.spent is not None:
        spent = frozenset(event.spent)
        car = replace(car, spent=spent, recharges=min(car.recharges, len(spent)))
        used = Text("{abilities} spent", abilities=cars.named(dict.fromkeys(event.spent)))
        facts.append(used if spent else Text("no ability spent"))
    values = all_of(facts or [Text("no change")])
    said = why(Text("Set for {player}: {values}.", player=event.player, values=values))
    return Step(race.with_car(event.player, car), said)
