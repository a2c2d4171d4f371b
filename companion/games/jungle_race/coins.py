"""Paying everyone's medals from the 33 real coins (JR-1, JR-17).

Purses depend on the totals alone, so an undo or a correction can never leave them out of step.
One player's total can alter another's coins, so every change is told to all, by `swaps`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import product

from msgspec import Struct

from companion.games.jungle_race.state import Race

BANK = {20: 5, 10: 4, 5: 4, 2: 5, 1: 15}
_LARGE = (20, 10, 5, 2)
# A handful of large coins is one number with a base-11 digit per kind. No digit passes 5, so two
# handfuls add without a carry, and a set of handfuls fits in the bits of one integer.
_BASE = 11


class Purse(Struct, frozen=True):
    coins: Mapping[int, int]
    owed: int

    @property
    def held(self) -> list[int]:
        return [coin for coin, n in self.coins.items() for _ in range(n)]


class Swap(Struct, frozen=True):
    take: list[int]
    hand_back: list[int]


class Due(Struct, frozen=True):
    """One instruction a player, for the latest action that changed anyone's medals."""

    action: int
    swaps: Mapping[str, Swap]
    puts_right: bool
    """False for the pay of a stage just scored."""


class _Handful(Struct, frozen=True):
    code: int
    counts: tuple[int, ...]
    value: int


@cache
def _handfuls() -> list[_Handful]:
    return [
        _Handful(
            sum(n * _BASE**digit for digit, n in enumerate(counts)),
            counts,
            sum(n * coin for n, coin in zip(counts, _LARGE, strict=True)),
        )
        for counts in product(*(range(BANK[coin] + 1) for coin in _LARGE))
    ]


@lru_cache(maxsize=256)
def _large_coins(totals: tuple[int, ...]) -> list[_Handful]:
    """Each player's large coins: the least owed over all, and then the fewest coins."""
    handfuls = _handfuls()
    in_bank = sum(1 << handful.code for handful in handfuls)
    payable = [1]
    for total in totals:
        reached = 0
        for handful in handfuls:
            if handful.value <= total:
                reached |= payable[-1] << handful.code
        payable.append(reached & in_bank)

    due = sum(totals)
    left = min(
        (h for h in handfuls if payable[-1] >> h.code & 1),
        key=lambda h: (max(0, due - h.value - BANK[1]), sum(h.counts) + due - h.value),
    ).code
    shares = []
    for total, earlier in zip(reversed(totals), reversed(payable[:-1]), strict=True):
        share = min(
            (
                h
                for h in handfuls
                if h.value <= total and h.code <= left and earlier >> (left - h.code) & 1
            ),
            key=lambda h: sum(h.counts) - h.value,
        )
        shares.append(share)
        left -= share.code
    return shares[::-1]


def pay(totals: Mapping[str, int]) -> dict[str, Purse]:
    """What each player holds. Nobody is owed anything if an exact payout exists."""
    large = dict(zip(totals, _large_coins(tuple(totals.values())), strict=True))
    ones = BANK[1]
    purses = {}
    # Small debts first, so that as few players as possible are left waiting.
    for player in sorted(totals, key=lambda p: totals[p] - large[p].value):
        rest = totals[player] - large[player].value
        paid = min(rest, ones)
        ones -= paid
        coins = {**dict(zip(_LARGE, large[player].counts, strict=True)), 1: paid}
        purses[player] = Purse(coins, rest - paid)
    return {player: purses[player] for player in totals}


def swaps(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, Swap]:
    """What to do with the bank when the totals change, for everyone whose coins do."""
    if list(before.items()) == list(after.items()):
        return {}
    had, has, moves = pay(before), pay(after), {}
    for player in {**has, **had}:
        old, new = (Counter(each[player].held if player in each else ()) for each in (had, has))
        if old != new:
            moves[player] = Swap(list((new - old).elements()), list((old - new).elements()))
    return moves


def due(now: Race, actions: Iterable[tuple[int, bool, Race]]) -> Due | None:
    """From the actions, newest first: each one's number, if it is an entry, and the table before.

    Each instruction takes the earlier ones as followed, so only the latest is ever due.
    """
    race, entered = now, False
    for number, is_entry, before in actions:
        if _changes_coins(before.totals, race.totals):
            pays = is_entry and before.stage < race.stage
            # Someone whose name was put right since then holds the same coins.
            new = (player for player in now.totals if player not in race.totals)
            names = {old: old if old in now.totals else next(new, old) for old in race.totals}
            moves = {names.get(p, p): swap for p, swap in swaps(before.totals, race.totals).items()}
            return Due(number, moves, not pays) if moves and (pays or not entered) else None
        if before.live.turns != race.live.turns:
            return None
        race, entered = before, entered or is_entry
    return None


def _changes_coins(before: Mapping[str, int], after: Mapping[str, int]) -> bool:
    """Neither a newcomer nor a name put right does."""
    if before.keys() == after.keys():
        return before != after
    return [n for n in before.values() if n] != [n for n in after.values() if n]
