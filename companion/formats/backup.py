"""A backup: every game file, and beside them what a game file has no place for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
from msgspec import Raw, Struct

from companion.core.errors import Refusal
from companion.core.words import clean_name, fold, quoted, read_time
from companion.formats import game_file, text
from companion.formats.fields import check_plain, convert

_Id = Annotated[str, msgspec.Meta(min_length=1, max_length=200)]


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


class Agreement(Struct, frozen=True, omit_defaults=True):
    """One of the table's own rulings."""

    id: _Id
    game: str
    text: str
    at: str
    clause: str | None = None
    question: str | None = None
    deleted_at: str | None = None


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


@dataclass(frozen=True)
class Backup:
    """The games and logs are still slices of the file, to be parsed one at a time."""

    games: list[Raw]
    deleted: list[Raw] = field(default_factory=list)
    players: dict[str, Person] = field(default_factory=dict)
    rulings: list[Agreement] = field(default_factory=list)
    logs: dict[str, Raw] = field(default_factory=dict)

    def person(self, entry: str) -> Person:
        """Who an entry stands for, at the end of any merges."""
        found = self.players[entry]
        for _ in self.players:
            if found.merged_into is None:
                return found
            found = self.players[found.merged_into]
        raise Refusal(f"{quoted(found.name)} is merged in a circle.")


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
        raise text.Foreign("This is a database. To go back to it, use the restore command.")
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
    )
    try:
        _add_players(backup, _records(parts, "players", Person))
    except Refusal as refusal:
        raise Refusal(f"In the list of players: {refusal}") from None
    try:
        backup.rulings.extend(map(_dated, _records(parts, "rulings", Agreement)))
    except Refusal as refusal:
        raise Refusal(f"In the rulings: {refusal}") from None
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
        raise Refusal("Brackets are nested too deeply.") from None
    parts: dict[str, Raw] = {}
    for key, part in fields.items():
        if key.name in parts:
            raise Refusal(f"{quoted(key.name)} is given twice.")
        parts[key.name] = part
    return parts


def _malformed(source: str, message: str) -> Refusal:
    if fault := re.search(r": (.*) \(byte (\d+)\)", message):
        before = source.encode()[: int(fault[2])].decode(errors="ignore")
        return text.invalid(source, len(before), fault[1])
    return text.invalid(source, len(source), "the file stops before its end, so copy it again")


def _slices(parts: dict[str, Raw], name: str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(parts[name], type=shape)
    except _NOT_JSON:
        what = "a list of game files" if shape == list[Raw] else "an object, by game id"
        raise Refusal(f'"{name}" should be {what}.') from None


def _records(parts: dict[str, Raw], name: str, shape: Any) -> Any:
    value = parse(parts[name]) if name in parts else []
    check_plain(value)
    return convert(value, list[shape])


def _add_players(backup: Backup, people: list[Person]) -> None:
    names = set()
    for person in people:
        name = clean_name(person.name)
        if person.id in backup.players or fold(name) in names:
            raise Refusal(f"{quoted(name)} is given twice.")
        names.add(fold(name))
        backup.players[person.id] = msgspec.structs.replace(
            person, name=name, seen_at=_time(person.seen_at), picked_at=_time(person.picked_at)
        )
    for person in people:
        if person.merged_into is not None and person.merged_into not in backup.players:
            raise Refusal(f"{quoted(person.name)} is merged into someone who is not listed.")
    for person in people:
        backup.person(person.id)


def _dated(ruling: Agreement) -> Agreement:
    removed = _time(ruling.deleted_at)
    return msgspec.structs.replace(ruling, at=read_time(ruling.at), deleted_at=removed)


def _time(moment: str | None) -> str | None:
    return read_time(moment) if moment else None
