"""The race screen when every turn is followed."""

from functools import partial

from companion.core.events import Event
from companion.core.replay import why
from companion.games.joyride import cars, turns
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride import gator_pad, pieces
from companion.screens.joyride.move_view import gum_reminder
from companion.screens.joyride.pad import option
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row

GEARS = range(1, e.TOP_GEAR + 1)


def picked(sitting: Sitting[Race]) -> str | None:
    """The player that this device is acting for, if it has picked one."""
    seats, seat = sitting.state.seats, sitting.screen.number("who", -1)
    return seats[seat] if 0 <= seat < len(seats) else None


def lead_in(race: Race, player: str | None) -> tuple[Event, ...]:
    """Acting for a player, or the Beetle-Gator, whose turn is over starts the next round."""
    over = race.gator_acted if player is None else player in race.over
    return (e.EndRound(),) if over else ()


def next_round_note(sitting: Sitting[Race], player: str | None) -> Html:
    race = sitting.state
    if not lead_in(race, player):
        return join()
    whose = "The Beetle-Gator" if player is None else player
    text = f"{whose} has had a turn in round {race.round}, so this starts round {race.round + 1}."
    return widgets.reason(sitting.screen, why(text, "JB-5" if player else "BG-3"), "warning")


def gator_choice(sitting: Sitting[Race]) -> Html:
    holder = sitting.cast(sitting.state.token or "")
    attack, move = (partial(sitting.to, panel=panel) for panel in ("attack", "gator-move"))
    return gator_pad.attack_or_move(sitting.screen, holder, attack, move)


def view(sitting: Sitting[Race], above: Child, below: Child) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    player = picked(sitting) or race.to_play or ""

    def slot(name: str, classes: str) -> Html:
        pick = partial(sitting.to, who=race.seats.index(name))
        classes += " picked" if name == player != race.to_play else ""
        return div(
            "slot-frame",
            screen.button(pieces.car(race, name, cast), f"car:{name}", pick, classes),
            style=cast.style(name),
        )

    if race.gator_due and not race.turns and picked(sitting) is None:
        skip = screen.link(
            ["Skip to ", cast(player)], "skip-gator", "quiet", who=race.seats.index(player)
        )
        main = card(None, gator_choice(sitting), row(skip), classes="gator")
    else:
        main = _turn(sitting, player)
    side = div("stack", pieces.token(race, cast), pieces.initiative(race, slot))
    return div("split race", side, div("stack", above, main, below))


