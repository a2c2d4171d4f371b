"""Jungle Race, clause by clause."""

from itertools import permutations

import pytest

from companion.core.errors import Refusal
from companion.games.jungle_race.track import announce, play

from .notation import (
    TRACK,
    card,
    event,
    jungle,
    passes,
    refusal,
    reveal,
    said,
    stage,
    turtles,
    warned,
)

THREE = "Ana Ben Cy"
SIX = "A B C D E F"
EMPTY = stage(Ana={}, Ben={})
EMPTY_THREE = stage(Ana={}, Ben={}, Cy={})
BOTH_PASS = [passes("Ana"), passes("Ben")]
ADD_STAGE, END_GAME = event("add_stage"), event("end_game")


def starters(replay):
    return [each["starter"] for each in replay.result()["stages"]]


def test_jr5_jr6_all_600_track_moves():
    checked = 0
    for track in permutations(TRACK):
        for pilot in track:
            # Stated on race positions: slip in just ahead of the car in front, or fall behind all.
            position = {each: place for place, each in enumerate(track, 1)}
            leads = position[pilot] == 1
            position[pilot] = 99 if leads else position[pilot] - 1.5
            assert list(play(track, pilot)) == sorted(track, key=position.get)
            assert announce(track, pilot).rules == ("JR-6" if leads else "JR-5",)
            checked += 1
    assert checked == 600


def test_jr5_a_card_overtakes_and_play_passes_left():
    game = jungle(card("Ana", "giraffe"))
    assert game.result()["track"] == ["turtle", "giraffe", "gorilla", "rabbit", "elephant"]
    assert game.result()["to_play"] == "Ben"
    assert "Giraffe overtakes Gorilla" in said(game)


def test_jr6_the_leader_breaks_down():
    game = jungle(card("Ana", "turtle"))
    assert game.result()["track"] == ["gorilla", "giraffe", "rabbit", "elephant", "turtle"]
    assert "Turtle breaks down" in said(game)


def test_jr9_the_sheets_example_makes_12():
    game = jungle(stage(Ana={"turtle": 2, "gorilla": 3, "rabbit": 2}, Ben={"giraffe": 5}))
    assert game.result()["totals"] == {"Ana": 12, "Ben": 5}
    assert game.result()["status"] == "in_progress"
    assert game.result()["winners"] == []
    assert "2 Turtle × 3 + 3 Gorilla × 2 = 12" in said(game)


def test_jr10_face_down_cards_score_and_move_nobody():
    played = [card("Ana", "giraffe"), passes("Ben"), passes("Ana"), reveal("Ben", turtle=4)]
    waiting = jungle(*played).result()
    assert (waiting["to_play"], waiting["stages"]) == (None, [])
    result = jungle(*played, reveal("Ana", gorilla=2, elephant=4)).result()
    assert result["totals"] == {"Ana": 4, "Ben": 12}
    assert result["track"] == ["turtle", "giraffe", "gorilla", "rabbit", "elephant"]


def test_jr4_the_last_player_left_plays_on_alone():
    game = jungle(passes("Ana"), card("Ben", "rabbit"), card("Ben", "rabbit"))
    assert game.result()["to_play"] == "Ben"


def test_jr8_jr11_the_last_card_scores_the_stage_and_the_pilots_stay():
    result = jungle(*[card("Ana", "gorilla"), card("Ben", "turtle")] * 7).result()
    assert result["stages"] == [
        {"starter": "Ana", "track": TRACK, "medals": {"Ana": 14, "Ben": 21}}
    ]
    assert (result["track"], result["to_play"]) == (TRACK, "Ben")


def test_scoring_a_stage_replaces_its_logged_cards():
    result = jungle(card("Ana", "gorilla"), passes("Ben"), turtles(Ana=1, Ben=2)).result()
    assert (result["totals"], result["track"]) == ({"Ana": 3, "Ben": 6}, TRACK)
    assert result["to_play"] == "Ben"


