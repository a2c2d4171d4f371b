"""How far a car goes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.errors import Refusal
from companion.games.joyride import effects as fx
from companion.games.joyride.events import House
from companion.games.joyride.movement import other_readings, resolve

from .notation import cited, event, gum, joyride, meets, move, travelled

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
HOUSES = [House(rounding, step) for rounding in ("up", "down") for step in ("before", "after")]
GUM_THEN_CAR = [fx.GumTrap(after=2), fx.RearEnd(after=3)]
HALVINGS = [
    fx.GumTrap,
    fx.RearEnd,
    fx.BeetleGator,
    lambda after: fx.HeadOn("Ben", "pushed", after=after),
]


@pytest.mark.parametrize(
    ("spaces", "effects", "house", "expected"),
    [
        (9, [gum(2), meets("rear_end", 3)], {}, 5),
        (9, [gum(2), meets("rear_end", 3)], {"rounding": "down"}, 4),
        (9, [gum(2), meets("rear_end", 3)], {"gum_step": "after"}, 5),
        (8, [gum()], {"gum_step": "after"}, 5),
        (1, [gum()], {"rounding": "down"}, 0),
        (1, [gum()], {"rounding": "down", "gum_step": "after"}, 1),
        (3, [gum(3)], {"gum_step": "after"}, 3),
        (13, [meets("anchor"), gum(2)], {}, 5),
        (0, [meets("anchor"), gum(), meets("adjust", by=2)], {}, 2),
        (5, [meets("adjust", by=3), gum()], {}, 4),
        (5, [meets("adjust", 2, by=-9)], {}, 2),
        (6, [meets("side_swipe", 5, car="Ben")], {}, 6),
        (10, [meets("rear_end"), meets("stop_pushing", 2)], {}, 8),
        (4, [meets("rear_end"), meets("stop_pushing", 2)], {}, 2),
        (16, [meets("rear_end"), meets("rear_end", 2), *[meets("stop_pushing", 3)] * 2], {}, 11),
        (7, [meets("head_on", 1, car="Ben", choice="pushed"), meets("stop_pushing", 2)], {}, 6),
        (7, [meets("head_on", 1, car="Ben", choice="smash")], {}, 1),
        (7, [meets("smash", 6)], {}, 6),
        (7, [meets("pile_up")], {}, 0),
    ],
)
@pytest.mark.parametrize("follow", ["turns", "disputes"])
def test_distances(follow, spaces, effects, house, expected):
    game = joyride(move("Ana", spaces, *effects), house=house, follow=follow)
    assert travelled(game) == [expected]


def test_gt9_gum_on_the_lock_move_leaves_the_roll_move_whole():
    lock = event("move", "Ana", step="lock", dice=[3, 2, 3], effects=[gum()])
    game = joyride(lock, move("Ana", 5))
    assert [(m["rolled"], m["travelled"]) for m in game.result()["moves"]] == [(8, 4), (5, 5)]
    assert game.result()["cars"]["Ana"]["distance"] == 9
    assert "GT-9" in cited(game.until(1))


def test_gt7_is_cited_only_when_a_half_was_rounded():
    assert "GT-7" in cited(joyride(move("Ana", 7, gum())))
    assert "GT-7" not in cited(joyride(move("Ana", 6, gum())))


def test_a_refusal_says_how_far_the_car_got():
    with pytest.raises(Refusal, match="ends after 4 spaces"):
        resolve(8, [fx.GumTrap(), fx.Smash(after=6)])


def test_endless_doubling_is_refused():
    pushes = [*[fx.RearEnd()] * 50, fx.Adjust(5), *[fx.StopPushing(after=1)] * 50]
    with pytest.raises(Refusal, match="cannot be longer"):
        resolve(3, pushes)


def test_spaces_lost():
    route = resolve(9, GUM_THEN_CAR)
    assert (route.lost_to_gum, route.lost_to_halving) == (3, 4)
    assert resolve(8, [fx.RearEnd(), fx.StopPushing(after=2)]).lost_to_halving == 2
    assert resolve(8, [fx.Smash(after=2)]).lost_to_halving == 0


def test_another_house_rule_is_mentioned_only_when_it_matters():
    def others(rolled, effects):
        return [(x.rules, str(x.text)[-2]) for x in other_readings(rolled, effects, House(), False)]

    assert others(9, GUM_THEN_CAR) == [(("GT-7",), "4")]
    assert others(8, [fx.GumTrap()]) == [(("GT-1",), "5")]
    assert others(8, [fx.RearEnd()]) == []
    # Rounding down, the car stops before the bonus space.
    assert others(5, [fx.Anchor(), fx.Adjust(3, after=3)]) == [(("GT-7",), "2")]


@pytest.mark.parametrize("house", HOUSES, ids=repr)
def test_one_halving_anywhere_in_any_move(house):
    for rolled in range(1, 31):
        for after in range(rolled):
            for halving in HALVINGS:
                free = int(halving is fx.GumTrap and house.gum_step == "after")
                pairs, odd = divmod(rolled - after - free, 2)
                expected = after + free + pairs + (odd if house.rounding == "up" else 0)
                assert resolve(rolled, [halving(after=after)], house).travelled == expected


@seeded
@given(st.integers(1, 30), st.sampled_from(HOUSES), st.booleans(), st.data())
def test_a_halving_never_lengthens_a_move(rolled, house, reverse, data):
    others = [fx.SideSwipe, fx.StopPushing, lambda after: fx.Adjust(3, after=after)]
    effects, reach = [], rolled
    for kind in data.draw(st.lists(st.sampled_from(HALVINGS + others), min_size=1, max_size=6)):
        after = data.draw(st.integers(effects[-1].after if effects else 0, reach))
        longer = [*effects, kind(after=after)]
        try:
            route = resolve(rolled, longer, house, reverse)
        except Refusal:
            continue
        if kind in HALVINGS:
            assert after <= route.travelled <= reach
        effects, reach = longer, route.travelled


@pytest.mark.parametrize("house", HOUSES, ids=repr)
def test_jb11_an_anchor_is_a_halving_at_the_start(house):
    for rolled in range(1, 31):
        anchored = resolve(rolled, [fx.Anchor()], house).travelled
        assert anchored == resolve(rolled, [fx.RearEnd()], house).travelled <= rolled
