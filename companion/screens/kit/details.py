"""Putting right who played a game, and when."""

from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from functools import partial
from typing import Any

from companion.core import clock
from companion.core.errors import Problem
from companion.core.words import fold, quoted, stamp
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, join, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row
from companion.table import people
from companion.table.saved import Saved

_OFFERED = 6


def date_form(screen: Screen, saved: Saved[Any]) -> Html:
    where, today = clock.zone(screen.timezone), datetime.now(UTC)
    began = clock.local(saved.row.started_at, where) or today

    def save(fields: Mapping[str, str]) -> None:
        typed = fields.get("day", "")
        try:
            day = date.fromisoformat(typed.strip())
            moment = datetime.combine(day, began.timetz())
            if day == today.astimezone(where).date():
                moment = min(moment, today)
            started_at = stamp(moment)
        except (ValueError, OverflowError):
            raise Problem(f"{quoted(typed)} is not a day. Pick one from the calendar.") from None
        if day != began.date():
            Sitting(screen, saved).change_date(started_at)
            screen.tell("good", f"This game is now dated {clock.day_in_words(day)}.")

    box = widgets.text_box("Played on", "day", began.date().isoformat(), kind="date")
    return screen.form(f"date:{saved.row.id}", save, box, widgets.submit("Change the date"))


def players_card(sitting: Sitting[Any]) -> Html:
    screen, seats, starters = sitting.screen, sitting.state.seats, sitting.saved.starters
    mend, whose = screen.get("mend"), screen.get("whose")
    ways = [
        ("wrong", "Wrong person"),
        ("forgotten", "Someone is missing"),
        ("extra", "Did not play"),
    ]

    def pick(label: str, among: tuple[str, ...], chosen: str | None) -> Html:
        options = sitting.cast.options(among)
        return screen.choices(label, "mend-who", options, chosen, lambda n: screen.set(whose=n))

    def add(name: str) -> None:
        seat = starters.index(whose) + 1 if whose in starters else len(starters)
        sitting.change_line_up([*starters[:seat], name, *starters[seat:]])

    def drop(name: str) -> None:
        rest = partial(sitting.change_line_up, [other for other in starters if other != name])
        screen.confirm(f"Take {name} out of this whole game?", f"Take {name} out", rest)

    body: Child = None
    if mend == "wrong":
        body = [
            pick("Who is wrong?", seats, whose),
            screen.button(
                "Only misspelt? Rename them in History",
                "mend-rename",
                partial(screen.go, "history", view="players"),
                "chip",
            ),
            whose in seats
            and _someone(screen, "It was really", (whose,), partial(sitting.change_player, whose)),
        ]
    elif mend == "forgotten":
        after = whose if whose in starters else starters[-1]
        body = [pick("They came after", starters, after), _someone(screen, "Add", seats, add)]
    elif mend == "extra":
        options = sitting.cast.options(starters)
        body = screen.choices("Who did not play?", "mend-out", options, None, drop)
    return card(
        "Players and date",
        screen.choices(
            "A mistake in the line-up?",
            "mend",
            ways,
            mend,
            lambda w: screen.set(mend=w, whose=None),
        ),
        body,
        date_form(screen, sitting.saved),
    )


def _someone(screen: Screen, label: str, but: tuple[str, ...], on: Callable[[str], object]) -> Html:
    taken = set(map(fold, but))
    known = [player.name for player in people.regulars(screen.table, _OFFERED + len(but))]
    offers = [
        screen.button(tag("bdi", "", name), f"mend-pick:{name}", partial(on, name), "chip")
        for name in known
        if fold(name) not in taken
    ]
    form = screen.form(
        "mend-name",
        lambda fields: on(fields.get("name", "")),
        widgets.text_box("Their name", "name"),
        widgets.submit("Put it right"),
        clear=True,
        sent="asked",
    )
    return join(bool(offers) and row(p("label", label), offers[:_OFFERED]), form)