def test_the_track_can_be_set_to_match_the_table():
    assert jungle(track=None).result()["track"] is None
    game = jungle(event("set_track", track=TRACK[::-1]), card("Ana", "turtle"), track=None)
    assert game.result()["track"] == ["elephant", "rabbit", "giraffe", "turtle", "gorilla"]


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        ({}, "Ana Ben Cy Ana"),
        ({"first_player": "Cy"}, "Cy Ana Ben Cy"),
        ({"house": {"starter": "fixed"}}, "Ana Ben Ben Ben"),
    ],
)
def test_jr3_jr12_who_starts(setup, expected):
    game = jungle(*[EMPTY_THREE] * 4, players=THREE, stages=4, **setup)
    assert starters(game) == expected.split()


@pytest.mark.parametrize(
    ("ties", "stages", "winners"),
    [
        ("shared", [(3, 1), (2, 2), (1, 3)], ["Ana", "Ben"]),
        ("last_stage", [(3, 1), (2, 2), (1, 3)], ["Ben"]),
        ("last_stage", [(1, 3), (3, 1), (2, 2)], ["Ana"]),
        ("last_stage", [(1, 1), (0, 0), (2, 2)], ["Ana", "Ben"]),
        ("last_stage", [(5, 0), (0, 0), (0, 4)], ["Ana"]),
    ],
)
def test_jr13_jr15_who_wins(ties, stages, winners):
    result = jungle(*(turtles(Ana=a, Ben=b) for a, b in stages), house={"ties": ties}).result()
    assert (result["status"], result["winners"], result["to_play"]) == ("finished", winners, None)


def test_jr14_an_added_stage_reopens_the_game_for_exactly_one_more():
    reopened = [turtles(Ana=1, Ben=0), END_GAME, ADD_STAGE]
    assert jungle(*reopened).result()["status"] == "in_progress"
    assert jungle(*reopened, turtles(Ana=0, Ben=2)).result()["winners"] == ["Ben"]
    assert jungle(ADD_STAGE, *[EMPTY] * 3).result()["status"] == "in_progress"


def test_jr14_stopping_early_drops_the_unfinished_stage():
    result = jungle(turtles(Ana=1, Ben=0), card("Ben", "gorilla"), END_GAME).result()
    assert (result["winners"], result["totals"]) == (["Ana"], {"Ana": 3, "Ben": 0})


def test_jr18_a_newcomer_sits_where_they_say():
    for after, second in (("Ana", "Cy"), (None, "Ben")):
        game = jungle(EMPTY, event("join", "Cy", after=after), turtles(Ana=0, Ben=0, Cy=2))
        assert starters(game) == ["Ana", second]
        assert game.result()["totals"]["Cy"] == 6
        assert f"after {after or 'Ben'}" in said(game.until(2))


def test_jr18_a_leaver_keeps_their_medals_and_their_seat():
    away = [turtles(Ana=0, Ben=4, Cy=0), event("leave", "Ben"), stage(Ana={}, Cy={})]
    game = jungle(*away, event("join", "Ben"), EMPTY_THREE, EMPTY_THREE, players=THREE, stages=4)
    assert starters(game) == ["Ana", "Cy", "Ana", "Ben"]
    assert jungle(*away, END_GAME, players=THREE).result()["winners"] == ["Ben"]
    assert jungle(event("leave", "Ana"), players=THREE).result()["to_play"] == "Ben"


def test_jr18_a_miscount_after_the_end_changes_the_winner():
    miscount = event("adjust_medals", "Ben", by=4)
    game = jungle(turtles(Ana=2, Ben=1), event("note", text="Recount"), miscount, stages=1)
    assert (game.result()["winners"], game.result()["totals"]) == (["Ben"], {"Ana": 6, "Ben": 7})
    assert "Ben wins" in said(game)


