"""The bar above a game: one way back, its views, the rules, and Undo."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from companion.core.text import Text
from companion.screens.kit import tutorial, widgets
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Html, span
from companion.screens.kit.opened_game import KEPT, OpenedGame

_VIEWS = (
    ("", icon("flag"), Text("Play")),
    ("charts", icon("chart-line"), Text("Charts")),
    ("log", icon("scroll-text"), Text("Log")),
    ("more", icon("settings"), Text("More")),
)


def view(opened: OpenedGame[Any], teaches: bool, charts: bool) -> Html:
    screen, saved = opened.screen, opened.saved
    done, undone = saved.log.done, saved.log.undone
    views = [(key, [symbol, span("name", label)]) for key, symbol, label in _VIEWS]
    views = [each for each in views if charts or each[0] != "charts"]
    kept = {name: screen.address.get(name) for name in KEPT}
    # A scene or a correction is half entered in the address, and must be there on the way back.
    rest = urlencode({name: part for name, part in screen.address.items() if name not in KEPT})
    desk = partial(screen.go, "rules", **kept, left=rest or None)
    learn = partial(tutorial.open_it, screen, saved.game, saved.row.id)
    # A key names its action, so a tap made from an older screen cannot take back another.
    return widgets.bar(
        screen,
        widgets.short_title(saved.game.title),
        Text("Finished") if saved.state.finished else saved.game.progress(saved.state),
        teaches
        and not screen.undo
        and not saved.log.length
        and screen.button(
            [icon("graduation-cap"), span("name", Text("Learn"))],
            "learn",
            learn,
            "tool learn",
            name=Text("Learn to play"),
        ),
        undone is not None
        and not screen.undo
        and screen.button(
            [icon("redo-2"), span("name", Text("Redo"))],
            f"Redo:{undone.number}",
            partial(opened.redo, undone.number),
            "tool redo",
            name=Text("Redo: {what}", what=saved.redoes or ""),
        ),
        screen.back is None and widgets.tabs(screen, views, screen.get("view"), *KEPT),
        screen.button([icon("book-open"), span("name", Text("Rules"))], "desk", desk, "tool desk"),
        widgets.speaker(),
        widgets.undo(
            screen,
            f"Undo:{done and done.number}",
            saved.undoes,
            partial(opened.undo, done.number) if done else None,
        ),
        classes="game-bar",
    )
