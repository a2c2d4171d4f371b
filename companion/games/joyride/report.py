"""A Joyride race in words and tables."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from companion.core.events import Event
from companion.core.replay import Replay, Sheet
from companion.core.text import Plural, Text, Words
from companion.games.joyride import cars, turns
from companion.games.joyride import events as e
from companion.games.joyride.movement import Route
from companion.games.joyride.state import Race

_HANDS_ON: dict[type[Event], str] = {
    e.GatorAttack: "BG-4",
    e.GatorMove: "BG-9",
    e.GatorDamaged: "BG-11",
    e.Move: "BG-11",
}
"""The clause by which each kind of entry moves the token."""


def describe(before: Race, event: e.Action) -> Text:
    match event:
        case e.Move(using="sloth_and_steady"):
            return Text("Sloth & Steady by {player}", player=event.player)
        case e.Move(step="lock"):
            return Text("the Lock move by {player}", player=event.player)
        case e.Move():
            return Text("the Roll move by {player}", player=event.player)
        case e.Shift(using="go_bananas" | "easy_tiger" as ability):
            name = cars.ABILITIES[ability][0]
            return Text("{ability} to gear {n}", ability=name, n=event.gear)
        case e.Shift():
            return Text("gear {n} for {player}", n=event.gear, player=event.player)
        case e.EndTurn():
            return Text("end of turn for {player}", player=event.player)
        case e.GatorAttack():
            return Text("the attack on {player}", player=event.target)
        case e.GatorMove():
            return Text("the Beetle-Gator move")
        case e.GatorDamaged():
            return Text("{player} damaging the Beetle-Gator", player=event.player)
        case e.EndRound():
            return Text("the end of round {n}", n=before.round)
        case e.Checkpoint() if before.lines_to_lap(event.player) == 1:
            return Text("the lap by {player}", player=event.player)
        case e.Checkpoint():
            return Text("the checkpoint for {player}", player=event.player)
        case e.Damage():
            return Text("the damage to {player}", player=event.player)
        case e.Recharge():
            return Text("the recharge for {player}", player=event.player)
        case e.SetCar(spent=[_, *_] as spent, gear=None, damage=None, laps=None, checkpoint=None):
            return Text("{abilities} spent", abilities=cars.named(spent))
        case e.SetCar():
            return Text("the car as set for {player}", player=event.player)
        case e.SetRound():
            return Text("the change to round {n}", n=event.round)
        case e.SetToken():
            return Text("the token to {player}", player=event.player)
        case e.SetInitiative():
            return Text("the change of initiative")
        case e.Finish():
            return Text("the win for {player}", player=event.winner)


def progress(state: Race) -> Text:
    return Text("Round {n}", n=state.round) if state.follows_turns else Text("Settling disputes")


def differences(before: Race, after: Race) -> list[Text]:
    lines = [
        line
        for player, car in after.cars.items()
        for line in _changes(player, before.cars.get(player, car), car, after.follows_turns)
    ]
    if after.token and before.token and after.token != before.token:
        new, old = after.token, before.token
        lines.append(Text("{new} holds the control token, not {old}.", new=new, old=old))
    return lines


def _changes(player: str, old: cars.Car, car: cars.Car, follows_turns: bool) -> Iterator[Text]:
    if (car.laps, car.checkpoint) != (old.laps, old.checkpoint):
        yield _last_line(player, car)
    if (spaces := car.distance - old.distance) > 0:
        yield Plural(
            "{player} goes {n} space further.",
            "{player} goes {n} spaces further.",
            spaces,
            player=player,
        )
    elif spaces:
        yield Plural(
            "{player} goes {n} space less.",
            "{player} goes {n} spaces less.",
            -spaces,
            player=player,
        )
    if car.damage != old.damage and follows_turns:
        yield Text(
            "{player} has {n} damage, not {old}.", player=player, n=car.damage, old=old.damage
        )
    elif car.damage > old.damage:
        yield Text("{player} takes {n} more damage.", player=player, n=car.damage - old.damage)
    elif car.damage < old.damage:
        yield Text("{player} takes {n} less damage.", player=player, n=old.damage - car.damage)
    if car.gear != old.gear and follows_turns:
        yield Text("{player} is in gear {n}, not {old}.", player=player, n=car.gear, old=old.gear)
    for ability, (name, _) in cars.ABILITIES.items():
        if ability in car.spent - old.spent:
            yield Text("{ability} is spent.", ability=name)
        elif ability in old.spent - car.spent:
            yield Text("{ability} is ready.", ability=name)


def _last_line(player: str, car: cars.Car) -> Text:
    if car.checkpoint:
        return Text(
            "{player}: lap {lap}, checkpoint {n}.",
            player=player,
            lap=car.laps + 1,
            n=car.checkpoint,
        )
    if car.laps:
        return Plural(
            "{player}: {n} lap done.", "{player}: {n} laps done.", car.laps, player=player
        )
    return Text("{player}: no line crossed yet.", player=player)


def verdicts(replay: Replay[Race]) -> list[int]:
    """The places of the entries that settled a distance, damage or the token."""
    settling = e.Verdict | e.GatorDamaged
    return [index for index, event in enumerate(replay.events) if isinstance(event, settling)]


def moves(replay: Replay[Race]) -> list[tuple[int, e.Move, Route]]:
    return [
        (index, event, turns.route(before, event))
        for index, event, before, _ in replay.entries()
        if isinstance(event, e.Move)
    ]


def handoffs(replay: Replay[Race]) -> list[dict[str, Any]]:
    return [
        {
            "event": index,
            "from": before.token,
            "to": after.token,
            "rule": _HANDS_ON.get(type(event)),
        }
        for index, event, before, after in replay.entries()
        if before.token != after.token
    ]


def round_openings(replay: Replay[Race]) -> list[Race]:
    """The table as each round began."""
    later = (
        after
        for _, event, before, after in replay.entries()
        if after.round != before.round and not isinstance(event, e.SetRound)
    )
    return [replay.steps[0].state, *later]


def token_rounds(replay: Replay[Race]) -> Counter[str] | None:
    """How many rounds each player opened with the token; None if rounds were not followed."""
    if replay.state.token is None or not replay.state.follows_turns:
        return None
    return Counter(state.token for state in round_openings(replay) if state.token)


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
    """With only disputes logged, it leaves out whatever nobody has told it."""
    state = replay.state
    garage = [state.cars[player] for player in state.seats]
    rows: list[tuple[Words, ...]] = [(Text("Car"), *(car.name or "–" for car in garage))]
    for label, counts in (
        (Text("Laps done"), [car.laps for car in garage]),
        (Text("Checkpoints this lap"), [car.checkpoint for car in garage]),
        (
            Text("Damage") if state.follows_turns else Text("Damage logged"),
            [car.damage for car in garage],
        ),
        (Text("Spaces logged"), [car.distance for car in garage]),
    ):
        if state.follows_turns:
            rows.append((label, *map(str, counts)))
        elif any(counts):
            rows.append((label, *(str(count or "–") for count in counts)))
    if state.follows_turns:
        rows.append((Text("Gear"), *(str(car.gear) for car in garage)))
    if state.token:
        holds = (Text("holds it") if player == state.token else "" for player in state.seats)
        rows.append((Text("Control token"), *holds))
    won = (Text("Winner") if player in state.winners else "" for player in state.seats)
    footer = (Text("Result"), *won) if state.finished else ()
    return Sheet((Text("Race"), *state.seats), tuple(rows), footer)