SEVEN_CARDS = [passes("Ana"), *[card("Ben", "rabbit")] * 7]
REFUSED = {
    "a card with no track": ("JR-2", [card("Ana", "turtle")], {"track": None}),
    "a pass with no track": ("JR-2", [passes("Ana")], {"track": None}),
    "eight cards": ("JR-2", [stage(Ana={"turtle": 4, "elephant": 4}, Ben={})], {}),
    "eight with those face up": (
        "JR-2",
        [card("Ana", "rabbit"), passes("Ben"), passes("Ana"), reveal("Ana", turtle=7)],
        {},
    ),
    "a card out of turn": ("JR-4", [card("Ben", "turtle")], {}),
    "a pass out of turn": ("JR-4", [passes("Ben")], {}),
    "a card from an empty hand": ("JR-4", [*SEVEN_CARDS, card("Ben", "rabbit")], {}),
    "a card after a pass": ("JR-7", [passes("Ana"), card("Ana", "turtle")], {}),
    "a second pass": ("JR-7", [*BOTH_PASS, passes("Ana")], {}),
    "a reveal during play": ("JR-8", [passes("Ana"), reveal("Ana")], {}),
    "a reveal with no pass": ("JR-8", [*SEVEN_CARDS, reveal("Ben")], {}),
    "a second reveal": ("JR-8", [*BOTH_PASS, reveal("Ana"), reveal("Ana")], {}),
    "a fourth stage": ("JR-13", [EMPTY] * 4, {}),
    "ending before a stage is scored": ("JR-14", [card("Ana", "turtle"), END_GAME], {}),
    "leaving one player": ("JR-16", [event("leave", "Ben")], {}),
    "an eighth player": ("JR-16", [event("join", "G"), event("join", "H")], {"players": SIX}),
    "joining after a card": ("JR-18", [card("Ana", "turtle"), event("join", "Cy")], {}),
    "leaving after a pass": ("JR-18", [passes("Ana"), event("leave", "Cy")], {"players": THREE}),
    "joining twice": ("JR-18", [event("join", "Ana")], {}),
    "leaving twice": ("JR-18", [event("leave", "A")] * 2, {"players": SIX}),
    "cards for a leaver": ("JR-18", [event("leave", "Cy"), EMPTY_THREE], {"players": THREE}),
    "medals below 0": ("JR-18", [turtles(Ana=1, Ben=0), event("adjust_medals", "Ana", by=-4)], {}),
    "a missing hand": (None, [stage(Ana={})], {}),
    "a negative count": (None, [turtles(Ana=-1, Ben=0)], {}),
    "a count too long to print": (None, [turtles(Ana=10**4299, Ben=0)], {}),
    "four pilots": (None, [stage(TRACK[:4], Ana={}, Ben={})], {}),
    "a repeated pilot": (None, [event("set_track", track=["turtle", *TRACK[:4]])], {}),
    "sitting after oneself": (None, [event("join", "Cy", after="Cy")], {}),
    "a hundredth stage": (None, [ADD_STAGE], {"stages": 99}),
}


@pytest.mark.parametrize(("rule", "events", "setup"), REFUSED.values(), ids=REFUSED)
def test_the_last_event_is_refused(rule, events, setup):
    assert refusal(jungle, *events, **setup) == (len(events) - 1, rule)


@pytest.mark.parametrize(
    "late",
    [
        card("Ben", "turtle"),
        passes("Ben"),
        reveal("Ben"),
        event("set_track", track=TRACK),
        event("join", "Cy"),
        event("leave", "Ben"),
        END_GAME,
    ],
    ids=lambda late: late["type"],
)
def test_jr13_play_cannot_follow_the_end(late):
    assert refusal(jungle, EMPTY, late, stages=1) == (1, "JR-13")


def test_a_faulty_track_is_refused_by_naming_its_faults():
    with pytest.raises(Refusal, match=r": elephant is missing, turtle is repeated\.$"):
        jungle(track=["turtle", *TRACK[:4]])


def test_jr16_table_sizes():
    assert refusal(jungle, players="A") == (None, "JR-16")
    assert warned(jungle(players=SIX)) == []
    assert warned(jungle(players=f"{SIX} G")) == [(None, "JR-16")]
    assert warned(jungle(event("join", "G"), players=SIX)) == [(0, "JR-16")]
    assert refusal(jungle, players=f"{SIX} G H") == (None, "JR-16")


def test_jr1_counts_that_the_deck_could_not_deal_are_scored_with_a_warning():
    assert warned(jungle(turtles(Ana=7, Ben=3))) == []
    eleven = jungle(turtles(Ana=7, Ben=4))
    assert (warned(eleven), eleven.result()["totals"]) == ([(0, "JR-1")], {"Ana": 21, "Ben": 12})
    assert warned(jungle(*BOTH_PASS, reveal("Ana", rabbit=7), reveal("Ben", rabbit=4))) == [
        (3, "JR-1")
    ]
    assert warned(jungle(turtles(Ana=1, Ben=0, Cy=0), players=THREE)) == []
    assert warned(jungle(EMPTY_THREE, players=THREE)) == [(0, "JR-1")]
