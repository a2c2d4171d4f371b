"""The line-up as cars on a starting grid. Tapping one offers its colours and symbols."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from companion.screens.kit import cast_looks, cast_picker
from companion.screens.kit.cast import Cast, cast_of, fitted, waiting
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Child, Html, div, emoji, span, tag
from companion.screens.kit.screen import Screen
from companion.table import looks

_ROW = 4


def view(
    screen: Screen,
    players: Sequence[str],
    most: int,
    put: Callable[[Sequence[str]], object],
    beside: Mapping[str, Child],
    under: Mapping[str, Child],
) -> Html:
    cast, seats = cast_of(screen, players), []
    for seat, player in enumerate(players):
        others = [other for other in players if other != player]
        earlier = partial(put, [*others[: seat - 1], player, *others[seat - 1 :]]) if seat else None
        picking = screen.get("look") == player
        head = div(
            "seat-head",
            screen.button("←", f"up:{player}", earlier, "quiet", name=f"Move {player} up"),
            span("number", seat + 1),
            screen.button(
                "✕", f"out:{player}", partial(put, others), "quiet", name=f"Remove {player}"
            ),
        )
        car = screen.button(
            [cast.car(player), emoji("🎨", "palette")],
            f"look:{player}",
            partial(screen.set, look=None if picking else player),
            "quiet paint-shop",
            name=f"Colour and symbol for {player}: {cast.look(player).words}",
        )
        parts = head, car, fitted(player), under.get(player), beside.get(player)
        kind = "grid-seat picking" if picking else "grid-seat"
        seats.append(tag("li", kind, parts, style=cast.style(player), data_move=f"seat:{player}"))
        if picking:
            seats.append(_picking(screen, cast, player))
    slots = min(most, max(_ROW, len(players) + -len(players) % _ROW))
    ghost = cast_looks.car(cast_looks.look("white", "circle"))
    vacant = [
        tag("li", "grid-seat vacant", span("number", seat + 1), ghost, aria_hidden="true")
        for seat in range(len(players), slots)
    ]
    return tag("ol", "starting-grid", seats, vacant)


def _picking(screen: Screen, cast: Cast, player: str) -> Html:
    def pick(colour: str | None, symbol: str | None) -> None:
        table, unsaved = screen.table, waiting(screen)
        # Half of what they wear here may be borrowed. A pick keeps both halves as shown.
        colour, symbol = colour or worn.colour_name, symbol or worn.symbol_name
        if not looks.pick(table, player, colour, symbol):
            look = looks.picked(looks.own(table, [player], unsaved)[player], colour, symbol)
            AddressDrafts(screen).put("looks", {**unsaved, player: look})

    worn = cast.look(player)
    done = screen.link("Done", "look-done", "look-done", look=None)
    return tag("li", "seat-picker", cast_picker.picker(screen, player, worn, pick, done))
