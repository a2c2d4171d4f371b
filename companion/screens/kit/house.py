"""Choosing house rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.core.text import Words
from companion.screens.kit.markup import Html, join
from companion.screens.kit.screen import Screen


@dataclass(frozen=True)
class HouseRule:
    question: Words
    settings: Mapping[str, Words]
    """Each value, in players' words."""


def house_rules(
    screen: Screen, rules: Mapping[str, HouseRule], house: Any, on: Callable[[Any], object]
) -> Html:
    def choose(name: str, value: str) -> None:
        if value != getattr(house, name):
            on(replace(house, **{name: value}))

    return join(
        screen.choices(
            rule.question, name, rule.settings.items(), getattr(house, name), partial(choose, name)
        )
        for name, rule in rules.items()
    )
