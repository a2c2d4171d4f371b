"""A game in a few lines to paste into a chat."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import Any

from msgspec import Struct

from companion.core import clock
from companion.core.text import Joined, Text, Words, all_of
from companion.saves.saved import Saved


class Place(Struct, frozen=True):
    name: str
    rank: int
    won: bool
    note: Words
    """Their score, or else what they picked to play with. It may be empty."""


def places(saved: Saved[Any]) -> list[Place]:
    """Of a finished game, best first."""
    tally, found = saved.game.tally, []
    for each in sorted(tally.standings(saved.replay), key=lambda standing: standing.rank):
        note = tally.aside(each) if each.score is None else tally.score(each.score)
        found.append(Place(each.player, each.rank, each.won, note or ""))
    return found


def who_wins(winners: Sequence[str]) -> Text:
    if len(winners) == 1:
        return Text("{player} wins", player=winners[0])
    return Text("{players} share the win", players=all_of(winners))


def title(saved: Saved[Any]) -> Words:
    game = saved.game.title
    return Text("{game} (sample game)", game=game) if saved.row.sample else game


def outcome(saved: Saved[Any]) -> Text:
    if saved.state.finished:
        return who_wins(saved.state.winners)
    return Text("Unfinished: {progress}", progress=saved.game.progress(saved.state))


def occasion(saved: Saved[Any], where: tzinfo) -> Text:
    """When and where it was played."""
    when, place = clock.in_words(saved.row.started_at, where), saved.row.location
    return Joined([when, place], " · ") if place else when


def of_game(saved: Saved[Any], where: tzinfo) -> str:
    lines: list[Words] = [Joined([title(saved), occasion(saved, where)], " · ")]
    if not saved.state.finished:
        return str(Joined([*lines, outcome(saved), all_of(saved.state.seats)], "\n"))
    lines.append(Joined(["🏆", outcome(saved)]))
    for place in places(saved):
        if saved.game.tally.ranked:
            line = [f"{place.rank}. ", place.name, *([": ", place.note] if place.note else [])]
        else:
            line = ["• ", place.name, *([" (", place.note, ")"] if place.note else [])]
        lines.append(Joined(line, ""))
    return str(Joined(lines, "\n"))
