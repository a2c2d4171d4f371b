"""House rules: which are in force on a screen, and switching them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.core.errors import Problem
from companion.core.text import Words
from companion.games import books
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Html, join
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting
from companion.table.saved import Saved


@dataclass(frozen=True)
class InForce:
    """One game's house rules, by name, and the way to switch one of them."""

    settings: Mapping[str, str]
    switch: Callable[[str, str], object]

    @classmethod
    def of(cls, house: Any, on: Callable[[Any], object]) -> "InForce":
        """From a game's own `House`, and what to do with a changed one."""
        return cls(msgspec.to_builtins(house), lambda name, to: on(replace(house, **{name: to})))


def open_game(screen: Screen) -> Saved[Any] | None:
    with suppress(Problem):
        if screen.get("game"):
            return screen.table.open(screen.get("game"))
    return None


def in_force(screen: Screen, game: str) -> InForce:
    """The open game's. Outside one, the link's, or else those last chosen on this device."""
    saved = open_game(screen)
    if saved and saved.game.key == game and hasattr(setup := saved.replay.setup, "house"):
        screen.revision = saved.row.revision
        change = Sitting(screen, saved).change_setup
        return InForce.of(setup.house, lambda house: change(replace(setup, house=house)))

    drafts, settings = AddressDrafts(screen), {}
    linked = drafts.get("house", dict[str, str]) or {}
    for clause in books.clauses(game):
        if name := clause.house_rule:
            chosen = {name: linked.get(name) or screen.remembered.get(f"house:{name}", "")}
            settings[name] = (clause.reading(chosen) or clause.readings[0]).value or ""

    def switch(name: str, value: str) -> None:
        screen.remember(f"house:{name}", value)
        if linked:
            drafts.put("house", {**linked, name: value})

    return InForce(settings, switch)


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
