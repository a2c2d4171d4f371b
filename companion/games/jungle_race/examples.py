"""Worked examples for the clauses. Each plays a tiny game, so it cannot drift from the rules."""

from collections.abc import Mapping
from typing import Any

from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.text import Joined, Plural, Text, Words, all_of, who_won
from companion.games.jungle_race import coins, scoring
from companion.games.jungle_race import events as jungle
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.track import Pilot, Track, announce, in_words, play
from companion.rulebook.examples import PLAYERS, House, Lines, Situation, own_rules, said

_TRACK: Track = ("turtle", "gorilla", "giraffe", "rabbit", "elephant")


def _jungle(house: House, players: tuple[str, ...] = PLAYERS) -> Replay[Any]:
    setup = jungle.Setup(track=_TRACK, house=own_rules(house, jungle.House))
    return JUNGLE_RACE.begin(players, setup)


def _stage(**hands: jungle.Cards) -> jungle.ScoreStage:
    return jungle.ScoreStage(_TRACK, hands)


def _card(pilot: Pilot) -> Lines:
    return lambda _: (
        Text("Before, leader first: {order}.", order=in_words(_TRACK)),
        announce(_TRACK, pilot).text,
        Text("After: {order}.", order=in_words(play(_TRACK, pilot))),
    )


def _hand(hand: jungle.Cards) -> Lines:
    finish = Text("The finish: {order}.", order=in_words(_TRACK))
    return lambda _: (finish, scoring.spelled_out(_TRACK, hand))


def _two_play(*events: Event) -> Lines:
    return lambda house: said(_jungle(house, PLAYERS[:2]), events)


def _starters(house: House) -> list[Words]:
    stages = _jungle(house).then([_stage(Ana={}, Ben={}, Cy={})] * 3).state.stages
    return [
        Text("Stage {n}: {player} starts.", n=number, player=stage.starter)
        for number, stage in enumerate(stages, 1)
    ]


def _tie(house: House) -> list[Words]:
    turtles = ((3, 1), (2, 2), (1, 3))
    events = [_stage(Ana={"turtle": ana}, Ben={"turtle": ben}) for ana, ben in turtles]
    game = _jungle(house, PLAYERS[:2]).then(events)
    sums = [
        f"{player}: {' + '.join(str(stage.medals[player]) for stage in game.state.stages)} = {n}"
        for player, n in game.state.totals.items()
    ]
    return [*sums, who_won(game.state.winners)]


def _payout(totals: Mapping[str, int]) -> Lines:
    def line(player: str, purse: coins.Purse) -> Text:
        held = " + ".join(f"{n} × {coin}" for coin, n in purse.coins.items() if n) or "0"
        has = Plural(
            "{player} has {n} medal, and holds {coins}.",
            "{player} has {n} medals, and holds {coins}.",
            totals[player],
            player=player,
            coins=held,
        )
        owed = Text("The bank still owes {n}.", n=purse.owed)
        return Joined([has, owed]) if purse.owed else has

    return lambda _: [line(player, purse) for player, purse in coins.pay(totals).items()]


SITUATIONS: tuple[Situation, ...] = (
    ("JR-5", Text("A Giraffe card is played"), _card("giraffe")),
    ("JR-6", Text("A Turtle card is played while Turtle leads"), _card("turtle")),
    (
        "JR-7",
        Text("Ana passes, and then wants to play after all"),
        _two_play(jungle.Pass("Ana"), jungle.Play("Ben", "rabbit"), jungle.Play("Ana", "turtle")),
    ),
    (
        "JR-9",
        Text("The sheet's hand: 2 Turtle, 3 Gorilla and 2 Rabbit"),
        _hand({"turtle": 2, "gorilla": 3, "rabbit": 2}),
    ),
    (
        "JR-10",
        Text("Ana passes at once, and still scores"),
        _two_play(
            jungle.Pass("Ana"),
            jungle.Play("Ben", "gorilla"),
            jungle.Pass("Ben"),
            jungle.Reveal("Ana", {"turtle": 3, "gorilla": 1}),
            jungle.Reveal("Ben", {"giraffe": 2}),
        ),
    ),
    ("JR-12", Text("{players} sit clockwise", players=all_of(PLAYERS)), _starters),
    ("JR-15", Text("Level after three stages"), _tie),
    ("JR-17", Text("The coins go round"), _payout({"Ana": 12, "Ben": 27, "Cy": 8})),
    (
        "JR-17",
        Text("The 20s are no use, and the other coins run out"),
        _payout({"Ana": 18, "Ben": 12, "Cy": 16, "Dee": 14, "Eli": 17, "Fay": 13}),
    ),
    (
        "JR-18",
        Text("A Gorilla card turns up after the reshuffle"),
        _two_play(_stage(Ana={"turtle": 2}, Ben={"gorilla": 2}), jungle.AdjustMedals("Ben", 2)),
    ),
)
