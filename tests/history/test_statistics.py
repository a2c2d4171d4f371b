"""The figures here are worked out from the table in `by_hand.fill`."""

from datetime import UTC, date, datetime

from companion.history import listing, roster, samples, statistics
from companion.history.listing import Tally
from companion.history.statistics import Milestone, Rate, Rivalry
from companion.saves import people
from companion.saves.saves import Saves
from companion.store.statistics import Total
from companion.transfer import exporting, importing
from tests.history.by_hand import BERLIN, duel, player, rivalries, save


def lines(saves, kind="jungle-race"):
    return {line.name: line for line in statistics.of(saves, kind).lines}


def held(record):
    return record.value, [(h.name, h.game_id) for h in record.holders]


def test_tied_winners_both_win_and_a_correction_moves_the_win(month):
    assert statistics.of(month, "jungle-race").games == 5
    counted = {name: (line.plays, line.wins) for name, line in lines(month).items()}
    assert counted == {"Ann": (4, 2), "Ben": (4, 2), "Cy": (4, 2)}


def test_win_rate_leaves_out_a_part_game(month):
    rates = {name: line.rate for name, line in lines(month).items()}
    assert rates == {"Ann": Rate(4, 2), "Ben": Rate(4, 2), "Cy": Rate(3, 1)}


def test_dates_narrow_every_figure_as_they_do_the_list(month):
    days = date(2026, 3, 3), date(2026, 3, 7)
    some = statistics.of(month, "jungle-race", False, *days, BERLIN)
    listed = listing.page(month, listing.Filters("jungle-race", None, *days), BERLIN)
    assert some.games == sum(bool(game.winners) for game in listed.games) == 3
    assert [(line.name, line.wins) for line in some.lines] == [("Cy", 2), ("Ben", 1), ("Ann", 0)]
    assert held(some.records["best"]) == (9, [("Cy", "corrected")])


def test_a_profile_spans_both_games_and_merged_entries(month):
    ben = statistics.profile(month, player(month, "Ben"))
    assert (ben.plays, ben.wins, ben.careers["joyride"].plays) == (6, 3, 2)
    assert {name: held(best) for name, best in ben.careers["jungle-race"].bests.items()} == {
        "best": (9, [("Ben", "comeback")]),
        "score": (15, [("Ben", "midnight")]),
    }
    assert [game.game_id for game in ben.recent if game.won] == ["tie", "quick", "midnight"]
    assert ben.rivalries == [Rivalry("Ann", 2, 2, 1), Rivalry("Cy", 2, 0, 1)]


def test_first_wins_and_personal_bests_are_against_earlier_games(month):
    def reached(game):
        return statistics.milestones(month, month.open(game))

    assert reached("comeback") == [Milestone("Ann")]
    assert Milestone("Ben") in reached("tie")
    assert Milestone("Ann") not in reached("tie")
    assert reached("midnight") == [
        Milestone("Ben", "score", 15, 12),
        Milestone("Cy", "score", 12, 10),
    ]
    assert reached("unfinished") == reached("deleted") == []


def test_the_latest_game_of_each_kind(month):
    assert [month.latest(kind) for kind in (None, "joyride")] == ["midnight", "quick"]
    assert people.last_players(month, "joyride") == ("Ben", "Ann")


def test_head_to_head(month):
    assert rivalries(month, "jungle-race", player(month, "Ann")) == [
        Rivalry("Ben", ahead=1, behind=1, level=1),
        Rivalry("Cy", ahead=1, behind=1, level=0),
    ]
    assert rivalries(month, "jungle-race", player(month, "Cy"))[1] == Rivalry(
        "Ben", ahead=0, behind=2, level=0
    )


def test_joyride_does_not_order_two_losers(month):
    met = rivalries(month, "joyride", player(month, "Cy"))
    assert met == [Rivalry("Ann", 0, 1, 0), Rivalry("Ben", 0, 0, 1)]


def test_records(month):
    records = statistics.of(month, "jungle-race").records
    assert {name: held(record) for name, record in records.items()} == {
        "best": (12, [("Ann", "comeback")]),
        "score": (15, [("Ben", "midnight")]),
        "comeback": (7, [("Ann", "comeback")]),
    }


def test_a_shared_record_names_the_first_to_reach_it_and_counts_the_rest(empty):
    save(empty, *(duel(f"g{day}", name, "Z", day=day) for day, name in enumerate("DCDBA", 1)))
    record = statistics.of(empty, "jungle-race").records["score"]
    assert held(record) == (4, [("D", "g1"), ("C", "g2"), ("B", "g4")])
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
        "Safari 4x4": Rate(2, 1),
        "Hot Rod": Rate(2, 1),
    }
    assert {
        line.name: (line.totals["token_rounds"], line.totals["gum_lost"]) for line in joyride.lines
    } == {
        "Ann": (Total(0, 1), Total(5, 1)),
        "Ben": (Total(2, 1), Total(0, 1)),
        "Cy": (Total(1, 1), Total(0, 0)),
    }
    assert held(joyride.records["best"]) == (9, [("Ben", "gum")])
    assert held(joyride.records["comeback"]) == (1, [("Ann", "gum")])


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


def test_a_restored_backup_gives_the_same_statistics(month, tmp_path):
    fresh = Saves(tmp_path / "fresh")
    left_out = []
    importing.import_file(fresh, b"".join(exporting.backup(month, left_out.append)))
    assert not left_out
    for kind in ("jungle-race", "joyride"):
        old, new = statistics.of(month, kind), statistics.of(fresh, kind)
        assert (new.lines, new.records, new.choices) == (old.lines, old.records, old.choices)
    fresh.database.close()


def test_a_game_that_ends_after_midnight_belongs_to_that_evening(month):
    evening = listing.evening(month, datetime(2026, 3, 8, 4, 59, tzinfo=BERLIN), BERLIN)
    assert evening.day == date(2026, 3, 7)
    assert [game.row.id for game in evening.games] == ["quick", "midnight"]
    assert evening.tallies == [Tally("Ben", 2, 2), Tally("Ann", 1, 0), Tally("Cy", 1, 0)]
    assert evening.leaders == ("Ben",)


def test_a_new_evening_begins_at_five(month):
    morning = listing.evening(month, datetime(2026, 3, 8, 5, 0, tzinfo=BERLIN), BERLIN)
    assert morning.games == []
    assert listing.before(month, morning.day, BERLIN).day == date(2026, 3, 7)
    assert listing.before(month, date(2026, 3, 1), BERLIN) is None


def test_samples_never_count_and_leave_nothing_behind(month):
    before = lines(month), lines(month, "joyride"), people.everyone(month)
    samples.add(month)
    assert listing.counts(month).samples == 12
    assert not listing.only_samples(month)
    assert (lines(month), lines(month, "joyride")) == before[:2]
    assert listing.evening(month, datetime.now(UTC), UTC).games == []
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
