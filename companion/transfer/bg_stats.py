"""A link that logs a finished game in the BG Stats app, in its createPlay format."""

import json
from datetime import UTC
from typing import Any
from urllib.parse import quote

from companion.core import clock
from companion.core.words import shortened
from companion.saves.saved import Saved

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
# Servers refuse long addresses, and one character can take twelve when it is encoded.
_LONGEST_PLACE = 60
_LONGEST_NOTES = 200


def link(saved: Saved[Any]) -> str | None:
    """None for a game that is not finished, and for a sample."""
    row = saved.row
    minutes = clock.minutes_between(row.started_at, row.finished_at)
    # A game that was left, and finished another day, belongs to the day on which it began.
    played = clock.local((row.finished_at if minutes else None) or row.started_at, UTC)
    if played is None or row.sample or not saved.state.finished:
        return None
    standings = {standing.player: standing for standing in saved.game.tally.standings(saved.replay)}
    points = any(standing.score is not None for standing in standings.values())
    people = {seat.person.name: seat.person.id for seat in saved.seats if seat.sat}
    opening = saved.replay.steps[0].state
    starter = getattr(opening, "first_player", opening.seats[0])
    players = [
        _given(
            name=name,
            sourcePlayerId=people[name],
            # Android is reported to refuse a play without these two, even when they are false.
            winner=standings[name].won,
            startPlayer=name == starter,
            score=standings[name].score,
            rank=standings[name].rank if saved.game.tally.ranked else None,
        )
        for name in saved.state.seats
    ]
    play = _given(
        sourceName="Race Companion",
        sourcePlayId=row.shared_id,
        playDate=f"{played:%Y-%m-%d %H:%M:%S}",
        durationMin=minutes,
        location=_short(row.location, _LONGEST_PLACE),
        comments=_short(row.notes, _LONGEST_NOTES),
        game=_given(
            name=saved.game.title,
            sourceGameId=saved.game.key,
            bggId=saved.game.bgg_id,
            highestWins=True,
            noPoints=not points,
        ),
        players=players,
    )
    return _ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def _short(text: str | None, most: int) -> str | None:
    return shortened(text, most) if text else None
