"""A correction changes what was corrected, and nothing else."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.games.joyride import effects as fx
from companion.games.joyride import entries, turns
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE

FOUR = ("Ana", "Ben", "Cy", "Dee")
SETUP = e.Setup({"Ana": "safari-4x4"}, laps=9, beetle_gator=True)
SETS_THE_TURN = (e.EndTurn, e.EndRound, e.SetInitiative, e.SetRound)


def tap(replay, *events):
    at = f"2026-03-01T19:00:00.{len(replay.events):06}+00:00"
    return replay.then([replace(event, at=at) for event in events])


def race(*taps, players=FOUR, setup=SETUP):
    replay = JOYRIDE.begin(players, setup)
    for each in taps:
        replay = tap(replay, *(each if isinstance(each, tuple) else [each]))
    return replay


def ends(*players):
    return [e.EndTurn(player) for player in players]


def correct(replay, index, *events):
    entry = replay.entry(index)
    stamped = [replace(event, at=replay.events[index].at) for event in events]
    return replay.until(entry.start).then(JOYRIDE.corrected(replay, entry, stamped))


def same(one, other):
    """A later shift may be worked out afresh, and keeps its time."""
    return one is other or (
        isinstance(one, e.Shift) and (one.at, one.gear) == (other.at, getattr(other, "gear", 0))
    )


def rounds_of(replay, events):
    """The round of each of these very events, which must still be there and in order."""
    left = iter(replay.entries())
    return [next(was.round for _, x, was, _ in left if same(x, event)) for event in events]


def turn(replay):
    return replay.state.round, replay.state.to_play, replay.state.initiative, replay.state.over


def any_entry(dice, state):
    player = state.to_play if dice.random() < 0.85 else dice.choice(state.seats)
    other = dice.choice([p for p in state.seats if p != player])
    met = dice.choice([(), (fx.Smash(),), (fx.PileUp((other,)),), (fx.GumTrap(),)])
    return dice.choice(
        [
            *[(e.EndTurn(player),)] * 6,
            *[(e.Shift(player, dice.randint(1, 5)),)] * 3,
            (e.Shift(player, dice.randint(1, 5), dice.choice(["go_bananas", "easy_tiger"])),),
            (e.Move(player, "roll", spaces=dice.randint(1, 9), effects=met),),
            (e.Move(player, "roll", spaces=2, using="sloth_and_steady"),),
            (e.GatorAttack(other),),
            (e.GatorMove((fx.HitPileUp(other),)),),
            (e.Checkpoint(other),),
            entries.lap(state, player),
            dice.choice(
                [
                    (e.EndRound(),),
                    (e.SetRound(dice.randint(1, 9)),),
                    (e.SetCar(other, gear=dice.randint(0, 5)),),
                    (e.SetInitiative(tuple(dice.sample(state.seats, len(state.seats)))),),
                ]
            ),
        ]
    )


def any_race(dice):
    replay = race(players=FOUR[: dice.randint(2, 4)])
    for _ in range(dice.randint(5, 45)):
        with suppress(Refusal):
            replay = tap(replay, *any_entry(dice, replay.state))
    return replay


def test_in_any_race_every_other_entry_keeps_its_round_and_the_turn_stays():
    dice, accepted, held = random.Random(7), 0, 0
    for _ in range(120):
        replay = any_race(dice)
        for index in dice.sample(range(len(replay.events)), min(8, len(replay.events))):
            entry, was = replay.entry(index), replay.events[index]
            new = any_entry(dice, replay.steps[entry.start].state) if dice.random() < 0.6 else ()
            try:
                fixed = correct(replay, index, *new)
            except Refusal:
                continue
            later = replay.events[entry.stop :]
            others = (*replay.events[: entry.start], *later)
            assert rounds_of(fixed, others) == rounds_of(replay, others)
            long_ago = later and replay.steps[entry.start].state.round != replay.state.round
            if long_ago or not isinstance(was, SETS_THE_TURN):
                assert turn(fixed) == turn(replay)
            assert all(event.at for event in fixed.events)
            accepted += 1
            held += len(fixed.events) > len(others) + len(new)
    assert accepted > 600
    assert held > 100


def test_in_any_race_any_shift_can_be_given_another_gear_or_removed():
    dice, tried = random.Random(8), 0
    for _ in range(60):
        replay = any_race(dice)
        for index, event in enumerate(replay.events):
            if isinstance(event, e.Shift):
                for new in ([], [e.Shift(event.player, dice.randint(1, 5))]):
                    assert turn(correct(replay, index, *new)) == turn(replay)
                    tried += 1
    assert tried > 300


def test_an_attack_corrected_to_a_pile_up_leaves_round_two_as_played():
    replay = race(e.GatorAttack("Ben"), *ends(*FOUR), *ends(*FOUR))
    fixed = correct(replay, 0, e.GatorMove((fx.HitPileUp("Ana"),)))
    assert rounds_of(fixed, replay.events[1:]) == [1] * 4 + [2] * 4
    assert turn(fixed) == (3, "Ana", FOUR, frozenset())
    assert [(car.gear, car.damage) for car in fixed.state.cars.values()][:2] == [(1, 1), (2, 0)]


@pytest.mark.parametrize(("new", "gear"), [([], 2), ([e.Shift("Ben", 1)], 1)])
def test_a_wrong_gear_in_round_one_is_put_right_in_round_three(new, gear):
    first = [e.EndTurn("Ana"), e.Shift("Ben", 3), *ends("Ben", "Cy", "Dee")]
    replay = race(*first, *ends("Ben", "Ana", "Cy", "Dee"), e.EndTurn("Ben"))
    fixed = correct(replay, 1, *new)
    assert (fixed.state.cars["Ben"].gear, *turn(fixed)[:2]) == (gear, 3, "Ana")
    assert sum(isinstance(event, e.SetInitiative) for event in fixed.events) <= 2


def test_a_correction_that_moves_nothing_adds_nothing():
    replay = race(e.GatorAttack("Ben"), *ends(*FOUR), e.Shift("Cy", 3))
    assert len(correct(replay, 0, e.GatorAttack("Cy")).events) == len(replay.events)


def test_a_move_can_go_to_a_driver_further_down_under_later_turns():
    replay = race(e.Move("Ana", "roll", spaces=5), *ends("Ana", "Ben"))
    fixed = correct(replay, 0, e.Move("Cy", "roll", spaces=7))
    assert [car.distance for car in fixed.state.cars.values()] == [0, 0, 7, 0]
    assert turn(fixed) == turn(replay)


def test_a_later_lap_is_still_a_lap():
    replay = race(e.Checkpoint("Ana"), (e.Checkpoint("Ana"),) * 3)
    cars = correct(replay, 0, e.Checkpoint("Ben")).state.cars
    assert [(cars[p].laps, cars[p].checkpoint) for p in ("Ana", "Ben")] == [(1, 0), (0, 1)]


def test_removing_an_end_of_turn_gives_the_turn_back_only_until_somebody_plays_on():
    assert turn(correct(race(*ends("Ana", "Ben"), e.Damage("Cy")), 1))[1] == "Ben"
    assert turn(correct(race(*ends("Ana", "Ben"), e.Shift("Cy", 3)), 1))[1] == "Cy"
    assert turn(correct(race(*ends(*FOUR), e.GatorAttack("Cy")), 3))[:2] == (2, "Ana")


def test_the_end_of_a_round_stays_under_the_next_rounds_entries():
    with pytest.raises(Refusal, match=r"damage to Cy\. It was made in round 2"):
        correct(race(e.EndRound(), e.Damage("Cy")), 0)


def reseat(replay, players):
    setup, events = JOYRIDE.reseated(replay, players)
    return JOYRIDE.begin(players, setup).then(events)


def test_a_forgotten_driver_joins_any_race_without_moving_an_entry():
    dice = random.Random(9)
    for _ in range(80):
        replay = any_race(dice)
        players = list(replay.players)
        players.insert(dice.randint(0, len(players)), "Eve")
        mended = reseat(replay, tuple(players))
        kept = [x for x in replay.events if not isinstance(x, e.SetInitiative)]
        assert rounds_of(mended, kept) == rounds_of(replay, kept)
        assert (mended.state.round, mended.state.token) == (replay.state.round, replay.state.token)
        assert mended.state.to_play in (replay.state.to_play, "Eve")
        assert all(mended.state.cars[p].gear == replay.state.cars[p].gear for p in replay.players)


def test_a_driver_who_never_raced_goes_with_their_turns():
    replay = race(*ends(*FOUR), e.Shift("Ana", 3), *ends("Ana", "Ben", "Cy"), e.EndRound())
    mended = reseat(replay, FOUR[:3])
    assert (*turn(mended)[:2], mended.state.cars["Ana"].gear) == (3, "Ana", 3)
    assert reseat(replay, FOUR[1:]).setup.cars == {}
    with pytest.raises(Refusal, match=r"the attack on Ben\. It involves Ben"):
        reseat(race(e.GatorAttack("Ben")), ("Ana", "Cy"))


@pytest.mark.parametrize("follow", ["turns", "disputes"])
def test_the_moment_passes_with_a_turn_and_not_within_one(follow):
    start = race(setup=replace(SETUP, follow=follow))

    def passes(event):
        return JOYRIDE.moment(tap(start, event).state) != JOYRIDE.moment(start.state)

    assert passes(e.GatorAttack("Ben"))
    assert passes(e.EndTurn("Ana")) == (follow == "turns")
    assert not any(map(passes, [e.Shift("Ana", 3), e.Checkpoint("Cy"), e.Damage("Ben")]))


def test_independent_entries_leave_the_same_table_in_either_order():
    dice, pairs = random.Random(10), 0
    for _ in range(150):
        replay = any_race(dice).until(6)
        ours = any_entry(dice, replay.state)[0]
        for theirs in (e.Checkpoint("Ben"), e.Damage("Ana"), e.EndTurn(replay.state.to_play)):
            if JOYRIDE.independent(ours, theirs):
                with suppress(Refusal):
                    assert replay.then([ours, theirs]).state == replay.then([theirs, ours]).state
                    pairs += 1
    assert pairs > 100
    assert not JOYRIDE.independent(e.Checkpoint("Ana"), e.Checkpoint("Ana"))
    assert not JOYRIDE.independent(e.EndTurn("Ana"), e.EndTurn("Ana"))
    assert not JOYRIDE.independent(e.Checkpoint("Ana"), e.EndTurn("Ana"))


def test_only_a_second_turn_starts_the_next_round():
    state = race(e.GatorAttack("Ben"), e.EndTurn("Ana")).state
    assert [turns.lead_in(state, who) for who in ("Ana", None, "Ben", "Dee")] == [
        (e.EndRound(),),
        (e.EndRound(),),
        (),
        (),
    ]


@pytest.mark.parametrize(
    ("player", "first", "second", "really", "damage", "spent"),
    [
        ("Ben", 3, 1, [], 0, set()),
        ("Ben", 2, 1, [e.Shift("Ben", 3)], 1, set()),
        ("Ana", 1, 3, [], 0, set()),
        ("Ana", 3, 5, [], 0, {"go_bananas"}),
    ],
)
def test_a_later_gear_costs_what_it_would_have(player, first, second, really, damage, spent):
    replay = race(e.Shift(player, first), e.EndRound())
    replay = tap(replay, *entries.gear_stick(replay, player).to(second))
    car = correct(replay, 0, *really).state.cars[player]
    assert (car.damage, car.spent) == (damage, spent)
