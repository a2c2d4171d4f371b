"""Choosing who plays, in order: picked from those seen before, or typed in."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from companion.core.errors import Problem, Refusal
from companion.core.replay import Game
from companion.core.words import clean_names, fold, listed
from companion.screens.kit import widgets
from companion.screens.kit.cast import Cast
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Child, Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Handler, Screen
from companion.screens.kit.widgets import row
from companion.table import people

_OFFERED = 12


def chosen(screen: Screen) -> tuple[str, ...]:
    with suppress(Refusal):
        return clean_names(AddressDrafts(screen).get("players", list[str]) or ())
    return ()


def last_players(screen: Screen) -> tuple[str, ...]:
    with suppress(Problem):
        if latest := screen.table.latest():
            saved = screen.table.open(latest)
            return saved.game.playing(saved.state)
    return ()


def same_players(screen: Screen, key: str, players: tuple[str, ...], on: Handler) -> Html:
    words = span(
        "two-lines", tag("b", "", "Same players again"), " ", span("small", listed(players))
    )
    return screen.button([icon("🔁"), words], key, on)


def start_button(screen: Screen, game: Game[Any], setup: object) -> Html:
    """With any warning that the rules have about this line-up."""
    players = chosen(screen)

    def start() -> None:
        screen.go(
            screen.page, game=screen.table.start(game, players, setup, screen.get("after") or None)
        )

    try:
        warnings = game.begin(players, setup).steps[0].warnings
    except Refusal as refusal:
        label = "Add at least 2 players" if len(players) < 2 else str(refusal)
        return screen.button(label, "start", None, "primary big")
    button = screen.button("Start the race", "start", start, "primary big")
    return join(button, widgets.reasons(screen, warnings, "warning"))


def picker(
    screen: Screen,
    most: int,
    empty: str,
    beside: Mapping[str, Child] | None = None,
    under: Mapping[str, Child] | None = None,
) -> Html:
    """The line-up so far, and the ways to add to it."""
    players = chosen(screen)
    put = partial(AddressDrafts(screen).put, "players")
    known = {fold(player.name): player.name for player in people.regulars(screen.table, 200)}

    def add(name: str) -> None:
        if len(players) >= most:
            raise Problem(f"This game takes {most} players at most.")
        put(clean_names([*players, known.get(fold(name), name)]))

    cast, seats = Cast(players), []
    for seat, player in enumerate(players):
        others = [other for other in players if other != player]
        earlier = partial(put, [*others[: seat - 1], player, *others[seat - 1 :]]) if seat else None
        seats.append(
            tag(
                "li",
                "seat",
                span("place", seat + 1),
                span("grow", cast(player), (under or {}).get(player)),
                (beside or {}).get(player),
                screen.button("↑", f"up:{player}", earlier, "quiet", name=f"Move {player} up"),
                screen.button(
                    "✕", f"out:{player}", partial(put, others), "quiet", name=f"Remove {player}"
                ),
            )
        )
    again = () if players else last_players(screen)[:most]
    offers = [
        screen.button(
            tag("bdi", "", name),
            f"pick:{name}",
            partial(add, name) if name not in players and len(players) < most else None,
            chosen=name in players,
        )
        for name in list(known.values())[:_OFFERED]
    ]
    return join(
        screen.form(
            "add-player",
            lambda fields: add(fields.get("name", "")),
            widgets.text_box("Player's name", "name"),
            widgets.submit("Add"),
            clear=True,
        ),
        bool(offers) and row(offers),
        bool(again) and same_players(screen, "same-players", again, partial(put, again)),
        tag("ol", "seats", seats) if seats else div("empty", p("hint", empty)),
    )
