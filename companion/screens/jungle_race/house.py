"""The house rules, in players' words."""

from msgspec.structs import replace

from companion.games.jungle_race.state import Race
from companion.screens.kit.house import HouseRule, house_rules
from companion.screens.kit.markup import Html
from companion.screens.kit.sitting import Sitting

HOUSE_RULES = {
    "starter": HouseRule(
        "Who starts later stages",
        {"rotate": "One seat on each stage", "fixed": "Always left of the first starter"},
    ),
    "ties": HouseRule("Ties", {"shared": "Share the win", "last_stage": "Best last stage wins"}),
}


def setting(sitting: Sitting[Race], name: str) -> Html:
    """One rule with its other setting, for "Why?"."""
    setup = sitting.saved.replay.setup
    return house_rules(
        sitting.screen,
        {name: HOUSE_RULES[name]},
        setup.house,
        lambda house: sitting.change_setup(replace(setup, house=house)),
    )
