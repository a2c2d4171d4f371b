"""Starting a Jungle Race, and the calculator that needs no game."""

import random
from functools import partial

from msgspec.structs import replace

from companion.core.replay import why
from companion.core.words import listed, ordinal
from companion.games.jungle_race import scoring
from companion.games.jungle_race.events import STAGES, ScoreStage, Setup
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.seats import MOST_PLAYERS
from companion.games.jungle_race.track import Track
from companion.screens.jungle_race.cover import COVER
from companion.screens.jungle_race.entry import StageEntry
from companion.screens.jungle_race.house import HOUSE_RULES
from companion.screens.kit import game_page, line_up, walk_through, widgets
from companion.screens.kit.cast import cast_of
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.house import house_rules
from companion.screens.kit.markup import Child, Html, div, emoji
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card


def view(screen: Screen) -> Html:
    drafts, players = AddressDrafts(screen), line_up.chosen(screen)
    setup = drafts.get("setup", Setup) or Setup()
    if setup.first_player not in players:
        setup = replace(setup, first_player=next(iter(players), None))

    def change(field: str, value: object) -> None:
        drafts.put("setup", replace(setup, **{field: value}))

    options = card(
        None,
        div("jr-poster", COVER, aria_hidden="true"),
        line_up.start_button(screen, JUNGLE_RACE, setup),
        widgets.fold(
            "starter",
            f"{setup.first_player} starts" if players else "Who starts",
            widgets.reason(screen, why("🦁 Whoever looks most like a lion goes first.", "JR-3")),
            screen.choices(
                "Starter",
                "starter",
                cast_of(screen, players).options(players),
                setup.first_player,
                partial(change, "first_player"),
            ),
            screen.button(
                "Pick at random",
                "random",
                (lambda: change("first_player", random.choice(players))) if players else None,
            ),
        ),
        widgets.fold(
            "stages",
            f"Stages: {setup.stages}",
            widgets.stepper(screen, "Stages", setup.stages, STAGES, partial(change, "stages")),
        ),
        widgets.fold(
            "house",
            "House rules",
            house_rules(screen, HOUSE_RULES, setup.house, partial(change, "house")),
        ),
    )
    seats = card(
        "Who is playing?",
        line_up.picker(screen, MOST_PLAYERS, "Add everyone in seat order, clockwise."),
    )
    learn = partial(walk_through.open_it, screen, JUNGLE_RACE)
    # Once names are in, the offer waits for the game's first screen, so that none is lost.
    offer = not players and screen.button([emoji("🎓"), "Learn to play"], "learn", learn)
    top = widgets.bar(screen, JUNGLE_RACE.title, "New game", offer)
    return widgets.page(top, div("split aside-right jr-setup", seats, options))


def quick_start(screen: Screen, players: tuple[str, ...]) -> None:
    screen.go(JUNGLE_RACE.page, game=screen.table.start(JUNGLE_RACE, players, Setup()))


def calculator(screen: Screen) -> Html:
    drafts = AddressDrafts(screen)
    hands = min(max(drafts.get("hands", int) or 1, 1), MOST_PLAYERS)
    players = [f"Player {n + 1}" for n in range(hands)]

    def another() -> None:
        drafts.put("hands", hands + 1)
        screen.set(who=f"1.{hands}")

    def finish(_stage: ScoreStage, _warned: bool) -> Html:
        return screen.button(
            "Another player", "another", another if hands < MOST_PLAYERS else None, "primary big"
        )

    pad = StageEntry(screen, drafts, cast_of(screen, players), 1, players, {})
    body = pad.view("Tap the pilots in finishing order, leader first.", finish)
    top = div(
        "jr-top",
        div("grow", _guesses(screen, drafts, pad.order.whole)),
        pad.order.whole and pad.order.take_back(),
        widgets.why(screen, pad.reasons()),
    )
    return game_page.tool(screen, "Score one stage", div("jr fills", top, body))


def _guesses(screen: Screen, drafts: AddressDrafts, order: Track | None) -> Child:
    """The podium places that the rules desk had to fill in, until the order is changed."""
    guessed, then = drafts.get("guessed", tuple[Track, Track]) or ((), ())
    places = [
        f"{pilot.title()} {ordinal(place)}"
        for place, (pilot, _) in enumerate(scoring.podium(then), 1)
        if pilot in guessed and then == order
    ]
    line = why(f"We guessed {listed(places)}. Tap Reorder if that is wrong.")
    return bool(places) and widgets.reason(screen, line, "warning")
