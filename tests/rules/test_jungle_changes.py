"""Jungle Race: stages given as medals, changes of seat, and corrections that keep the rest."""

import random

import pytest

from companion.core.errors import Refusal
from companion.core.events import Note
from companion.games.jungle_race import coins
from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import scored

from .notation import TRACK, card, event, jungle, passes, refusal, reveal, turtles, warned
from .test_jungle_games import Family

THREE = "Ana Ben Cy"


def counted(track=None, **medals):
    return event("score_medals", medals=medals, **({"track": track} if track else {}))


def correct(replay, index, *events):
    tail = replay.game.corrected(replay, range(index, index + 1), events)
    return replay.until(index).then(tail)


def reseat(replay, players):
    setup, events = replay.game.reseated(replay, tuple(players.split()))
    return replay.game.begin(tuple(players.split()), setup).then(events)


def test_medals_alone_score_a_stage_and_leave_the_track_unknown():
    game = jungle(card("Ana", "rabbit"), counted(**{" BEN": 21, "ana": 0}))
    result = game.result()
    assert result["stages"] == [{"starter": "Ana", "track": None, "medals": {"Ana": 0, "Ben": 21}}]
    assert (result["track"], result["to_play"]) == (None, "Ben")
    assert [list(map(str, row)) for row in game.game.sheet(game).rows] == [["Stage 1", "0", "21"]]
    assert refusal(jungle, counted(Ana=1, Ben=2), card("Ben", "rabbit")) == (1, "JR-2")


def test_medals_with_a_track_carry_it_on_and_break_ties():
    back = TRACK[::-1]
    game = jungle(
        counted(Ana=9, Ben=4), counted(back, Ana=4, Ben=9), stages=2, house={"ties": "last_stage"}
    )
    assert (game.result()["track"], game.state.winners, warned(game)) == (back, ("Ben",), [])


@pytest.mark.parametrize(
    ("events", "rule"),
    [
        ([counted(Ana=22, Ben=0, Cy=0)], "JR-9"),
        ([counted(Ana=-1, Ben=0, Cy=0)], "JR-9"),
        ([counted(Ana=1, Ben=0)], None),
        ([counted(Ana=1.5, Ben=0, Cy=0)], None),
        ([counted(Ana=1, Ben=0, Cy=0, Dee=0)], None),
        ([counted(TRACK[:4], Ana=1, Ben=0, Cy=0)], None),
        ([event("leave", "Cy"), counted(Ana=1, Ben=0, Cy=0)], "JR-18"),
        ([counted(Ana=1, Ben=0, Cy=0)] * 4, "JR-13"),
    ],
)
def test_medals_that_cannot_be(events, rule):
    assert refusal(jungle, *events, players=THREE) == (len(events) - 1, rule)


def mixed(medals, **hands):
    return event("score_stage", track=TRACK, hands=hands, medals=medals)


def test_one_stage_mixes_cards_and_totals():
    game = jungle(mixed({" ben": 7}, Ana={"turtle": 2, "gorilla": 3}, Cy={}), players=THREE)
    assert (game.state.totals, warned(game)) == ({"Ana": 12, "Ben": 7, "Cy": 0}, [])


@pytest.mark.parametrize(
    ("score", "rule"),
    [
        (mixed({"Ben": 22}, Ana={}), "JR-9"),
        (mixed({"Ben": 1, "Ana": 1}, Ana={}), None),
        (mixed({"Ben": 1}), None),
        (mixed({"Ben": 1, "Dee": 1}, Ana={}), None),
    ],
)
def test_each_player_has_cards_or_a_total_and_never_both(score, rule):
    assert refusal(jungle, score) == (0, rule)


def test_every_way_of_scoring_a_stage_is_found():
    live = [passes("Ben"), passes("Ana"), reveal("Ana"), reveal("Ben", turtle=1)]
    game = jungle(turtles(Ana=1, Ben=2), *live, counted(Ana=5, Ben=0))
    found = [(each.index, each.number, each.stage.medals["Ben"]) for each in scored(game)]
    assert found == [(0, 1, 6), (4, 2, 3), (5, 3, 0)]


def test_a_returning_player_changes_seat_only_when_the_entry_says_so():
    def seats(**fields):
        back = event("join", "Ana", after="Ben", **fields)
        return jungle(event("leave", "Ana"), back, players=THREE).state.seats

    assert seats() == ("Ana", "Ben", "Cy")
    assert seats(new_seat=True) == ("Ben", "Ana", "Cy")


