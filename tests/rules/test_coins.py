"""Paying medals from the real coins (JR-17)."""

import random
from functools import cache
from itertools import product

import pytest

from companion.games.jungle_race.coins import Swap, pay, swaps

COINS = (20, 10, 5, 2, 1)
BOX = (5, 4, 4, 5, 15)


@cache
def ways_to_make(total):
    return [
        (*large, ones)
        for large in product(*(range(n + 1) for n in BOX[:-1]))
        if 0 <= (ones := total - sum(map(int.__mul__, large, COINS))) <= BOX[-1]
    ]


@cache
def can_pay(totals, bank=BOX):
    """Try every way of paying each player in turn."""
    if not totals:
        return True
    if sum(totals) > sum(map(int.__mul__, bank, COINS)):
        return False
    banks = (tuple(map(int.__sub__, bank, way)) for way in ways_to_make(totals[0]))
    return any(can_pay(totals[1:], left) for left in banks if min(left) >= 0)


def check_payout(totals):
    """Check the invariants, and say whether everyone was paid in full."""
    purses = list(pay({f"p{seat}": total for seat, total in enumerate(totals)}).values())
    for total, purse in zip(totals, purses, strict=True):
        assert sum(coin * n for coin, n in purse.coins.items()) + purse.owed == total
        assert min(purse.owed, *purse.coins.values()) >= 0
    for coin, in_box in zip(COINS, BOX, strict=True):
        assert sum(purse.coins[coin] for purse in purses) <= in_box
    paid = not any(purse.owed for purse in purses)
    assert paid == can_pay(tuple(sorted(totals))), totals
    return paid


def test_nothing_is_owed_whenever_an_exact_payout_exists():
    rng = random.Random(17)
    paid = []
    for _ in range(250):
        players = rng.randint(2, 7)
        most = rng.choice([19, 25, 340 // players])
        paid.append(check_payout([rng.randint(most // 3, most) for _ in range(players)]))
    assert 25 < sum(paid) < 225, "the sample should hold plenty of both kinds"


@pytest.mark.parametrize(
    ("totals", "paid"),
    [
        ([0, 0], True),
        ([185, 0], True),
        ([185, 1], False),
        ([4] * 6 + [1], True),
        ([4] * 6 + [2], False),
        ([17] * 5, True),
        ([19] * 5, False),
        ([1_000_000, 3], False),
    ],
)
def test_the_edges_of_the_bank(totals, paid):
    assert check_payout(totals) == paid


def test_a_purse_has_few_coins():
    assert pay({"Ana": 38})["Ana"].coins == {20: 1, 10: 1, 5: 1, 2: 1, 1: 1}


def test_making_change_with_the_bank():
    assert swaps({}, {"Ana": 8}) == {"Ana": Swap([5, 2, 1], [])}
    assert swaps({"Ana": 8}, {"Ana": 21}) == {"Ana": Swap([20], [5, 2])}
