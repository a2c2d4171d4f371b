"""Buttons with pictures, for someone who cannot read yet."""

from collections.abc import Callable, Iterable

from companion.core.text import Words
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.markup import Child, Html, div, span, tag
from companion.screens.kit.screen import Handler, Screen


def tile(
    screen: Screen,
    key: str,
    picture: Child,
    label: Words,
    detail: Words,
    on: Handler | None,
    chosen: bool | None = None,
    careful: bool = False,
) -> Html:
    words = span("words", tag("b", "", label), " ", span("detail", detail))
    return screen.button([picture, words], key, on, "option-button", chosen=chosen, careful=careful)


def tiles(*each: Child, classes: str = "") -> Html:
    return div(f"option-grid {classes}".strip(), each)


def group(label: Words, *buttons: Child, classes: str = "") -> Html:
    """A labelled row of buttons that are not one choice."""
    options = div("options", buttons, role="group", aria_label=label)
    return div(f"choices {classes}".strip(), span("label", label), options)


def car(avatars: Avatars, player: str) -> Child:
    return [avatars.piece(player), tag("bdi", "", player)]


def which_car(
    screen: Screen,
    avatars: Avatars,
    question: Words,
    key: str,
    players: Iterable[str],
    on: Callable[[str], object],
    chosen: str | None = None,
    *,
    extra: Child = None,
    classes: str = "pick-one",
) -> Html:
    options = [(player, car(avatars, player)) for player in players]
    return screen.choices(question, key, options, chosen, on, classes=classes, extra=extra)


def numbers(
    screen: Screen,
    label: Words,
    key: str,
    options: Iterable[int],
    chosen: int | None,
    on: Callable[[int], object],
    extra: Child = None,
) -> Html:
    pairs = ((n, n) for n in options)
    return screen.choices(label, key, pairs, chosen, on, classes="numbers", extra=extra)
