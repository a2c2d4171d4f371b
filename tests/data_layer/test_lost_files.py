"""A database that is deleted, emptied or replaced, and a clock that is wrong."""

import os
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from companion.core.errors import StoreError
from companion.core.events import Note
from companion.saves import upkeep
from companion.store import files, snapshots

from .support import record, start
from .test_faults import notes, overwrite, posix

YEAR = 365 * 24 * 3600
REMOVALS = {
    "folder": lambda path: shutil.rmtree(path.parent),
    "folder moved": lambda path: path.parent.rename(path.parent.with_name("moved")),
    "database": lambda path: path.unlink(),
    "log": lambda path: files.log_of(path).unlink(),
    "all but backups": lambda path: [each.unlink() for each in path.parent.glob("companion*")],
}


def after_a_power_cut(saves, open_saves):
    """What is on the disk now, without the tidying up that closing would do."""
    shutil.copytree(saves.folder, saves.folder.with_name("restarted"))
    return open_saves("restarted")


@posix
@pytest.mark.parametrize("removed", REMOVALS)
def test_what_is_removed_under_the_app_is_written_out_again(saves, open_saves, removed):
    game = start(saves)
    record(saves, game, Note("before"))
    REMOVALS[removed](saves.database.path)
    record(saves, game, Note("after"))
    record(saves, game, Note("later"))
    assert notes(after_a_power_cut(saves, open_saves), game) == ["before", "after", "later"]


@posix
def test_a_folder_deleted_in_the_middle_of_a_write_keeps_that_write(saves, open_saves):
    game = start(saves)
    with saves.database.writing() as db:
        db.execute("UPDATE games SET notes = 'kept'")
        shutil.rmtree(saves.folder)
    assert after_a_power_cut(saves, open_saves).open(game).row.notes == "kept"


@posix
def test_with_several_devices_every_confirmed_tap_outlives_the_folder(saves, open_saves):
    games = [start(saves) for _ in range(4)]

    def play(game):
        confirmed = []
        for number in map(str, range(25)):
            if (game, number) == (games[0], "10"):
                saves.folder.rename(saves.folder.with_name("bin"))
            try:
                record(saves, game, Note(number))
                confirmed.append(number)
            except StoreError:
                pass
        return confirmed

    with ThreadPoolExecutor(4) as pool:
        confirmed = list(pool.map(play, games))
    restarted = after_a_power_cut(saves, open_saves)
    assert confirmed[0][-1] == "24"
    for game, taps in zip(games, confirmed, strict=True):
        assert set(taps) <= set(notes(restarted, game))


@posix
def test_the_hourly_backup_puts_a_deleted_folder_back(saves, open_saves):
    game = start(saves)
    shutil.rmtree(saves.folder)
    upkeep.back_up_if_due(saves)
    assert after_a_power_cut(saves, open_saves).open(game).names == ("Ana", "Ben")


@posix
def test_a_database_replaced_under_the_app_takes_no_tap_and_both_are_kept(saves, open_saves):
    game = start(saves)
    record(saves, game, Note("ours"))
    shutil.rmtree(saves.folder)
    theirs = start(open_saves())
    for _ in range(2):
        with pytest.raises(StoreError, match=r"Not saved: .* replaced while the app was running"):
            start(saves)
    assert after_a_power_cut(saves, open_saves).unfinished(9) == [theirs]
    (rescued,) = snapshots.automatic_backups(saves.folder)
    assert snapshots.restore(saves.folder.with_name("again"), rescued) is None
    assert notes(open_saves("again"), game) == ["ours"]


@pytest.mark.parametrize("size", [0, 4096])
def test_a_database_cut_short_under_the_app_takes_no_tap(saves, open_saves, size):
    game = start(saves)
    saves.close()
    running = open_saves()
    record(running, game, Note("before"))
    os.truncate(running.database.path, size)
    with pytest.raises(StoreError, match=r"Not saved: .* cut short"):
        start(running)


