"""The house rules, in players' words."""

from companion.screens.kit.house import HouseRule

HOUSE_RULES = {
    "rounding": HouseRule("Halves round", {"up": "Up", "down": "Down"}),
    "gum_step": HouseRule(
        "The step out of the gum", {"before": "Is halved with the rest", "after": "Is exempt"}
    ),
}
