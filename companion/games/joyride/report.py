"""A Joyride race in words and tables."""

from collections import Counter
from typing import Any, assert_never

from companion.core.replay import Replay, Sheet
from companion.core.words import count
from companion.games.joyride import cars, turns
from companion.games.joyride import events as e
from companion.games.joyride.movement import Route
from companion.games.joyride.state import Race


def describe(before: Race, event: e.Action) -> str:
    match event:
        case e.Move():
            return f"{event.player}'s {event.step.title()} move"
        case e.Shift(using="go_bananas" | "easy_tiger" as ability):
            return f"{event.player}'s {cars.ABILITIES[ability][0]} to gear {event.gear}"
        case e.Shift():
            return f"{event.player}'s shift to gear {event.gear}"
        case e.EndTurn():
            return f"ending {event.player}'s turn"
        case e.GatorAttack():
            return f"the attack on {event.target}"
        case e.GatorMove():
            return "the Beetle-Gator's move"
        case e.GatorDamaged():
            return f"{event.player} damaging the Beetle-Gator"
        case e.EndRound():
            return f"ending round {before.round}"
        case e.Checkpoint():
            line = "lap" if before.lines_to_lap(event.player) == 1 else "checkpoint"
            return f"{event.player}'s {line}"
        case e.Damage():
            return f"{event.player}'s damage"
        case e.Recharge():
            return f"{event.player}'s recharge"
        case e.SetCar():
            return f"setting {event.player}'s car"
        case e.SetRound():
            return f"setting round {event.round}"
        case e.SetToken():
            return f"the token to {event.player}"
        case e.SetInitiative():
            return "setting the initiative"
        case e.Finish():
            return f"{event.winner}'s win"
        case _:
            assert_never(event)


def progress(state: Race) -> str:
    return f"Round {state.round}" if state.follows_turns else "Settling disputes"


def how_far(race: Race, player: str) -> str:
    """The last line that a car is known to have crossed."""
    car = race.cars[player]
    if car.checkpoint:
        return f"Lap {car.laps + 1}, checkpoint {car.checkpoint}"
    return f"{count(car.laps, 'lap')} done" if car.laps else ""


def differences(before: Race, after: Race) -> list[str]:
    lines = []
    for player, car in after.cars.items():
        old = before.cars.get(player, car)
        if (car.laps, car.checkpoint) != (old.laps, old.checkpoint):
            lines.append(f"{player}: {how_far(after, player).lower() or 'no line crossed yet'}.")
        if spaces := car.distance - old.distance:
            way = "further" if spaces > 0 else "less"
            lines.append(f"{player} goes {count(abs(spaces), 'space')} {way}.")
        if car.damage != old.damage:
            lines.append(f"{player} has {car.damage} damage, not {old.damage}.")
        if car.gear != old.gear and after.follows_turns:
            lines.append(f"{player} is in gear {car.gear}, not {old.gear}.")
    if after.token != before.token:
        lines.append(f"{after.token} holds the control token, not {before.token}.")
    return lines


def moves(replay: Replay[Race]) -> list[tuple[int, e.Move, Route]]:
    return [
        (index, event, turns.route(before, event))
        for index, event, before, _ in replay.entries()
        if isinstance(event, e.Move)
    ]


def handoffs(replay: Replay[Race]) -> list[dict[str, Any]]:
    # The handoff is always the last thing said about its event.
    return [
        {
            "event": index,
            "from": before.token,
            "to": after.token,
            "rule": next(iter(replay.steps[index + 1].said[-1].rules), None),
        }
        for index, _, before, after in replay.entries()
        if before.token != after.token
    ]


def token_rounds(replay: Replay[Race]) -> Counter[str] | None:
    """How many rounds each player opened with the token; None if rounds were not followed."""
    first = replay.steps[0].state
    if first.token is None or not first.follows_turns:
        return None
    opened = [
        after.token
        for _, event, before, after in replay.entries()
        if after.round != before.round and not isinstance(event, e.SetRound) and after.token
    ]
    return Counter([first.token, *opened])


def result(replay: Replay[Race]) -> dict[str, Any]:
    state = replay.state
    return {
        "round": state.round if state.follows_turns else None,
        "initiative": list(state.initiative),
        "to_play": state.to_play,
        "token": state.token,
        "gator_due": state.gator_due,
        "cars": {
            player: {
                "gear": car.gear,
                "damage": car.damage,
                "laps": car.laps,
                "checkpoint": car.checkpoint,
                "distance": car.distance,
                "spent": sorted(car.spent),
            }
            for player, car in state.cars.items()
        },
        "moves": [
            {
                "event": index,
                "player": move.player,
                "rolled": route.rolled,
                "travelled": route.travelled,
                "rules": list(
                    dict.fromkeys(r for line in replay.steps[index + 1].said for r in line.rules)
                ),
            }
            for index, move, route in moves(replay)
        ],
        "handoffs": handoffs(replay),
    }


def sheet(replay: Replay[Race]) -> Sheet:
    state = replay.state
    garage = [state.cars[player] for player in state.seats]
    rows = [
        ("Car", *(car.title or "–" for car in garage)),
        ("Laps done", *(str(car.laps) for car in garage)),
        ("Checkpoints this lap", *(str(car.checkpoint) for car in garage)),
        ("Damage", *(str(car.damage) for car in garage)),
        ("Spaces logged", *(str(car.distance) for car in garage)),
    ]
    if state.follows_turns:
        rows.append(("Gear", *(str(car.gear) for car in garage)))
    if state.token:
        rows.append(("Control token", *("holds it" * (p == state.token) for p in state.seats)))
    footer = ("Result", *("Winner" * (player in state.winners) for player in state.seats))
    return Sheet(("Race", *state.seats), tuple(rows), footer if state.finished else ())
