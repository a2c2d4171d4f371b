"""Small parts that several of History's views share."""

from collections.abc import Callable, Sequence
from datetime import tzinfo
from functools import partial
from typing import TypeVar

from companion.core import clock
from companion.core.words import who_wins
from companion.games.registry import GAMES
from companion.history.listing import Listed
from companion.history.roster import Person
from companion.screens.kit import widgets
from companion.screens.kit.cast import Cast, cast_of
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import row

T = TypeVar("T")
_NAMES_ON_A_TILE = 8
_PEOPLE_AT_ONCE = 24


def zone(screen: Screen) -> tzinfo:
    return clock.zone(screen.timezone)


def bar(screen: Screen, title: Child, subtitle: Child = None, tabs: Child = None) -> Html:
    """Like a game's, so that a phone has it in one row."""
    return widgets.bar(
        screen, title, subtitle, tabs, classes="game-bar history-bar" if tabs else ""
    )


def tab(symbol: str, label: str) -> Html:
    return join(emoji(symbol), span("name", label))


def name(text: str) -> Html:
    return tag("bdi", "", text)


def pill(text: str) -> Html:
    return join(" ", span("pill", text))


def nothing(message: str, *more: Child) -> Html:
    return div("empty stack", p("lead", message), *more)


def opener(screen: Screen, game_id: str) -> Callable[[], None]:
    """The rest of the address stays, so that Back returns to the same list."""
    return partial(screen.set, game=game_id, tool=None, step=None)


def game_tile(screen: Screen, game: Listed) -> Html:
    saved = game.row
    began = clock.local(saved.started_at, zone(screen))
    facts = [widgets.short_title(game.title), f"{began:%H:%M}" if began else None, saved.location]
    if game.winners:
        headline = join(emoji("🏆"), " ", who_wins(game.winners))
    else:
        headline = join("No result" if saved.finished_at else "Unfinished")
    cast = cast_of(screen, [place.name for place in game.places])
    people = [
        [
            span(
                "", cast(place.name), place.score is not None and [" ", tag("b", "", place.score)]
            ),
            " ",
        ]
        for place in game.places[:_NAMES_ON_A_TILE]
    ]
    words = span(
        "two-lines grow",
        span("small hint", " · ".join(filter(None, facts))),
        " ",
        span("headline", headline, bool(saved.sample) and pill("Sample")),
        " ",
        span("names", people, len(game.places) > len(people) and "…"),
    )
    label = [
        emoji(GAMES[saved.kind].icon if saved.kind in GAMES else "❓", "icon box"),
        words,
        emoji("›", "onward"),
    ]
    return screen.button(label, f"game:{saved.id}", opener(screen, saved.id), "tile")


def pager(screen: Screen, part: str, number: int, pages: int, back: str, on: str) -> Html:
    def turn(label: str, way: str, to: int) -> Html:
        change = partial(screen.set, **{part: to}) if 1 <= to <= pages else None
        return screen.button(label, f"{part}:{way}", change)

    if pages < 2:
        return join()
    where = span("hint", f"Page {number:,} of {pages:,}")
    return row(
        turn(f"‹ {back}", "back", number - 1),
        where,
        turn(f"{on} ›", "on", number + 1),
        classes="pager",
    )


def paged(screen: Screen, part: str, items: Sequence[T], size: int) -> tuple[Sequence[T], Html]:
    """The items on the page that the address names, and the buttons that turn it."""
    pages = max(1, -(-len(items) // size))
    number = min(max(screen.number(part, 1), 1), pages)
    turning = pager(screen, part, number, pages, "Back", "More")
    return items[(number - 1) * size : number * size], turning


def people(
    screen: Screen, everyone: Sequence[Person], draw: Callable[[Person, Cast], Html], classes: str
) -> Html:
    """A button for each person, with a search box once they are too many to take in."""
    sought = screen.get("find")
    search = (len(everyone) > _PEOPLE_AT_ONCE or bool(sought)) and screen.form(
        "find",
        lambda fields: screen.set(find=fields.get("name", "").strip()[:100] or None, people=None),
        widgets.text_box("Find a name", "name", sought),
        widgets.submit("Find"),
        sent="asked",
    )
    found = [person for person in everyone if not sought or person.answers_to(sought)]
    shown, turning = paged(screen, "people", found, _PEOPLE_AT_ONCE)
    cast = cast_of(screen, [person.name for person in shown], one_table=False)
    buttons = div(classes, (draw(person, cast) for person in shown))
    return join(search, buttons if shown else p("hint", "Nobody to show."), turning)
