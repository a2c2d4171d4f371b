"""Small parts that several of History's views share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from companion.core import clock
from companion.core.text import Joined, Plural, Text, Words, who_won
from companion.games.registry import GAMES
from companion.history.listing import Listed
from companion.history.roster import Person
from companion.screens.kit import widgets
from companion.screens.kit.avatars import Avatars, avatars_of, emblem
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import row
from companion.transfer import importing

T = TypeVar("T")
_NAMES_ON_A_TILE = 8
_PEOPLE_AT_ONCE = 24


def day_of(screen: Screen, moment: str) -> Text:
    return clock.day_in_words(clock.local(moment, screen.zone))


def bar(screen: Screen, title: Child, subtitle: Child = None, tabs: Child = None) -> Html:
    """Like a game's, so that a phone has it in one row."""
    return widgets.bar(screen, title, subtitle, tabs, classes="game-bar" if tabs else "")


def sample_pill(sample: object) -> Child:
    return bool(sample) and (" ", span("pill", Text("Sample")))


def badge(picture: Html) -> Html:
    return span("history-badge", picture)


def nothing(message: Words) -> Html:
    return div("card welcome", badge(icon("flag")), p("lead", message))


def wins_in(wins: int, games: int) -> Text:
    won = Plural("{n} win", "{n} wins", wins)
    return Plural("{wins} in {n} game", "{wins} in {n} games", games, wins=won)


def opener(screen: Screen, game_id: str) -> Callable[[], None]:
    """The rest of the address stays, so that Back returns to the same list."""
    return partial(screen.set, game=game_id, tool=None, step=None)


def game_tile(screen: Screen, game: Listed) -> Html:
    saved = game.row
    began = clock.local(saved.started_at, screen.zone)
    facts = [widgets.short_title(game.title), f"{began:%H:%M}" if began else None, saved.location]
    headline = Text("No result") if saved.finished_at else Text("Unfinished")
    avatars = avatars_of(screen, [place.name for place in game.places])
    names = [
        [
            span(
                "", avatars(each.name), each.score is not None and [" ", tag("b", "", each.score)]
            ),
            " ",
        ]
        for each in game.places[:_NAMES_ON_A_TILE]
    ]
    words = span(
        "two-lines grow",
        span("small hint", Joined(filter(None, facts), " · ")),
        " ",
        span(
            "headline",
            who_won(game.winners) if game.winners else headline,
            sample_pill(saved.sample),
            bool(saved.marked) and (" ", span("pill", Text("One of two copies"))),
        ),
        " ",
        span("names", names, len(game.places) > len(names) and "…"),
    )
    picture = emblem(GAMES[saved.kind]) if saved.kind in GAMES else icon("circle-question-mark")
    label = picture, words, icon("chevron-right")
    return screen.button(label, f"game:{saved.id}", opener(screen, saved.id), "tile")


def update_line(screen: Screen, update: importing.Update) -> Child:
    """Nothing, once the update has been undone or the game has moved on."""

    def undo() -> None:
        importing.undo_update(screen.saves, update)
        screen.tell("good", Text("The game is as it was before the import."))

    done = screen.saves.open(update.game_id).log.done
    if done is None or done.number != update.action:
        return None
    label = icon("undo-2"), Text("Undo the update")
    key = f"undo:{update.game_id}:{update.action}"
    return row(p("grow", update.words), screen.button(label, key, undo))


def meter(subject: Child, words: Child, value: Child, *bars: Html) -> Html:
    """A figure with its bar."""
    head = span("subject", subject), " ", span("hint", words), " ", tag("b", "value", value)
    return div("figure", head, div("meter", bars, aria_hidden="true"))


def filled(share: float, style: str = "", classes: str = "") -> Html:
    return join(share > 0 and span(f"part {classes}", style=f"width:{share:.1%};{style}"))


def pager(screen: Screen, part: str, number: int, pages: int) -> Html:
    def turn(picture: Html, name: Text, way: str, to: int) -> Html:
        change = partial(screen.set, **{part: to}) if 1 <= to <= pages else None
        return screen.button(picture, f"{part}:{way}", change, name=name)

    if pages < 2:
        return join()
    return row(
        turn(icon("chevron-left"), Text("Previous page"), "back", number - 1),
        span("hint", Text("Page {number} of {pages}", number=number, pages=pages)),
        turn(icon("chevron-right"), Text("Next page"), "on", number + 1),
        classes="pager",
    )


def paged(screen: Screen, part: str, items: Sequence[T], size: int) -> tuple[Sequence[T], Html]:
    """The items on the page that the address names, and the buttons that turn it."""
    pages = max(1, -(-len(items) // size))
    number = min(max(screen.number(part, 1), 1), pages)
    return items[(number - 1) * size : number * size], pager(screen, part, number, pages)


def people(
    screen: Screen,
    everyone: Sequence[Person],
    draw: Callable[[Person, Avatars], Html],
    classes: str,
) -> Html:
    """A button for each person, with a search box once they are too many to take in."""
    sought = screen.get("find")
    search = (len(everyone) > _PEOPLE_AT_ONCE or bool(sought)) and screen.form(
        "find",
        lambda fields: screen.set(find=fields.get("name", "").strip()[:100] or None, people=None),
        widgets.text_box(Text("Find a name"), "name", sought),
        widgets.submit(Text("Find")),
        sent="asked",
    )
    found = [person for person in everyone if not sought or person.answers_to(sought)]
    shown, turning = paged(screen, "people", found, _PEOPLE_AT_ONCE)
    avatars = avatars_of(screen, [person.name for person in shown], one_table=False)
    buttons = div(classes, (draw(person, avatars) for person in shown))
    return join(search, buttons if shown else p("hint", Text("Nobody to show.")), turning)
