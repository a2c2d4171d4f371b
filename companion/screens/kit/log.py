"""The log of a game: every entry, its explanation, and the way to correct it."""

from functools import partial
from itertools import groupby
from typing import Any

from companion.core.text import Plural, Text, Words
from companion.screens.kit import proof, widgets
from companion.screens.kit.drafts import checksum
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.widgets import card, row

_PAGE = 60


def view(opened: OpenedGame[Any]) -> Html:
    screen, replay = opened.screen, opened.saved.replay
    newest = max(0, len(replay.events) - screen.number("skip"))
    oldest = max(0, newest - _PAGE)
    chapters = groupby(
        (i for i in reversed(range(oldest, newest)) if replay.entry(i).stop == i + 1),
        lambda i: replay.game.progress(replay.steps[i].state),
    )
    cards = [
        card(title, (_line(opened, i) for i in lines), classes="log") for title, lines in chapters
    ]
    skip = len(replay.events) - newest
    if not oldest:
        first = replay.steps[0]
        said = widgets.reasons(first.said)
        warnings = widgets.reasons(first.warnings, "warning")
        why = proof.why(screen, [*first.said, *first.warnings], key="set-up")
        cards.append(card(Text("Set-up"), said, warnings, row(why)))
    paging = row(
        skip > 0 and screen.link(Text("Newer"), "newer", skip=max(0, skip - _PAGE)),
        oldest > 0
        and screen.link(
            Plural("Earlier ({n} line)", "Earlier ({n} lines)", oldest),
            "earlier",
            skip=skip + _PAGE,
        ),
    )
    return div(
        "narrow stack",
        p("hint", Text("Newest first. Tap a line to see why, or to correct it.")),
        cards,
        paging,
    )


def open_fix(opened: OpenedGame[Any], index: int, **address: str | int | None) -> None:
    opened.to(fix=_fix_address(opened, index), **address)


def _fix_address(opened: OpenedGame[Any], index: int) -> str:
    """Names an entry by its place, its time and what it says, since another screen may move it."""
    events = opened.saved.log.events
    # Entries may share a time. If there are fewer of them now, one has gone, and was not changed.
    moments = [(event.get("at"), event["type"]) for event in events]
    time = moments[index], moments.count(moments[index])
    return f"{index}-{checksum(time)}-{checksum(events[index])}"


def being_fixed(opened: OpenedGame[Any]) -> int | None:
    """Where the entry now is, even if another screen has corrected it. None if it is gone."""
    place, _, checksums = opened.screen.get("fix").partition("-")
    time, _, said = checksums.partition("-")
    events = opened.saved.log.events
    if not place.isdecimal() or len(place) > 8:
        return None
    nearest = sorted(range(len(events)), key=lambda index: abs(index - int(place)))
    same = next((index for index in nearest if checksum(events[index]) == said), None)
    if same is not None and (same == int(place) or events[same].get("at")):
        return opened.saved.replay.entry(same).start
    timed = int(place) < len(events) and events[int(place)].get("at")
    changed = timed and _fix_address(opened, int(place)).startswith(f"{place}-{time}-")
    return int(place) if changed else None


def fix_button(opened: OpenedGame[Any], index: int, label: Words, classes: str = "") -> Html:
    view, index = opened.screen.address.get("view"), opened.saved.replay.entry(index).start
    start = partial(open_fix, opened, index, view=view)
    return opened.screen.button([icon("pencil"), label], f"fix:{index}", start, classes)


def fix_frame(opened: OpenedGame[Any], index: int, editor: Child) -> Html:
    screen, replay = opened.screen, opened.saved.replay
    screen.back = (Text("Cancel"), partial(opened.to, view=screen.address.get("view")))
    step = replay.steps[replay.entry(index).stop]
    head = div(
        "banner",
        icon("pencil"),
        span("grow", tag("b", "", Text("Correcting:")), " ", step.headline.text),
        screen.button(
            Text("Remove this entry"), "remove", partial(opened.correct, index), "danger"
        ),
    )
    overtaken = not screen.get("fix").endswith(checksum(opened.saved.log.events[index]))
    warning = Text("Another screen has just changed this entry. Check it before you save.")
    return join(head, overtaken and p("why warning", warning), editor)


def _line(opened: OpenedGame[Any], index: int) -> Html:
    screen, step = opened.screen, opened.saved.replay.steps[index + 1]
    lines = [*step.said, *step.warnings]
    return widgets.fold(
        f"line-{index}",
        [
            bool(step.warnings)
            and span("flag", icon("triangle-alert"), role="img", aria_label=Text("Warning")),
            span("words", step.headline.text),
        ],
        widgets.reasons([line for line in step.said if line is not step.headline]),
        widgets.reasons(step.warnings, "warning"),
        row(
            fix_button(opened, index, Text("Correct")),
            any(line.cited for line in lines) and proof.why(screen, lines, key=f"line-{index}"),
        ),
    )
