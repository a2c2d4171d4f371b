"""The house rules, in players' words."""

from companion.core.text import Text
from companion.screens.kit.house import HouseRule

HOUSE_RULES = {
    "rounding": HouseRule(Text("Halves"), {"up": Text("Round up"), "down": Text("Round down")}),
    "gum_step": HouseRule(
        Text("The step out of the gum"),
        {"before": Text("Is halved with the rest"), "after": Text("Is exempt")},
    ),
}
