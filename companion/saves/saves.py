"""The saved games of one data folder, and every write to one. Each is on disk before it returns."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from companion.core.errors import Problem, Refusal, Stale
from companion.core.events import Event
from companion.core.replay import Game
from companion.core.text import Text
from companion.core.words import clean_names, fold, now, read_time
from companion.games.registry import RULES_VERSION
from companion.saves import dates, details, saved, versions
from companion.saves.devices import Viewer
from companion.saves.editing import Edit, check_distinct, checked, record_size, summarise
from companion.saves.log import Action, encode, with_seats
from companion.saves.saved import Saved, seated
from companion.store import games, players, settings
from companion.store.database import Connection, Database

T = TypeVar("T")
_GAMES_IN_MEMORY = 48
_BATCH = 200


class Saves:
    def __init__(self, folder: Path, database: Database | None = None) -> None:
        self.folder, self.database = folder, database or Database(folder)
        self._loaded: OrderedDict[str, Saved[Any]] = OrderedDict()
        self._answers: tuple[int, dict[Hashable, Any]] = (-1, {})
        self._lock = threading.Lock()

    def reading(self) -> AbstractContextManager[Connection]:
        return self.database.reading()

    def writing(self) -> AbstractContextManager[Connection]:
        return self.database.writing()

    def close(self) -> None:
        self.database.close()

    def remembered(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(db, *arguments)`, done once for each state of the history."""
        with self.reading() as db:
            (kept_at, answers), epoch = self._answers, settings.epoch(db)
            if kept_at != epoch:
                answers = {}
                self._answers = epoch, answers
            if (work, arguments) not in answers:
                answers[work, arguments] = work(db, *arguments)
            answer: T = answers[work, arguments]
            return answer

    def refresh_summaries(self, everything: bool = False) -> None:
        """Rebuild the standings that another version of the rules wrote, or all of them."""
        with self.reading() as db:
            stale = games.with_other_rules(db, -1 if everything else RULES_VERSION)
        # In batches, so that a game in progress never waits long for the lock.
        for start in range(0, len(stale), _BATCH):
            with self.writing() as db:
                for game_id in stale[start : start + _BATCH]:
                    with suppress(saved.Unreadable, saved.NoSuchGame):
                        game = saved.load(db, game_id)
                        summarise(db, game, game.replay)
                        settings.touch(db)

    def open(self, game_id: str) -> Saved[Any]:
        with self.reading() as db:
            return self._load(db, game_id)

    def pulse(self, game_id: str | None = None) -> str:
        """Changes whenever a screen showing this game, or showing none, is out of date."""
        with self.reading() as db:
            row = games.find(db, game_id) if game_id else None
            return f"{settings.epoch(db)}.{row.revision if row else 0}"

    def is_empty(self) -> bool:
        """Samples aside."""
        with self.reading() as db:
            return not games.real(db)

    def unfinished(self, most: int) -> list[str]:
        with self.reading() as db:
            return games.unfinished(db, most)

    def latest(self, kind: str | None = None) -> str | None:
        """The game that was begun last: of one kind, or of any."""
        with self.reading() as db:
            return games.latest(db, now(), kind)

    def start(
        self, game: Game[Any], names: Sequence[str], setup: Any, after: str | None = None
    ) -> str:
        """`after` names the game that this is a rematch of. One already begun is joined."""
        with self.writing() as db:
            game_id = _rematch_id(db, after) if after else new_id()
            if games.exists(db, game_id):
                if set(map(fold, names)) == set(map(fold, self._load(db, game_id).starters)):
                    return game_id
                game_id = new_id()  # Other people, so another game.
            _start(db, game_id, game, names, setup)
        return game_id

    def rematch_of(self, game_id: str) -> str | None:
        """The rematch that is being played now, if there is one."""
        with self.reading() as db:
            following = _rematch_id(db, game_id)
            return following if games.exists(db, following) else None

    def record(self, viewer: Viewer, *events: Event, consume: Iterable[str] = ()) -> Saved[Any]:
        """Add events as one action, using up the drafts that they were made from."""
        if not events:
            raise Refusal(Text("There is nothing to save."))
        consume = tuple(consume)
        with self._editing(viewer, up_to_date=False) as (edit, game):
            viewer.check_entry(edit.db, game, events, consume)
            moment = now()
            stored = edit.stored_events([replace(event, at=moment) for event in events])
            used = {part: game.drafts[part] for part in consume if part in game.drafts}
            action = Action("record", moment, len(game.log.events), 0, stored, drafts=used)
            return edit.commit(action, dict.fromkeys(used))

    def correct(
        self, viewer: Viewer, index: int, *events: Event, drawn: int | None = None
    ) -> Saved[Any]:
        """Replace or remove the entry that was at this place in revision `drawn`, or `seen`.

        The new events keep the entry's time, and the game's rules hold the later ones as played.
        """
        with self._editing(viewer) as (edit, game):
            replay, since = game.replay, viewer.seen if drawn is None else drawn
            # Even this screen's own action may have moved what the index points at.
            moved = games.others_actions(edit.db, game.row.key, since, None)
            if moved or not 0 <= index < len(replay.events):
                raise Stale
            place = replay.entry(index)
            timed = [replace(event, at=replay.events[index].at) for event in events]
            old, new = [*replay.events[place.start :]], [*game.game.corrected(replay, place, timed)]
            while len(old) > len(place) and len(new) > len(events) and old[-1] == new[-1]:
                del old[-1], new[-1]
            stored = edit.stored_events(new)
            action = Action("correct", now(), place.start, len(old), stored, removal=not events)
            return edit.commit(action, later=place.start + len(events))

    def change_setup(self, viewer: Viewer, setup: Any) -> Saved[Any]:
        with self._editing(viewer) as (edit, _):
            return edit.commit(Action("correct", now(), setup=edit.stored_setup(setup)), later=0)

    def change_date(self, viewer: Viewer, started_at: str) -> Saved[Any]:
        with self._editing(viewer, up_to_date=False) as (edit, _):
            started_at, moment = read_time(started_at), now()
            if started_at > moment:
                raise Problem(Text("That day has not come yet. Choose today or an earlier day."))
            return edit.commit(Action("correct", moment, started_at=started_at))

    def change_player(self, viewer: Viewer, wrong: str, right: str) -> Saved[Any]:
        """If both are at the table, each gets what the other did."""
        with self._editing(viewer) as (edit, game):
            if wrong not in game.state.seats:
                raise Refusal(Text("{player} is not at this table.", player=wrong))
            one, other = map(edit.names.index, (wrong, edit.sit(right)))
            if one == other:
                raise Problem(Text("That is {player} already.", player=wrong))
            log, moved = game.log, {one: other, other: one}
            starters = tuple(moved.get(seat, seat) for seat in log.starters)
            setup, events = with_seats(game.game, [log.setup, log.events], moved)
            return edit.commit_players(starters, setup, events, moved)

    def change_line_up(self, viewer: Viewer, names: Sequence[str]) -> Saved[Any]:
        """The same game, begun by these players."""
        with self._editing(viewer) as (edit, game):
            names = clean_names(map(edit.sit, clean_names(names)))
            setup, events = game.game.reseated(game.replay, names)
            starters = tuple(map(edit.names.index, names))
            stored = edit.stored_setup(setup), edit.stored_events(events)
            return edit.commit_players(starters, *stored, {})

    def undo(self, viewer: Viewer, target: int) -> Saved[Any]:
        with self._editing(viewer) as (edit, game):
            if (done := game.log.done) is None or done.number != target:
                raise Stale
            # An update brought the other copy's drafts, which go with it.
            back = dict.fromkeys(game.drafts if done.action.kind == "update" else (), "null")
            back |= done.action.drafts
            taken = {part: game.drafts[part] for part in back if part in game.drafts}
            action = Action("undo", now(), drafts=taken, target=target)
            restored = {part: None if body == "null" else body for part, body in back.items()}
            return edit.commit(action, restored)

    def redo(self, viewer: Viewer, target: int) -> Saved[Any]:
        with self._editing(viewer) as (edit, game):
            if (undone := game.redoable) is None or undone.number != target:
                raise Stale
            action = Action("redo", now(), target=target)
            return edit.commit(action, dict.fromkeys(undone.action.drafts) | undone.drafts)

    def put_draft(self, viewer: Viewer, part: str, value: object) -> None:
        """Keep one part of a half-made entry, or clear it with None."""
        with self._editing(viewer, up_to_date=False) as (edit, game):
            viewer.check_draft(edit.db, game, part)
            body = None if value is None else encode(seated(game.game, value, game.by_seat))
            revision = game.row.revision + 1
            games.put_drafts(edit.db, game.row.key, revision, viewer.device, {part: body})
            games.update(edit.db, game.row.key, revision=revision, touched_at=now())

    def annotate(
        self, game_id: str, location: str, notes: str, was: tuple[str, str] | None = None
    ) -> bool:
        """`was` is what the typing began from. True if another device's notes were kept too."""
        with self.writing() as db:
            return details.annotate(db, game_id, location, notes, was)

    def set_deleted(self, game_id: str, deleted: bool) -> None:
        """Deleting only sets a date, so it can be taken back."""
        with self.writing() as db:
            if (row := games.find(db, game_id)) is None:
                raise saved.NoSuchGame(game_id)
            games.update(db, row.key, deleted_at=now() if deleted else None)
            if not deleted:
                check_distinct(games.seats(db, row.key))
            versions.mark_copies(db, row.copy_of)
            settings.touch(db)

    def _load(self, db: Connection, game_id: str) -> Saved[Any]:
        with self._lock:
            earlier = self._loaded.get(game_id)
        game = saved.load(db, game_id, earlier)
        if earlier is not None and earlier.row.revision > game.row.revision:
            return saved.load(db, game_id)  # Another thread cached a later revision.
        with self._lock:
            self._loaded[game_id] = game
            self._loaded.move_to_end(game_id)
            if len(self._loaded) > _GAMES_IN_MEMORY:
                self._loaded.popitem(last=False)
        return game

    @contextmanager
    def _editing(
        self, viewer: Viewer, up_to_date: bool = True
    ) -> Iterator[tuple[Edit, Saved[Any]]]:
        """With `up_to_date`, refused if the viewer has missed any action of another device's."""
        with self.writing() as db:
            game = self._load(db, viewer.game_id)
            if game.row.deleted_at:
                raise Problem(
                    Text("Not saved: this game has been deleted. History can bring it back.")
                )
            if up_to_date and viewer.missed(db, game):
                raise Stale
            yield Edit(db, game, viewer.device), game


def new_id() -> str:
    return secrets.token_hex(5)


def _rematch_id(db: Connection, game_id: str) -> str:
    """The id of the rematch that is being played now, or else of the next one.

    It follows from the game before, so that every screen finds the same.
    """
    while True:
        game_id = sha256(f"after {game_id}".encode()).hexdigest()[:10]
        row = games.find(db, game_id)
        if row is None:
            return game_id
        lately = dates.between(row.touched_at, now()) < dates.ONE_SITTING
        if lately and not (row.finished_at or row.deleted_at):
            return game_id


def _start(db: Connection, game_id: str, game: Game[Any], names: Sequence[str], setup: Any) -> None:
    names, moment = clean_names(names), now()
    stored = encode(seated(game, checked(setup, game.setup_type), names))
    game.begin(names, setup)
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
    record_size(db, saved.read(db, game_id)[0])
    settings.touch(db)
