"""A backup: every game file, and beside them what a game file has no place for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
from msgspec import Raw, Struct

from companion.core.errors import Refusal
from companion.core.text import Text
from companion.core.words import clean_name, fold, quoted, read_time
from companion.formats import game_file, text
from companion.formats.fields import check_plain, convert

_Id = Annotated[str, msgspec.Meta(min_length=1, max_length=200)]
_Moment = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
"""Milliseconds since 1970."""
_LONGEST_MERGE = 20


class Person(Struct, frozen=True, omit_defaults=True):
    """One entry in the list of players."""

    id: _Id
    name: str
    seen_at: str | None = None
    merged_into: str | None = None
    former_names: tuple[str, ...] = ()
    colour: str = ""
    symbol: str = ""
    picked_at: str | None = None
    """When they chose that colour, symbol and face, if they did."""
    hidden: bool = False
    face: str | None = None


class Ruling(Struct, frozen=True, omit_defaults=True):
    """One of the table's own rulings."""

    id: _Id
    game: str
    text: str
    at: str
    clause: str | None = None
    question: str | None = None
    deleted_at: str | None = None


class EarlierVersions(Struct, frozen=True):
    """Earlier versions of a game that had these players and this start."""

    players: tuple[str, ...]
    started_at: str
    until: dict[str, _Moment]
    """By the digest of the set-up and events."""


class Past(Struct, frozen=True, omit_defaults=True):
    """The versions that a game has been through, as far as its own log does not tell them."""

    actions: Annotated[int, msgspec.Meta(ge=0)] = 0
    """How many actions the log had when this was written."""
    since: _Moment = 0
    left: tuple[EarlierVersions, ...] = ()
    details_since: _Moment = 0
    details_left: dict[str, _Moment] = {}
    """The same for its place and notes."""


class GameLog(Struct, frozen=True, omit_defaults=True):
    """How a game came to be as it is. Players are seat numbers here."""

    seats: list[str]
    setup: Raw
    actions: list[Raw]
    touched_at: str
    drafts: dict[str, str] = {}
    deleted_at: str | None = None
    imports: tuple[str, ...] = ()
    starters: Annotated[int, msgspec.Meta(ge=1, le=100)] | None = None
    """How many seats were taken before any correction. By default, as in the game file."""
    past: Past | None = None


@dataclass(frozen=True)
class Backup:
    """The games and logs are still slices of the file, to be parsed one at a time."""

    games: list[Raw]
    deleted: list[Raw] = field(default_factory=list)
    players: dict[str, Person] = field(default_factory=dict)
    rulings: list[Ruling] = field(default_factory=list)
    logs: dict[str, Raw] = field(default_factory=dict)
    set_aside: list[Raw] = field(default_factory=list)

    @property
    def every_game(self) -> list[Raw]:
        return [*self.games, *self.deleted, *self.set_aside]

    def person(self, entry: str) -> Person:
        """Who an entry stands for, at the end of any merges."""
        found = self.players[entry]
        while found.merged_into is not None:
            found = self.players[found.merged_into]
        return found


class _Key:
    """Equal only to itself, so that a field given twice is seen twice."""

    def __init__(self, name: str) -> None:
        self.name = name


_split = msgspec.json.Decoder(dict[_Key, Raw], dec_hook=lambda _, name: _Key(name)).decode
_NOT_JSON = (msgspec.DecodeError, RecursionError)


def read(data: bytes) -> Backup | game_file.GameFile:
    """Whichever of the two this is."""
    text.check_size(len(data), text.BACKUP_BYTES)
    if data.startswith(b"SQLite format"):
        raise text.Foreign(Text("This is a database. To go back to it, use the restore command."))
    source = text.decode(data)
    # Sliced and not parsed, as a whole backup's values would take ten times its size in memory.
    parts = _parts(source) if '"games"' in source else {}
    if "games" not in parts or "game" in parts:
        if len(data) > text.GAME_BYTES and not text.opens_an_object(source):
            raise text.Foreign(text.NOT_OURS)
        game_file.check_size(data)
        return game_file.from_json(text.parse(source))
    del source
    version = parse(parts["format"]) if "format" in parts else None
    if type(version) is not int and not re.search(rb'"events"|^\[\s*\]', parts["games"]):
        raise text.Foreign(text.NOT_OURS)
    game_file.check_format(version)
    backup = Backup(
        games=_slices(parts, "games", list[Raw]),
        deleted=_slices(parts, "deleted", list[Raw]) if "deleted" in parts else [],
        logs=_slices(parts, "logs", dict[str, Raw]) if "logs" in parts else {},
        set_aside=_slices(parts, "set_aside", list[Raw]) if "set_aside" in parts else [],
    )
    try:
        _add_players(backup, _records(parts, "players", Person))
    except Refusal as refusal:
        raise Refusal(Text("In the list of players: {cause}", cause=refusal.words)) from None
    try:
        backup.rulings.extend(map(_dated, _records(parts, "rulings", Ruling)))
    except Refusal as refusal:
        raise Refusal(Text("In the rulings: {cause}", cause=refusal.words)) from None
    return backup


