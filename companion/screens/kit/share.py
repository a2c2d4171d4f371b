"""A game's result to show off: its podium, and ways to send it to the family chat."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import msgspec

from companion.core import clock
from companion.core.words import ordinal, shortened
from companion.screens.kit import cast_looks, widgets
from companion.screens.kit.cast import Cast, cast_of, fitted, longest_word
from companion.screens.kit.markup import Child, Html, div, emoji, p, span, tag
from companion.screens.kit.screen import Screen
from companion.table.saved import Saved
from companion.transfer import bg_stats, summary
from companion.transfer.summary import Place

_CONFETTI = 18
_LONGEST_OCCASION = 90
# The picture, in pixels. Under the podium's floor, the other players stand two to a row.
_SIDE, _FLOOR, _ROW, _FOOT = 1080, 900, 104, 140


def podium(saved: Saved[Any], cast: Cast, detail: Child = None) -> Html:
    """Who won a finished game, and everyone else's place. It grows to the height it is given."""
    places, ranked = summary.places(saved), saved.game.tally.ranked
    return podium_of(places, cast, _headline(saved), detail, ranked)


def podium_of(
    everyone: Sequence[Place], cast: Cast, headline: str, detail: Child = None, ranked: bool = True
) -> Html:
    """From places given best first. Unless they are `ranked`, only the winners have a step."""
    steps, others = _arranged(everyone, ranked)

    def step(places: list[Place]) -> Html:
        drivers = [div("placed", fitted(each.name), cast.car(each.name)) for each in places]
        rank = places[0].rank
        block = div("block", tag("b", "", ordinal(rank)), " ", span("", _shared_note(places)))
        return tag(
            "li", f"rank-{rank}", div("drivers", drivers), block, style=f"--count:{len(places)}"
        )

    def other(place: Place) -> Html:
        note = span("hint", _below(place, ranked))
        return tag("li", "", cast.car(place.name), div("", tag("bdi", "", place.name), " ", note))

    paints = [cast.look(place.name).paint for places in steps for place in places]
    confetti = [
        span("", style=f"--n:{n};--x:{n * 61 % 100};--y:{n * 37 % 55};background:{paint}")
        for n, paint in zip(range(_CONFETTI), [*paints, "#e5b52c"] * _CONFETTI, strict=False)
    ]
    longest = max(longest_word(headline), len(headline) // 3)
    return tag(
        "section",
        "result-podium",
        div("confetti", confetti, aria_hidden="true"),
        tag("h2", "", emoji("🏆"), " ", headline, style=f"--letters:{max(longest, 9)}"),
        detail and p("hint", detail),
        tag("ol", "blocks", map(step, steps)),
        bool(others) and tag("ul", "also", map(other, others)),
    )


def panel(screen: Screen, saved: Saved[Any], *more: Child) -> Html:
    """The picture, the text and the BG Stats link, then `more`. It fits the width it is given."""
    link = bg_stats.link(saved)
    picture = bool(saved.state.winners) and _picture(screen, saved)
    logging = link and widgets.outside([emoji("📊"), "Log in BG Stats"], link)
    return _sharing(summary.of_game(saved, clock.zone(screen.timezone)), picture, logging, more)


def to_copy(text: str) -> Html:
    return _sharing(text, None)


def _sharing(text: str, picture: Child, *more: Child) -> Html:
    def button(symbol: str, label: str, what: str, classes: str = "") -> Html:
        return tag("button", f"btn {classes}", emoji(symbol), label, type="button", data_share=what)

    ways = div(
        "share-ways",
        picture and button("🖼️", "Share the picture", "picture", "primary"),
        button("📋", "Copy the text", "text"),
        more,
        p("outcome hint", role="status", data_own=True),
    )
    return div("share", div("share-parts", picture, div("chat words", text), ways))


def _arranged(places: Sequence[Place], ranked: bool) -> tuple[list[list[Place]], list[Place]]:
    """The steps of the podium, best first, and those who stand beside it."""
    top = [each for each in places if each.won or (ranked and each.rank <= 3)]
    steps = [list(level) for _, level in groupby(top, lambda place: place.rank)]
    # A tie further down must not squeeze the winner.
    while len(steps) > 1 and sum(map(len, steps)) > 4:
        steps.pop()
    return steps, [*places[sum(map(len, steps)) :]]


def _headline(saved: Saved[Any]) -> str:
    return f"{summary.outcome(saved)}!"


def _shared_note(places: list[Place]) -> str:
    return places[0].note if len({place.note for place in places}) == 1 else ""


def _below(place: Place, ranked: bool) -> str:
    rank = ordinal(place.rank) if ranked else ""
    return " · ".join(filter(None, (rank, place.note)))


def _picture(screen: Screen, saved: Saved[Any]) -> Html:
    """What the page needs to paint it, and the room that it will take."""
    cast, where = cast_of(screen, saved.names), clock.zone(screen.timezone)
    ranked = saved.game.tally.ranked
    steps, others = _arranged(summary.places(saved), ranked)

    def player(place: Place) -> dict[str, str]:
        look = cast.look(place.name)
        drawn = {"paint": look.paint, "ink": look.on_paint, "outline": look.outline}
        return {"name": place.name, "note": _below(place, ranked), **drawn}

    day = clock.local(saved.row.started_at, where)
    height = max(_SIDE, _FLOOR + _FOOT + _ROW * -(-len(others) // 2))
    result = {
        "size": {"width": _SIDE, "height": height, "floor": _FLOOR, "row": _ROW},
        "file": f"{saved.game.key}-{day.date() if day else 'result'}.png",
        "title": summary.title(saved),
        "headline": _headline(saved),
        "occasion": shortened(summary.occasion(saved, where), _LONGEST_OCCASION),
        "steps": [
            {"rank": each[0].rank, "note": _shared_note(each), "players": list(map(player, each))}
            for each in sorted(steps, key=lambda places: places[0].rank != 2)
        ],
        "others": list(map(player, others)),
        "car": cast_looks.CAR,
        "wheels": cast_looks.WHEELS,
    }
    return tag(
        "rc-picture",
        "",
        data_result=msgspec.json.encode(result).decode(),
        style=f"aspect-ratio:{_SIDE}/{height}",
        role="img",
        aria_label=f"A picture of the result: {summary.outcome(saved)}",
    )
