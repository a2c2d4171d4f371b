"""Making the app match the table."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from companion.games.joyride import cars
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride import other_actions, turn
from companion.screens.joyride.pad import numbers
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, join, span, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row

_LABELS = {
    "gear": "Gear",
    "damage": "Damage",
    "laps": "Laps done",
    "checkpoint": "Checkpoints passed in this lap",
}


def more(sitting: Sitting[Race]) -> Html:
    if sitting.state.finished:
        return join()
    whole = card("The race", _race(sitting), other_actions.winner(sitting), classes="joy")
    return join(_car(sitting), whole)


def car_values(
    sitting: Sitting[Race], player: str, now: Mapping[str, int], on: Callable[[str, int], object]
) -> Html:
    return join(
        numbers(
            sitting.screen,
            _LABELS[field],
            f"set:{player}:{field}",
            values,
            now[field],
            partial(on, field),
        )
        for field, values in sitting.state.settable().items()
        if field in now
    )


def order(
    sitting: Sitting[Race], players: tuple[str, ...], on: Callable[[tuple[str, ...]], object]
) -> Html:
    def seat(place: int, name: str) -> Html:
        moved = (*players[: place - 1], name, players[place - 1], *players[place + 1 :])
        swap = partial(on, moved) if place else None
        up = sitting.screen.button("↑", f"up:{name}", swap, name=f"Move {name} up")
        return tag("li", "", span("label", place + 1), span("grow", sitting.cast(name)), up)

    return tag(
        "ol", "running-order", (seat(*each) for each in enumerate(players)), aria_label="Initiative"
    )


def _car(sitting: Sitting[Race]) -> Html:
    screen, race = sitting.screen, sitting.state
    player = turn.picked(sitting) or race.to_play or race.seats[0]
    car = race.cars[player]
    now = {field: getattr(car, field) for field in (_LABELS if race.follows_turns else ["damage"])}

    def set_value(field: str, value: int) -> None:
        if value != now[field]:
            screen.set(who=race.seats.index(player))
            sitting.record(replace(e.SetCar(player), **{field: value}))

    def ability(which: e.Ability, name: str) -> Html:
        if which in car.spent:
            on = partial(other_actions.recharge, sitting, player, which)
            return screen.button(f"Recharge {name}", f"recharge:{player}:{which}", on)
        spend = partial(sitting.record, e.SetCar(player, spent=tuple(sorted(car.spent | {which}))))
        return screen.button(f"Mark {name} spent", f"spend:{player}:{which}", spend)

    return card(
        "Make a car match the table",
        screen.choices(
            "Whose car?",
            "whose",
            sitting.cast.options(race.seats),
            player,
            lambda name: screen.set(who=race.seats.index(name)),
        ),
        car_values(sitting, player, now, set_value),
        car.safari and row(ability(which, name) for which, (name, _) in cars.ABILITIES.items()),
        classes="joy",
    )


def _race(sitting: Sitting[Race]) -> Iterable[Child]:
    screen, race = sitting.screen, sitting.state
    if race.token:
        yield screen.choices(
            "The control token is with",
            "token",
            sitting.cast.options(race.seats),
            race.token,
            lambda player: player == race.token or sitting.record(e.SetToken(player)),
        )
    if race.follows_turns:
        yield widgets.stepper(
            screen, "Round", race.round, e.ROUNDS, lambda n: sitting.record(e.SetRound(n))
        )
        yield span("label", "Initiative")
        yield order(sitting, race.initiative, lambda new: sitting.record(e.SetInitiative(new)))
        end = partial(sitting.record_and_tell, e.EndRound())
        yield row(screen.button("End this round now", "end-round", end))
