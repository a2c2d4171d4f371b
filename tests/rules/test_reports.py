"""What the screens and the statistics are told about a game."""

from typing import get_args

import pytest
from msgspec.structs import astuple

from companion.core.replay import Sheet, allowed
from companion.core.standing import Standing
from companion.games.jungle_race.events import EndGame, Pass

from .notation import (
    SAFARI,
    TRACK,
    attack,
    card,
    charge,
    event,
    gum,
    joyride,
    jungle,
    meets,
    move,
    passes,
    reveal,
    shift,
    turtles,
    with_gator,
)

JUNGLE_LOG = [
    event("set_track", track=TRACK),
    card("Ana", "rabbit"),
    passes("Ben"),
    passes("Ana"),
    reveal("Ana", turtle=1),
    reveal("Ben", turtle=3),
    event("join", "Cy"),
    event("leave", "Ben"),
    turtles(Ana=2, Cy=1),
    event("adjust_medals", "Cy", by=-1, reason="a Rabbit"),
    event("add_stage"),
    event("end_game"),
    event("note", text="Bedtime"),
]
JOYRIDE_LOG = [
    (attack("Ben"), "the attack on Ben"),
    (shift("Ana", 4, "go_bananas"), "Go Bananas to gear 4"),
    (move("Ana", 9, gum(1), meets("rear_end", 3)), "the Roll move by Ana"),
    (event("end_turn", "Ana"), "end of turn for Ana"),
    (shift("Ben", 3), "gear 3 for Ben"),
    (move("Ben", 6, step="lock"), "the Lock move by Ben"),
    (event("checkpoint", "Ben"), "the checkpoint for Ben"),
    (event("set_car", "Ben", checkpoint=3), "the car as set for Ben"),
    (event("checkpoint", "Ben"), "the lap by Ben"),
    (event("end_round"), "the end of round 1"),
    (charge(), "the Beetle-Gator move"),
    (event("gator_damaged", "Cy"), "Cy damaging the Beetle-Gator"),
    (event("damage", "Cy"), "the damage to Cy"),
    (event("recharge", "Ana", abilities=["go_bananas"]), "the recharge for Ana"),
    (event("set_round", round=5), "the change to round 5"),
    (event("set_token", "Ana"), "the token to Ana"),
    (event("set_initiative", order=["Cy", "Ben", "Ana"]), "the change of initiative"),
    (event("finish", winner="Ana"), "the win for Ana"),
    (event("note", text="Rematch?"), "a note"),
]


def jungle_game():
    return jungle(*JUNGLE_LOG)


def joyride_game(**setup):
    return with_gator(*(each for each, _ in JOYRIDE_LOG), cars={**SAFARI, "Ben": "Van"}, **setup)


def differences(before, after):
    return list(map(str, after.game.differences(before.state, after.state)))


def sheet(replay):
    header, rows, footer = astuple(replay.game.sheet(replay))
    return Sheet(worded(header), tuple(map(worded, rows)), worded(footer))


def worded(texts):
    return tuple(map(str, texts))


def described(replay):
    assert set(map(type, replay.events)) == set(get_args(replay.game.event_type))
    return worded(replay.describe(*each) for each in enumerate(replay.events))


def test_every_joyride_event_is_described():
    assert described(joyride_game()) == tuple(words for _, words in JOYRIDE_LOG)


def test_every_jungle_race_event_is_described():
    last = event("add_stage"), event("score_medals", medals={"Ana": 4, "Cy": 9})
    words = described(jungle(*JUNGLE_LOG, *last))
    assert words[1:3] == ("Rabbit by Ana", "the pass by Ben")
    assert all(words)


@pytest.mark.parametrize("game", [jungle_game, joyride_game])
def test_going_back_and_playing_on_gives_the_same_game(game):
    whole = game()
    for cut in range(len(whole.events)):
        assert whole.until(cut).then(whole.events[cut:]) == whole


def test_may_i_is_answered_by_the_rule_itself():
    replay = jungle()
    answers = [allowed(replay.then, [each]) for each in (Pass("Ana"), Pass("Ben"), EndGame())]
    assert answers == [True, False, False]


