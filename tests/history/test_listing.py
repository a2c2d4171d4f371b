from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from companion.core import clock
from companion.history import listing
from companion.history.listing import Filters
from tests.history.by_hand import BERLIN, damage, duel, player, save


def ids(saves, where=BERLIN, number=1, **filters):
    return [game.row.id for game in listing.page(saves, Filters(**filters), where, number).games]


def test_newest_first_by_start(month):
    newest = ["midnight", "quick", "unfinished", "gum", "latecomer", "corrected", "tie", "comeback"]
    assert ids(month) == newest
    assert ids(month, deleted=True) == ["deleted"]


def test_filters_combine_and_follow_merges(month):
    assert ids(month, kind="joyride") == ["quick", "gum"]
    ben = ids(month, kind="jungle-race", player=player(month, "Ben"), last_day=date(2026, 3, 6))
    assert ben == ["unfinished", "latecomer", "tie", "comeback"]


def test_days_are_the_viewers_own(month):
    eighth = {"first_day": date(2026, 3, 8), "last_day": date(2026, 3, 8)}
    assert ids(month, **eighth) == []
    assert ids(month, ZoneInfo("Europe/Athens"), **eighth) == ["midnight"]
    assert len(ids(month, first_day=date.min, last_day=date.max)) == 8


def test_the_day_that_the_clocks_change_is_short():
    start, end = clock.day_bounds(date(2026, 3, 29), BERLIN)
    assert datetime.fromisoformat(end) - datetime.fromisoformat(start) == timedelta(hours=23)


@pytest.mark.parametrize("name", [None, "", "Mars/Olympus", "../etc", "Europe", "x" * 5000, "\0"])
def test_an_unknown_zone_is_utc(name):
    assert clock.zone(name) is UTC


def test_pages_hold_every_game_once_even_when_they_began_together(empty):
    save(empty, *(duel(f"g{n:02}", "Al", "Bo") for n in range(30)))
    pages = [ids(empty, number=number) for number in (1, 2, 3)]
    assert [len(page) for page in pages] == [12, 12, 6]
    assert len(set().union(*pages)) == 30
    assert ids(empty, number=99) == pages[-1]


def test_places_carry_todays_names_and_a_damaged_log_does_not_stop_the_list(month):
    damage(month, "tie")
    games = {game.row.id: game for game in listing.page(month, Filters(), BERLIN).games}
    assert [(p.name, p.rank, p.score) for p in games["tie"].places] == [
        ("Ann", 1, 10),
        ("Ben", 1, 10),
    ]
    assert games["unfinished"].winners == ()
