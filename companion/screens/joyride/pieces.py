"""Joyride's cardboard, drawn: the cars, the control token and the spaces of a move."""

from collections.abc import Callable

from companion.core.words import count
from companion.games.joyride.cars import ABILITIES
from companion.games.joyride.effects import GumTrap
from companion.games.joyride.movement import Route
from companion.games.joyride.state import Race
from companion.screens.kit import widgets
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Child, Html, div, icon, join, span, tag

_LONGEST_STRIP = 60


def token(race: Race, cast: Cast) -> Html:
    if race.token is None:
        return join()
    holds = "holds the control token" if race.follows_turns else "last held the control token"
    words = span("two-lines", cast(race.token), " ", span("", holds))
    return div("token", icon("🐊"), words, style=cast.style(race.token))


def next_line(race: Race, player: str) -> str:
    if race.lines_to_lap(player) == 1:
        return "start line"
    return f"checkpoint {race.cars[player].checkpoint + 1}"


def car(race: Race, player: str, cast: Cast) -> Child:
    """One car's dashboard."""
    its, laps = race.cars[player], race.setup.laps
    facts = [f"Lap {its.laps + 1}/{laps}", f"next: {next_line(race, player)}"]
    if its.laps == laps:
        facts = ["Finished"]
    abilities = [
        span("ability spent", f"{name} spent")
        if ability in its.spent
        else span("ability", f"{name} ready")
        for ability, (name, _) in ABILITIES.items()
    ]
    return [
        span("gear", span("", "gear"), " ", tag("b", "", its.gear)),
        " ",
        span(
            "two-lines grow",
            span("driver", cast(player), " ", its.title and span("model", its.title)),
            " ",
            span("facts", " · ".join([*facts, f"{its.damage} damage"])),
            its.safari and span("abilities", abilities),
        ),
        player == race.token and span("holder", "🐊", role="img", aria_label="Control token"),
    ]


def initiative(race: Race, slot: Callable[[str, str], Html]) -> Html:
    """The cars from the top. `slot` draws one, given its player and its classes."""

    def classes(player: str) -> str:
        return "car now" if player == race.to_play else "car over" if player in race.over else "car"

    crowded = "initiative crowded" if len(race.seats) > 5 else "initiative"
    slots = [slot(player, classes(player)) for player in race.initiative]
    return div(crowded, slots, role="group", aria_label="Initiative")


def strip(route: Route) -> Html:
    """One box for each space rolled, with a mark wherever something changed the move."""
    marks: dict[int, list[str]] = {}
    for leg in route.legs:
        if leg.halved:
            marks.setdefault(leg.effect.after, []).append(
                "½ gum" if isinstance(leg.effect, GumTrap) else "½"
            )
        elif leg.remaining != leg.before:
            marks.setdefault(leg.effect.after, []).append(f"{leg.remaining - leg.before:+}")
    spaces: list[Child] = []
    for space in range(min(max(route.rolled, route.travelled), _LONGEST_STRIP) + 1):
        state = "start" if not space else "gone" if space <= route.travelled else "lost"
        last = " last" if space == route.travelled else ""
        spaces += [
            span(f"space {state}{last}", space or "▶"),
            [span("cut", m) for m in marks.get(space, ())],
        ]
    label = f"{count(route.travelled, 'space')} travelled, of {route.rolled} rolled"
    return div("strip", spaces, role="img", aria_label=label)


def board(race: Race, cast: Cast) -> Html:
    def slot(player: str, classes: str) -> Html:
        return div(classes, car(race, player, cast), style=cast.style(player))

    plain = widgets.row(map(cast, race.seats), classes="line-up")
    return div(
        "stack board",
        widgets.winners(race.winners, cast) if race.finished else token(race, cast),
        initiative(race, slot) if race.follows_turns else plain,
    )
