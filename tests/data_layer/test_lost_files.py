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
from companion.store import files, snapshots
from companion.table import upkeep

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


def after_a_power_cut(table, open_table):
    """What is on the disk now, without the tidying up that closing would do."""
    shutil.copytree(table.folder, table.folder.with_name("restarted"))
    return open_table("restarted")


@posix
@pytest.mark.parametrize("removed", REMOVALS)
def test_what_is_removed_under_the_app_is_written_out_again(table, open_table, removed):
    game = start(table)
    record(table, game, Note("before"))
    REMOVALS[removed](table.database.path)
    record(table, game, Note("after"))
    record(table, game, Note("later"))
    assert notes(after_a_power_cut(table, open_table), game) == ["before", "after", "later"]


@posix
def test_a_folder_deleted_in_the_middle_of_a_write_keeps_that_write(table, open_table):
    game = start(table)
    with table.database.writing() as db:
        db.execute("UPDATE games SET notes = 'kept'")
        shutil.rmtree(table.folder)
    assert after_a_power_cut(table, open_table).open(game).row.notes == "kept"


@posix
def test_with_several_devices_every_confirmed_tap_outlives_the_folder(table, open_table):
    games = [start(table) for _ in range(4)]

    def play(game):
        confirmed = []
        for number in map(str, range(25)):
            if (game, number) == (games[0], "10"):
                table.folder.rename(table.folder.with_name("bin"))
            try:
                record(table, game, Note(number))
                confirmed.append(number)
            except StoreError:
                pass
        return confirmed

    with ThreadPoolExecutor(4) as pool:
        confirmed = list(pool.map(play, games))
    restarted = after_a_power_cut(table, open_table)
    assert confirmed[0][-1] == "24"
    for game, taps in zip(games, confirmed, strict=True):
        assert set(taps) <= set(notes(restarted, game))


@posix
def test_the_hourly_backup_puts_a_deleted_folder_back(table, open_table):
    game = start(table)
    shutil.rmtree(table.folder)
    upkeep.back_up_if_due(table)
    assert after_a_power_cut(table, open_table).open(game).names == ("Ana", "Ben")


@posix
def test_a_database_replaced_under_the_app_takes_no_tap_and_both_are_kept(table, open_table):
    game = start(table)
    record(table, game, Note("ours"))
    shutil.rmtree(table.folder)
    theirs = start(open_table())
    for _ in range(2):
        with pytest.raises(StoreError, match=r"Not saved: .* replaced while the app was running"):
            start(table)
    assert after_a_power_cut(table, open_table).unfinished(9) == [theirs]
    (rescued,) = snapshots.automatic_backups(table.folder)
    assert snapshots.restore(table.folder.with_name("again"), rescued) is None
    assert notes(open_table("again"), game) == ["ours"]


@pytest.mark.parametrize("size", [0, 4096])
def test_a_database_cut_short_under_the_app_takes_no_tap(table, open_table, size):
    game = start(table)
    table.close()
    running = open_table()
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
def test_an_emptied_database_beside_backups_is_not_a_fresh_install(table, open_table, how):
    cause, empty = EMPTIED[how]
    game = start(table)
    snapshot = snapshots.take_if_due(table.database.path)
    table.close()
    empty(table.database.path)
    before = {path: path.read_bytes() for path in table.folder.rglob("*.*")}
    with pytest.raises(StoreError, match=f"{cause}.*restore"):
        open_table()
    with pytest.raises(StoreError, match=f"{cause}.*restore"), upkeep.to_read(table.folder):
        pass
    assert {path: path.read_bytes() for path in table.folder.rglob("*.*")} == before
    snapshots.restore(table.folder, snapshot)
    assert open_table().unfinished(9) == [game]


def test_an_empty_file_is_a_fresh_install_only_with_nothing_beside_it(tmp_path, open_table):
    for name in ("alone", "logged"):
        (tmp_path / name).mkdir()
        (tmp_path / name / files.FILE_NAME).touch()
    log = files.log_of(tmp_path / "logged" / files.FILE_NAME)
    log.write_bytes(b"the last games")
    assert open_table("alone").unfinished(9) == []
    with pytest.raises(StoreError, match="is damaged"):
        open_table("logged")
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
def test_a_backup_made_under_a_wrong_clock_evicts_no_others(table, clock, wrong):
    def play_and_check(seconds):
        clock(seconds)
        record(table, game, Note(str(seconds)))
        return snapshots.take_if_due(table.database.path)

    game = start(table)
    older = [play_and_check(hours * 3700) for hours in (-3, -2, -1)]
    odd = play_and_check(wrong)
    now, *later = (play_and_check(minutes * 60) for minutes in range(0, 55, 5))
    assert later == [None] * 10
    assert snapshots.automatic_backups(table.folder) == [now, *older[::-1], odd]
    assert play_and_check(3700) == snapshots.automatic_backups(table.folder)[0]
    assert not odd.exists()


def test_a_damaged_database_is_not_copied_over_the_good_backups(table):
    game = start(table)
    good = snapshots.take_if_due(table.database.path)
    record(table, game, Note("x" * 50_000))
    table.close()
    os.utime(good, (time.time() - 3601,) * 2)
    overwrite(table.database.path, table.database.path.stat().st_size - 30_000, b"\xff" * 20_000)
    with pytest.raises(StoreError, match="damaged"):
        snapshots.take_if_due(table.database.path)
    assert list(good.parent.iterdir()) == [good]


def test_commits_ask_for_a_full_sync(table):
    with table.database.reading() as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_sqlite_accepts_the_address_of_a_network_share():
    share = PureWindowsPath(r"\\nas\our games\companion.sqlite3")
    address = files.address(share, "mode=memory")
    assert address == "file:////nas/our%20games/companion.sqlite3?mode=memory"
    sqlite3.connect(address, uri=True).close()
    assert files.address(PureWindowsPath("C:/a.db"), "mode=ro") == "file:///C:/a.db?mode=ro"


def test_a_folder_may_have_any_name(open_table):
    name = "50% #1 李明 a&b" + ("?" if os.name == "posix" else "")
    game = start(open_table(name))
    assert open_table(name).unfinished(9) == [game]
