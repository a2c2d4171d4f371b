"""Colours and symbols: handed out, picked, kept, and settled at one table."""

import random
import shutil
from pathlib import Path

import pytest

from companion.core.errors import Problem
from companion.saves import appearance, people
from companion.store.appearance import COLOURS, SYMBOLS, Appearance
from companion.transfer.importing import import_file

from .support import backup, entry, start


def seen(saves, *names):
    return appearance.at_one_table(appearance.own(saves, names))


def test_a_default_is_kept_whoever_else_plays_and_in_whatever_order(saves):
    start(saves, "Ana", "Ben", "Cy")
    first = seen(saves, "Ana", "Ben", "Cy")
    assert first == {"Ana": ("red", "circle"), "Ben": ("blue", "triangle")} | {
        "Cy": ("green", "square")
    }
    promised = seen(saves, "Dee", "Cy", "Eve")
    start(saves, "Dee", "Cy", "Eve")
    assert seen(saves, "Eve", "Dee", "Cy") == promised
    assert promised["Cy"] == first["Cy"]
    people.rename(saves, entry(saves, "Cy"), "Cyrus")
    assert seen(saves, "cyrus") == {"cyrus": first["Cy"]}


def test_the_latest_pick_has_the_colour_and_the_other_keeps_theirs_elsewhere(saves):
    start(saves, "Ana", "Ben", "Cy")
    appearance.pick(saves, "Ben", colour="red")
    assert seen(saves, "Ana", "Ben", "Cy") == {
        "Ben": ("red", "triangle"),
        "Ana": ("blue", "circle"),
        "Cy": ("green", "square"),
    }
    assert seen(saves, "Ana", "Cy")["Ana"] == ("red", "circle")
    assert appearance.in_a_crowd(appearance.own(saves, ["Ana", "Ben"]))["Ana"] == ("red", "circle")
    with pytest.raises(Problem, match="not one of ours"):
        appearance.pick(saves, "Ben", colour="red;--x:url(a)")


def test_any_table_is_settled_with_no_clash_and_no_needless_change():
    rng = random.Random(13)
    for _ in range(300):
        claims = {
            str(n): Appearance(rng.choice(COLOURS[:5]), rng.choice(SYMBOLS[:5]))
            for n in range(rng.randint(2, 8))
        }
        worn = appearance.at_one_table(claims)
        for part, field in enumerate(("colour", "symbol")):
            wishes = [getattr(look, field) for look in claims.values()]
            given = [worn[name][part] for name in claims]
            assert len(set(given)) == len(given)
            assert all(given[wishes.index(wish)] == wish for wish in wishes)
        crowd = appearance.in_a_crowd(claims)
        assert len(set(crowd.values())) == len(claims)
        assert all(crowd[name][0] == look.colour for name, look in claims.items())


def test_players_of_the_last_release_have_looks_that_stay(open_saves, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1", tmp_path / "released")
    saves = open_saves("released")
    names = [player.name for player in people.everyone(saves)]
    before = appearance.own(saves, names)
    assert len({(look.colour, look.symbol) for look in before.values()}) == len(names) > 2
    start(saves, "Someone new", names[0])
    assert appearance.own(saves, names) == before
    fresh = open_saves("fresh")
    import_file(fresh, backup(saves))
    assert appearance.own(fresh, names) == before


def test_a_backup_carries_picks_and_hiding_but_undoes_no_later_pick(saves, open_saves):
    start(saves, "Ana", "Ben")
    older = backup(saves)
    appearance.pick(saves, "Ana", "white", "star")
    people.set_hidden(saves, entry(saves, "Ben"), True)
    import_file(saves, older)
    fresh = open_saves("fresh")
    import_file(fresh, backup(saves))
    for each in (saves, fresh):
        assert seen(each, "Ana") == {"Ana": ("white", "star")}
        assert [player.name for player in people.regulars(each, 9)] == ["Ana"]


def test_a_face_follows_a_player_through_a_merge_and_a_backup(saves, open_saves):
    start(saves, "Bob", "Ana")
    start(saves, "Robert", "Ana")
    appearance.pick(saves, "Bob", face="owl")
    appearance.pick(saves, "Bob", colour="teal")
    people.merge(saves, entry(saves, "Bob"), entry(saves, "Robert"))
    import_file(fresh := open_saves("fresh"), backup(saves))
    faces = {name: own.face for name, own in appearance.own(fresh, ["Robert", "Ana"]).items()}
    assert faces == {"Robert": "owl", "Ana": None}
    with pytest.raises(Problem, match="not one of ours"):
        appearance.pick(saves, "Ana", face="turtle")