def test_sitting_down_moves_nobodys_coins():
    rng = random.Random(3)
    for _ in range(25):
        rich = [event("adjust_medals", name, by=rng.randint(10, 45)) for name in "ABCDE"]
        moves = [
            event("leave", "A"),
            event("join", "A", after="D", new_seat=True),
            event("join", "F", after="B"),
        ]
        game = jungle(*rich, *moves, players="A B C D E")
        assert coins.swaps(game.steps[5].state.totals, game.state.totals) == {}


def test_correcting_a_finishing_order_leaves_the_next_stage_as_it_was_followed():
    live = [card("Ben", "gorilla"), passes("Ana"), passes("Ben"), reveal("Ana"), reveal("Ben")]
    game = jungle(turtles(Ana=1, Ben=2), *live)
    reordered = e.ScoreStage(tuple(TRACK[::-1]), {"Ana": {}, "Ben": {}})
    for fixed in (reordered, e.ScoreMedals({"Ana": 0, "Ben": 0})):
        after = correct(game, 0, fixed).state
        assert (after.stages[1], after.totals) == (game.state.stages[1], {"Ana": 0, "Ben": 3})
    assert correct(game.until(1), 0, reordered).state.track == reordered.track


def test_a_stage_cannot_be_removed_from_under_later_ones():
    game = jungle(turtles(Ana=1, Ben=2), turtles(Ana=3, Ben=0), event("note", text="Tea"))
    with pytest.raises(Refusal, match="score of stage 2 would move from stage 2 to stage 1"):
        correct(game, 0)
    assert correct(game, 1).state.totals == {"Ana": 3, "Ben": 6}


def test_a_corrected_card_can_bring_recounts_with_it():
    shown = [{**reveal("Ana", turtle=1), "at": "2026-03-01T19:30:00Z"}, reveal("Ben")]
    game = jungle(card("Ana", "elephant"), passes("Ben"), passes("Ana"), *shown)
    recounts = e.Reveal("Ana", {"turtle": 1, "rabbit": 2}), e.Reveal("Ben", {})
    after = correct(game, 0, e.Play("Ana", "rabbit"), *recounts)
    assert after.state.totals == {"Ana": 6, "Ben": 0}
    assert len(after.events) == len(game.events)


def test_any_corrected_card_leaves_the_other_stages_alone():
    tried = 0
    for seed in range(60):
        family = Family(seed)
        game = jungle(*family.events, players=family.players, **family.setup)
        if cards := [i for i, each in enumerate(game.events) if isinstance(each, e.Play)]:
            index = family.rng.choice(cards)
            stage = game.steps[index].state.stage - 1
            try:
                after = correct(game, index, e.Play(game.events[index].player, "rabbit"))
            except Refusal as refused:
                assert refused.rule == "JR-18", "only a later miscount can stand in the way"
                continue
            old, new = list(game.state.stages), list(after.state.stages)
            del old[stage], new[stage]
            assert new == old, seed
            tried += 1
    assert tried > 40


def test_adding_or_dropping_a_player_leaves_the_others_medals():
    families = [family for family in map(Family, range(60)) if len(family.seats) < 7]
    for family in families:
        game = jungle(*family.events, players=family.players, **family.setup)
        more = reseat(game, f"Zed {family.players}")
        assert more.state.totals == {**game.state.totals, "Zed": 0}
        assert reseat(more, family.players).state.totals == game.state.totals


def test_dropping_a_player_keeps_a_stage_in_play():
    game = jungle(
        counted(TRACK, Ana=1, Ben=2, Cy=3),
        card("Ben", "rabbit"),
        card("Cy", "rabbit"),
        players=THREE,
    )
    after = reseat(game, "Ana Ben").state
    assert (after.totals, after.to_play) == ({"Ana": 1, "Ben": 2}, "Ana")
    assert after.track == game.state.track


def test_which_entries_from_two_devices_commute():
    independent = jungle().game.independent
    assert independent(e.AdjustMedals("Ana", 1), e.AdjustMedals("Ben", 1))
    assert independent(e.Pass("Ana"), Note("Tea"))
    assert not independent(e.Reveal("Ana", {}), e.Reveal("Ana", {}))
    assert not independent(e.Reveal("Ana", {}), e.SetTrack(tuple(TRACK)))
    assert not independent(e.AdjustMedals("Ana", 1), e.AdjustMedals("Ana", 1))
