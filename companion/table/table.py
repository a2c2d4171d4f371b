"""Starting a game, and every write to one. Each is on disk before it returns."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from companion.core.errors import Problem, Refusal, Stale
from companion.core.events import Event
from companion.core.replay import Game, Replay
from companion.core.words import clean_name, clean_names, now
from companion.formats import game_file, text
from companion.formats.fields import check_plain, convert
from companion.games.registry import RULES_VERSION
from companion.store import games, players, settings
from companion.store.database import Connection, Database
from companion.table import saved
from companion.table.log import Action, Log, encode, seating
from companion.table.saved import Saved, Stored, seated

_GAMES_IN_MEMORY = 48


@dataclass(frozen=True)
class Viewer:
    """Who is writing, and the revision of the game that their screen was showing."""

    game_id: str
    device: str
    seen: int


class Table:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self._loaded: OrderedDict[str, Saved[Any]] = OrderedDict()
        self._lock = threading.Lock()

    def open(self, game_id: str) -> Saved[Any]:
        with self.database.reading() as db:
            return self._load(db, game_id)

    def pulse(self, game_id: str | None = None) -> str:
        """Changes whenever a screen showing this game, or showing none, is out of date."""
        with self.database.reading() as db:
            row = games.find(db, game_id) if game_id else None
            return f"{settings.epoch(db)}.{row.revision if row else 0}"

    def unfinished(self, most: int) -> list[str]:
        with self.database.reading() as db:
            return games.unfinished(db, most)

    def latest(self) -> str | None:
        with self.database.reading() as db:
            return games.latest(db)

    def start(self, game: Game[Any], names: Sequence[str], setup: Any) -> str:
        names = clean_names(names)
        stored = encode(seated(game, _checked(setup, game.setup_type), names))
        game.begin(names, setup)
        game_id, moment = new_id(), now()
        with self.database.writing() as db:
            key = games.add(
                db,
                id=game_id,
                kind=game.key,
                starters=len(names),
                setup=stored,
                started_at=moment,
                touched_at=moment,
                rules_version=RULES_VERSION,
            )
            for seat, name in enumerate(names):
                entry = players.find_or_add(db, name)
                games.add_seat(db, key, seat, entry.id)
                players.seen(db, players.person(db, entry).id)
            check_distinct(games.seats(db, key))
            _weigh(db, saved.read(db, game_id)[0])
            settings.touch(db)
        return game_id

    def record(self, viewer: Viewer, *events: Event, consume: Iterable[str] = ()) -> Saved[Any]:
        """Add events as one action, using up the drafts that they were made from."""
        if not events:
            raise Refusal("There is nothing to save.")
        consume = tuple(consume)
        with self._writing(viewer, consume) as (db, game):
            moment = now()
            game, stored = self._seat(db, game, events, moment)
            used = {part: game.drafts[part] for part in consume if part in game.drafts}
            action = Action("record", moment, len(game.log.events), 0, stored, drafts=used)
            return self._commit(db, viewer, game, action, dict.fromkeys(used))

    def correct(self, viewer: Viewer, index: int, *events: Event) -> Saved[Any]:
        """Replace one event, or remove it. Refused if a later event would no longer hold."""
        with self._writing(viewer) as (db, game):
            # Even this screen's own action may have moved what the index points at.
            moved = games.overtaken(db, game.row.key, viewer.seen, None, ())
            if moved or not 0 <= index < len(game.log.events):
                raise Stale
            game, stored = self._seat(db, game, events, game.replay.events[index].at)
            return self._commit(db, viewer, game, Action("correct", now(), index, 1, stored))

    def change_setup(self, viewer: Viewer, setup: Any) -> Saved[Any]:
        with self._writing(viewer) as (db, game):
            stored = seated(game.game, _checked(setup, game.game.setup_type), game.sitting)
            return self._commit(db, viewer, game, Action("correct", now(), setup=stored))

    def undo(self, viewer: Viewer, target: int) -> Saved[Any]:
        with self._writing(viewer) as (db, game):
            if game.log.done is None or game.log.done.number != target:
                raise Stale
            action = Action("undo", now(), target=target)
            return self._commit(db, viewer, game, action, dict(game.log.done.action.drafts))

    def redo(self, viewer: Viewer, target: int) -> Saved[Any]:
        with self._writing(viewer) as (db, game):
            if game.log.undone is None or game.log.undone.number != target:
                raise Stale
            action = Action("redo", now(), target=target)
            used = dict.fromkeys(game.log.undone.action.drafts)
            return self._commit(db, viewer, game, action, used)

    def put_draft(self, viewer: Viewer, part: str, value: object) -> None:
        """Keep one part of a half-made entry, or clear it with None."""
        with self._writing(viewer, [part]) as (db, game):
            body = None if value is None else encode(seated(game.game, value, game.sitting))
            revision = game.row.revision + 1
            games.put_drafts(db, game.row.key, revision, viewer.device, {part: body})
            games.update(db, game.row.key, revision=revision, touched_at=now())

    def annotate(self, game_id: str, location: str, notes: str) -> None:
        check_plain([location, notes])
        with self.database.writing() as db:
            key = saved.read(db, game_id)[0].row.key
            games.update(db, key, location=location.strip() or None, notes=notes.strip() or None)
            _weigh(db, saved.read(db, game_id)[0])
            settings.touch(db)

    def set_deleted(self, game_id: str, deleted: bool) -> None:
        """Deleting only sets a date, so it can be taken back."""
        with self.database.writing() as db:
            if (row := games.find(db, game_id)) is None:
                raise saved.NoSuchGame(game_id)
            games.update(db, row.key, deleted_at=now() if deleted else None)
            settings.touch(db)

    def _load(self, db: Connection, game_id: str) -> Saved[Any]:
        with self._lock:
            earlier = self._loaded.get(game_id)
        game = saved.load(db, game_id, earlier)
        if earlier is not None and earlier.row.revision > game.row.revision:
            return saved.load(db, game_id)  # Another thread has seen further than this reader.
        with self._lock:
            self._loaded[game_id] = game
            self._loaded.move_to_end(game_id)
            if len(self._loaded) > _GAMES_IN_MEMORY:
                self._loaded.popitem(last=False)
        return game

    @contextmanager
    def _writing(
        self, viewer: Viewer, parts: Iterable[str] = ()
    ) -> Iterator[tuple[Connection, Saved[Any]]]:
        with self.database.writing() as db:
            game = self._load(db, viewer.game_id)
            if game.row.deleted_at:
                raise Problem("Not saved: this game has been deleted. History can bring it back.")
            if games.overtaken(db, game.row.key, viewer.seen, viewer.device, parts):
                raise Stale
            yield db, game

    def _seat(
        self, db: Connection, game: Saved[Any], events: Sequence[Event], at: str | None
    ) -> tuple[Saved[Any], tuple[dict[str, Any], ...]]:
        """The events as they are stored, and the game with a seat for any newcomer in them."""
        stamped = [msgspec.structs.replace(event, at=at) for event in events]
        plain = [msgspec.to_builtins(_checked(event, game.game.event_type)) for event in stamped]
        seats, names = list(game.seats), list(game.sitting)
        for event in plain:
            if event["type"] != "join" or event["player"] in names:
                continue
            entry = players.find_or_add(db, clean_name(event["player"]))
            person = players.person(db, entry)
            event["player"] = person.name
            if person.name not in names:
                entries = [seat.entry for seat in seats]
                if entry.id in entries:
                    names[entries.index(entry.id)] = person.name
                else:
                    games.add_seat(db, game.row.key, len(seats), entry.id)
                    seats.append(games.Seat(entry.id, person))
                    names.append(person.name)
                players.seen(db, person.id)
        return replace(game, seats=tuple(seats)), tuple(seated(game.game, plain, names))

    def _commit(
        self,
        db: Connection,
        viewer: Viewer,
        game: Saved[Any],
        action: Action,
        drafts: dict[str, Any] | None = None,
    ) -> Saved[Any]:
        log, kept = game.log.then([action])
        game_file.check_length(len(log.events))
        try:
            stored = Stored(game.row, _reseat(db, game, log), log)
            replay = saved.play(stored, game, kept)
        except Refusal as refusal:
            raise _explained(refusal, game, action) from None
        except saved.DAMAGE as error:
            raise saved.Unreadable(game.row.id, error) from None
        key, revision = game.row.key, game.row.revision + 1
        games.add_action(db, key, log.length, revision, viewer.device, encode(action))
        games.put_drafts(db, key, revision, viewer.device, drafts or {})
        finished_at = (game.row.finished_at or action.at) if replay.state.finished else None
        games.update(db, key, revision=revision, touched_at=action.at, finished_at=finished_at)
        _weigh(db, stored)
        if finished_at or game.row.finished_at:
            summarise(db, stored, replay)
            settings.touch(db)
        row = msgspec.structs.replace(game.row, revision=revision, finished_at=finished_at)
        return Saved(row, stored.seats, log, replay, games.drafts(db, key))


# No choice of names can swell events stored in this many bytes past the limit of a game file.
SURELY_SMALL = text.GAME_BYTES // 64


def new_id() -> str:
    return secrets.token_hex(5)


def check_exportable(db: Connection, game_id: str) -> None:
    """Whatever the app writes, it can import again."""
    text.check_size(len(game_file.encode(saved.export(db, game_id))), text.GAME_BYTES)


def check_distinct(seats: Sequence[games.Seat]) -> None:
    people = [seat.person for seat in seats if seat.sat]
    for person in people:
        if people.count(person) > 1:
            raise Refusal(f"Two of these players have been merged into one, {person.name}.")


def summarise(db: Connection, stored: Stored, replay: Replay[Any]) -> None:
    """Write the standings that statistics read. They can always be rebuilt from the events."""
    standings = stored.game.tally.standings(replay) if replay.state.finished else []
    seats = [stored.sitting.index(standing.player) for standing in standings]
    rows = [(seat, stored.seats[seat].entry, s) for seat, s in zip(seats, standings, strict=True)]
    games.put_standings(db, stored.row.key, rows)
    games.update(db, stored.row.key, rules_version=RULES_VERSION)


def _reseat(db: Connection, game: Saved[Any], log: Log) -> tuple[games.Seat, ...]:
    """Mark which of the late seats this log fills."""
    if len(game.seats) == game.row.starters:
        return game.seats
    filled = seating(game.row.starters, log.events)
    seats = [games.Seat(s.entry, s.person, place in filled) for place, s in enumerate(game.seats)]
    check_distinct(seats)
    for place, seat in enumerate(seats):
        if seat != game.seats[place]:
            games.set_sat(db, game.row.key, place, seat.sat)
    return tuple(seats)


def _weigh(db: Connection, stored: Stored) -> None:
    row, log = stored.row, stored.log
    size = len(msgspec.json.encode([log.setup, log.events, row.location, row.notes]))
    games.update(db, row.key, size=size)
    # A seat number takes four bytes or more with its quotes and comma, so this bounds the file.
    swell = max(len(msgspec.json.encode(name)) + 1 for name in stored.names) / 4
    if size * swell > text.GAME_BYTES / 2:
        check_exportable(db, row.id)


def _checked(value: Any, shape: Any) -> Any:
    """Hold what the screens write to the same limits as a file."""
    plain = msgspec.to_builtins(value)
    check_plain(plain)
    return convert(plain, shape)


def _explained(refusal: Refusal, game: Saved[Any], action: Action) -> Refusal:
    """Name the later entry that a correction would break."""
    if action.kind != "correct" or refusal.event is None:
        return refusal
    if refusal.event < action.start + len(action.events):
        return refusal
    index = refusal.event - len(action.events) + action.removed
    later = game.replay.describe(index, game.replay.events[index])
    return Refusal(f"Not changed: that would break a later entry, {later}. {refusal}", refusal.rule)
