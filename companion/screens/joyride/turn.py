"""The race screen: the cars, and whoever is to play."""

from functools import partial

from companion.core.errors import Problem
from companion.core.events import Event
from companion.games.joyride import cars, entries, turns
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride import art, dashboard, gator_pad, notes, out_of_turn
from companion.screens.joyride.pad import tile
from companion.screens.kit.markup import Child, Html, div, emoji, span, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card

SCENE = "Set the scene"
_SKIPPED = "gator-skipped"
"""A draft that holds the round in which the table chose to play on without the Beetle-Gator."""


def picked(sitting: Sitting[Race]) -> str | None:
    """The player that this device is acting for, if it has picked one."""
    seats, seat = sitting.state.seats, sitting.screen.number("who", -1)
    return seats[seat] if 0 <= seat < len(seats) else None


def view(sitting: Sitting[Race]) -> Html:
    screen, race, chosen = sitting.screen, sitting.state, picked(sitting)
    player = chosen or race.to_play or ""
    prompt = race.gator_first and sitting.get(_SKIPPED, int) != race.round

    def frame(name: str, face: Child) -> Html:
        seat = race.seats.index(name) if prompt or name != race.to_play else None
        classes = "dash picked" if name == chosen else "dash"
        return screen.button(face, f"car:{name}", partial(sitting.to, who=seat), classes)

    if chosen and (prompt or chosen != race.to_play):
        screen.back = ("Back", sitting.to)
    main = _gator(sitting, player) if prompt and not chosen else _turn(sitting, player)
    now = race.token if prompt else race.to_play
    return _table(sitting, dashboard.initiative(race, sitting.cast, now, frame), main)


def _table(sitting: Sitting[Race], garage: Html, main: Html) -> Html:
    side = div("garage", dashboard.track(sitting.state), garage, notes.waiting(sitting))
    return div(
        "joy race fills", side, div("to-do", notes.set_up(sitting), main), notes.latest(sitting)
    )


def gator_choice(sitting: Sitting[Race], *more: Child) -> Html:
    screen, cast, holder = sitting.screen, sitting.cast, sitting.state.token or ""
    attack, move = (partial(sitting.to, panel=panel) for panel in ("attack", "gator-move"))
    question = " does the Beetle-Gator attack or move?"
    screen.speak(f"{holder},{question}")
    scene = partial(sitting.to, panel="scene", charge=1)
    return card(
        None,
        dashboard.heading(cast, holder, cast(holder), ",", span("question under", question)),
        gator_pad.attack_or_move(screen, attack, move),
        div("last-row", screen.button([emoji("⬢"), SCENE], "scene", scene, "big"), more),
        classes="turn",
    )


def _gator(sitting: Sitting[Race], player: str) -> Html:
    skip = partial(sitting.put, _SKIPPED, sitting.state.round)
    label = span("", "Skip to ", sitting.cast(player))
    return gator_choice(sitting, sitting.screen.button(label, "skip-gator", skip, "big"))


def _turn(sitting: Sitting[Race], player: str) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    car, first = race.cars[player], turns.lead_in(race, player)
    pad = partial(sitting.to, who=race.seats.index(player))
    record = sitting.record_and_close
    line, passed = art.LINE, f"Tap on passing no. {car.checkpoint + 1}"
    if race.lines_to_lap(player) == 1:
        line, passed = art.FINISH, f"Start line: {lap_words(race, player).lower()}"
    stuck = car.on_gum and f"{'Front' if car.on_gum == 'front' else 'Back'} is on it now"
    gum = art.GUM_TRAILING[False] if car.on_gum == "rear" else art.GUM_LEADING[False]
    actions = div(
        "option-grid",
        tile(screen, "gum", gum, "Gum", stuck or "How far, on gum?", partial(pad, panel="gum")),
        tile(
            screen, "checkpoint", line, "Checkpoint", passed, partial(record, e.Checkpoint(player))
        ),
        tile(screen, "roll", art.DICE, "Roll move", "How far?", partial(pad, panel="roll")),
        tile(screen, "scene", art.SCENE, SCENE, "What hits what?", partial(pad, panel="scene")),
    )
    if player == race.to_play:
        title: Child = [cast(player), "'s turn"]
        screen.speak(f"{player}'s turn.")
    else:
        title = [span("question", "Acting for "), cast(player)]
    on = partial(out_of_turn.record, sitting, player, *first, e.EndTurn(player))
    end = out_of_turn.button(
        sitting, player, "End turn", "end-turn", on, "primary big end-turn", ends_turn=True
    )
    return card(
        None,
        dashboard.heading(cast, player, title),
        out_of_turn.warning(race, player, "A gear, a move or End turn"),
        _gears(sitting, player, first),
        actions,
        div(
            "last-row",
            screen.button("Other actions", "other", partial(pad, panel="other"), "big"),
            end,
        ),
        classes="turn",
    )


def lap_words(race: Race, player: str) -> str:
    lap = race.cars[player].laps + 1
    return "Wins the race" if lap == race.setup.laps else f"Finishes lap {lap}"


def gear_labels(stick: entries.GearStick) -> list[tuple[int, Child]]:
    """Each gear, with what shifting to it would cost."""
    labels: list[tuple[int, Child]] = []
    for gear in e.GEARS:
        using = next((shift.using for shift in stick.to(gear)), None)
        cost = "brake: 1 damage" if using == "engine_brake" else None
        if using == "go_bananas" or using == "easy_tiger":
            cost = cars.ABILITIES[using][0]
        labels.append((gear, [gear, cost and span("detail", " ", cost)]))
    return labels


def _gears(sitting: Sitting[Race], player: str, first: tuple[Event, ...]) -> Html:
    stick, now = entries.gear_stick(sitting.saved.replay, player), sitting.state.cars[player].gear

    def shift(gear: int) -> None:
        if gear == now:
            # A tap made on an older screen may have been meant for another car.
            if sitting.screen.tap.seen != sitting.saved.row.revision:
                raise Problem(f"Nothing changed: {player} is already in gear {gear}.")
            return
        if stick.place is None:
            out_of_turn.record(sitting, player, *first, *stick.to(gear))
        else:
            change_gear(sitting, stick.place, *stick.to(gear))

    return sitting.screen.choices("Gear", "gear", gear_labels(stick), now, shift, classes="gears")


def change_gear(sitting: Sitting[Race], place: int, *events: Event) -> None:
    steps = sitting.replace(place, *events).replay.steps[place + 1 : place + 1 + len(events)]
    sitting.screen.tell("warn", *(warning for step in steps for warning in step.warnings))
    sitting.to()


def disputes(sitting: Sitting[Race]) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast

    def go(panel: str, picture: Html, label: str, detail: str) -> Html:
        return tile(screen, panel, picture, label, detail, partial(sitting.to, panel=panel))

    actions = [
        go("gum", art.GUM_LEADING[False], "Gum", "How far, on gum?"),
        go("scene", art.SCENE, SCENE, "What hits what?"),
        go("roll", art.DICE, "How far?", "Any other move"),
        race.token and go("gator", art.CHARGE, "Beetle-Gator", "Attack or move"),
    ]
    token = partial(sitting.to, panel="token")
    finish = partial(sitting.to, panel="finish")
    main = card(
        None,
        div("whose plain", tag("h2", "", "What needs settling?")),
        div("option-grid", actions),
        div(
            "last-row",
            race.token and screen.button([emoji("🪙"), "Token"], "token", token, "big"),
            screen.button([emoji("🏁"), "Finish the race"], "finish", finish, "big"),
        ),
        classes="turn",
    )
    return _table(sitting, dashboard.initiative(race, cast, None), main)
