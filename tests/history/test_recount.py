"""The statistics against a plain recount of the games, after any run of changes."""

import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from random import Random

import pytest

from companion.core.errors import Problem
from companion.games.registry import GAMES
from companion.history import listing, statistics
from companion.history.statistics import Holder, Rate, Record, Rivalry
from companion.saves import people
from companion.saves.saves import Saves, Viewer
from companion.store import games, schema, settings
from companion.store.database import FILE_NAME
from companion.store.statistics import Total
from tests.history.by_hand import game, move, rivalries, save, stage

NAMES = ("Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def any_game(dice, game_id):
    """Few days and small numbers, so that starts and records are often shared."""
    names, day = dice.sample(NAMES, dice.randint(2, 4)), dice.randint(1, 4)
    if dice.random() < 0.4:
        cars = {name: dice.choice(["Van", "VAN", "Bus"]) for name in names[1:]}
        moves = [move(n, dice.randint(1, 3), dice.choice([None, 0])) for n in names[: day - 1]]
        events = [*moves, {"type": "finish", "winner": dice.choice(names)}]
        return game(game_id, names, events, day, kind="joyride", setup={"cars": cars})
    starters = names[: max(2, len(names) - dice.randint(0, 1))]
    first, second = (stage(**{n: dice.randint(0, 3) for n in at}) for at in (starters, names))
    joins = [{"type": "join", "player": name} for name in names[len(starters) :]]
    return game(game_id, starters, [first, *joins, second], day)


def change(saves, dice, number):
    with saves.database.reading() as db:
        ids = [game_id for game_id, *_ in games.real(db)]
    saved = saves.open(dice.choice(ids))
    row, viewer = saved.row, Viewer(saved.row.id, "tablet", saved.row.revision)
    one, other = (entry.id for entry in dice.sample(by_name(saves), 2))
    match dice.randrange(10):
        case 0:
            save(saves, any_game(dice, f"later-{number}"))
        case 1 | 2:
            saves.set_deleted(row.id, not row.deleted_at)
        case 3 if saved.log.done:
            saves.undo(viewer, saved.log.done.number)
        case 4 if saved.log.undone:
            saves.redo(viewer, saved.log.undone.number)
        case 4 | 5 if row.kind == "jungle-race" and saved.replay.events:
            first = saved.replay.events[0]
            hands = {name: {"turtle": dice.randint(0, 2)} for name in first.hands}
            saves.correct(viewer, 0, type(first)(first.track, hands))
        case 6:
            people.merge(saves, one, other)
        case 7:
            people.unmerge(saves, one) if number % 2 else people.rename(saves, one, f"N{number}")
        case 8:
            with saves.database.writing() as db:
                games.update(
                    db, row.key, started_at=f"2026-03-0{number % 5 + 1}T19:00:00.000+00:00"
                )
                settings.touch(db)
        case _:
            saves.refresh_summaries(everything=True)


def by_name(saves):
    return sorted(people.everyone(saves), key=lambda entry: entry.name)


def replayed(saves, kind):
    """(row, table size, standing) for each player of each counted game, in order."""
    with saves.database.reading() as db:
        opened = [saves.open(game_id) for game_id, deleted, _ in games.real(db) if not deleted]
    results = []
    for saved in sorted(opened, key=lambda saved: (saved.row.started_at, saved.row.id)):
        if saved.row.kind == kind and saved.state.finished:
            standings = saved.game.tally.standings(saved.replay)
            standings.sort(key=lambda standing: saved.by_seat.index(standing.player))
            results += [(saved.row, len(standings), standing) for standing in standings]
    return results


def rate(results):
    whole = [(size, s) for _, size, s in results if s.whole]
    return Rate(len(whole), sum(s.won for _, s in whole)) if whole else None


def record(results, figure):
    known = [(row, s.player, (dict(s.figures, score=s.score))[figure]) for row, _, s in results]
    known = [entry for entry in known if entry[2] is not None]
    if (top := max((value for *_, value in known), default=0)) <= 0:
        return None
    reached, first = [entry for entry in known if entry[2] == top], {}
    for row, name, _ in reached:
        first.setdefault(name, Holder(name, row.id, row.started_at))
    return Record(top, tuple(first.values())[:3], max(0, len(first) - 3), len(reached))


def check_against_recount(saves, kind):
    stats, results = statistics.of(saves, kind), replayed(saves, kind)
    assert stats.games == len({row.id for row, *_ in results})
    assert listing.finished_kinds(saves, False).get(kind) == (stats.games or None)
    assert sorted(line.name for line in stats.lines) == sorted({s.player for *_, s in results})
    for line in stats.lines:
        own = [result for result in results if result[2].player == line.name]
        assert (line.plays, line.wins) == (len(own), sum(s.won for *_, s in own))
        assert line.rate == rate(own)
        for figure, total in line.totals.items():
            values = [dict(s.figures, score=s.score)[figure] for *_, s in own]
            values = [value for value in values if value is not None]
            assert total == Total(sum(values), len(values))
        whole = {row: s for row, _, s in own if s.whole}
        leads = defaultdict(list)
        for row, _, s in results:
            if row in whole and s.whole and s.player != line.name:
                leads[s.player].append(s.rank - whole[row].rank)
        assert set(rivalries(saves, kind, line.player)) == {
            Rivalry(name, sum(n > 0 for n in lead), sum(n < 0 for n in lead), lead.count(0))
            for name, lead in leads.items()
        }
    for kept in GAMES[kind].tally.records:
        assert stats.records.get(kept.figure) == record(results, kept.figure)
    for figure, picks in stats.choices.items():
        groups = defaultdict(list)
        for result in results:
            if pick := result[2].figures[figure]:
                groups[pick.lower()].append(result)
        rates = [(group[0][2].figures[figure], rate(group)) for group in groups.values()]
        assert {k.lower(): v for k, v in picks.items()} == {k.lower(): v for k, v in rates}


@pytest.mark.parametrize("seed", range(6))
def test_the_figures_are_those_of_a_recount_after_every_change(empty, seed):
    dice = Random(seed)
    save(empty, *(any_game(dice, f"g{dice.random()}") for _ in range(5 + 3 * seed)))
    for number in range(40):
        with suppress(Problem):  # Such as a merge of two who have met.
            change(empty, dice, number)
        for kind in ("jungle-race", "joyride"):
            check_against_recount(empty, kind)


def totals(line, *figures):
    return {figure: line.totals[figure] for figure in figures}


def test_an_older_database_keeps_every_figure_without_a_replay(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(f"""
            {schema.MIGRATIONS[0]};
            PRAGMA user_version = 1; PRAGMA application_id = {schema.APPLICATION_ID};
            INSERT INTO players VALUES ('a', 'Al', 'al', NULL, ''), ('b', 'Bo', 'bo', NULL, '');
            INSERT INTO games (key, id, kind, starters, setup, started_at, finished_at, touched_at)
            VALUES (1, 'j', 'jungle-race', 2, '', 's', 'f', ''),
                (2, 'r', 'joyride', 2, '', 's', 'f', '');
            INSERT INTO standings VALUES
                (1, 0, 'a', 1, 1, 1, 20, 11, 4, 3, 19, NULL, NULL, NULL),
                (1, 1, 'b', 0, 2, 0, 9, 9, 0, 1, 9, NULL, NULL, NULL),
                (2, 0, 'a', 0, 2, 1, NULL, NULL, 0, NULL, NULL, NULL, 5, NULL),
                (2, 1, 'b', 1, 1, 1, NULL, 8, 2, NULL, NULL, 'Van "1"', 0, 6);
        """)
    saves = Saves(tmp_path)
    jungle, joyride = (statistics.of(saves, kind) for kind in ("jungle-race", "joyride"))
    saves.database.close()
    assert [(line.rate, totals(line, "stages", "stage_medals")) for line in jungle.lines] == [
        (Rate(1, 1), {"stages": Total(3, 1), "stage_medals": Total(19, 1)}),
        (None, {"stages": Total(1, 1), "stage_medals": Total(9, 1)}),
    ]
    assert [totals(line, "token_rounds", "gum_lost") for line in joyride.lines] == [
        {"token_rounds": Total(0, 1), "gum_lost": Total(6, 1)},
        {"token_rounds": Total(5, 1), "gum_lost": Total(0, 0)},
    ]
    assert [[r.value for r in stats.records.values()] for stats in (jungle, joyride)] == [
        [11, 20, 4],
        [8, 5, 2],
    ]
    assert joyride.choices == {"car": {'Van "1"': Rate(1, 1)}}
