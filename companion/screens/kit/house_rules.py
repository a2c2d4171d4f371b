"""House rules: which are in force on a screen, and switching them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.core.errors import Problem
from companion.core.text import Text
from companion.games import books
from companion.rulebook.clauses import Clause
from companion.saves.saved import Saved
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Html, join
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Screen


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
            return screen.saves.open(screen.get("game"))
    return None


def in_force(screen: Screen, game: str) -> InForce:
    """The open game's. Outside one, the link's, or else those last chosen on this device."""
    saved = open_game(screen)
    if saved and saved.game.key == game and hasattr(setup := saved.replay.setup, "house"):
        screen.revision = saved.row.revision
        change = OpenedGame(screen, saved).change_setup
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


def switch(screen: Screen, clause: Clause, house: InForce | None = None, key: str = "") -> Html:
    """Nothing, unless the clause has a house rule."""
    if (name := clause.house_rule) is None:
        return join()
    house = house or in_force(screen, clause.game)
    now = house.settings.get(name)

    def choose(value: str) -> None:
        if value != now:
            house.switch(name, value)

    options = [(each.value or "", Text(each.label or "")) for each in clause.readings]
    label = Text(clause.title)
    return screen.choices(label, f"house:{key}{name}", options, now, choose, classes="switch")


def switches(screen: Screen, game: str, house: InForce) -> Html:
    """Every house rule of a game."""
    return join(switch(screen, clause, house) for clause in books.clauses(game))
