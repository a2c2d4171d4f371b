"""The games in a file, each checked and made ready to save before anything is locked."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
from msgspec.structs import replace as with_fields

from companion.core.errors import Problem, Refusal
from companion.core.replay import Game
from companion.core.standing import Standing
from companion.core.text import Joined, Text, Words
from companion.core.words import fold, now, quoted, read_time
from companion.formats import backup as backups
from companion.formats import game_file
from companion.formats.backup import Backup, GameLog, Past, parse
from companion.formats.fields import check_plain, convert, with_names
from companion.formats.game_file import About, GameFile
from companion.saves.dates import last_played
from companion.saves.log import Action, Json, Log, decode, encode, opening, seating, with_seats
from companion.saves.saved import DAMAGE, seated
from companion.saves.versions import digest

Progress = Callable[[int, int], None]
"""Is told how many games are done, and of how many."""


@dataclass(frozen=True)
class Incoming:
    label: Words
    """Where a refusal says that it is in the file."""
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
    timed: bool
    latest: str
    """The last moment that the file names."""
    size: int
    standings: list[Standing]
    former_starts: tuple[str, ...]
    setup: str
    actions: list[str]
    """With the set-up, its log as that will be stored."""
    touched_at: str
    entries: list[str] | None = None
    """By seat, the backup's player entries. Without them, players are found by name."""
    drafts: dict[str, str] = field(default_factory=dict)
    imports: tuple[str, ...] = ()
    past: Past = field(default_factory=Past)
    log_lost: bool = False
    set_aside: bool = False

    @property
    def fingerprint(self) -> str:
        return digest([self.about, list(map(fold, self.names)), self.play])

    @property
    def bare_fingerprint(self) -> str:
        """The same, whatever its place and notes."""
        about = with_fields(self.about, location=None, notes=None)
        return replace(self, about=about).fingerprint

    @property
    def has_log(self) -> bool:
        return self.entries is not None

    @property
    def starts(self) -> set[str]:
        return {self.started_at, *self.former_starts}

    def log(self) -> Log:
        return opening(self.setup, self.starters).then(map(decode, self.actions))[0]

    def has_play_of(self, log: Log) -> bool:
        """Whether a log leads to this set-up and these events. In a file, seats leave no gaps."""
        order = {seat: n for n, seat in enumerate(seating(self.game, log)) if seat != n}
        setup, events = log.setup, log.events
        if order:
            setup, events = with_seats(self.game, [setup, events], order)
        if not self.timed:
            events = tuple({key: item for key, item in e.items() if key != "at"} for e in events)
        return self.play == digest([self.game.key, len(log.starters), setup, events])


def read(data: bytes, progress: Progress | None) -> tuple[Backup, list[Incoming]]:
    """A lone game file comes with an empty backup."""
    try:
        file = backups.read(data)
    except Refusal as refusal:
        raise Problem(_placed(refusal)) from None
    if isinstance(file, Backup):
        return file, from_backup(file, progress)
    return Backup([]), [_from_file(file, now(), Text("This game"))]


def _placed(refusal: Refusal) -> Words:
    cause = Joined([refusal.words, f"({refusal.rule})"]) if refusal.rule else refusal.words
    if refusal.event is None:
        return cause
    return Text("Event {number}: {cause}", number=refusal.event, cause=cause)


def _from_file(file: GameFile, moment: str, label: Words) -> Incoming:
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
        play=digest([game.key, starters, setup, events]),
        timed=bool(times),
        latest=max([started_at, finished_at or "", *times]),
        size=len(msgspec.json.encode([setup, events, about.location, about.notes])),
        standings=game.tally.standings(replay) if finished_at else [],
        former_starts=about.former_starts,
        setup=encode(setup),
        actions=actions,
        touched_at=max([finished_at or started_at, *times]),
    )


def from_backup(backup: Backup, progress: Progress | None = None) -> list[Incoming]:
    parts, checked, moment = backup.every_game, [], now()
    for index, part in enumerate(parts):
        if progress:
            progress(index, len(parts))
        label = Text("Game {number} of {games}", number=index + 1, games=len(parts))
        try:
            game_file.check_size(bytes(part))
            value = parse(part)
            label = Joined([label, *_known_as(value)])
            incoming = _from_file(game_file.from_json(value), moment, label)
        except Refusal as refusal:
            raise Problem(Joined([label, _placed(refusal)], ": ")) from None
        if index >= len(parts) - len(backup.set_aside):
            incoming = replace(incoming, set_aside=True)
        elif index >= len(backup.games):
            incoming = replace(incoming, deleted_at=moment)
        if (log := backup.logs.get(incoming.about.id or "")) is not None:
            try:
                incoming = _with_log(incoming, backup, msgspec.json.decode(log, type=GameLog))
            except DAMAGE:
                incoming = replace(incoming, log_lost=True)
        checked.append(incoming)
    return checked


def _known_as(value: Any) -> list[Words]:
    """Enough to find a game in a long file, even if it cannot be read."""
    if isinstance(value, dict):
        if isinstance(game_id := value.get("id"), str):
            return [Text("(id {id})", id=quoted(game_id))]
        if isinstance(names := value.get("players"), list) and names:
            listed = ", ".join(name for name in names[:8] if isinstance(name, str))
            return [f"({quoted(listed)})"]
    return []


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
        opened = [names[str(seat)] for seat in seats]
        for seat, name in zip(seats, opened, strict=True):
            if opened.count(name) > 1:
                names[str(seat)] = backup.players[kept.seats[seat]].name
    seated_names = tuple(names[str(seat)] for seat in seats)
    if seated_names != incoming.names or not incoming.has_play_of(log):
        raise ValueError("the game file has been edited")
    # What is in effect was checked with the game file. Undo and redo can bring back the rest.
    in_effect = set(map(id, (log.setup, *log.events)))
    values = [(setup, game.setup_type)]
    for action in actions:
        times = action.at, action.started_at, action.finished_at, *(action.dates or ())
        for moment in filter(None, times):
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
    if (past := kept.past or Past()).actions > len(actions):
        raise ValueError("the past is longer than the log")
    former = {*incoming.former_starts, *map(read_time, log.starts)} - {incoming.started_at}
    return replace(
        incoming,
        starters=starters,
        seats=seats,
        deleted_at=incoming.deleted_at and read_time(kept.deleted_at or incoming.deleted_at),
        former_starts=tuple(sorted(former)),
        setup=encode(setup),
        actions=list(map(encode, actions)),
        touched_at=read_time(kept.touched_at),
        entries=kept.seats,
        drafts=kept.drafts,
        imports=kept.imports,
        past=past,
    )
