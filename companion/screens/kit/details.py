"""Putting right who played a game, and when."""

from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from functools import partial
from typing import Any

from companion.core import clock
from companion.core.errors import Problem
from companion.core.text import Text
from companion.core.words import fold, quoted, stamp
from companion.saves import people
from companion.saves.saved import Saved
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, join, p, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

_OFFERED = 6
_FIRST_YEAR = 1901


def typed_day(text: str) -> date:
    """A date box takes 26 for the year 0026."""
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        refusal = Text("{text} is not a day. Pick one from the calendar.", text=quoted(text))
        raise Problem(refusal) from None
    if day.year < _FIRST_YEAR:
        raise Problem(Text("Write the year in full, such as {year}.", year=datetime.now(UTC).year))
    return day


def date_form(screen: Screen, saved: Saved[Any]) -> Html:
    where = screen.zone
    began = clock.local(saved.row.started_at, where) or datetime.now(where)

    def save(fields: Mapping[str, str]) -> None:
        day, now = typed_day(fields.get("day", "")), datetime.now(where)
        if day == began.date():
            return
        if day > now.date():
            raise Problem(Text("{day} is still to come.", day=clock.day_in_words(day)))
        OpenedGame(screen, saved).change_date(
            stamp(min(datetime.combine(day, began.timetz()), now))
        )
        screen.tell("good", Text("This game is now dated {day}.", day=clock.day_in_words(day)))

    box = widgets.text_box(Text("Played on"), "day", began.date().isoformat(), kind="date")
    return screen.form(f"date:{saved.row.id}", save, box, widgets.submit(Text("Change the date")))


def players_card(opened: OpenedGame[Any]) -> Html:
    screen, seats, starters = opened.screen, opened.state.seats, opened.saved.starters
    mend, whose = screen.get("mend"), screen.get("whose")
    ways = [
        ("wrong", Text("Wrong person")),
        ("forgotten", Text("Someone is missing")),
        ("extra", Text("Did not play")),
    ]

    def pick(label: Text, among: tuple[str, ...], chosen: str | None) -> Html:
        options = opened.avatars.options(among)
        return screen.choices(label, "mend-who", options, chosen, lambda n: screen.set(whose=n))

    def add(name: str) -> None:
        seat = starters.index(whose) + 1 if whose in starters else len(starters)
        opened.change_line_up([*starters[:seat], name, *starters[seat:]])

    def drop(name: str) -> None:
        rest = partial(opened.change_line_up, [other for other in starters if other != name])
        question = Text("Take {player} out of this whole game?", player=name)
        screen.confirm(question, Text("Take {player} out", player=name), rest)

    body: Child = None
    if mend == "wrong":
        body = [
            pick(Text("Who is wrong?"), seats, whose),
            screen.button(
                Text("Only misspelt? Rename them in History"),
                "mend-rename",
                partial(screen.go, "history", view="players"),
                "chip",
            ),
            whose in seats
            and _someone(
                screen, Text("It was really"), (whose,), partial(opened.change_player, whose)
            ),
        ]
    elif mend == "forgotten":
        after = whose if whose in starters else starters[-1]
        body = [
            pick(Text("They came after"), starters, after),
            _someone(screen, Text("Who is missing?"), seats, add),
        ]
    elif mend == "extra":
        options = opened.avatars.options(starters)
        body = screen.choices(Text("Who did not play?"), "mend-out", options, None, drop)
    return card(
        Text("Players and date"),
        screen.choices(
            Text("A mistake in the line-up?"),
            "mend",
            ways,
            mend,
            lambda w: screen.set(mend=w, whose=None),
        ),
        body,
        date_form(screen, opened.saved),
    )


def _someone(
    screen: Screen, label: Text, but: tuple[str, ...], on: Callable[[str], object]
) -> Html:
    taken = set(map(fold, but))
    known = [player.name for player in people.regulars(screen.saves, _OFFERED + len(but))]
    offers = [
        screen.button(tag("bdi", "", name), f"mend-pick:{name}", partial(on, name), "chip")
        for name in known
        if fold(name) not in taken
    ]
    form = screen.form(
        "mend-name",
        lambda fields: on(fields.get("name", "")),
        widgets.text_box(Text("Their name"), "name"),
        widgets.submit(Text("Put it right")),
        clear=True,
        sent="asked",
    )
    return join(bool(offers) and row(p("label", label), offers[:_OFFERED]), form)
