"""What a race needs less often: laps, damage, abilities, the token, and matching the table."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from companion.core.events import Event
from companion.core.replay import allowed, why
from companion.core.text import Text
from companion.games.joyride import beetle_gator, cars, entries, turns
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride import art, buttons, dashboard, disputes, saving, turn
from companion.screens.joyride.buttons import numbers, tile, tiles
from companion.screens.kit import proof, widgets
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

_LABELS = {
    "gear": Text("Gear"),
    "damage": Text("Damage"),
    "laps": Text("Laps done"),
    "checkpoint": Text("Checkpoints passed in this lap"),
}
_WINNER = Text("Race over? Tap the winner.")


def view(opened: OpenedGame[Race], player: str) -> Child:
    title = Text("Other actions for {player}", player=opened.avatars(player))
    return tag("h2", "", title), tiles(_tiles(opened, player), classes="others")


def _tiles(opened: OpenedGame[Race], player: str) -> Iterator[Html]:
    screen, race, car = opened.screen, opened.state, opened.state.cars[player]

    def act(key: str, picture: Child, label: Text, detail: Text, *events: Event) -> Html:
        return tile(screen, key, picture, label, detail, partial(opened.record_and_close, *events))

    lap = turn.lap_words(race, player)
    yield act("lap", art.FINISH, Text("Lap done"), lap, *entries.lap(race, player))
    yield act("damage", art.DAMAGE, Text("Took damage"), Text("From an item"), e.Damage(player))
    if race.token:
        due = Text("Still due") if race.gator_due else Text("Starts round {n}", n=race.round + 1)
        its_turn = partial(opened.to, panel="gator")
        yield tile(screen, "gator", art.CHARGE, Text("The Beetle-Gator's turn"), due, its_turn)
        hurt, takes = Text("Damaged the Beetle-Gator"), Text("Takes the token")
        yield act("gator-damaged", art.TOKEN, hurt, takes, e.GatorDamaged(player))
    for ability, (name, _) in cars.ABILITIES.items() if car.safari else ():
        animal = emoji(dashboard.ANIMALS[ability])
        if ability in car.spent:
            owed = Text("Spent") if car.recharges else Text("Spent, and no recharge is owed")
            label = Text("Recharge {ability}", ability=name)
            yield act(f"recharge:{ability}", animal, label, owed, e.Recharge(player, (ability,)))
        else:
            up = ability == "go_bananas"
            way = Text("Shift up to any gear") if up else Text("Shift down to any gear")
            use = partial(opened.to, who=race.seats.index(player), panel=ability)
            yield tile(screen, ability, animal, name, way, use)


def ability(opened: OpenedGame[Race], player: str, which: e.Ability) -> Child:
    """Go Bananas or Easy Tiger, with a way round a gear that was never logged."""
    screen, race, replay = opened.screen, opened.state, opened.saved.replay
    stick, (name, rule) = entries.gear_stick(replay, player), cars.ABILITIES[which]
    gears = race.settable()["gear"]
    gear = min(screen.number("gear", stick.gear), gears[-1])
    first = entries.in_gear(stick.before, player, gear)
    before = replay if stick.place is None else replay.until(stick.place)
    lead_in = turns.lead_in(race, player)
    targets = screen.choices(
        Text("Shift to"),
        "target",
        [(g, g) for g in e.GEARS],
        None,
        lambda g: turn.shift(opened, stick, *first, e.Shift(player, g, which)),
        enabled=lambda g: allowed(before.then, [*lead_in, *first, e.Shift(player, g, which)]),
        classes="gears tall",
    )
    spent = why(Text("It is then spent, until a lap recharges it."), rule, f"{rule}.spent")
    ask = Text("Not in gear {n}? Tap the gear that it is in now.", n=stick.gear)
    return (
        tag("h2", "", Text("{player} uses {ability}", player=opened.avatars(player), ability=name)),
        emoji(dashboard.ANIMALS[which], "mascot"),
        targets,
        saving.warning(race, player),
        div("why-row", p("lead grow", spent.text), proof.why(screen, [spent])),
        numbers(screen, ask, "now", gears, gear, lambda g: screen.set(gear=g)),
    )


def token(opened: OpenedGame[Race]) -> Child:
    screen, avatars, seats = opened.screen, opened.avatars, opened.state.seats
    rule, record = beetle_gator.ONLY_DAMAGE, opened.record_and_close
    question = Text("The Beetle-Gator was damaged. On whose turn?")
    return (
        buttons.which_car(
            screen, avatars, question, "damaged", seats, lambda who: record(e.GatorDamaged(who))
        ),
        div("why-row", p("lead grow", rule.text), proof.why(screen, [rule])),
        _holder(opened, record),
    )


def winner(opened: OpenedGame[Race], classes: str = "pick-one") -> Html:
    def finish(player: str) -> None:
        opened.record_and_close(e.Finish(player))

    screen, avatars, seats = opened.screen, opened.avatars, opened.state.seats
    return buttons.which_car(screen, avatars, _WINNER, "winner", seats, finish, classes=classes)


def more(opened: OpenedGame[Race]) -> Child:
    """Making the app match the table."""
    race = opened.state
    if race.finished:
        return None
    whole = (
        race.token and _holder(opened, opened.record),
        race.follows_turns and _round(opened),
        winner(opened, "drivers"),
    )
    return race.follows_turns and _car(opened), card(Text("The race"), whole, classes="joy")


def car_values(
    opened: OpenedGame[Race], player: str, now: Mapping[str, int], on: Callable[[str, int], object]
) -> Html:
    screen = opened.screen
    return join(
        numbers(screen, _LABELS[x], f"set:{player}:{x}", values, now[x], partial(on, x))
        for x, values in opened.state.settable().items()
        if x in now
    )


def order(
    opened: OpenedGame[Race], players: tuple[str, ...], on: Callable[[tuple[str, ...]], object]
) -> Html:
    def seat(place: int, name: str) -> Html:
        moved = (*players[: place - 1], name, players[place - 1], *players[place + 1 :])
        swap, label = partial(on, moved) if place else None, Text("Move {player} up", player=name)
        up = opened.screen.button(icon("arrow-up"), f"up:{name}", swap, name=label)
        return tag("li", "", span("label", place + 1), span("grow", opened.avatars(name)), up)

    seats = (seat(*each) for each in enumerate(players))
    return tag("ol", "running-order", seats, aria_label=Text("Initiative"))


def _holder(opened: OpenedGame[Race], record: Callable[[Event], object]) -> Html:
    race = opened.state
    return opened.screen.choices(
        Text("The control token is really with"),
        "holder",
        opened.avatars.options(race.seats),
        race.token,
        lambda player: player == race.token or record(e.SetToken(player)),
    )


def _car(opened: OpenedGame[Race]) -> Html:
    screen, race = opened.screen, opened.state
    player = turn.picked(opened) or race.to_play or race.seats[0]
    now = {field: getattr(race.cars[player], field) for field in _LABELS}

    def pick(name: str) -> None:
        screen.set(who=race.seats.index(name))

    def set_value(field: str, value: int) -> None:
        if value != now[field]:
            pick(player)
            opened.record(replace(e.SetCar(player), **{field: value}))

    return card(
        Text("Make a car match the table"),
        screen.choices(
            Text("Whose car?"), "whose", opened.avatars.options(race.seats), player, pick
        ),
        car_values(opened, player, now, set_value),
        player in race.safaris and disputes.abilities(opened, player),
        classes="joy",
    )


def _round(opened: OpenedGame[Race]) -> Child:
    screen, race, record = opened.screen, opened.state, opened.record
    end = partial(opened.record_and_tell, e.EndRound())
    return (
        round_stepper(screen, race.round, lambda n: record(e.SetRound(n))),
        span("label", Text("Initiative")),
        order(opened, race.initiative, lambda new: record(e.SetInitiative(new))),
        row(screen.button(Text("End this round now"), "end-round", end)),
    )


def round_stepper(screen: Screen, number: int, on: Callable[[int], object]) -> Html:
    return widgets.stepper(screen, Text("Round"), number, e.ROUNDS, on, key="round")
