"""What a turn needs less often: laps, damage, the token and the Safari 4x4's abilities."""

from collections.abc import Iterable
from functools import partial

from companion.core.events import Event
from companion.core.replay import allowed, why
from companion.games.joyride import cars, entries, turns
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride import art, dashboard, out_of_turn, turn
from companion.screens.joyride.pad import drivers, numbers, tile
from companion.screens.kit import game_page, widgets
from companion.screens.kit.markup import Child, Html, div, emoji, p
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row

_ONLY_DAMAGE = why("Only damage takes the token. Driving into it does not.", "BG-10", "BG-11")


def one_task(sitting: Sitting[Race], title: Child, *body: Child, classes: str = "") -> Html:
    """The cars stay in sight, so that the token can be seen to change hands."""
    race = sitting.state
    garage = dashboard.initiative(race, sitting.cast, turn.picked(sitting))
    task = card(title, *body, classes=f"joy task {classes}")
    return game_page.panel(sitting, None, div("joy then fills", div("garage", garage), task))


def view(sitting: Sitting[Race], player: str) -> Html:
    title = [sitting.cast(player), ": other actions"]
    return one_task(sitting, title, div("option-grid", _tiles(sitting, player)), classes="other")


def _tiles(sitting: Sitting[Race], player: str) -> Iterable[Html]:
    screen, race, car = sitting.screen, sitting.state, sitting.state.cars[player]
    pad = partial(sitting.to, who=race.seats.index(player))

    def act(key: str, picture: str, label: str, detail: str, *events: Event) -> Html:
        return tile(screen, key, picture, label, detail, partial(sitting.record_and_close, *events))

    yield act(
        "lap", art.FINISH, "Lap done", turn.lap_words(race, player), *entries.lap(race, player)
    )
    yield act("damage", "🔧", "Took damage", "From anything else", e.Damage(player))
    yield tile(screen, "lock", "🔒", "Lock move", "How far?", partial(pad, panel="lock"))
    if race.token:
        due = "Still due" if race.gator_due else f"Starts round {race.round + 1}"
        its_turn, bump = partial(sitting.to, panel="gator"), partial(pad, panel="roll", met="gator")
        yield tile(screen, "gator", art.CHARGE, "Beetle-Gator's turn", due, its_turn)
        yield tile(screen, "bumped", art.INTO_GATOR, "Drove into it", "Halved, no token", bump)
        yield act("gator-damaged", "🎯", "Damaged it", "Takes the token", e.GatorDamaged(player))
    if car.safari:
        sloth = partial(pad, panel="sloth")
        yield tile(screen, "sloth", "🦥", "Sloth & Steady", "Gear 1: pick 1 to 3", sloth)
        for ability, (name, _) in cars.ABILITIES.items():
            sign, way = (
                dashboard.ABILITY_SIGNS[ability],
                "up" if ability == "go_bananas" else "down",
            )
            if ability in car.spent:
                owed = "It is spent" if car.recharges else "Spent, and none is owed"
                on = partial(recharge, sitting, player, ability)
                yield tile(screen, f"recharge:{ability}", sign, f"Recharge {name}", owed, on)
            else:
                use = partial(pad, panel=ability)
                yield tile(screen, ability, sign, name, f"Shift {way} to any gear", use)


def recharge(sitting: Sitting[Race], player: str, ability: e.Ability) -> None:
    event = e.Recharge(player, (ability,))
    sitting.record_and_close(event)


def ability(sitting: Sitting[Race], player: str, which: e.Ability) -> Html:
    """Go Bananas or Easy Tiger, with a way round a gear that was never logged."""
    screen, race = sitting.screen, sitting.state
    stick, (name, rule) = entries.gear_stick(sitting.saved.replay, player), cars.ABILITIES[which]
    gears = race.settable()["gear"]
    gear = min(screen.number("gear", stick.gear), gears[-1])
    first = (*turns.lead_in(race, player), *entries.in_gear(stick.before, player, gear))
    replay = sitting.saved.replay
    before = replay if stick.place is None else replay.until(stick.place)

    def use(target: int) -> None:
        if stick.place is None:
            out_of_turn.record(sitting, player, *first, e.Shift(player, target, which))
        else:
            turn.change_gear(sitting, stick.place, *first, e.Shift(player, target, which))

    def may(target: int) -> bool:
        return allowed(before.then, [*first, e.Shift(player, target, which)])

    spent = why("It is then spent, until a lap recharges it.", rule, "JB-10")
    ask = f"Not in gear {stick.gear}? Tap the gear that it is in now."
    return one_task(
        sitting,
        [sitting.cast(player), f": {name}"],
        emoji(dashboard.ABILITY_SIGNS[which], "mascot"),
        screen.choices(
            "Shift to",
            "target",
            [(g, g) for g in e.GEARS],
            None,
            use,
            enabled=may,
            classes="gears tall",
        ),
        out_of_turn.warning(race, player, "Shifting"),
        row(p("lead grow", spent.text), widgets.why(screen, [spent])),
        numbers(screen, ask, "now", gears, gear, lambda g: screen.set(gear=g)),
    )


def token(sitting: Sitting[Race]) -> Html:
    screen, options = sitting.screen, sitting.cast.options(sitting.state.seats)

    def record(kind: type[e.GatorDamaged | e.SetToken], player: str) -> None:
        sitting.record_and_close(kind(player))

    damaged = screen.choices(
        "On whose turn?",
        "damaged",
        drivers(sitting.cast, sitting.state.seats),
        None,
        partial(record, e.GatorDamaged),
        classes="pick-one",
        heading="The Beetle-Gator was damaged. On whose turn?",
    )
    holder, matched = sitting.state.token, partial(record, e.SetToken)
    return one_task(
        sitting,
        None,
        damaged,
        row(p("lead grow", _ONLY_DAMAGE.text), widgets.why(screen, [_ONLY_DAMAGE])),
        screen.choices("It is really with", "holder", options, holder, matched),
    )


def winner(sitting: Sitting[Race], large: bool = False) -> Html:
    cast, seats = sitting.cast, sitting.state.seats
    return sitting.screen.choices(
        "Race over? Tap the winner.",
        "winner",
        drivers(cast, seats) if large else cast.options(seats),
        None,
        lambda player: sitting.record_and_close(e.Finish(player)),
        classes="pick-one" if large else "",
    )
