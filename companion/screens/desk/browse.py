"""The desk with nothing asked: common disputes, every rule by topic, and the checklists."""

from collections.abc import Iterable
from itertools import groupby

from companion.core.text import Text
from companion.games import books
from companion.games.registry import GAMES
from companion.rulebook.clauses import Line
from companion.screens.desk import clause
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, fold

_OFTEN_ASKED = 6


def view(screen: Screen, game: str | None) -> Html:
    if game:
        disputes = card(Text("Common disputes"), _disputes(screen, game))
        topics = card(Text("Every rule, by topic"), _topics(screen, game), _guides(game))
        return div("desk browsing", disputes, topics)
    return div("desk browsing", (_both(screen, key) for key in books.books()))


def aside(screen: Screen, game: str | None, foot: Child = None) -> Html:
    """A few common disputes, shared between the games that are being searched."""
    games = list(books.books(game))
    disputes = (_disputes(screen, key)[: _OFTEN_ASKED // len(games)] for key in games)
    return card(Text("Often asked"), disputes, foot or div("stack foot", link(screen)))


def link(screen: Screen) -> Html:
    label = join(icon("book-open"), Text("Browse the rules"))
    return screen.link(label, "browse", q=None, rule=None, edit=None, list=None, draft=None)


def _both(screen: Screen, game: str) -> Html:
    return tag(
        "section",
        "card",
        tag("h2", "deep spine", GAMES[game].title),
        _disputes(screen, game),
        tag("h3", "", Text("Every rule, by topic")),
        _topics(screen, game),
        _guides(game),
        data_theme=game,
    )


def _disputes(screen: Screen, game: str) -> list[Html]:
    def button(index: int, line: Line) -> Html:
        label = [span("grow", Text(line.text)), icon("chevron-right")]
        return screen.link(label, f"dispute:{game}:{index}", "listing", rule=line.rules[0], q=None)

    return [button(*each) for each in enumerate(books.books()[game].guide.disputes)]


def _topics(screen: Screen, game: str) -> Html:
    folds = [
        fold(f"{game}-{topic}", Text(topic), [clause.listing(screen, each) for each in members])
        for topic, members in groupby(books.clauses(game), lambda each: each.topic)
    ]
    return div("folds", folds)


def _guides(game: str) -> Html:
    def checklist(title: Text, lines: Iterable[Line]) -> Child:
        box = tag("input", "", type="checkbox")
        return tag("h3", "", title), (tag("label", "tick", box, Text(x.text)) for x in lines)

    guide = books.books()[game].guide
    box = checklist(Text("In the box"), guide.components)
    setup = checklist(Text("Setting up"), guide.setup)
    turn = tag("ol", "steps", (tag("li", "", span("", Text(line.text))) for line in guide.turn))
    folds = [
        fold(f"{game}-setup", Text("Set-up checklist"), box, setup),
        fold(f"{game}-turn", Text("A turn on one screen"), turn),
    ]
    return join(tag("h3", "", Text("At a glance")), div("folds", folds))
