"""The cars, each as a small dashboard, and the control token."""

from collections.abc import Callable
from functools import lru_cache

from companion.core.words import count
from companion.games.joyride.cars import ABILITIES, Car
from companion.games.joyride.events import MOST_DAMAGE, TOP_GEAR, Ability
from companion.games.joyride.state import Race
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Child, Html, div, emoji, join, span, tag

ABILITY_SIGNS: dict[Ability, str] = {"go_bananas": "🍌", "easy_tiger": "🐯"}
_TOKEN = span("holder", "🐊", role="img", aria_label="Control token", data_move="token")
_COIN = span("icon", "🐊", aria_hidden="true", data_move="token")
_MOST_TICKS = 24


def initiative(
    race: Race, cast: Cast, now: str | None, frame: Callable[[str, Child], Child] | None = None
) -> Html:
    """The cars from the top, with the one that is `now` lit. `frame` can make a button of each."""
    slots = []
    for player in race.initiative:
        state = "now" if player == now else "over" if player in race.over else ""
        face = dashboard(race, player, cast)
        slots.append(
            div(
                f"slot {state}",
                frame(player, face) if frame else div("dash", face),
                player == race.token and _TOKEN,
                style=cast.style(player),
                data_move=f"car-{race.seats.index(player)}",
            )
        )
    size = "pair" if len(slots) == 2 else "many" if len(slots) > 5 else ""
    return div(f"initiative {size}", slots, role="group", aria_label="Initiative")


def dashboard(race: Race, player: str, cast: Cast) -> Html:
    setup = race.setup
    course = (setup.laps, setup.checkpoints + 1) if race.follows_turns else None
    badge = None if course else cast.car(player)
    return _dashboard(cast(player), badge, race.cars[player], race.lines_crossed(player), course)


@lru_cache(maxsize=64)  # A tap changes one car at most.
def _dashboard(
    driver: Html, badge: Html | None, car: Car, crossed: int, course: tuple[int, int] | None
) -> Html:
    dial = span("dial", span("", "gear"), " ", tag("b", "", car.gear), style=_dial(car.gear))
    pips = [tag("i", "dent" if n < car.damage else "") for n in range(MOST_DAMAGE)]
    abilities = [
        span(
            "ability spent" if ability in car.spent else "ability",
            ABILITY_SIGNS[ability],
            role="img",
            aria_label=f"{name} {'spent' if ability in car.spent else 'ready'}",
        )
        for ability, (name, _) in ABILITIES.items()
        if car.safari
    ]
    return join(
        badge or dial,
        " ",
        span(
            "gauges",
            span("at-wheel", driver, " ", car.title and span("model", car.title)),
            " ",
            span(
                "wear",
                span("dents", pips, role="img", aria_label=f"{car.damage} damage"),
                abilities,
                car.on_gum and span("cut", "on gum"),
            ),
            " ",
            course and _laps(car, crossed, *course),
        ),
    )


def _dial(gear: int) -> str:
    return f"--sweep:{270 * gear // TOP_GEAR}deg"


def _laps(car: Car, crossed: int, laps: int, lines: int) -> Html:
    whole = laps * lines
    ticks = whole if whole <= _MOST_TICKS else min(laps, _MOST_TICKS)
    road = span(
        "course",
        span("", style=f"width:{100 * crossed / whole:.1f}%"),
        style=f"--ticks:{ticks}",
        role="img",
        aria_label=f"{count(car.checkpoint, 'checkpoint')} passed",
    )
    return span("laps", road, "Finished" if car.laps == laps else f"Lap {car.laps + 1}/{laps}")


def token(holder: str, cast: Cast, words: str, classes: str = "") -> Html:
    return div(
        f"token {classes}".strip(),
        span("with", cast.car(holder), _COIN),
        span("two-lines", cast(holder), " ", span("", words)),
        style=cast.style(holder),
        aria_live="polite",
    )


def track(race: Race) -> Child:
    name = race.setup.track_name
    return name and div("track-name", emoji("🏁"), " ", tag("bdi", "", name))


def whose_turn(race: Race, cast: Cast) -> Html:
    """For those who only watch."""
    if race.token and (race.gator_first or not race.follows_turns):
        words = " moves the Beetle-Gator" if race.follows_turns else " last held the control token"
        return heading(cast, race.token, emoji("🐊"), " ", cast(race.token), words)
    if race.to_play:
        return heading(cast, race.to_play, cast(race.to_play), "'s turn")
    return join()


def heading(cast: Cast, player: str, *words: Child) -> Html:
    return div("whose", tag("h2", "", *words), style=cast.style(player))
