"""A Jungle Race in words and tables."""

from collections.abc import Iterator
from typing import Any, assert_never

from companion.core.replay import Replay, Sheet
from companion.core.words import count, listed
from companion.games.jungle_race import coins, stages
from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import Race


def describe(before: Race, event: e.Action) -> str:
    match event:
        case e.ScoreStage() | e.ScoreMedals():
            return f"scoring stage {before.stage}"
        case e.Play():
            return f"{event.player}'s {event.pilot.title()}"
        case e.Pass():
            return f"{event.player}'s pass"
        case e.Reveal():
            return f"{event.player}'s face-down cards"
        case e.SetTrack():
            return "setting the track"
        case e.Join():
            return f"{event.player} joining"
        case e.Leave():
            return f"{event.player} leaving"
        case e.AdjustMedals():
            return f"{event.player}'s {event.by:+} miscount"
        case e.AddStage():
            return "the extra stage"
        case e.EndGame():
            return "ending the game"
        case _:
            assert_never(event)


def progress(state: Race) -> str:
    return f"Stage {min(state.stage, state.planned)} of {state.planned}"


def differences(before: Race, after: Race) -> list[str]:
    """What a correction or an undo did to the medals, and what to look at again.

    It names no coins to move: the screens draw those, once, and two wordings read as two payments.
    """
    had = before.totals
    return [
        *(
            f"{player} now has {count(total, 'medal')}, not {had.get(player, 0)}."
            for player, total in after.totals.items()
            if total != had.get(player, 0)
        ),
        *_recounts(before, after),
    ]


def _recounts(before: Race, after: Race) -> Iterator[str]:
    blank: dict[str, list[str]] = {}
    for number, (old, new) in enumerate(zip(before.stages, after.stages, strict=False), 1):
        if stages.unseen(old.track, new.track, new.live):
            yield f"Stage {number} has another podium now: check its face-down cards."
        for player, won in new.medals.items():
            if player not in old.medals and not won:
                blank.setdefault(player, []).append(str(number))
    for player, numbers in blank.items():
        which = "stage" if len(numbers) == 1 else "stages"
        yield f"{player} has nothing for {which} {listed(numbers)} yet."


def ranks(state: Race) -> dict[str, int]:
    """Places, best first. Level players share one, unless the tie-break has parted them."""
    winners = state.winners
    marks = {player: (total, player in winners) for player, total in state.totals.items()}
    places = {p: 1 + sum(other > mark for other in marks.values()) for p, mark in marks.items()}
    return dict(sorted(places.items(), key=lambda item: item[1]))


def result(replay: Replay[Race]) -> dict[str, Any]:
    state = replay.state
    purses = coins.pay(state.totals)
    return {
        "stages": [
            {
                "starter": stage.starter,
                "track": stage.track and list(stage.track),
                "medals": dict(stage.medals),
            }
            for stage in state.stages
        ],
        "totals": dict(state.totals),
        "track": state.track and list(state.track),
        "to_play": state.to_play,
        "coins": {
            "held": {
                player: {str(coin): n for coin, n in sorted(purse.coins.items())}
                for player, purse in purses.items()
            },
            "owed": {player: purse.owed for player, purse in purses.items()},
        },
    }


def sheet(replay: Replay[Race]) -> Sheet:
    seats = replay.state.seats
    scored = {each.index: each for each in stages.scored(replay)}
    rows = []
    for index, event in enumerate(replay.events):
        if each := scored.get(index):
            medals = each.stage.medals
            rows.append((f"Stage {each.number}", *(str(medals.get(p, "–")) for p in seats)))
        elif isinstance(event, e.AdjustMedals):
            label = f"Miscount: {event.reason}" if event.reason else "Miscount"
            rows.append((label, *(f"{event.by:+}" if p == event.player else "" for p in seats)))
    totals = ("Total", *(str(replay.state.totals[player]) for player in seats))
    return Sheet(("Medals", *seats), tuple(rows), totals)
