"""What a game brings to Home, which is drawn before the rest of its screens have been loaded."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.core.text import Words
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.markup import Child
from companion.screens.kit.screen import Screen


class Shortcut(NamedTuple):
    """A button that opens one of a game's tools."""

    symbol: Child
    label: Words
    address: Mapping[str, str]


class Cover(NamedTuple):
    art: Child = None
    """On its card, whose class is `cover` and the game's key."""
    shortcuts: Sequence[Shortcut] = ()
    standing: Callable[[Any, Avatars], Child] = lambda state, avatars: None
    """How an unfinished game stands, in one line."""
    teaches: bool = False
    """Whether its page has lessons."""
    quick_start: Callable[[Screen, tuple[str, ...]], None] | None = None
    """What "Same players again" does. By default it opens the set-up with them in it."""
