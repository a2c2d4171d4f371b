"""Every page by its address, what floats above them all, and their styles and script.

Only Home is imported at first, since importing is much of what the offline site takes to open.
"""

import logging
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

from companion.core.errors import Problem
from companion.core.text import Text
from companion.games.registry import GAMES
from companion.screens import home
from companion.screens.kit import dialogs, widgets
from companion.screens.kit.markup import Html, join
from companion.screens.kit.screen import Screen
from companion.screens.registry import PAGES

# The parts of an address that make another screen, and those that open a form on one.
_SCREENS = ("game", "view", "tool", "q", "rule", "list")
_FORMS = ("panel", "fix", "edit", "mend", "look", "pick")
_FOLDER = Path(__file__).parent
_log = logging.getLogger(__name__)


def pages() -> list[str]:
    """All but Home, whose address is empty."""
    return [*(game.page for game in GAMES.values()), "rules", "history"]


@cache
def bundle(kind: str) -> bytes:
    """All the `css` or all the `js`. The kit comes first, so that the rest can build on it."""
    assets = _FOLDER.rglob(f"*.{kind}")
    ordered = sorted(assets, key=lambda a: (a.parent.name != "kit", a.stem != "screen", a))
    return b"\n".join(asset.read_bytes() for asset in ordered)


def importing() -> Iterator[None]:
    """Imports every screen, a module at a time, so that a host can answer taps in between."""
    from pkgutil import walk_packages

    names = [each.name for each in walk_packages([str(_FOLDER)], "companion.screens.")]
    for name in sorted(names, key=lambda name: (".desk." in name, ".history." in name)):
        import_module(name)
        yield


def place(screen: Screen) -> str:
    """Names the screen. Each new name is one step for Back."""
    way_back = screen.back[0] if screen.back else ""
    named = way_back.message if isinstance(way_back, Text) else way_back
    return "|".join([screen.page, *map(screen.get, (*_SCREENS, *_FORMS)), named])


def is_form(screen: Screen) -> bool:
    """Something is half entered. Once it has been saved, Back does not offer it again."""
    setting_up = screen.page not in ("", "rules", "history") and not screen.get("game")
    return setting_up or any(map(screen.get, (*_FORMS, "draft")))


def draw(screen: Screen) -> Html:
    screen.begin_drawing()
    try:
        body = _page(screen)
        above = _clause(screen) or dialogs.dialog(screen)
    except Problem as problem:
        body, above = widgets.dead_end(screen, problem.words), join()
    except Exception:
        _log.exception("A screen could not be drawn")
        message = Text("This screen could not be drawn. Your games are safe.")
        body, above = widgets.dead_end(screen, message), join()
    return join(body, above, dialogs.notice(screen))


def _page(screen: Screen) -> Html:
    if screen.page == "":
        return home.view(screen)
    if screen.page == "rules":
        from companion.screens.desk import page as desk

        return desk.view(screen)
    if screen.page == "history":
        from companion.screens.history import page as history

        return history.view(screen)
    for game in GAMES.values():
        if game.page == screen.page:
            return PAGES[game.key](screen)
    raise Problem(Text("There is no such page."))


def _clause(screen: Screen) -> Html:
    if not screen.get("rule"):
        return join()
    from companion.screens.desk import clause

    return clause.overlay(screen)
