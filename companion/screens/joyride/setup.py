"""Starting a race."""

import random
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from companion.core.words import clean_name
from companion.games.joyride import cars
from companion.games.joyride.events import Setup
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.race import MOST_PLAYERS
from companion.screens.joyride.house import HOUSE_RULES
from companion.screens.kit import line_up, widgets
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.house import house_rules
from companion.screens.kit.markup import Html, div, icon, p, span
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

_WAYS = {
    "turns": ("🏎️", "Follow every turn", "Rounds, gears and laps, at a tap or two a turn"),
    "disputes": ("⚖️", "Just settle disputes", "Nothing to log until you disagree"),
}


def view(screen: Screen) -> Html:
    drafts, players = AddressDrafts(screen), line_up.chosen(screen)
    top = widgets.bar(screen, JOYRIDE.title, "New race")
    setup = drafts.get("setup", Setup)
    if setup is None:
        ways = [
            screen.button(
                [icon(symbol), label, " ", span("detail", detail)],
                f"follow:{way}",
                partial(drafts.put, "setup", replace(Setup(beetle_gator=True), follow=way)),
                "huge",
            )
            for way, (symbol, label, detail) in _WAYS.items()
        ]
        return widgets.page(
            top, card("How much should the app do?", div("huge-grid", ways), classes="prompt")
        )
    setup = replace(
        setup, cars={player: car for player, car in setup.cars.items() if player in players}
    )
    return widgets.page(
        top,
        div(
            "split aside-right", _players(screen, players, setup), _options(screen, players, setup)
        ),
    )


def _players(screen: Screen, players: tuple[str, ...], setup: Setup) -> Html:
    drafts = AddressDrafts(screen)

    def safari(player: str) -> None:
        # The box holds one Safari 4x4, so giving it to a player takes it from any other.
        garage = {driver: car for driver, car in setup.cars.items() if car != cars.SAFARI}
        if setup.cars.get(player) != cars.SAFARI:
            garage[player] = cars.SAFARI
        drafts.put("setup", replace(setup, cars=garage))

    beside = {
        player: [
            screen.button(
                "Safari 4x4",
                f"safari:{player}",
                partial(safari, player),
                "chip",
                chosen=setup.cars.get(player) == cars.SAFARI,
                name=f"Safari 4x4 for {player}",
            ),
        ]
        for player in players
    }
    under = {p: span("hint", car) for p, car in setup.cars.items() if car != cars.SAFARI}
    shuffle = partial(drafts.put, "players", random.sample(players, len(players)))
    return card(
        "Who is racing?",
        line_up.picker(
            screen,
            MOST_PLAYERS,
            "Add everyone in initiative order, top first, or shuffle afterwards.",
            beside,
            under,
        ),
        len(players) > 1
        and row(
            screen.button("Shuffle the initiative", "shuffle", shuffle),
            widgets.cite(screen, "JB-1"),
        ),
    )


def _options(screen: Screen, players: tuple[str, ...], setup: Setup) -> Html:
    def change(field: str, value: object) -> None:
        AddressDrafts(screen).put("setup", replace(setup, **{field: value}))

    def name_cars(fields: Mapping[str, str]) -> None:
        typed = {
            player: fields.get(f"car-{seat}", "").strip() for seat, player in enumerate(players)
        }
        change(
            "cars", {player: cars.model(clean_name(car)) for player, car in typed.items() if car}
        )

    def name_track(fields: Mapping[str, str]) -> None:
        typed = fields.get("track", "").strip()
        change("track_name", clean_name(typed) if typed else None)

    boxes = [
        widgets.text_box(
            f"{player}'s car", f"car-{seat}", cars.Car(setup.cars.get(player)).title or ""
        )
        for seat, player in enumerate(players)
    ]
    return card(
        None,
        line_up.start_button(screen, JOYRIDE, setup),
        screen.choices(
            "The app will",
            "follow",
            [("turns", "Follow turns"), ("disputes", "Settle disputes")],
            setup.follow,
            partial(change, "follow"),
        ),
        screen.choices(
            "Beetle-Gator",
            "gator",
            [(True, "🐊 In the race"), (False, "Left out")],
            setup.beetle_gator,
            partial(change, "beetle_gator"),
        ),
        widgets.fold(
            "cars",
            "Name the other cars",
            screen.form("cars", name_cars, boxes, widgets.submit("Keep these names"))
            if players
            else p("hint", "Add the players first."),
        ),
        widgets.fold(
            "track",
            f"Laps: {setup.laps} · Checkpoints: {setup.checkpoints}",
            widgets.stepper(screen, "Laps", setup.laps, range(1, 100), partial(change, "laps")),
            widgets.stepper(
                screen,
                "Checkpoints",
                setup.checkpoints,
                range(1, 100),
                partial(change, "checkpoints"),
            ),
            widgets.stepper(
                screen,
                "Small obstacles",
                setup.small_obstacles,
                range(5),
                partial(change, "small_obstacles"),
            ),
            screen.form(
                "track",
                name_track,
                widgets.text_box("Track name", "track", setup.track_name or ""),
                widgets.submit("Keep"),
            ),
        ),
        widgets.fold(
            "house",
            "House rules",
            house_rules(screen, HOUSE_RULES, setup.house, partial(change, "house")),
        ),
    )