def test_progress():
    games = (jungle(), jungle_game(), joyride_game(), joyride(follow="disputes"))
    assert [str(each.game.progress(each.state)) for each in games] == [
        "Stage 1 of 3",
        "Stage 2 of 2",
        "Round 5",
        "Settling disputes",
    ]


def test_the_jungle_race_sheet():
    replay = jungle_game()
    assert sheet(replay) == Sheet(
        ("Medals", "Ana", "Ben", "Cy"),
        (
            ("Stage 1", "4", "9", "–"),
            ("Stage 2", "6", "–", "3"),
            ("Miscount: a Rabbit", "", "", "-1"),
        ),
        ("Total", "10", "9", "2"),
    )


def test_jungle_race_standings():
    replay = jungle_game()

    def figures(*values):
        return dict(zip(("best", "comeback", "stages", "stage_medals"), values, strict=True))

    assert replay.game.tally.standings(replay) == [
        Standing("Ana", True, 1, score=10, figures=figures(6, 5, 2, 10)),
        Standing("Ben", False, 2, whole=False, score=9, figures=figures(9, 0, 1, 9)),
        Standing("Cy", False, 3, whole=False, score=2, figures=figures(3, 0, 1, 3)),
    ]


@pytest.mark.parametrize(
    ("ties", "ranks"),
    [("shared", {"Ana": 1, "Ben": 1, "Cy": 3}), ("last_stage", {"Ben": 1, "Ana": 2, "Cy": 3})],
)
def test_level_players_share_a_place_unless_the_tie_break_parts_them(ties, ranks):
    stages = turtles(Ana=2, Ben=1, Cy=1), turtles(Ana=1, Ben=2, Cy=1)
    replay = jungle(*stages, players="Ana Ben Cy", stages=2, house={"ties": ties})
    assert {each.player: each.rank for each in replay.game.tally.standings(replay)} == ranks


def test_jungle_race_differences():
    wrong, right = jungle(turtles(Ana=2, Ben=1)), jungle(turtles(Ana=1, Ben=3))
    assert differences(wrong, right) == [
        "Ana now has 3 medals, not 6.",
        "Ben now has 9 medals, not 3.",
    ]
    assert differences(right, right) == []


def test_the_joyride_sheet():
    replay = joyride_game()
    assert sheet(replay) == Sheet(
        ("Race", "Ana", "Ben", "Cy"),
        (
            ("Car", "Safari 4x4", "Van", "–"),
            ("Laps done", "0", "1", "0"),
            ("Checkpoints this lap", "0", "0", "0"),
            ("Damage", "0", "1", "1"),
            ("Spaces logged", "4", "6", "0"),
            ("Gear", "4", "3", "2"),
            ("Control token", "holds it", "", ""),
        ),
        ("Result", "Winner", "", ""),
    )


def test_a_sheet_leaves_out_what_is_not_known():
    known = sheet(joyride(move("Ana", 5), follow="disputes"))
    assert ([row[0] for row in known.rows], known.footer) == (["Car", "Spaces logged"], ())


def test_joyride_standings():
    replay = joyride_game()

    def figures(*values):
        names = ("best", "comeback", "car", "token_rounds", "gum_lost")
        return dict(zip(names, values, strict=True))

    assert replay.game.tally.standings(replay) == [
        Standing("Ana", True, 1, figures=figures(4, 4, "Safari 4x4", 0, 4)),
        Standing("Ben", False, 2, figures=figures(6, 0, "Van", 1, 0)),
        Standing("Cy", False, 2, figures=figures(None, 0, None, 1, None)),
    ]
    disputes = joyride_game(follow="disputes")
    assert {s.figures["token_rounds"] for s in disputes.game.tally.standings(disputes)} == {None}


def test_joyride_differences():
    wrong = with_gator(charge(), move("Ana", 8), move("Ben", 4, meets("smash", 3)))
    right = with_gator(attack("Ana"), move("Ana", 8, gum()), move("Ben", 4))
    assert differences(wrong, right) == [
        "Ana goes 4 spaces less.",
        "Ana has 1 damage, not 0.",
        "Ben goes 1 space further.",
        "Ben has 0 damage, not 1.",
        "Ben is in gear 2, not 0.",
        "Ana holds the control token, not Cy.",
    ]
    assert differences(right, right) == []
