"""The figures here are worked out from the table in `by_hand.fill`."""

from datetime import UTC, date, datetime

from pytest import approx

from companion.history import listing, roster, samples, statistics, tonight
from companion.history.statistics import Rate, Rivalry, Total
from companion.history.tonight import Tally
from companion.table import people
from companion.table.table import Table
from companion.transfer import exporting, importing
from tests.history.by_hand import BERLIN, duel, player, save


def lines(table, kind="jungle-race"):
    return {line.name: line for line in statistics.of(table, kind).lines}


def held(record):
    return record.value, [(h.name, h.game_id) for h in record.holders], record.games


def test_tied_winners_both_win_and_a_correction_moves_the_win(month):
    assert statistics.of(month, "jungle-race").games == 5
    counted = {name: (line.plays, line.wins) for name, line in lines(month).items()}
    assert counted == {"Ann": (4, 2), "Ben": (4, 2), "Cy": (4, 2)}


def test_win_rate_is_set_against_chance_and_leaves_out_a_part_game(month):
    rates = {name: line.rate for name, line in lines(month).items()}
    assert rates == {
        "Ann": Rate(4, 2, approx((1 / 3 + 1 / 2 + 1 / 2 + 1 / 3) / 4)),
        "Ben": Rate(4, 2, approx((1 / 3 + 1 / 2 + 1 / 3 + 1 / 2) / 4)),
        "Cy": Rate(3, 1, approx((1 / 3 + 1 / 2 + 1 / 2) / 3)),
    }


def test_head_to_head(month):
    jungle = statistics.of(month, "jungle-race")
    assert jungle.rivalries(player(month, "Ann")) == [
        Rivalry("Ben", ahead=1, behind=1, level=1),
        Rivalry("Cy", ahead=1, behind=1, level=0),
    ]
    assert jungle.rivalries(player(month, "Cy"))[1] == Rivalry("Ben", ahead=0, behind=2, level=0)


def test_joyride_does_not_order_two_losers(month):
    rivalries = statistics.of(month, "joyride").rivalries(player(month, "Cy"))
    assert rivalries == [Rivalry("Ann", 0, 1, 0), Rivalry("Ben", 0, 0, 1)]


def test_form_follows_the_games_in_order(month):
    form = statistics.of(month, "jungle-race").form(player(month, "Ben"))
    assert [(f.won, f.games) for f in form] == [(False, 1), (True, 2), (False, 3), (True, 4)]
    assert [f.share for f in form] == approx([0, 1 / 2, 1 / 3, 2 / 4])


def test_form_forgets_all_but_the_last_ten_games(empty):
    save(
        empty,
        *(duel(f"g{d}", *(("Al", "Bo") if d < 4 else ("Bo", "Al")), day=d) for d in range(1, 13)),
    )
    latest = statistics.of(empty, "jungle-race").form(player(empty, "Al"))[-1]
    assert (latest.share, latest.games) == (approx(0.1), 10)


def test_records(month):
    records = statistics.of(month, "jungle-race").records
    assert {name: held(record) for name, record in records.items()} == {
        "best": (12, [("Ann", "comeback")], 5),
        "score": (15, [("Ben", "midnight")], 5),
        "comeback": (7, [("Ann", "comeback")], 5),
    }


def test_a_shared_record_names_the_first_to_reach_it_and_counts_the_rest(empty):
    save(empty, *(duel(f"g{day}", name, "Z", day=day) for day, name in enumerate("DCDBA", 1)))
    record = statistics.of(empty, "jungle-race").records["score"]
    assert held(record) == (4, [("D", "g1"), ("C", "g2"), ("B", "g4")], 5)
    assert (record.others, record.times) == (1, 5)


def test_medals_per_stage_count_the_stages_played(month):
    medals = {
        n: (line.totals["stage_medals"].amount, line.totals["stages"].amount)
        for n, line in lines(month).items()
    }
    assert medals == {"Ann": (32, 8), "Ben": (41, 8), "Cy": (38, 7)}


def test_joyride_figures_count_only_races_that_logged_them(month):
    joyride = statistics.of(month, "joyride")
    assert joyride.choices["car"] == {
        "Safari 4x4": Rate(2, 1, approx(5 / 12)),
        "Hot Rod": Rate(2, 1, approx(5 / 12)),
    }
    assert {
        line.name: (line.totals["token_rounds"], line.totals["gum_lost"]) for line in joyride.lines
    } == {
        "Ann": (Total(0, 1), Total(5, 1)),
        "Ben": (Total(2, 1), Total(0, 1)),
        "Cy": (Total(1, 1), Total(0, 0)),
    }
    assert held(joyride.records["best"]) == (9, [("Ben", "gum")], 1)
    assert held(joyride.records["comeback"]) == (1, [("Ann", "gum")], 2)


