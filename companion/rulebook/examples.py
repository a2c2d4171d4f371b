"""What a worked example is, and what a game needs to write its own."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from companion.core.errors import Refusal
from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.text import Words

PLAYERS = ("Ana", "Ben", "Cy")

House = Mapping[str, str]
Lines = Callable[[House], Sequence[Words]]
Situation = tuple[str, Words, Lines]
"""The ids of the clauses that it illustrates, its title, and how to work it out."""


class Example(NamedTuple):
    """A situation at the table, and what the rules make of it."""

    title: Words
    lines: tuple[Words, ...]


def own_rules(house: House, shape: Any) -> Any:
    """The house rules that belong to one game."""
    return msgspec.convert({k: v for k, v in house.items() if k in shape.__struct_fields__}, shape)


def said(before: Replay[Any], events: Sequence[Event]) -> list[Words]:
    """What the rules say to these events, up to and including a refusal."""
    try:
        steps = before.then(events).steps[len(before.steps) :]
    except Refusal as refusal:
        return [*said(before, events[: (refusal.event or 0) - len(before.events)]), refusal.words]
    return [line.text for step in steps for line in (*step.said, *step.warnings)]
