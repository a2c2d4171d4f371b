"""Choosing who plays, in order: picked from those seen before, or typed in."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from companion.core.errors import Problem, Refusal
from companion.core.replay import Game
from companion.core.words import clean_name, clean_names, listed
from companion.history import roster
from companion.screens.kit import cast, line_up_seats, widgets
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Handler, Screen
from companion.table import looks, people

_SUGGESTED = 200
_PLAIN_LETTERS = msgspec.json.encode(roster.PLAIN_LETTERS).decode()


def chosen(screen: Screen) -> tuple[str, ...]:
    with suppress(Refusal):
        return clean_names(AddressDrafts(screen).get("players", list[str]) or ())
    return ()


def last_players(screen: Screen) -> tuple[str, ...]:
    with suppress(Problem):
        if latest := screen.table.latest():
            saved = screen.table.open(latest)
            players = people.not_hidden(screen.table, saved.game.playing(saved.state))
            return players if len(players) > 1 else ()
    return ()


def same_players(screen: Screen, key: str, players: tuple[str, ...], on: Handler) -> Html:
    words = span(
        "two-lines", tag("b", "", "Same players again"), " ", span("small", listed(players))
    )
    return screen.button([emoji("🔁"), words], key, on)


def start_button(screen: Screen, game: Game[Any], setup: object) -> Html:
    """With any warning of the rules. Never disabled, since a name may still be in the box."""

    def start() -> None:
        players = chosen(screen)
        if len(players) < 2:
            raise Problem("Add at least 2 players.")
        shown = {name: look for name, look in cast.waiting(screen).items() if _new(screen, name)}
        game_id = screen.table.start(game, players, setup, screen.get("after") or None)
        screen.go(screen.page, game=game_id)
        if shown:
            looks.keep(screen.table, shown)

    warnings: Child = None
    if len(players := chosen(screen)) > 1:
        try:
            warnings = widgets.reasons(
                screen, game.begin(players, setup).steps[0].warnings, "warning"
            )
        except Refusal as refusal:
            warnings = p("why warning", str(refusal))
    return join(screen.button("Start the race", "start", start, "primary big"), warnings)


def picker(
    screen: Screen,
    most: int,
    empty: str,
    beside: Mapping[str, Child] | None = None,
    under: Mapping[str, Child] | None = None,
) -> Html:
    """The line-up so far, and the ways to add to it. `empty` says in what order."""
    players = chosen(screen)
    known = [player.name for player in people.regulars(screen.table, _SUGGESTED)]

    def add(name: str) -> None:
        if len(players) >= most:
            raise Problem(f"This game takes {most} players at most.")
        _seat(screen, [*players, name])

    def add_typed(fields: Mapping[str, str]) -> None:
        name = clean_name(fields.get("name", ""))
        person = people.called(screen.table, name)
        add(person.name if person else name)
        alike = [n for n in known if roster.plain(n) == roster.plain(name) and n not in players]
        if alike and not person:
            instead = (f"It is {alike[0]}", partial(_seat, screen, [*players, alike[0]]))
            screen.tell("warn", f"{name} is a new player.", offer=instead)

    own = cast.cast_of(screen, known, one_table=False)
    offers = [
        screen.button(
            own(name),
            f"pick:{name}",
            partial(add, name) if name not in players and len(players) < most else None,
            chosen=name in players,
        )
        for name in known
    ]
    form = screen.form(
        "add-player",
        add_typed,
        widgets.text_box("Player's name", "name", hint="Type a name"),
        widgets.submit("Add"),
        clear=True,
    )
    again = () if players else last_players(screen)[:most]
    return div(
        "entrants",
        form,
        bool(offers) and div("offers", offers, data_letters=_PLAIN_LETTERS),
        line_up_seats.view(
            screen, players, most, partial(_seat, screen), beside or {}, under or {}
        ),
        bool(again) and same_players(screen, "same-players", again, partial(_seat, screen, again)),
        p("hint centre", "Tap a car to change its colour and symbol." if players[1:] else empty),
    )


def _seat(screen: Screen, names: Sequence[str]) -> None:
    """A newcomer's look is noted at once, so that it stays theirs when the order changes."""
    drafts, names = AddressDrafts(screen), clean_names(names)
    own = looks.own(screen.table, names, cast.waiting(screen))
    drafts.put("players", names)
    drafts.put("looks", {name: own[name] for name in names if _new(screen, name)})
    screen.set(look=None)


def _new(screen: Screen, name: str) -> bool:
    return people.called(screen.table, name) is None
