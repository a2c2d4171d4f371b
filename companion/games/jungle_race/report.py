"""A Jungle Race in words and tables."""

from collections.abc import Iterator
from typing import Any, assert_never

from msgspec.structs import replace

from companion.core.replay import Replay, Sheet, Why, why
from companion.core.text import Joined, Plural, Text, Words, all_of
from companion.games.jungle_race import coins, scoring
from companion.games.jungle_race import events as e
from companion.games.jungle_race.race import victory
from companion.games.jungle_race.state import Race, Scored, scored
from companion.games.jungle_race.track import NAMES


def describe(before: Race, event: e.Action) -> Text:
    match event:
        case e.ScoreStage() | e.ScoreMedals() | e.Reveal():
            return Text("the score of stage {n}", n=before.stage)
        case e.Play():
            return Text("{pilot} by {player}", pilot=NAMES[event.pilot], player=event.player)
        case e.Pass():
            return Text("the pass by {player}", player=event.player)
        case e.SetTrack():
            return Text("the order of the track")
        case e.Join():
            return Text("the arrival of {player}", player=event.player)
        case e.Leave():
            return Text("the departure of {player}", player=event.player)
        case e.AdjustMedals():
            return Text("the {by} for {player}", by=f"{event.by:+}", player=event.player)
        case e.AddStage():
            return Text("the extra stage")
        case e.EndGame():
            return Text("the early finish")
        case _:
            assert_never(event)


def progress(state: Race) -> Text:
    return Text("Stage {n} of {stages}", n=min(state.stage, state.planned), stages=state.planned)


def differences(before: Race, after: Race) -> list[Text]:
    """What a correction or an undo did to the medals, and what to look at again.

    It names no coins to move: the screens draw those, once, and two wordings read as two payments.
    """
    had = before.totals
    changed = [
        Plural(
            "{player} now has {n} medal, not {old}.",
            "{player} now has {n} medals, not {old}.",
            total,
            player=player,
            old=had.get(player, 0),
        )
        for player, total in after.totals.items()
        if total != had.get(player, 0)
    ]
    return [*changed, *_left_over(before, after)]


def _left_over(before: Race, after: Race) -> Iterator[Text]:
    blank: dict[str, list[int]] = {}
    for number, (old, new) in enumerate(zip(before.stages, after.stages, strict=False), 1):
        if old.live.begun and not new.live.begun:
            yield Text("Stage {n} keeps its score, but not the order of its cards.", n=number)
        elif old.live.cards != new.live.cards and old.medals == new.medals:
            yield Text("The medals of stage {n} stay as they were.", n=number)
        for player in new.uncounted:
            if player not in old.medals:
                blank.setdefault(player, []).append(number)
    for player, numbers in blank.items():
        yield Plural(
            "{player} has nothing for stage {stages} yet.",
            "{player} has nothing for stages {stages} yet.",
            len(numbers),
            player=player,
            stages=all_of(numbers),
        )


def who_starts(race: Race) -> Why:
    player, n = race.starter, race.stage
    if not race.stages:
        return why(Text("{player} starts the game.", player=player), "JR-3")
    text = Text("{player} sits left of the last starter, so starts stage {n}.", player=player, n=n)
    if race.setup.house.starter == "fixed":
        text = Text(
            "{player} sits left of the first starter, so starts stage {n}.", player=player, n=n
        )
    return why(text, "JR-12.onward" if n > 2 else "JR-12")


def who_won(race: Race) -> Iterator[Why]:
    yield why(Joined([Text("The most medals wins."), victory(race.winners)]), "JR-13")
    if list(race.totals.values()).count(max(race.totals.values())) == 1:
        return
    if race.setup.house.ties == "shared":
        yield why(Text("Level players share the win."), "JR-15")
    else:
        yield why(Text("Of level players, the best in the last stage wins."), "JR-15")


def otherwise(race: Race) -> Iterator[Why]:
    """Who would win under the other rule for ties, if that is someone else."""
    house = e.House(ties="last_stage" if race.setup.house.ties == "shared" else "shared")
    other = replace(race, setup=replace(race.setup, house=house))
    if other.winners != race.winners:
        result = victory(other.winners)
        yield why(Text("With the other rule for ties: {result}", result=result), "JR-15")


def stage_reasons(race: Race, latest: Scored) -> Iterator[Why]:
    """How a stage's medals came about, and what has been added to them since."""
    stage = latest.stage
    yield scoring.WORTH
    for player, won in stage.medals.items():
        if player not in stage.uncounted:
            yield scoring.explained(player, stage.track or (), stage.hands.get(player, won))
    for player, total in race.totals.items():
        if by := total - latest.after.totals.get(player, 0):
            text = Text("{player}: {by} for a miscount since.", player=player, by=f"{by:+}")
            yield why(text, "JR-18.miscount")


def coin_reasons(race: Race) -> Iterator[Why]:
    yield why(Text("Give coins back before anyone takes theirs: the bank may need them."), "JR-17")
    for player, purse in coins.pay(race.totals).items():
        if purse.owed:
            text = Text(
                "The bank cannot pay exactly, so {player} is owed {n}. "
                "The total here is what counts.",
                player=player,
                n=purse.owed,
            )
            yield why(text, "JR-17.owed")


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
    stages = {each.index: each for each in scored(replay)}
    rows: list[tuple[Words, ...]] = []
    for index, event in enumerate(replay.events):
        if each := stages.get(index):
            medals = {**each.stage.medals, **dict.fromkeys(each.stage.uncounted, "?")}
            label = Text("Stage {n}", n=each.number)
            rows.append((label, *(str(medals.get(player, "–")) for player in seats)))
        elif isinstance(event, e.AdjustMedals):
            label = Text("Miscount: {why}", why=event.reason) if event.reason else Text("Miscount")
            rows.append((label, *(f"{event.by:+}" if p == event.player else "" for p in seats)))
    totals = (str(replay.state.totals[player]) for player in seats)
    return Sheet((Text("Medals"), *seats), tuple(rows), (Text("Total"), *totals))
