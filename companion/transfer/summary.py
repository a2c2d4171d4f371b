"""A game in a few lines to paste into a chat."""

from datetime import tzinfo
from typing import Any

from msgspec import Struct

from companion.core import clock
from companion.core.words import count, listed, who_wins
from companion.table.saved import Saved


class Place(Struct, frozen=True):
    name: str
    rank: int
    won: bool
    note: str
    """Their score, or else what they picked to play with. It may be empty."""


def places(saved: Saved[Any]) -> list[Place]:
    """Of a finished game, best first."""
    tally, found = saved.game.tally, []
    for each in sorted(tally.standings(saved.replay), key=lambda standing: standing.rank):
        note = tally.aside(each) if each.score is None else count(each.score, tally.unit)
        found.append(Place(each.player, each.rank, each.won, note or ""))
    return found


def title(saved: Saved[Any]) -> str:
    return saved.game.title + (" (sample game)" if saved.row.sample else "")


def outcome(saved: Saved[Any]) -> str:
    if saved.state.finished:
        return who_wins(saved.state.winners)
    return f"Unfinished: {saved.game.progress(saved.state)}"


def occasion(saved: Saved[Any], where: tzinfo) -> str:
    """When and where it was played."""
    return " · ".join(
        filter(None, (str(clock.in_words(saved.row.started_at, where)), saved.row.location))
    )


def of_game(saved: Saved[Any], where: tzinfo) -> str:
    lines = [f"{title(saved)} · {occasion(saved, where)}"]
    if not saved.state.finished:
        return "\n".join([*lines, outcome(saved), listed(saved.state.seats)])
    lines.append(f"🏆 {outcome(saved)}")
    for place in places(saved):
        if saved.game.tally.ranked:
            lines.append(f"{place.rank}. {place.name}" + (place.note and f": {place.note}"))
        else:
            lines.append(f"• {place.name}" + (place.note and f" ({place.note})"))
    return "\n".join(lines)