def test_the_figures_follow_every_later_change(month):
    assert lines(month)["Ben"].plays == 4
    people.unmerge(month, player(month, "Benny"))
    assert (lines(month)["Ben"].plays, lines(month)["Benny"].wins) == (3, 1)
    month.set_deleted("deleted", False)
    assert lines(month)["Ann"].wins == 3
    people.rename(month, player(month, "Cy"), "Cyd")
    assert "Cyd" in lines(month)


def test_a_chain_of_merges_is_one_person(empty):
    save(empty, duel("1", "A", "Z"), duel("2", "B", "Z"), duel("3", "C", "Z"))
    people.merge(empty, player(empty, "A"), player(empty, "B"))
    people.merge(empty, player(empty, "B"), player(empty, "C"))
    assert {name: line.wins for name, line in lines(empty).items()} == {"C": 3, "Z": 0}
    assert [(p.name, p.games, len(p.merged)) for p in roster.people(empty)] == [
        ("C", 3, 2),
        ("Z", 3, 0),
    ]


def test_no_games_give_no_figures(empty):
    nothing = statistics.of(empty, "joyride")
    assert (nothing.games, nothing.lines, nothing.records, nothing.choices["car"]) == (
        0,
        [],
        {},
        {},
    )
    assert nothing.rivalries("nobody") == nothing.form("nobody") == []


def test_a_restored_backup_gives_the_same_statistics(month, tmp_path):
    fresh = Table(tmp_path / "fresh")
    left_out = []
    importing.import_file(fresh, b"".join(exporting.backup(month, left_out.append)))
    assert not left_out
    for kind in ("jungle-race", "joyride"):
        old, new = statistics.of(month, kind), statistics.of(fresh, kind)
        assert (new.lines, new.records, new.choices) == (old.lines, old.records, old.choices)
    fresh.database.close()


def test_a_game_that_ends_after_midnight_belongs_to_that_evening(month):
    evening = tonight.evening(month, datetime(2026, 3, 8, 4, 59, tzinfo=BERLIN), BERLIN)
    assert evening.day == date(2026, 3, 7)
    assert [game.row.id for game in evening.games] == ["quick", "midnight"]
    assert evening.tallies == [Tally("Ben", 2, 2), Tally("Ann", 1, 0), Tally("Cy", 1, 0)]
    assert evening.leaders == ("Ben",)
    assert tonight.in_words(evening).splitlines() == [
        "Game night · Sat 7 Mar 2026 · 2 games",
        "Joyride: Unleashed · Ben wins",
        "Jungle Race · Ben wins",
        "🏆 Wins: Ben 2",
    ]


def test_a_new_evening_begins_at_five(month):
    morning = tonight.evening(month, datetime(2026, 3, 8, 5, 0, tzinfo=BERLIN), BERLIN)
    assert morning.games == []
    assert tonight.before(month, morning.day, BERLIN).day == date(2026, 3, 7)
    assert tonight.before(month, date(2026, 3, 1), BERLIN) is None


def test_samples_never_count_and_leave_nothing_behind(month):
    before = lines(month), lines(month, "joyride"), people.everyone(month)
    samples.add(month)
    assert listing.counts(month).samples == 12
    assert not listing.only_samples(month)
    assert (lines(month), lines(month, "joyride")) == before[:2]
    assert tonight.evening(month, datetime.now(UTC), UTC).games == []
    samples.remove(month)
    assert listing.counts(month).samples == 0
    assert (lines(month), lines(month, "joyride"), people.everyone(month)) == before


def test_samples_are_finished_legal_games_of_both_kinds_and_are_added_once(empty):
    samples.add(empty)
    samples.add(empty)
    assert listing.only_samples(empty)
    assert listing.finished_kinds(empty, True) == {"jungle-race": 6, "joyride": 6}
    for game in listing.page(empty, listing.Filters(), UTC).games:
        assert empty.open(game.row.id).replay.result()["warnings"] == []
    samples.remove(empty)
    samples.add(empty)
    assert listing.counts(empty).samples == 12


def test_removing_samples_keeps_a_sample_name_that_played_for_real(empty):
    samples.add(empty)
    save(empty, duel("real", "Mango", "Ann"))
    samples.remove(empty)
    assert {name: line.plays for name, line in lines(empty).items()} == {"Mango": 1, "Ann": 1}
    assert len(people.everyone(empty)) == 2
