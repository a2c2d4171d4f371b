"""Checking the games in a file and turning them into rows, before anything is locked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

import msgspec

from companion.core.errors import Problem, Refusal
from companion.core.replay import Game
from companion.core.standing import Standing
from companion.core.words import fold, quoted, read_time
from companion.formats import game_file
from companion.formats.backup import Backup, GameLog, parse
from companion.formats.fields import check_plain, convert, with_names
from companion.formats.game_file import About, GameFile
from companion.table.dates import last_played
from companion.table.log import Action, Json, Log, encode, seating
from companion.table.saved import DAMAGE, seated


@dataclass(frozen=True)
class Rows:
    """A game's log as it will be stored."""

    setup: str
    actions: list[str]
    touched_at: str
    entries: list[str] | None = None
    """By seat, the backup's player entries. Without them, players are found by name."""
    drafts: dict[str, str] = field(default_factory=dict)
    imports: tuple[str, ...] = ()


@dataclass(frozen=True)
class Incoming:
    label: str
    """How a message names this game."""
    game: Game[Any]
    about: About
    """As the file gave it."""
    started_at: str
    finished_at: str | None
    deleted_at: str | None
    starters: int
    names: tuple[str, ...]
    seats: tuple[int, ...]
    """The seat of each of those names."""
    play: str
    """A digest of the set-up and events, whatever the players are called."""
    untimed: str
    """The same, whenever each event happened."""
    timed: bool
    length: int
    latest: str
    """The last moment that the file names."""
    size: int
    standings: list[Standing]
    rows: Rows
    log_lost: bool = False

    @property
    def fingerprint(self) -> str:
        return _digest([self.about, list(map(fold, self.names)), self.play])

    @property
    def bare_fingerprint(self) -> str:
        """The same, whatever its place and notes."""
        about = msgspec.structs.replace(self.about, location=None, notes=None)
        return replace(self, about=about).fingerprint

    @property
    def details_mark(self) -> str:
        """Remembered once its place and notes have been merged into a saved game."""
        return _digest(["details", self.fingerprint])


def digest_play(kind: str, starters: int, setup: Json, events: Sequence[Json], timed: bool) -> str:
    if not timed:
        events = [{key: item for key, item in event.items() if key != "at"} for event in events]
    return _digest([kind, starters, setup, events])


def digest_log(game: Game[Any], log: Log, timed: bool) -> str:
    """The same digest as that of the log's game file, where empty seats leave no gap."""
    order = {str(seat): str(place) for place, seat in enumerate(seating(game, log))}
    setup, events = log.setup, log.events
    if any(seat != place for seat, place in order.items()):
        setup, events = with_names(game, [setup, events], order.__getitem__)
    return digest_play(game.key, len(log.starters), setup, events, timed)


def from_file(file: GameFile, moment: str, label: str) -> Incoming:
    replay, about = file.replay, file.about
    game, starters = replay.game, len(replay.players)
    plain = msgspec.to_builtins(replay.events)
    joiners = [event["player"] for event in plain if event["type"] == game.joining]
    names = tuple(dict.fromkeys([*replay.players, *joiners]))
    setup, events = seated(game, replay.setup, names), seated(game, plain, names)
    times = [event.at for event in replay.events if event.at]
    started_at = about.started_at or min(times, default=about.finished_at or moment)
    finished_at = None
    if replay.state.finished:
        finished_at = about.finished_at or last_played(replay, started_at)
    actions = [
        encode(Action("import", event.get("at", moment), index, 0, (event,)))
        for index, event in enumerate(events)
    ]
    return Incoming(
        label=label,
        game=game,
        about=about,
        started_at=started_at,
        finished_at=finished_at,
        deleted_at=None,
        starters=starters,
        names=names,
        seats=tuple(range(len(names))),
        play=digest_play(game.key, starters, setup, events, bool(times)),
        untimed=digest_play(game.key, starters, setup, events, False),
        timed=bool(times),
        length=len(events),
        latest=max([started_at, finished_at or "", *times]),
        size=len(msgspec.json.encode([setup, events, about.location, about.notes])),
        standings=game.tally.standings(replay) if finished_at else [],
        rows=Rows(encode(setup), actions, max([finished_at or started_at, *times])),
    )