def parse(part: Raw) -> Any:
    return text.parse(bytes(part).decode())


def section(name: str, items: Iterable[bytes], brackets: bytes = b"[]") -> Iterator[bytes]:
    """One more field of a backup that has been opened with its format."""
    yield b',\n"%s":%s' % (name.encode(), brackets[:1])
    for index, item in enumerate(items):
        yield (b",\n" if index else b"\n") + item.rstrip()
    yield brackets[1:]


def _parts(source: str) -> dict[str, Raw]:
    try:
        fields = _split(source.encode())
    except msgspec.ValidationError:
        raise text.Foreign(text.NOT_OURS) from None
    except msgspec.DecodeError as error:
        raise _malformed(source, str(error)) from None
    except RecursionError:
        raise Refusal(Text("Brackets are nested too deeply.")) from None
    parts: dict[str, Raw] = {}
    for key, part in fields.items():
        if key.name in parts:
            raise Refusal(Text("{name} is given twice.", name=quoted(key.name)))
        parts[key.name] = part
    return parts


def _malformed(source: str, message: str) -> Refusal:
    if fault := re.search(r": (.*) \(byte (\d+)\)", message):
        before = source.encode()[: int(fault[2])].decode(errors="ignore")
        return text.invalid(source, len(before), fault[1])
    cut_short = Text("the file stops before its end, so copy it again")
    return text.invalid(source, len(source), cut_short)


def _slices(parts: dict[str, Raw], name: str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(parts[name], type=shape)
    except _NOT_JSON:
        if shape == list[Raw]:
            raise Refusal(Text('"{name}" should be a list of game files.', name=name)) from None
        raise Refusal(Text('"{name}" should be an object, by game id.', name=name)) from None


def _records(parts: dict[str, Raw], name: str, shape: Any) -> Any:
    value = parse(parts[name]) if name in parts else []
    check_plain(value)
    return convert(value, list[shape])


def _add_players(backup: Backup, people: list[Person]) -> None:
    names = set()
    for person in people:
        name = clean_name(person.name)
        if person.id in backup.players or fold(name) in names:
            raise Refusal(Text("{name} is given twice.", name=quoted(name)))
        names.add(fold(name))
        backup.players[person.id] = msgspec.structs.replace(
            person, name=name, seen_at=_time(person.seen_at), picked_at=_time(person.picked_at)
        )
    for person in people:
        if person.merged_into is not None and person.merged_into not in backup.players:
            raise Refusal(
                Text("{name} is merged into someone who is not listed.", name=quoted(person.name))
            )
    _follow_merges(backup.players)


def _follow_merges(people: dict[str, Person]) -> None:
    """Refuse a circle. Every look-up walks a chain, so the far end of a long one is moved up."""
    merged = defaultdict(list)
    for person in people.values():
        merged[person.merged_into].append(person.id)
    unreached = dict(people)
    waiting = [(entry, entry, 0) for entry in merged[None]]
    while waiting:
        entry, end, depth = waiting.pop()
        if depth > _LONGEST_MERGE:
            people[entry] = msgspec.structs.replace(people[entry], merged_into=end)
        del unreached[entry]
        waiting += [(other, end, depth + 1) for other in merged[entry]]
    for person in unreached.values():
        raise Refusal(Text("{name} is merged in a circle.", name=quoted(person.name)))


def _dated(ruling: Ruling) -> Ruling:
    removed = _time(ruling.deleted_at)
    return msgspec.structs.replace(ruling, at=read_time(ruling.at), deleted_at=removed)


def _time(moment: str | None) -> str | None:
    return read_time(moment) if moment else None
