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
from companion.saves.saves import Saves, Viewer
from companion.store import database, schema, snapshots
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


def notes(saves, game):
    return [event.text for event in saves.open(game).replay.events]


@posix
@pytest.mark.slow
def test_200_kills_lose_no_acknowledged_event(tmp_path):
    def write(report):
        saves = Saves(tmp_path)
        game = start(saves)
        report(game)
        for number in itertools.count():
            saves.record(Viewer(game, "tablet", 0), Note(str(number)))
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

    saves = Saves(tmp_path)
    assert len(acknowledged) >= 160
    for game, count in acknowledged.items():
        kept = notes(saves, game)
        assert kept == [str(number) for number in range(len(kept))]
        assert len(kept) - count in (0, 1)
    assert sql(saves, "PRAGMA integrity_check") == [("ok",)]
    saves.database.close()


@posix
@pytest.mark.slow
def test_8_processes_create_one_database_and_write_at_once(tmp_path, open_saves):
    def write(report, name):
        saves = Saves(tmp_path / "data")
        report(importing.import_file(saves, backup_of(game_json(id="shared", events=[]))).added)
        own = start(saves, "Ana", name)
        report(own)
        for number in range(15):
            record(saves, own, Note(str(number)))
            while True:
                with suppress(Stale):
                    saves.record(viewer(saves, "shared", name), Note(f"{name} {number}"))
                    break

    children = [child(write, name) for name in "ABCDEFGH"]
    added, games = zip(*(reports(*each) for each in children), strict=True)
    assert [process.exitcode for process, _ in children] == [0] * 8
    saves, numbers = open_saves(), [str(number) for number in range(15)]
    assert sum(added) == 1
    for name, game in zip("ABCDEFGH", games, strict=True):
        assert notes(saves, game) == numbers
        assert [note[2:] for note in notes(saves, "shared") if note[0] == name] == numbers


@posix
def test_a_full_disk_says_not_saved_and_play_goes_on_once_there_is_room(tmp_path, open_saves):
    import resource

    def write(report):
        saves = Saves(tmp_path / "data")
        game = start(saves)
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, roomy[1]))
        for number in range(500):
            try:
                record(saves, game, Note(str(number)))
            except StoreError as error:
                report((game, number, str(error), len(notes(saves, game))))
                break
        resource.setrlimit(resource.RLIMIT_FSIZE, roomy)
        record(saves, game, Note("room"))

    [(game, saved, message, shown)] = reports(*child(write))
    assert message.startswith("Not saved: the disk is full")
    assert shown == saved > 0
    assert notes(open_saves(), game) == [*map(str, range(saved)), "room"]


@posix
def test_a_read_only_folder_says_not_saved_and_play_goes_on_once_it_is_writable():
    def write(report):
        if os.geteuid() == 0:
            os.setuid(65534)  # File modes do not bind root.
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            saves = Saves(folder)
            game = start(saves)
            screen = viewer(saves, game)
            saves.database.close()
            saves.database.path.chmod(0o444)
            folder.chmod(0o555)
            for attempt in (
                lambda: saves.record(screen, Note("lost")),
                lambda: Saves(folder / "a"),
            ):
                try:
                    attempt()
                except StoreError as error:
                    report(str(error))
            folder.chmod(0o755)
            saves.database.path.chmod(0o644)
            saves.record(screen, Note("kept"))
            report(notes(saves, game))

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
def test_a_newer_or_damaged_database_is_left_untouched(saves, open_saves, kind):
    message, spoil = SPOILT[kind]
    start(saves)
    saves.database.close()
    spoil(saves.database.path)
    before = {path: path.read_bytes() for path in saves.database.folder.iterdir()}
    with pytest.raises(StoreError, match=f"{message}.*left untouched"):
        open_saves()
    assert {path: path.read_bytes() for path in saves.database.folder.iterdir()} == before


def test_snapshots_are_hourly_follow_play_and_rotate(saves):
    def an_hour_passes():
        for path in snapshots.automatic_backups(saves.database.folder):
            os.utime(path, (time.time() - 3601,) * 2)

    path = saves.database.path
    assert snapshots.take_if_due(path) is None
    game, taken = start(saves), []
    upgrade = snapshots.take(path, "before-upgrade-from-1")
    for number in range(snapshots.KEPT + 2):
        record(saves, game, Note(str(number)))
        taken.append(snapshots.take_if_due(path))
        an_hour_passes()
        assert snapshots.take_if_due(path) is None
    assert snapshots.automatic_backups(saves.database.folder) == [*taken[:1:-1], upgrade]
    os.utime(taken[-1])
    record(saves, game, Note("too soon"))
    assert snapshots.take_if_due(path) is None


def test_a_snapshot_replaces_a_damaged_database_which_is_kept(saves, open_saves):
    game = start(saves)
    record(saves, game, stage(Ana=2, Ben=1))
    snapshot = snapshots.take_if_due(saves.database.path)
    saves.database.close()
    saves.database.path.write_bytes(b"damaged" * 999)
    aside = snapshots.restore(saves.database.folder, snapshot)
    assert (aside / database.FILE_NAME).read_bytes() == b"damaged" * 999
    assert record(open_saves(), game, stage(Ana=1, Ben=0)).state.totals == {"Ana": 9, "Ben": 3}


def test_restoring_is_refused_under_a_running_app_and_from_a_bad_file(saves, tmp_path):
    game = start(saves)
    snapshot = snapshots.take_if_due(saves.database.path)
    record(saves, game, Note("later"))
    with pytest.raises(StoreError, match="Stop it first"):
        snapshots.restore(saves.database.folder, snapshot)
    saves.database.close()
    (tmp_path / "backup.json").write_bytes(backup_of())
    (tmp_path / "torn.sqlite3").write_bytes(snapshot.read_bytes()[:10_000])
    for name in ("backup.json", "missing", "torn.sqlite3"):
        with pytest.raises(StoreError, match=name):
            snapshots.restore(saves.database.folder, tmp_path / name)
    assert notes(saves, game) == ["later"]


@pytest.mark.parametrize("works", [True, False])
def test_a_migration_is_whole_and_follows_a_snapshot(saves, open_saves, monkeypatch, works):
    game, version = start(saves), len(schema.MIGRATIONS)
    record(saves, game, Note("kept"))
    saves.database.close()
    step = "CREATE TABLE later (x)" + ("" if works else "; DROP TABLE missing")
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
        with nullcontext() if works else pytest.raises(StoreError, match="missing"):
            open_saves().database.close()
    assert sql(saves, "PRAGMA user_version") == [(version + works,)]
    assert len(sql(saves, "SELECT 1 FROM sqlite_master WHERE name = 'later'")) == works

    (snapshot,) = snapshots.automatic_backups(saves.database.folder)
    snapshots.restore(saves.database.folder, snapshot)
    assert notes(open_saves(), game) == ["kept"]
