"""The move resolver and the Beetle-Gator resolver, with no race set up."""

from functools import partial

from msgspec.structs import replace

from companion.games.joyride import beetle_gator
from companion.games.joyride import events as e
from companion.games.joyride.race import start
from companion.games.joyride.state import Race
from companion.screens.joyride import gator_pad, move_view, pieces
from companion.screens.joyride.gator_pad import GatorDraft, GatorPad
from companion.screens.joyride.house import HOUSE_RULES
from companion.screens.joyride.move_pad import MoveDraft, MovePad
from companion.screens.joyride.pad import Pad
from companion.screens.kit import game_page, widgets
from companion.screens.kit.cast import Cast
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.house import house_rules
from companion.screens.kit.markup import Html, join
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card

# Named for the colours that their seats are drawn in.
_CARS = Cast(("Red", "Blue", "Green", "Gold"))


def _stand_in(house: e.House) -> Race:
    return start(
        tuple(_CARS.names), e.Setup(beetle_gator=True, house=house, follow="disputes")
    ).state


def move(screen: Screen) -> Html:
    drafts = AddressDrafts(screen)
    house = drafts.get("house", e.House) or e.House()
    pad = MovePad(screen, drafts, "move", _stand_in(house), _CARS, _CARS.names[0], MoveDraft())
    rules = widgets.fold(
        "house",
        "House rules",
        house_rules(screen, HOUSE_RULES, house, partial(drafts.put, "house")),
    )
    return game_page.tool(screen, "How far?", move_view.view(pad, lambda _: None), rules)


def gator(screen: Screen) -> Html:
    drafts, names = AddressDrafts(screen), _CARS.names
    holder, way, target = (drafts.get(part, str) for part in ("holder", "way", "target"))
    holder = holder if holder in names else names[0]
    race = replace(_stand_in(e.House()), token=holder)
    holders = screen.choices(
        "Who holds the token now?",
        "holder",
        _CARS.options(names),
        holder,
        partial(drafts.put, "holder"),
    )
    if way == "move":
        body = GatorPad(screen, drafts, "gator", race, _CARS, GatorDraft()).view(lambda _: None)
    elif way == "attack":
        targets = gator_pad.attack(
            Pad(screen, drafts, "", race, _CARS), lambda a: drafts.put("target", a.target), target
        )
        step = (
            beetle_gator.apply(race, e.GatorAttack(target)) if target and target in names else None
        )
        body = card(
            None,
            targets,
            step is not None
            and join(pieces.token(step.state, _CARS), widgets.reasons(screen, step.said)),
        )
    else:
        attack, go = (partial(drafts.put, "way", each) for each in ("attack", "move"))
        body = card(None, gator_pad.attack_or_move(screen, _CARS(holder or ""), attack, go))
    return game_page.tool(screen, "Beetle-Gator", card(None, holders), body)
