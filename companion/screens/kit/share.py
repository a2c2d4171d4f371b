"""A result to show off: its podium, and ways to send it to the family chat."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import msgspec

from companion.core import clock
from companion.core.text import Joined, Text, Words, all_of, nth, who_won
from companion.core.words import shortened
from companion.history import statistics
from companion.saves.saved import Saved
from companion.screens.kit import appearance, widgets
from companion.screens.kit.avatars import Avatars, avatars_of, fitted, longest_word
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, p, span, tag
from companion.screens.kit.screen import Screen
from companion.transfer import bg_stats, summary
from companion.transfer.summary import Place

_CONFETTI = 18
_LONGEST_OCCASION = 90
# The picture, in pixels. Under the podium's floor, the other players stand two to a row.
_SIDE, _FLOOR, _ROW, _FOOT = 1080, 900, 104, 140


def podium(
    saved: Saved[Any], avatars: Avatars, detail: Child = None, screen: Screen | None = None
) -> Html:
    """Who won, and everyone else's place. Given the screen, it tells who did better than ever."""
    firsts = screen is not None and _milestones(screen, saved)
    places, ranked = summary.places(saved), saved.game.tally.ranked
    return podium_of(places, avatars, who_won(saved.state.winners), [detail, firsts], ranked)


def _milestones(screen: Screen, saved: Saved[Any]) -> Child:
    """One line for each kind, so that a table full of them leaves room for the podium."""
    reached = statistics.milestones(screen.saves, saved)
    lines: list[Text] = []
    if first := [each.name for each in reached if each.figure is None]:
        # The headline has just named the winners.
        named = Text("First win for {names}!", names=all_of(first))
        lines.append(named if len(first) < len(saved.state.winners) else Text("A first win!"))
    for record in saved.game.tally.records:
        bests = [
            Text("{player} ({amount})", player=each.name, amount=record.amount(each.value))
            for each in reached
            if each.figure == record.figure
        ]
        if bests:
            title, names = record.title, all_of(bests)
            lines.append(Text("{record}: a personal best for {names}!", record=title, names=names))
    items = [tag("li", "", icon("star"), " ", line) for line in lines]
    return bool(items) and tag("ul", "firsts", items)


