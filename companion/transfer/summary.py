"""A game in a few lines to paste into a chat."""

from datetime import tzinfo
from typing import Any

from companion.core import clock
from companion.core.words import count, listed, who_wins
from companion.table.saved import Saved


def title(saved: Saved[Any]) -> str:
    return saved.game.title + (" (sample game)" if saved.row.sample else "")


def outcome(saved: Saved[Any]) -> str:
    if saved.state.finished:
        return who_wins(saved.state.winners)
    return f"Unfinished: {saved.game.progress(saved.state)}"


def occasion(saved: Saved[Any], where: tzinfo) -> str:
    """When and where it was played."""
    return " · ".join(
        filter(None, (clock.in_words(saved.row.started_at, where), saved.row.location))
    )


def of_game(saved: Saved[Any], where: tzinfo) -> str:
    lines = [f"{title(saved)} · {occasion(saved, where)}"]
    if not saved.state.finished:
        return "\n".join([*lines, outcome(saved), listed(saved.state.seats)])
    lines.append(f"🏆 {outcome(saved)}")
    for standing in sorted(saved.game.tally.standings(saved.replay), key=lambda s: s.rank):
        if standing.score is not None:
            lines.append(f"{standing.rank}. {standing.player}: {count(standing.score, 'medal')}")
        else:
            lines.append(f"• {standing.player}" + (f" ({standing.car})" if standing.car else ""))
    return "\n".join(lines)
