"""Narrowing the list of games, or the statistics: by game, by player and by dates."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial

from companion.core import clock
from companion.core.errors import Problem
from companion.core.text import Text
from companion.games.registry import GAMES
from companion.history import roster
from companion.screens.history import parts
from companion.screens.kit import widgets
from companion.screens.kit.avatars import emblem
from companion.screens.kit.details import typed_day
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, span
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

Days = tuple[date | None, date | None]
"""The first and the last. Either may be open."""


def days(screen: Screen) -> Days:
    return _day(screen.get("since")), _day(screen.get("until"))


def kinds(screen: Screen, chosen: str | None, every: bool = False) -> Html:
    def button(label: Child, kind: str | None) -> Html:
        choose = partial(_narrow, screen, kind=kind)
        return screen.button(label, f"kind:{kind}", choose, chosen=kind == chosen)

    games = [button([emblem(g), widgets.short_title(g.title)], key) for key, g in GAMES.items()]
    both = every and button(Text("All"), None)
    return div("tabs", both, games, role="group", aria_label=Text("Which game"))


def player_button(screen: Screen, name: str | None) -> Html:
    return _opens(screen, "player", icon("user"), name or Text("Anyone"), bool(name))


def dates_button(screen: Screen) -> Html:
    chosen = days(screen)
    label = next((name for name, usual in _usual_days(screen) if usual == chosen), None)
    return _opens(screen, "dates", icon("calendar"), label or _in_words(*chosen), any(chosen))


def pick_player(screen: Screen, chosen: str | None) -> Child:
    def choice(label: Child, player: str | None) -> Html:
        choose = partial(_narrow, screen, player=player)
        return screen.button(label, f"player:{player}", choose, chosen=player == chosen)

    if screen.get("pick") != "player":
        return None
    everyone = [each for each in roster.people(screen.saves) if each.games or not each.hidden]
    buttons = parts.people(
        screen, everyone, lambda p, avatars: choice(avatars(p.name), p.id), "options"
    )
    return card(Text("Whose games?"), buttons, chosen and row(choice(Text("Everyone's"), None)))


def pick_dates(screen: Screen) -> Child:
    def choose(first: date | None, last: date | None) -> None:
        if first and last and first > last:
            raise Problem(Text("The first day comes after the last day."))
        _narrow(screen, since=str(first) if first else None, until=str(last) if last else None)

    def choose_typed(fields: Mapping[str, str]) -> None:
        texts = (fields.get(part, "").strip() for part in ("since", "until"))
        choose(*(typed_day(text) if text else None for text in texts))

    if screen.get("pick") != "dates":
        return None
    first, last = days(screen)
    buttons = [
        screen.button(name, f"dates:{n}", partial(choose, *usual), chosen=usual == (first, last))
        for n, (name, usual) in enumerate(_usual_days(screen))
    ]
    form = screen.form(
        "dates",
        choose_typed,
        widgets.text_box(Text("First day"), "since", str(first or ""), kind="date"),
        widgets.text_box(Text("Last day"), "until", str(last or ""), kind="date"),
        widgets.submit(Text("Show these days")),
        sent="asked",
    )
    return card(Text("Played when?"), div("options", buttons), form)


def _narrow(screen: Screen, **changes: str | None) -> None:
    screen.set(**changes, panel=None, pick=None, find=None, people=None)


def _opens(screen: Screen, pick: str, picture: Html, label: Child, active: bool) -> Html:
    is_open = screen.get("pick") == pick
    words = [picture, span("", label), icon("chevron-up") if is_open else icon("chevron-down")]
    return screen.link(words, f"pick:{pick}", "active" * active, pick=None if is_open else pick)


def _usual_days(screen: Screen) -> list[tuple[Text, Days]]:
    today = datetime.now(screen.zone).date()
    return [
        (Text("Any time"), (None, None)),
        (Text("Today"), (today, today)),
        (Text("Last 7 days"), (today - timedelta(days=6), today)),
        (Text("Last 30 days"), (today - timedelta(days=29), today)),
        (Text("This year"), (date(today.year, 1, 1), date(today.year, 12, 31))),
    ]


def _in_words(first: date | None, last: date | None) -> Text:
    since, until = clock.day_in_words(first), clock.day_in_words(last)
    if first and last:
        return since if first == last else Text("{first} to {last}", first=since, last=until)
    return Text("Since {day}", day=since) if first else Text("Up to {day}", day=until)


def _day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text)
    return None