def podium_of(
    everyone: Sequence[Place],
    avatars: Avatars,
    title: Words,
    detail: Child = None,
    ranked: bool = True,
) -> Html:
    """From places given best first. Unless they are `ranked`, only the winners have a step."""
    steps, others = _arranged(everyone, ranked)

    def placed(name: str) -> Html:
        driver = avatars.cars and appearance.face(avatars.look(name))
        return div("placed", fitted(name), driver, avatars.piece(name))

    def step(places: list[Place]) -> Html:
        drivers = [placed(each.name) for each in places]
        rank = places[0].rank
        block = div("block", tag("b", "", nth(rank)), " ", span("", _shared_note(places)))
        return tag(
            "li", f"rank-{rank}", div("drivers", drivers), block, style=f"--count:{len(places)}"
        )

    def other(place: Place) -> Html:
        note = span("hint", _below(place, ranked))
        return tag(
            "li", "", avatars.piece(place.name), div("", tag("bdi", "", place.name), " ", note)
        )

    paints = [avatars.look(place.name).paint for places in steps for place in places]
    confetti = [
        span("", style=f"--n:{n};--x:{n * 61 % 100};--y:{n * 37 % 55};background:{paint}")
        for n, paint in zip(range(_CONFETTI), [*paints, "#e5b52c"] * _CONFETTI, strict=False)
    ]
    longest = max(longest_word(str(title)), len(str(title)) // 3)
    return tag(
        "section",
        "result-podium",
        div("confetti", confetti, aria_hidden="true"),
        tag("h2", "", icon("trophy"), " ", title, style=f"--letters:{max(longest, 9)}"),
        div("hint", detail),
        tag("ol", "blocks", map(step, steps)),
        bool(others) and tag("ul", "also", map(other, others)),
    )


def panel(screen: Screen, saved: Saved[Any], *more: Child) -> Html:
    """The picture, the text and the BG Stats link, then `more`. It fits the width it is given."""
    where, link = screen.zone, bg_stats.link(saved)
    day = clock.local(saved.row.started_at, where)
    painted = bool(saved.state.winners) and picture(
        summary.places(saved),
        avatars_of(screen, saved.names, game=saved.game),
        saved.game.tally.ranked,
        title=summary.title(saved),
        headline=who_won(saved.state.winners),
        occasion=shortened(str(summary.occasion(saved, where)), _LONGEST_OCCASION),
        file=f"{saved.game.key}-{day.date() if day else 'result'}.png",
    )
    logging = link and widgets.outside([icon("chart-column"), Text("Log in BG Stats")], link)
    return sharing(summary.of_game(saved, where), painted, logging, more)


def sharing(text: Words, painted: Child, *more: Child) -> Html:
    def button(what: str, classes: str, *label: Child) -> Html:
        return tag("button", classes, label, type="button", data_share=what)

    outcome = p(
        "outcome hint",
        role="status",
        data_own=True,
        data_hold=Text("Press and hold the picture to share or save it."),
        data_saved=Text("The picture is in your downloads."),
        data_selected=Text("The text is selected: now copy it."),
        data_copied=Text("Copied. Paste it into your chat."),
    )
    buttons = div(
        "share-buttons",
        painted and button("picture", "btn primary", icon("image"), Text("Share the picture")),
        button("text", "btn", icon("copy"), Text("Copy the text")),
        more,
        outcome,
    )
    return div("share", div("share-parts", painted, div("chat words", text), buttons))


def _arranged(places: Sequence[Place], ranked: bool) -> tuple[list[list[Place]], list[Place]]:
    """The steps of the podium, best first, and those who stand beside it."""
    top = [each for each in places if each.won or (ranked and each.rank <= 3)]
    steps = [list(level) for _, level in groupby(top, lambda place: place.rank)]
    # A tie further down must not squeeze the winner.
    while len(steps) > 1 and sum(map(len, steps)) > 4:
        steps.pop()
    return steps, [*places[sum(map(len, steps)) :]]


def _shared_note(places: list[Place]) -> Words:
    return places[0].note if len({place.note for place in places}) == 1 else ""


def _below(place: Place, ranked: bool) -> Words:
    return Joined(filter(None, (nth(place.rank) if ranked else "", place.note)), " · ")


def picture(
    everyone: Sequence[Place],
    avatars: Avatars,
    ranked: bool,
    *,
    title: Words,
    headline: Words,
    occasion: Words,
    file: str,
) -> Html:
    """What the page needs to paint it, and the room that it will take."""
    steps, others = _arranged(everyone, ranked)

    def player(place: Place) -> dict[str, object]:
        look = avatars.look(place.name)
        car = {"car": look.car, "outline": look.outline, "ink": look.on_paint}
        face = {"animal": look.animal, "colour": look.colour, "paint": look.paint}
        return {"name": place.name, "note": _below(place, ranked), **face, **car}

    height = max(_SIDE, _FLOOR + _FOOT + _ROW * -(-len(others) // 2))
    result = {
        "size": {"width": _SIDE, "height": height, "floor": _FLOOR, "row": _ROW},
        "file": file,
        "title": title,
        "headline": headline,
        "occasion": occasion,
        "cars": avatars.cars,
        "steps": [
            {"rank": each[0].rank, "note": _shared_note(each), "players": list(map(player, each))}
            for each in sorted(steps, key=lambda places: places[0].rank != 2)
        ],
        "others": list(map(player, others)),
    }
    return tag(
        "rc-picture",
        "",
        data_result=msgspec.json.encode(result, enc_hook=str).decode(),
        style=f"aspect-ratio:{_SIDE}/{height}",
        role="img",
        aria_label=Text("A picture of the result: {result}", result=headline),
    )
