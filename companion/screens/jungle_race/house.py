"""The house rules, in players' words."""

from companion.screens.kit.house import HouseRule

HOUSE_RULES = {
    "starter": HouseRule(
        "Who starts later stages",
        {"rotate": "One seat on each stage", "fixed": "Always left of the first starter"},
    ),
    "ties": HouseRule("Ties", {"shared": "Share the win", "last_stage": "Best last stage wins"}),
}
