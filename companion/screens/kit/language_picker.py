"""Choosing this device's language, in two taps from Home."""

from functools import partial

from companion.core import language
from companion.core.text import Text
from companion.screens.kit import floating
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Html, div, join, span, tag
from companion.screens.kit.screen import Screen


def view(screen: Screen) -> Html:
    """The button, and the list while it is open."""
    name = span("name", language.own_name(language.current()))
    button = screen.link([icon("languages"), name], "language", "tool", panel="language")
    return join(button, screen.get("panel") == "language" and _list(screen))


def _list(screen: Screen) -> Html:
    def pick(code: str) -> None:
        screen.remember("language", code)
        screen.set(panel=None)

    def option(code: str) -> Html:
        # Each speaks for itself, since its reader may not know the language that is on screen.
        with language.speaking(code):
            note = code != language.ENGLISH and span("hint", Text("Translated by an AI model"))
            label = span("two-lines", tag("b", "", language.own_name(code)), " ", note, lang=code)
        chosen = code == language.current()
        return screen.button(
            label, f"language:{code}", partial(pick, code), "big listing", chosen=chosen
        )

    title = Text("Language")
    close = screen.link(Text("Close"), "close-language", "close", panel=None)
    body = div("stack", tag("h2", "", title), map(option, language.available()))
    return floating.overlay(title, body, close, classes="question")
