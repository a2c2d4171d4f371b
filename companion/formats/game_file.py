"""Reading and writing one game file."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from companion.core.errors import Refusal
from companion.core.events import Event
from companion.core.replay import Game, Replay
from companion.core.text import Text, all_of
from companion.core.words import clean_name, clean_names, fold, quoted, read_time
from companion.formats import text
from companion.formats.fields import (
    check_extra_field,
    check_plain,
    convert,
    with_names,
    with_plain_words,
)
from companion.games.registry import GAMES

FORMAT = 1
MOST_EVENTS = 20_000
MOST_BYTES = text.GAME_BYTES + 512 * 1024
_MOST_FIELDS = 200
_ADDED = MOST_BYTES - text.GAME_BYTES
_ENDS = (b"\n]}", b"\n]}\n")


class About(msgspec.Struct, frozen=True, omit_defaults=True):
    """The optional facts at the top of a game file."""

    id: Annotated[str, msgspec.Meta(min_length=1, max_length=200)] | None = None
    started_at: str | None = None
    finished_at: str | None = None
    location: str | None = None
    notes: str | None = None
    first_id: Annotated[str, msgspec.Meta(min_length=1, max_length=200)] | None = None
    """The id that it was given where it began, if that was taken where it was exported."""
    former_starts: tuple[str, ...] = ()
    """Its starts before its date was changed."""


class _Body(msgspec.Struct):
    game: str
    players: list[str]
    events: list[Any]
    setup: dict[str, Any] | None = None


_FIELDS = ("format", *About.__struct_fields__, *_Body.__struct_fields__)


@dataclass(frozen=True)
class GameFile:
    about: About
    replay: Replay[Any]


def read(data: bytes) -> GameFile:
    check_size(data)
    return from_json(text.parse(text.decode(data)))


def check_size(data: bytes) -> None:
    """Saving adds an id, dates and defaults, which must not make an accepted file too large."""
    if len(data) > text.GAME_BYTES:
        as_we_write = data.startswith(b'{"format":1,"game":') and data.endswith(_ENDS)
        text.check_size(len(data) - _ADDED * as_we_write, text.GAME_BYTES)


def check_format(version: Any) -> None:
    if version is None:
        raise Refusal(Text('Missing field "format".'))
    if type(version) is not int or version < 1:
        raise Refusal(Text('"format" should be the number {ours}.', ours=FORMAT))
    if version > FORMAT:
        raise Refusal(
            Text(
                "This file is in format {version}, from a newer Race Companion. This one reads "
                "format {ours}: update it.",
                version=version,
                ours=FORMAT,
            )
        )


def from_json(value: Any) -> GameFile:
    """Check and replay a parsed file, refusing at its first fault."""
    if not isinstance(value, dict) or not _is_ours(value):
        raise text.Foreign(text.NOT_OURS)
    check_format(value.get("format"))
    if "games" in value and "game" not in value:
        raise Refusal(Text("This is a backup of many games, not one game. Use import to read it."))
    _check_top(value)
    body = convert(value, _Body)
    game = GAMES.get(fold(body.game))
    if game is None:
        raise Refusal(
            Text(
                "Unknown game {game}: the games are {games}.",
                game=quoted(body.game),
                games=all_of(GAMES),
            )
        )
    check_length(len(body.events))
    players = clean_names(body.players)
    known = {fold(player): player for player in players}
    try:
        setup = _typed(game, body.setup or {}, game.setup_type, known)
    except Refusal as refusal:
        raise Refusal(Text("In the set-up: {cause}", cause=refusal.words)) from None
    about, replay = _about(value), game.begin(players, setup)
    events: list[Event] = []
    for index, raw in enumerate(body.events):
        try:
            events.append(_event(game, raw, known))
        except Refusal as refusal:
            replay.then(events)  # An illegal event before this one is the first fault.
            raise refusal.at(index) from None
    return GameFile(about, replay.then(events))


def check_length(events: int) -> None:
    if events > MOST_EVENTS:
        raise Refusal(
            Text(
                "A game may have {most} events at most, and this has {events}.",
                most=f"{MOST_EVENTS:,}",
                events=f"{events:,}",
            )
        )


def to_json(
    about: About, game: str, players: tuple[str, ...], setup: dict[str, Any], events: object
) -> dict[str, Any]:
    facts = msgspec.to_builtins(about)
    given = {field: value for field, value in setup.items() if value is not None}
    body = {"players": players, "setup": given, "events": events}
    return {"format": FORMAT, "game": game, **facts, **body}


def encode(value: dict[str, Any]) -> bytes:
    """One event to a line, so that the file can be edited by hand."""
    head = msgspec.json.encode({key: item for key, item in value.items() if key != "events"})
    events = b",\n".join(map(msgspec.json.encode, value["events"]))
    return b'%s,"events":[\n%s\n]}\n' % (head[:-1], events)


def _is_ours(value: dict[str, Any]) -> bool:
    """Even with a fault in it. Other trackers have a "game" and "players" too."""
    game = value.get("game")
    named = isinstance(game, str) and fold(game[:100]) in GAMES
    return named or type(value.get("format")) is int or {"players", "events"} <= value.keys()


def _check_top(value: dict[str, Any]) -> None:
    if isinstance(value, text.Repeated):
        check_plain(value)
    if len(value) > _MOST_FIELDS:
        raise Refusal(
            Text("A game file may have {most} fields at the top at most.", most=_MOST_FIELDS)
        )
    absent = [field for field in _FIELDS if field not in (*value, "first_id", "former_starts")]
    for field, item in value.items():
        if field in _FIELDS and field != "events":
            check_plain(item)
        elif field not in _FIELDS:
            check_extra_field(field, absent)


def _about(value: dict[str, Any]) -> About:
    about: About = convert(value, About)
    times = {name: getattr(about, name) for name in ("started_at", "finished_at")}
    read = {name: read_time(time) for name, time in times.items() if time is not None}
    former = tuple(map(read_time, about.former_starts))
    return msgspec.structs.replace(about, former_starts=former, **read)


def _event(game: Game[Any], raw: Any, known: dict[str, str]) -> Event:
    if not isinstance(raw, dict):
        raise Refusal(Text('An event is a JSON object, starting like {{"type": …}}.'))
    check_plain(raw)
    kind, player = raw.get("type"), raw.get("player")
    if isinstance(kind, str) and fold(kind) == game.joining and isinstance(player, str):
        known.setdefault(fold(player), clean_name(player))
    try:
        event: Event = _typed(game, raw, game.event_type, known)
    except Refusal as refusal:
        if isinstance(player, str) and fold(player) in known:
            raise Refusal(
                Text("For {player}: {cause}", player=known[fold(player)], cause=refusal.words)
            ) from None
        raise
    return event if event.at is None else msgspec.structs.replace(event, at=read_time(event.at))


def _typed(game: Game[Any], raw: Any, shape: Any, known: dict[str, str]) -> Any:
    def name(given: str) -> str:
        if (player := known.get(fold(given))) is None:
            players = all_of(list(known.values())[:10])
            raise Refusal(
                Text(
                    "Unknown player {name}: the players are {players}.",
                    name=quoted(given),
                    players=players,
                )
            )
        return player

    return convert(with_names(game, with_plain_words(game, raw), name), shape)