def from_backup(
    backup: Backup, moment: str, progress: Callable[[int, int], None] | None
) -> list[Incoming]:
    parts = [*backup.games, *backup.deleted]
    checked = []
    for index, part in enumerate(parts):
        if progress:
            progress(index, len(parts))
        label = f"Game {index + 1} of {len(parts)}"
        try:
            game_file.check_size(bytes(part))
            value = parse(part)
            label += _known_as(value)
            incoming = from_file(game_file.from_json(value), moment, label)
        except Refusal as refusal:
            raise Problem(f"{label}: {refusal.in_full()}") from None
        if index >= len(backup.games):
            incoming = replace(incoming, deleted_at=moment)
        if (log := backup.logs.get(incoming.about.id or "")) is not None:
            try:
                incoming = _with_log(incoming, backup, msgspec.json.decode(log, type=GameLog))
            except DAMAGE:
                incoming = replace(incoming, log_lost=True)
        checked.append(incoming)
    return checked


def _known_as(value: Any) -> str:
    """Enough to find a game in a long file, even if it cannot be read."""
    if isinstance(value, dict):
        if isinstance(game_id := value.get("id"), str):
            return f" (id {quoted(game_id)})"
        if isinstance(names := value.get("players"), list) and names:
            return f" ({quoted(', '.join(name for name in names[:8] if isinstance(name, str)))})"
    return ""


def _with_log(incoming: Incoming, backup: Backup, kept: GameLog) -> Incoming:
    """The game with its own undo history. Raises unless that leads to this very game file."""
    game, starters = incoming.game, kept.starters or incoming.starters
    names = {str(seat): backup.person(entry).name for seat, entry in enumerate(kept.seats)}
    setup = msgspec.json.decode(kept.setup, type=Json)
    actions = [msgspec.json.decode(action, type=Action) for action in kept.actions]
    log, _ = Log(setup, tuple(range(starters))).then(actions)
    seats = seating(game, log)
    if incoming.deleted_at:
        # Two entries that have been merged since it was deleted stay apart in it.
        sitting = [names[str(seat)] for seat in seats]
        for seat, name in zip(seats, sitting, strict=True):
            if sitting.count(name) > 1:
                names[str(seat)] = backup.players[kept.seats[seat]].name
    played = digest_log(game, log, incoming.timed)
    if (played, tuple(names[str(seat)] for seat in seats)) != (incoming.play, incoming.names):
        raise ValueError("the game file has been edited")
    # What is in effect was checked with the game file. Undo and redo can bring back the rest.
    in_effect = set(map(id, (log.setup, *log.events)))
    values = [(setup, game.setup_type)]
    for action in actions:
        for moment in filter(None, (action.at, action.started_at, *(action.dates or ()))):
            read_time(moment)
        if max(action.starters or (starters - 1,)) >= len(names):
            raise ValueError("a starter has no seat")
        values += [(event, game.event_type) for event in action.events]
        values += [] if action.setup is None else [(action.setup, game.setup_type)]
    for value, shape in values:
        if id(value) not in in_effect:
            check_plain(value)
            convert(with_names(game, value, names.__getitem__), shape)
    for drafts in (kept.drafts, *(action.drafts for action in actions)):
        for body in drafts.values():
            with_names(game, msgspec.json.decode(body), names.__getitem__)
    bodies, touched_at = list(map(encode, actions)), read_time(kept.touched_at)
    rows = Rows(encode(setup), bodies, touched_at, kept.seats, kept.drafts, kept.imports)
    deleted_at = incoming.deleted_at and read_time(kept.deleted_at or incoming.deleted_at)
    return replace(incoming, starters=starters, rows=rows, seats=seats, deleted_at=deleted_at)


def _digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:32]