def without_tables(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = WAL")


EMPTIED = {
    "no bytes": ("is damaged", lambda path: path.write_bytes(b"")),
    "one byte": ("is damaged", lambda path: path.write_bytes(b"S")),
    "no tables": ("is damaged", without_tables),
    "deleted": ("is missing", lambda path: path.unlink()),
}


@pytest.mark.parametrize("how", EMPTIED)
def test_an_emptied_database_beside_backups_is_not_a_fresh_install(saves, open_saves, how):
    cause, empty = EMPTIED[how]
    game = start(saves)
    snapshot = snapshots.take_if_due(saves.database.path)
    saves.close()
    empty(saves.database.path)
    before = {path: path.read_bytes() for path in saves.folder.rglob("*.*")}
    with pytest.raises(StoreError, match=f"{cause}.*restore"):
        open_saves()
    with pytest.raises(StoreError, match=f"{cause}.*restore"), upkeep.to_read(saves.folder):
        pass
    assert {path: path.read_bytes() for path in saves.folder.rglob("*.*")} == before
    snapshots.restore(saves.folder, snapshot)
    assert open_saves().unfinished(9) == [game]


def test_an_empty_file_is_a_fresh_install_only_with_nothing_beside_it(tmp_path, open_saves):
    for name in ("alone", "logged"):
        (tmp_path / name).mkdir()
        (tmp_path / name / files.FILE_NAME).touch()
    log = files.log_of(tmp_path / "logged" / files.FILE_NAME)
    log.write_bytes(b"the last games")
    assert open_saves("alone").unfinished(9) == []
    with pytest.raises(StoreError, match="is damaged"):
        open_saves("logged")
    assert log.read_bytes() == b"the last games"


@pytest.fixture
def clock(monkeypatch):
    """Sets the time that snapshots see, and stamps their files with it."""
    real, shift, take = time.time, [0], snapshots.take

    def stamped(*arguments):
        os.utime(copy := take(*arguments), (time.time(),) * 2)
        return copy

    monkeypatch.setattr(time, "time", lambda: real() + shift[0])
    monkeypatch.setattr(snapshots, "take", stamped)
    return lambda seconds: shift.__setitem__(0, seconds)


@pytest.mark.parametrize("wrong", [YEAR, -YEAR])
def test_a_backup_made_under_a_wrong_clock_evicts_no_others(saves, clock, wrong):
    def play_and_check(seconds):
        clock(seconds)
        record(saves, game, Note(str(seconds)))
        return snapshots.take_if_due(saves.database.path)

    game = start(saves)
    older = [play_and_check(hours * 3700) for hours in (-3, -2, -1)]
    odd = play_and_check(wrong)
    now, *later = (play_and_check(minutes * 60) for minutes in range(0, 55, 5))
    assert later == [None] * 10
    assert snapshots.automatic_backups(saves.folder) == [now, *older[::-1], odd]
    assert play_and_check(3700) == snapshots.automatic_backups(saves.folder)[0]
    assert not odd.exists()


def test_a_damaged_database_is_not_copied_over_the_good_backups(saves):
    game = start(saves)
    good = snapshots.take_if_due(saves.database.path)
    record(saves, game, Note("x" * 50_000))
    saves.close()
    os.utime(good, (time.time() - 3601,) * 2)
    overwrite(saves.database.path, saves.database.path.stat().st_size - 30_000, b"\xff" * 20_000)
    with pytest.raises(StoreError, match="damaged"):
        snapshots.take_if_due(saves.database.path)
    assert list(good.parent.iterdir()) == [good]


def test_commits_ask_for_a_full_sync(saves):
    with saves.database.reading() as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_sqlite_accepts_the_address_of_a_network_share():
    share = PureWindowsPath(r"\\nas\our games\companion.sqlite3")
    address = files.address(share, "mode=memory")
    assert address == "file:////nas/our%20games/companion.sqlite3?mode=memory"
    sqlite3.connect(address, uri=True).close()
    assert files.address(PureWindowsPath("C:/a.db"), "mode=ro") == "file:///C:/a.db?mode=ro"


def test_a_folder_may_have_any_name(open_saves):
    name = "50% #1 李明 a&b" + ("?" if os.name == "posix" else "")
    game = start(open_saves(name))
    assert open_saves(name).unfinished(9) == [game]
