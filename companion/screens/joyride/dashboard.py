"""The cars, each as a small dashboard, with the control token on its holder's."""

from collections.abc import Callable
from functools import lru_cache

from companion.core import language
from companion.core.text import Plural, Text
from companion.games.joyride.cars import ABILITIES, Car
from companion.games.joyride.events import MOST_DAMAGE, TOP_GEAR, Ability
from companion.games.joyride.state import Race
from companion.screens.joyride import art
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.widgets import card

ANIMALS: dict[Ability, str] = {"go_bananas": "🐒", "easy_tiger": "🐯"}
_MOST_TICKS = 24


def initiative(
    race: Race,
    avatars: Avatars,
    now: str | None,
    frame: Callable[[str, Child], Child] | None = None,
) -> Html:
    """The cars from the top, with the one that is `now` lit. `frame` can make a button of each."""
    token = span(
        "holder", art.TOKEN, role="img", aria_label=Text("Control token"), data_move="token"
    )
    slots = []
    for player in race.initiative:
        state = "now" if player == now else "over" if player in race.over else ""
        face = dashboard(race, player, avatars)
        slots.append(
            div(
                f"slot {state}",
                frame(player, face) if frame else div("dash deep", face),
                player == race.token and token,
                style=avatars.style(player),
                data_move=f"car-{race.seats.index(player)}",
            )
        )
    size = "pair" if len(slots) == 2 else "many" if len(slots) > 5 else ""
    return div(f"initiative {size}", slots, role="group", aria_label=Text("Initiative"))


def beside(race: Race, avatars: Avatars, now: str | None, task: Child, label: Child = None) -> Html:
    """One question, with the cars in sight where there is something to know about them."""
    asked = card(None, task, classes="task fills")
    if not race.follows_turns:
        return div("joy alone fills", asked)
    garage = div("garage", label and p("label", label), initiative(race, avatars, now))
    return div("joy one-task fills", garage, asked)


def dashboard(race: Race, player: str, avatars: Avatars) -> Html:
    """Without following turns, the gear, the damage and the laps are not known."""
    car, setup = race.cars[player], race.setup
    if not race.follows_turns:
        known = span("gauges", _at_the_wheel(avatars(player), car), span("wear", _abilities(car)))
        return join(avatars.piece(player), known)
    course = race.lines_crossed(player), setup.laps, setup.checkpoints + 1
    return _gauges(avatars(player), car, course, player in race.over, language.current())


@lru_cache(maxsize=64)  # A tap changes one car at most.
def _gauges(driver: Html, car: Car, course: tuple[int, int, int], over: bool, _: str) -> Html:
    sweep = f"--sweep:{270 * car.gear // TOP_GEAR}deg"
    dial = span("dial", span("", Text("gear")), " ", tag("b", "", car.gear), style=sweep)
    pips = [tag("i", "dent" if n < car.damage else "") for n in range(MOST_DAMAGE)]
    dents = span("dents", pips, role="img", aria_label=Text("{n} damage", n=car.damage))
    wheel = _at_the_wheel(driver, car, over and icon("check"))
    wear = span("wear", dents, _abilities(car))
    return join(dial, " ", span("gauges", wheel, " ", wear, " ", _laps(car, *course)))


def _at_the_wheel(driver: Html, car: Car, *more: Child) -> Html:
    return span("at-wheel", driver, " ", car.name and span("model", car.name), more)


def _abilities(car: Car) -> Child:
    return car.safari and [
        span(
            "ability spent" if ability in car.spent else "ability",
            emoji(ANIMALS[ability], ""),
            role="img",
            aria_label=state_of(car, ability),
        )
        for ability in ABILITIES
    ]


def state_of(car: Car, ability: Ability) -> Text:
    name = ABILITIES[ability][0]
    if ability in car.spent:
        return Text("{ability} is spent.", ability=name)
    return Text("{ability} is ready.", ability=name)


def _laps(car: Car, crossed: int, laps: int, lines: int) -> Html:
    whole = laps * lines
    ticks = whole if whole <= _MOST_TICKS else min(laps, _MOST_TICKS)
    road = span(
        "course",
        span("", style=f"width:{100 * crossed / whole:.1f}%"),
        style=f"--ticks:{ticks}",
        role="img",
        aria_label=Plural("{n} checkpoint passed", "{n} checkpoints passed", car.checkpoint),
    )
    lap = Text("Lap {n}/{all}", n=car.laps + 1, all=laps)
    return span("laps", road, Text("Finished") if car.laps == laps else lap)


def track(race: Race) -> Child:
    name = race.setup.track_name
    return name and div("track-name", icon("flag"), " ", tag("bdi", "", name))


def heading(avatars: Avatars, player: str, *words: Child) -> Html:
    return div("whose", tag("h2", "", *words), style=avatars.style(player))
