"""The desk with nothing asked: common disputes, every rule by topic, and the checklists."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from typing import Any

from companion.core.errors import Problem
from companion.core.replay import Game, Why
from companion.games import books
from companion.games.registry import GAMES
from companion.rulebook.clauses import Line
from companion.screens.desk import clause, rulings
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, emoji, join, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card

_OFTEN_ASKED = 6


def open_game(screen: Screen) -> Game[Any] | None:
    """The game that the desk was opened from."""
    with suppress(Problem):
        if screen.get("game"):
            return screen.table.open(screen.get("game")).game
    return None


def view(screen: Screen, game: str | None) -> Html:
    if game is None:
        columns = [
            card(_title(key), _disputes(screen, key), _topics(screen, key), _guides(screen, key))
            for key in books.books()
        ]
    else:
        columns = [
            card(_title(game), _disputes(screen, game)),
            card(None, _topics(screen, game), _guides(screen, game)),
        ]
    return div("desk browsing", rulings.all_of_them(screen, game), columns)


def disputes(screen: Screen, game: str | None) -> Html:
    """A few, shared between the games that are being searched."""
    games = list(books.books(game))
    return join(_buttons(screen, key)[: _OFTEN_ASKED // len(games)] for key in games)


def _title(game: str) -> Child:
    return [emoji(GAMES[game].icon), " ", GAMES[game].title]


def _buttons(screen: Screen, game: str) -> list[Html]:
    return [
        screen.link(line.text, f"dispute:{game}:{index}", "listing", rule=line.rules[0], q=None)
        for index, line in enumerate(books.guide(game).disputes)
    ]


def _disputes(screen: Screen, game: str) -> Html:
    return join(tag("h3", "", "Common disputes"), _buttons(screen, game))


def _topics(screen: Screen, game: str) -> Html:
    folds = [
        widgets.fold(f"{game}-{topic}", topic, [clause.listing(screen, each) for each in members])
        for topic, members in groupby(books.clauses(game), lambda each: each.topic)
    ]
    return join(tag("h3", "", "Every rule, by topic"), div("folds", folds))


def _guides(screen: Screen, game: str) -> Html:
    def checklist(title: str, lines: Iterable[Line]) -> Html:
        ticks = (tag("label", "tick", tag("input", "", type="checkbox"), x.text) for x in lines)
        return join(tag("h3", "", title), ticks)

    guide = books.guide(game)
    lists = checklist("In the box", guide.components), checklist("Setting up", guide.setup)
    turn = widgets.reasons(screen, (Why(line.text, line.rules) for line in guide.turn))
    folds = [
        widgets.fold(f"{game}-setup", "Set-up checklist", lists),
        widgets.fold(f"{game}-turn", "A turn on one screen", turn),
    ]
    return join(tag("h3", "", "At a glance"), div("folds", folds))
