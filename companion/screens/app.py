"""Every page by its address, and what floats above them all."""

import logging
from collections.abc import Callable

from companion.core.errors import Problem
from companion.core.text import Text
from companion.screens import home
from companion.screens.desk import clause
from companion.screens.desk import page as desk
from companion.screens.history import page as history
from companion.screens.kit import floating, widgets
from companion.screens.kit.markup import Html, join
from companion.screens.kit.screen import Screen
from companion.screens.registry import PAGES

_log = logging.getLogger(__name__)


def pages() -> dict[str, Callable[[Screen], Html]]:
    games = {page.game.page: page for page in PAGES.values()}
    return {"": home.view, **games, "rules": desk.view, "history": history.view}


def is_form(screen: Screen) -> bool:
    """A pad, a correction or a set-up. Once it has been saved, Back does not offer it again."""
    setting_up = screen.page not in ("", "rules", "history") and not screen.get("game")
    return setting_up or bool(screen.get("panel") or screen.get("fix"))


def draw(screen: Screen) -> Html:
    screen.begin_drawing()
    try:
        if (view := pages().get(screen.page)) is None:
            raise Problem(Text("There is no such page."))
        body = view(screen)
        above = clause.overlay(screen) or floating.dialog(screen)
    except Problem as problem:
        body, above = widgets.dead_end(screen, problem.words), join()
    except Exception:
        _log.exception("A screen could not be drawn")
        message = Text("This screen could not be drawn. Your games are safe.")
        body, above = widgets.dead_end(screen, message), join()
    return join(body, above, floating.notice(screen))
