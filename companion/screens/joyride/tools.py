"""The move resolver and the Beetle-Gator resolver, with no race set up."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.words import clean_names
from companion.games.joyride import beetle_gator
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.race import start
from companion.games.joyride.state import Race
from companion.screens.joyride import dashboard, gator_pad, move_view, turn
from companion.screens.joyride.gator_pad import GatorDraft, GatorPad
from companion.screens.joyride.house import HOUSE_RULES
from companion.screens.joyride.move_pad import MoveDraft, MovePad
from companion.screens.joyride.move_quick import ABOUT
from companion.screens.joyride.pad import Pad
from companion.screens.kit import game_page, widgets
from companion.screens.kit.cast import Cast, cast_of
from companion.screens.kit.drafts import AddressDrafts, encode
from companion.screens.kit.house import house_rules
from companion.screens.kit.markup import Html, div, emoji, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card

STAND_INS = Cast(("Red", "Blue", "Green", "Gold"))
"""Named for the colours that their seats are drawn in."""


def _table(screen: Screen) -> tuple[Race, Cast]:
    """Stand-in cars, unless the address brings others."""
    drafts = AddressDrafts(screen)
    house = drafts.get("house", e.House) or e.House()
    setup = e.Setup(beetle_gator=True, house=house, follow="disputes")
    race, cast = start(tuple(STAND_INS.names), setup).state, STAND_INS
    with suppress(Refusal):
        names = clean_names(drafts.get("cars", list[str]) or ())
        if not set(names) <= set(race.seats):
            race, cast = start(names, setup).state, cast_of(screen, names)
    holder = drafts.get("holder", str)
    return replace(race, token=holder if holder in race.seats else race.seats[0]), cast


def move(screen: Screen) -> Html:
    drafts, (race, cast), gum = AddressDrafts(screen), _table(screen), screen.get("tool") == "gum"
    driver, house = drafts.get("driver", str) or "", race.setup.house
    driver = driver if driver in race.seats else race.seats[0]
    # Another car holds the token, so that taking it shows.
    race = replace(race, token=next(player for player in race.seats if player != driver))
    about = ABOUT.get("gum" if gum else screen.get("met"))
    pad = MovePad(screen, drafts, "move", race, cast, driver, MoveDraft(), about)
    rules = house_rules(screen, HOUSE_RULES, house, partial(drafts.put, "house"))
    body = move_view.view(pad, lambda _: None, rules)
    again = partial(screen.set, draft=encode({"house": house}), long=None)
    return game_page.tool(screen, "Gum" if gum else "How far?", body, again=again)


def gator(screen: Screen) -> Html:
    drafts, (race, cast) = AddressDrafts(screen), _table(screen)
    way, target = drafts.get("way", str), drafts.get("target", str)
    holders = screen.choices(
        "Who holds the token now?",
        "holder",
        cast.options(race.seats),
        race.token,
        partial(drafts.put, "holder"),
        classes="holders",
    )
    if way == "move":
        pad = GatorPad(screen, drafts, "gator", race, cast, GatorDraft())
        body = pad.view(lambda _: None, holders)
    elif way == "attack":
        body = _attack(
            Pad(screen, drafts, "", race, cast), target if target in race.seats else None
        )
    else:
        attack, go = (partial(drafts.put, "way", each) for each in ("attack", "move"))
        scene = partial(screen.go, JOYRIDE.page, tool="scene", charge=1)
        choice = card(
            None,
            div("whose plain", tag("h2", "", "Does it attack or move?")),
            gator_pad.attack_or_move(screen, attack, go),
            div(
                "last-row", screen.button([emoji("⬢"), turn.SCENE], "scene", scene, "big"), holders
            ),
            classes="turn",
        )
        body = div("joy alone fills", choice)
    return game_page.tool(screen, "Beetle-Gator", body)


def _attack(pad: Pad, target: str | None) -> Html:
    targets = gator_pad.attack(pad, lambda bite: pad.drafts.put("target", bite.target), target)
    said = beetle_gator.apply(pad.race, e.GatorAttack(target)).said if target else (gator_pad.BITE,)
    answer = card(
        None,
        target and dashboard.token(target, pad.cast, "gets the control token", "grand"),
        div("story", widgets.reason(pad.screen, said[0], "lead")),
        div("verdict", widgets.why(pad.screen, said)),
        classes="answer",
    )
    return div("joy resolver fills", card(None, targets, classes="taps"), answer)
