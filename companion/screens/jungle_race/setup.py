"""Starting a Jungle Race: a new one, or the same again."""

from functools import partial

from msgspec.structs import replace

from companion.core.text import Text
from companion.games.jungle_race.events import STAGES, Setup
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.race import MOST_PLAYERS
from companion.games.jungle_race.state import Race
from companion.saves.saved import Saved
from companion.screens.jungle_race.home import COVER
from companion.screens.kit import line_up, tutorial, widgets
from companion.screens.kit.avatars import avatars_of
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.house_rules import InForce, switches
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Html, div, emoji
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card


def view(screen: Screen) -> Html:
    drafts, players = AddressDrafts(screen), line_up.chosen(screen)
    setup = drafts.get("setup", Setup) or Setup()
    if setup.first_player not in players:
        setup = replace(setup, first_player=None)

    def change(field: str, value: object) -> None:
        drafts.put("setup", replace(setup, **{field: value}))

    ask = Text("Who looks most like a lion? They start.")
    lion = len(players) > 1 and screen.choices(
        ask,
        "starter",
        avatars_of(screen, players).options(players),
        setup.first_player,
        partial(change, "first_player"),
        heading=[emoji("🦁", "jr-lion"), ask],
        classes="jr-starter",
    )
    stages = partial(change, "stages")
    options = card(
        None,
        div("jr-poster", COVER.art, aria_hidden="true"),
        lion,
        line_up.start_button(screen, JUNGLE_RACE, setup),
        widgets.fold(
            "stages",
            Text("Stages: {n}", n=setup.stages),
            widgets.stepper(screen, Text("Stages"), setup.stages, STAGES, stages, key="stages"),
        ),
        widgets.fold(
            "house",
            Text("House rules"),
            switches(screen, JUNGLE_RACE.key, InForce.of(setup.house, partial(change, "house"))),
        ),
    )
    seats = card(
        Text("Who is playing?"),
        line_up.picker(screen, MOST_PLAYERS, Text("Add everyone in seat order, clockwise.")),
    )
    learn = partial(tutorial.open_it, screen, JUNGLE_RACE)
    # Once names are in, the offer waits for the game's first screen, so that none is lost.
    label = icon("graduation-cap"), Text("Learn to play")
    offer = not players and screen.button(label, "learn", learn)
    top = widgets.bar(screen, JUNGLE_RACE.title, Text("New game"), offer)
    return widgets.page(top, div("split aside-right jr-setup", seats, options))


def rematch(screen: Screen, saved: Saved[Race]) -> None:
    """The start moves on, and the pilots are laid out afresh (JR-2)."""
    race = saved.state
    line_up.rematch(
        screen, saved, race.playing, replace(race.setup, first_player=race.starter, track=None)
    )
