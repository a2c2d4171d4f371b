"""The real store, under crashes, crowds, full disks and damage."""

import itertools
import multiprocessing
import os
import random
import signal
import sqlite3
import tempfile
import time
from contextlib import closing, nullcontext, suppress
from pathlib import Path

import pytest

from companion.core.errors import Stale, StoreError
from companion.core.events import Note
from companion.store import database, schema, snapshots
from companion.table.table import Table, Viewer
from companion.transfer import importing

from .support import backup_of, game_json, record, sql, stage, start, viewer

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, limits and file modes")


def child(job, *arguments):
    """A process, and the pipe it reports on. No database may be open across the fork."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=job, args=(theirs.send, *arguments), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def reports(process, pipe):
    heard = []
    with pipe, suppress(EOFError):
        while True:
            heard.append(pipe.recv())
    process.join()
    return heard


def notes(table, game):
    return [event.text for event in table.open(game).replay.events]


@posix
@pytest.mark.slow
def test_200_kills_lose_no_acknowledged_event(tmp_path):
    def write(report):
        table = Table(tmp_path)
        game = start(table)
        report(game)
        for number in itertools.count():
            table.record(Viewer(game, "tablet", 0), Note(str(number)))
            report(number)

    rng, acknowledged = random.Random(9), {}
    for turn in range(200):
        process, pipe = child(write)
        # One kill in five comes while the database is being created, opened or recovered.
        early = [pipe.recv(), pipe.recv()] if turn % 5 else []
        time.sleep(rng.uniform(0, 0.008))
        process.kill()
        if heard := early + reports(process, pipe):
            acknowledged[heard[0]] = len(heard) - 1
        assert process.exitcode == -signal.SIGKILL

    table = Table(tmp_path)
    assert len(acknowledged) >= 160
    for game, count in acknowledged.items():
        kept = notes(table, game)
        assert kept == [str(number) for number in range(len(kept))]
        assert len(kept) - count in (0, 1)
    assert sql(table, "PRAGMA integrity_check") == [("ok",)]
    table.database.close()


@posix
@pytest.mark.slow
def test_8_processes_create_one_database_and_write_at_once(tmp_path, open_table):
    def write(report, name):
        table = Table(tmp_path / "data")
        report(importing.import_file(table, backup_of(game_json(id="shared", events=[]))).added)
        own = start(table, "Ana", name)
        report(own)
        for number in range(15):
            record(table, own, Note(str(number)))
            while True:
                with suppress(Stale):
                    table.record(viewer(table, "shared", name), Note(f"{name} {number}"))
                    break

    children = [child(write, name) for name in "ABCDEFGH"]
    added, games = zip(*(reports(*each) for each in children), strict=True)
    assert [process.exitcode for process, _ in children] == [0] * 8
    table, numbers = open_table(), [str(number) for number in range(15)]
    assert sum(added) == 1
    for name, game in zip("ABCDEFGH", games, strict=True):
        assert notes(table, game) == numbers
        assert [note[2:] for note in notes(table, "shared") if note[0] == name] == numbers


@posix
def test_a_full_disk_says_not_saved_and_play_goes_on_once_there_is_room(tmp_path, open_table):
    import resource

    def write(report):
        table = Table(tmp_path / "data")
        game = start(table)
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, roomy[1]))
        for number in range(500):
            try:
                record(table, game, Note(str(number)))
            except StoreError as error:
                report((game, number, str(error), len(notes(table, game))))
                break
        resource.setrlimit(resource.RLIMIT_FSIZE, roomy)
        record(table, game, Note("room"))

    [(game, saved, message, shown)] = reports(*child(write))
    assert message.startswith("Not saved: the disk is full")
    assert shown == saved > 0
    assert notes(open_table(), game) == [*map(str, range(saved)), "room"]


@posix
def test_a_read_only_folder_says_not_saved_and_play_goes_on_once_it_is_writable():
    def write(report):
        if os.geteuid() == 0:
            os.setuid(65534)  # File modes do not bind root.
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            table = Table(folder)
            game = start(table)
            screen = viewer(table, game)
            table.database.close()
            table.database.path.chmod(0o444)
            folder.chmod(0o555)
            for attempt in (
                lambda: table.record(screen, Note("lost")),
                lambda: Table(folder / "a"),
            ):
                try:
                    attempt()
                except StoreError as error:
                    report(str(error))
            folder.chmod(0o755)
            table.database.path.chmod(0o644)
            table.record(screen, Note("kept"))
            report(notes(table, game))

    refused, unusable, kept = reports(*child(write))
    assert refused.startswith("Not saved: the data folder is read-only")
    assert unusable.endswith("cannot be used: Permission denied.")
    assert kept == ["kept"]


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)


def overwrite(path, place, junk):
    data = path.read_bytes()
    path.write_bytes(data[:place] + junk + data[place + len(junk) :])


SPOILT = {
    "newer": ("newer Race Companion", lambda path: run_sql(path, "PRAGMA user_version = 99")),
    "foreign": ("not a Race Companion", lambda path: run_sql(path, "PRAGMA application_id = 1")),
    "text": ("is damaged", lambda path: path.write_bytes(b"Dear diary" * 500)),
    "cut short": ("is damaged", lambda path: path.write_bytes(path.read_bytes()[:10_000])),
    "bad schema": ("is damaged", lambda path: overwrite(path, 100, b"\xff" * 3000)),
    "bad pages": ("is damaged", lambda path: overwrite(path, 8192, b"\xff" * 20_000)),
}


@pytest.mark.parametrize("kind", SPOILT)
def test_a_newer_or_damaged_database_is_left_untouched(table, open_table, kind):
    message, spoil = SPOILT[kind]
    start(table)
    table.database.close()
    spoil(table.database.path)
    before = {path: path.read_bytes() for path in table.database.folder.iterdir()}
    with pytest.raises(StoreError, match=f"{message}.*left untouched"):
        open_table()
    assert {path: path.read_bytes() for path in table.database.folder.iterdir()} == before


def test_snapshots_are_hourly_follow_play_and_rotate(table):
    def an_hour_passes():
        for path in snapshots.automatic_backups(table.database.folder):
            os.utime(path, (time.time() - 3601,) * 2)

    path = table.database.path
    assert snapshots.take_if_due(path) is None
    game, taken = start(table), []
    upgrade = snapshots.take(path, "before-upgrade-from-1")
    for number in range(snapshots.KEPT + 2):
        record(table, game, Note(str(number)))
        taken.append(snapshots.take_if_due(path))
        an_hour_passes()
        assert snapshots.take_if_due(path) is None
    assert snapshots.automatic_backups(table.database.folder) == [*taken[:1:-1], upgrade]
    os.utime(taken[-1])
    record(table, game, Note("too soon"))
    assert snapshots.take_if_due(path) is None


def test_a_snapshot_replaces_a_damaged_database_which_is_kept(table, open_table):
    game = start(table)
    record(table, game, stage(Ana=2, Ben=1))
    snapshot = snapshots.take_if_due(table.database.path)
    table.database.close()
    table.database.path.write_bytes(b"damaged" * 999)
    aside = snapshots.restore(table.database.folder, snapshot)
    assert (aside / database.FILE_NAME).read_bytes() == b"damaged" * 999
    assert record(open_table(), game, stage(Ana=1, Ben=0)).state.totals == {"Ana": 9, "Ben": 3}


def test_restoring_is_refused_under_a_running_app_and_from_a_bad_file(table, tmp_path):
    game = start(table)
    snapshot = snapshots.take_if_due(table.database.path)
    record(table, game, Note("later"))
    with pytest.raises(StoreError, match="Stop it first"):
        snapshots.restore(table.database.folder, snapshot)
    table.database.close()
    (tmp_path / "backup.json").write_bytes(backup_of())
    (tmp_path / "torn.sqlite3").write_bytes(snapshot.read_bytes()[:10_000])
    for name in ("backup.json", "missing", "torn.sqlite3"):
        with pytest.raises(StoreError, match=name):
            snapshots.restore(table.database.folder, tmp_path / name)
    assert notes(table, game) == ["later"]


@pytest.mark.parametrize("works", [True, False])
def test_a_migration_is_whole_and_follows_a_snapshot(table, open_table, monkeypatch, works):
    game, version = start(table), len(schema.MIGRATIONS)
    record(table, game, Note("kept"))
    table.database.close()
    step = "CREATE TABLE later (x)" + ("" if works else "; DROP TABLE missing")
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
        with nullcontext() if works else pytest.raises(StoreError, match="missing"):
            open_table().database.close()
    assert sql(table, "PRAGMA user_version") == [(version + works,)]
    assert len(sql(table, "SELECT 1 FROM sqlite_master WHERE name = 'later'")) == works

    (snapshot,) = snapshots.automatic_backups(table.database.folder)
    snapshots.restore(table.database.folder, snapshot)
    assert notes(open_table(), game) == ["kept"]
