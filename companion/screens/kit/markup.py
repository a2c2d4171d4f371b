"""Building HTML. Anything that is not already `Html` is escaped, so users' text stays text."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import TypeAlias

from markupsafe import Markup

from companion.core.text import Text, Words

Html: TypeAlias = Markup
Child: TypeAlias = "Words | int | bool | Iterable[Child] | None"


def join(*children: Child) -> Html:
    """None, False and True draw nothing, so `condition and part` works in place."""
    parts: list[str] = []
    _flatten(children, parts)
    return Markup("".join(parts))


def tag(name: str, classes: str, /, *children: Child, **attributes: Words | int | None) -> Html:
    for attribute, value in attributes.items():
        if isinstance(value, Text):
            attributes[attribute] = str(value)
    parts = [_opening(name, classes, **attributes)]
    if name not in ("input", "img"):
        _flatten(children, parts)
        parts.append(f"</{name}>")
    return Markup("".join(parts))


# A tap changes little, so nearly every tag of the next screen has just been made.
@lru_cache(maxsize=2048, typed=True)
def _opening(name: str, classes: str, /, **attributes: str | int | None) -> str:
    parts = [f'<{name} class="{escape(classes)}"' if classes else f"<{name}"]
    for attribute, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else escape(str(value))
            parts.append(f' {attribute.rstrip("_").replace("_", "-")}="{text}"')
    return "".join(parts) + ">"


def div(classes: str, /, *children: Child, **attributes: Words | int | None) -> Html:
    return tag("div", classes, *children, **attributes)


def span(classes: str, /, *children: Child, **attributes: Words | int | None) -> Html:
    return tag("span", classes, *children, **attributes)


def p(classes: str, /, *children: Child, **attributes: Words | int | None) -> Html:
    return tag("p", classes, *children, **attributes)


def emoji(symbol: str, classes: str = "icon") -> Html:
    """An animal beside words that already say the same. Anything else is an `icon`."""
    return span(classes, symbol, aria_hidden="true")


def _flatten(children: Iterable[Child], parts: list[str]) -> None:
    for child in children:
        if isinstance(child, Markup):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(escape(child))
        elif isinstance(child, Text):
            _flatten(child.pieces(), parts)
        elif child is None or isinstance(child, bool):
            continue
        elif isinstance(child, int):
            parts.append(str(child))
        else:
            _flatten(child, parts)