def _turn(sitting: Sitting[Race], player: str) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    car, seat, first = race.cars[player], race.seats.index(player), lead_in(race, player)
    record = sitting.record_and_close

    def shift(gear: int) -> None:
        if gear != car.gear:
            record(*first, e.Shift(player, gear, turns.usual_means(car.gear, gear)))

    def open_pad(key: str, symbol: str, label: str, detail: str, **address: str) -> Html:
        return option(screen, key, symbol, label, detail, partial(sitting.to, who=seat, **address))

    def act(key: str, symbol: str, label: str, detail: str, *events: Event) -> Html:
        return option(screen, key, symbol, label, detail, partial(record, *events))

    gears = [
        (g, [g, turns.usual_means(car.gear, g) and span("detail", " brake: 1 damage")])
        for g in GEARS
    ]
    lap = [e.Checkpoint(player)] * race.lines_to_lap(player)
    last_lap = car.laps + 1 == race.setup.laps
    buttons = [
        open_pad("lock", "🔒", "Lock move", "How far?", panel="lock"),
        open_pad("roll", "🎲", "Roll move", "How far?", panel="roll"),
        act("damage", "🔧", "Took damage", "From anything else", e.Damage(player)),
        option(
            screen,
            "checkpoint",
            "🚩",
            "Checkpoint",
            f"Passed {pieces.next_line(race, player)}",
            partial(record, lap[0]) if len(lap) > 1 else None,
        ),
        act(
            "lap",
            "🏁",
            "Lap done",
            "Wins the race" if last_lap else f"Finished lap {car.laps + 1}",
            *lap,
        ),
    ]
    if race.token:
        due = "Still due" if race.gator_due else f"Starts round {race.round + 1}"
        buttons += [
            span("label", "The Beetle-Gator ", widgets.cite(screen, "BG-10", "BG-11")),
            option(
                screen,
                "gator",
                "🐊",
                "Its turn",
                due,
                partial(sitting.to, panel="gator"),
            ),
            open_pad(
                "bumped",
                "🚗",
                "Drove into it",
                "Halved, and no token",
                panel="roll",
                met="gator",
            ),
            act("gator-damaged", "🎯", "Damaged it", "Takes the token", e.GatorDamaged(player)),
        ]
    if car.safari:
        buttons.append(span("label", "Safari 4x4"))
        buttons.append(
            open_pad("sloth", "🦥", "Sloth & Steady", "Gear 1: pick 1 to 3", panel="sloth")
        )
        for ability, (name, _) in cars.ABILITIES.items():
            symbol, way = ("🍌", "up") if ability == "go_bananas" else ("🐯", "down")
            ready = ability not in car.spent
            on = partial(sitting.to, who=seat, panel=ability) if ready else None
            buttons.append(
                option(
                    screen,
                    ability,
                    symbol,
                    name,
                    f"Shift {way} to any gear" if ready else "Spent",
                    on,
                )
            )
    title = [cast(player), "'s turn"] if player == race.to_play else ["Acting for ", cast(player)]
    back = player != race.to_play and screen.button("‹ Back", "back", sitting.to, "quiet")
    end = screen.button(
        "End turn", "end-turn", partial(record, *first, e.EndTurn(player)), "primary big end-turn"
    )
    return card(
        None,
        row(back, tag("h2", "ask grow", title), end),
        screen.choices("Gear", "gear", gears, car.gear, shift, classes="gears"),
        next_round_note(sitting, player),
        car.on_gum and widgets.reason(screen, gum_reminder(player, car.on_gum), "warning"),
        _recharge(sitting, player),
        div("option-grid", buttons),
    )


def _recharge(sitting: Sitting[Race], player: str) -> Html:
    screen, car = sitting.screen, sitting.state.cars[player]
    if car.recharges is None or not car.spent:
        return join()
    text = f"Lap done: one recharge for each car that got there first ({car.recharges} logged)."
    buttons = [
        screen.button(
            f"Recharge {name}",
            f"recharge:{ability}",
            partial(sitting.record, e.Recharge(player, (ability,))),
            "primary" if car.recharges else "",
        )
        for ability, (name, _) in cars.ABILITIES.items()
        if ability in car.spent
    ]
    return div("banner", div("grow", widgets.reason(screen, why(text, "JB-10"))), buttons)


def ability(sitting: Sitting[Race], player: str, which: e.Ability) -> Html:
    """Go Bananas or Easy Tiger, with a way round a gear that was never logged."""
    screen, race = sitting.screen, sitting.state
    logged = race.cars[player].gear
    gear = min(screen.number("gear", logged), e.TOP_GEAR)
    first = (*lead_in(race, player), *([e.SetCar(player, gear=gear)] if gear != logged else []))

    def use(target: int) -> None:
        sitting.record_and_close(*first, e.Shift(player, target, which))

    def may(target: int) -> bool:
        return sitting.may(*first, e.Shift(player, target, which))

    options = [(g, g) for g in GEARS]
    return join(
        next_round_note(sitting, player),
        screen.choices("Shift to", "target", options, None, use, enabled=may, classes="gears"),
        widgets.reason(
            screen,
            why("It is then spent, until a lap recharges it.", cars.ABILITIES[which][1], "JB-10"),
            "hint",
        ),
        screen.choices(
            f"Not in gear {logged}? Tap the gear that it is in now.",
            "now",
            [(0, 0), *options],
            gear,
            lambda g: screen.set(gear=g),
            classes="numbers",
        ),
    )
