"""What holds in any Joyride race, however it is logged."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.errors import Refusal
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e

from .notation import SAFARI, with_gator

PLAYERS = ("Ana", "Ben", "Cy")
player = st.sampled_from(PLAYERS)
choice = st.sampled_from(["pushed", "smash"])
after = st.integers(0, 2)
others = st.lists(player, max_size=2).map(tuple)
effect = st.one_of(
    st.builds(fx.GumTrap, after=after),
    st.builds(fx.BeetleGator, after=after),
    st.builds(fx.HeadOn, player, choice, after=after),
    st.builds(fx.PileUp, others, st.booleans(), after=after),
    st.builds(fx.Smash, after=after),
)
hit = st.one_of(
    st.builds(fx.HitSide, player),
    st.builds(fx.HitRear, player),
    st.builds(fx.HitHeadOn, player, choice),
    st.builds(fx.HitPileUp, player, others),
    st.builds(fx.HitBarrier),
)
event = st.one_of(
    st.builds(
        e.Move,
        player,
        st.sampled_from(["lock", "roll"]),
        spaces=st.integers(0, 12),
        effects=st.lists(effect, max_size=2).map(tuple),
    ),
    st.builds(
        e.Shift,
        player,
        st.integers(1, 5),
        st.sampled_from([None, "engine_brake", "go_bananas", "easy_tiger"]),
    ),
    st.builds(e.GatorMove, st.lists(hit, max_size=3).map(tuple)),
    st.builds(e.SetInitiative, st.permutations(PLAYERS).map(tuple)),
    st.builds(e.EndRound),
    *(
        st.builds(kind, player)
        for kind in (e.EndTurn, e.GatorAttack, e.GatorDamaged, e.SetToken, e.Checkpoint, e.Damage)
    ),
)


@st.composite
def races(draw):
    follow = draw(st.sampled_from(["turns", "disputes"]))
    replay = with_gator(cars=SAFARI, follow=follow, laps=1)
    for each in draw(st.lists(event, min_size=15, max_size=40)):
        with suppress(Refusal):
            replay = replay.then([each])
    return replay


def claim(event):
    """Who has the token after an event, and by which clause, if it says anything about that."""
    match event:
        case e.GatorAttack():
            return event.target, "BG-4"
        case e.GatorMove() if struck := [h.car for h in event.hits if hasattr(h, "car")]:
            return struck[-1], "BG-9"
        case e.GatorDamaged() | e.Move(effects=[*_, fx.PileUp(gator=True)]):
            return event.player, "BG-11"
        case e.SetToken():
            return event.player, None
    return None, None


seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@seeded
@given(races())
def test_one_player_holds_the_token_and_every_handoff_but_set_token_cites_a_clause(replay):
    holder, handoffs = "Cy", []
    for index, event, _, state in replay.entries():
        taker, rule = claim(event)
        if taker not in (None, holder):
            handoffs.append({"event": index, "from": holder, "to": taker, "rule": rule})
            holder = taker
        assert state.token == holder
    assert replay.result()["handoffs"] == handoffs


@seeded
@given(races())
def test_the_table_always_makes_sense(replay):
    for _, _, before, state in replay.entries():
        assert sorted(state.initiative) == list(PLAYERS)
        assert (state.to_play in PLAYERS) == (state.follows_turns and not state.finished)
        for name, car in state.cars.items():
            assert 0 <= car.gear <= 5
            assert car.damage <= 8
            assert car.damage - before.cars[name].damage in (0, 1)
    result = replay.result()
    for name, car in result["cars"].items():
        moves = [move for move in result["moves"] if move["player"] == name]
        assert car["distance"] == sum(move["travelled"] for move in moves)
        assert all(move["travelled"] <= move["rolled"] for move in moves)
