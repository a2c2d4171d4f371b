"""Starting a race."""

import random
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from companion.core.text import Text
from companion.core.words import clean_name
from companion.games.joyride import cars
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.race import MOST_PLAYERS
from companion.screens.joyride import art
from companion.screens.joyride.buttons import tile, tiles
from companion.screens.kit import line_up, tutorial, widgets
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.house_rules import InForce, switches
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card

_WAYS = {
    "turns": (
        art.LINE,
        Text("Follow every turn"),
        Text("Rounds, gears and laps, at a tap or two a turn"),
    ),
    "disputes": (
        art.SCENE,
        Text("Just settle disputes"),
        Text("Nothing to log until you disagree"),
    ),
}


def view(screen: Screen) -> Html:
    drafts, players = AddressDrafts(screen), line_up.chosen(screen)
    top = widgets.bar(screen, JOYRIDE.title, Text("New race"))
    if (setup := drafts.get("setup", e.Setup)) is None:
        return widgets.page(top, _how_much(screen))
    both = _players(screen, players, setup), _options(screen, players, setup)
    return widgets.page(top, div("joy new-race", both))


def _how_much(screen: Screen) -> Html:
    def choose(way: str) -> None:
        AddressDrafts(screen).put("setup", replace(e.Setup(beetle_gator=True), follow=way))

    ways = [tile(screen, f"follow:{way}", *x, partial(choose, way)) for way, x in _WAYS.items()]
    learn = partial(tutorial.open_it, screen, JOYRIDE)
    choice = card(
        None,
        div("whose plain", tag("h2", "", Text("How much should the app do?"))),
        tiles(ways, classes="ways"),
        div(
            "last-row",
            screen.button([icon("graduation-cap"), Text("Learn to play")], "learn", learn, "big"),
        ),
        classes="turn",
    )
    return div("joy alone fills", choice)


def _players(screen: Screen, players: tuple[str, ...], setup: e.Setup) -> Html:
    drafts = AddressDrafts(screen)

    def safari(player: str) -> None:
        garage = cars.with_safari(setup.cars, player)
        if setup.cars.get(player) == cars.SAFARI:
            del garage[player]
        drafts.put("setup", replace(setup, cars=garage))

    beside = {
        player: screen.button(
            cars.SAFARI_NAME,
            f"safari:{player}",
            partial(safari, player),
            "chip",
            chosen=setup.cars.get(player) == cars.SAFARI,
            name=Text("Safari 4x4 for {player}", player=player),
        )
        for player in players
    }
    under = {p: span("hint", car) for p, car in setup.cars.items() if car != cars.SAFARI}
    empty = Text("Add everyone in initiative order, top first, or shuffle afterwards.")
    return card(Text("Who is racing?"), line_up.picker(screen, MOST_PLAYERS, empty, beside, under))


def _options(screen: Screen, players: tuple[str, ...], setup: e.Setup) -> Html:
    def change(field: str, value: object) -> None:
        AddressDrafts(screen).put("setup", replace(setup, **{field: value}))

    def stepper(label: Text, field: str, values: range) -> Html:
        return widgets.stepper(
            screen, label, getattr(setup, field), values, partial(change, field), key=field
        )

    def shuffle() -> None:
        AddressDrafts(screen).put("players", random.sample(players, len(players)))

    ways = [(way, label) for way, (_, label, _) in _WAYS.items()]
    gator: list[tuple[bool, Child]] = [
        (True, [art.GATOR, Text("In the race")]),
        (False, [Text("Left out")]),
    ]
    racing = replace(setup, cars={p: car for p, car in setup.cars.items() if p in players})
    house = switches(screen, JOYRIDE.key, InForce.of(setup.house, partial(change, "house")))
    return card(
        None,
        line_up.start_button(screen, JOYRIDE, racing),
        screen.button(
            Text("Shuffle the initiative"), "shuffle", shuffle if len(players) > 1 else None
        ),
        screen.choices(
            Text("How much should the app do?"),
            "follow",
            ways,
            setup.follow,
            partial(change, "follow"),
        ),
        screen.choices(
            Text("Beetle-Gator"),
            "gator",
            gator,
            setup.beetle_gator,
            partial(change, "beetle_gator"),
        ),
        stepper(Text("Laps"), "laps", e.LAPS),
        stepper(Text("Checkpoints"), "checkpoints", e.CHECKPOINTS),
        stepper(Text("Small obstacles"), "small_obstacles", e.OBSTACLES),
        widgets.fold("names", Text("Name the track and the cars"), _names(screen, players, setup)),
        widgets.fold("house", Text("House rules"), house),
    )


def _names(screen: Screen, players: tuple[str, ...], setup: e.Setup) -> Html:
    """A box is named for its player, so its text stays with them when the order changes."""

    def keep(fields: Mapping[str, str]) -> None:
        typed = {name: clean_name(text) if text.strip() else "" for name, text in fields.items()}
        garage = {p: typed.get(f"car:{p}", setup.cars.get(p, "")) for p in {*players, *setup.cars}}
        models = {p: model for p, car in sorted(garage.items()) if (model := cars.model(car))}
        track = typed.get("track", setup.track_name) or None
        AddressDrafts(screen).put("setup", replace(setup, cars=models, track_name=track))

    boxes = [
        widgets.text_box(
            Text("{player}'s car", player=p), f"car:{p}", cars.Car(setup.cars.get(p)).title or ""
        )
        for p in players
    ]
    track = widgets.text_box(Text("Track name"), "track", setup.track_name or "")
    keeper = widgets.submit(Text("Keep these names"))
    return screen.form("names", keep, track, boxes, keeper, sent="any_tap")
