"""Finding the saved copy of a game from a file, and which of the two is the later."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from msgspec.structs import replace as with_fields

from companion.core.words import fold
from companion.formats.backup import Backup, Past
from companion.saves import saved, versions
from companion.saves.incoming import Incoming
from companion.saves.log import opening
from companion.saves.saved import Stored
from companion.saves.versions import Version
from companion.store import games, players
from companion.store.database import Connection
from companion.store.games import GameRow

_NOT_USABLE = (saved.NoSuchGame, saved.Unreadable, *saved.DAMAGE)
_MOST = 40
"""Of the saved games with one id, those that are compared. A program may give all of them one."""


class Verdict(Enum):
    """What an incoming game is to a saved copy of it. The first that holds for any copy decides."""

    SAME = auto()
    OLDER = auto()
    NEWER = auto()
    DIVERGED = auto()


@dataclass(frozen=True)
class Match:
    verdict: Verdict
    copy: Stored
    incoming: Incoming
    """With the saved start, if it has none to offer."""
    entries: list[str] = field(default_factory=list)
    """By the file's seats, who they are here. It is empty for someone new."""
    theirs: Version | None = None
    """The file's version. None if it has nothing to add to what is known here."""


class Matcher:
    """Finds the saved copy of each game in one file. It writes nothing."""

    def __init__(self, db: Connection, backup: Backup, entries: Mapping[str, str]) -> None:
        """`entries` says which saved player each of the backup's is, where the ids differ."""
        self._db, self._backup, self._entries = db, backup, entries
        self._last_key = games.last_key(db)

    def match(self, incoming: Incoming) -> Match | None:
        """None for a game that is new here. A damaged copy does not count."""
        about, found = incoming.about, []
        known = filter(None, (about.id, about.first_id))
        starts = [incoming.started_at, *incoming.former_starts]
        ids = [game for each in known for game in games.known_as(self._db, each, starts, _MOST)]
        # A file with no log says nothing more the second time.
        again = not incoming.has_log and games.from_file(self._db, incoming.fingerprint)
        if (again or len(ids) >= _MOST) and (before := self._imported_before(incoming)):
            return before
        if about.started_at and not about.id:
            ids = games.started(self._db, about.started_at, self._last_key)
        for copy in self._read(dict.fromkeys(ids)):
            with suppress(*_NOT_USABLE):
                if match := self._compare(copy, incoming):
                    found.append(match)
        if not about.id:
            found = [match for match in found if match.verdict is Verdict.SAME]
        return min(found, key=_order) if found else self._imported_before(incoming)

    def damaged_copy(self, incoming: Incoming) -> GameRow | None:
        """The saved game that this one restores, which must not go on counting beside it."""
        row = games.find(self._db, incoming.about.id or "")
        undated = not incoming.about.started_at
        if row and row.kind == incoming.game.key and (undated or row.started_at in incoming.starts):
            try:
                saved.load(self._db, row.id)
            except saved.Unreadable:
                return row
        return None

    def _read(self, ids: Iterable[str]) -> Iterable[Stored]:
        for game_id in ids:
            with suppress(*_NOT_USABLE):
                yield saved.read(self._db, game_id)[0]

    def _imported_before(self, incoming: Incoming) -> Match | None:
        """A file with no id is known by its content."""
        for mark in (incoming.fingerprint, incoming.bare_fingerprint):
            for copy in self._read(filter(None, [games.from_file(self._db, mark)])):
                # Two entries of one file, with no id to join them, are two games.
                before = copy.row.key <= self._last_key
                if before or incoming.about.id or mark == incoming.fingerprint:
                    with suppress(*_NOT_USABLE):
                        # The file has just been replayed, so the same play here needs no check.
                        alike = (copy.game, len(copy.seats)) == (incoming.game, len(incoming.names))
                        if not (alike and incoming.has_play_of(copy.log)):
                            saved.play(copy)  # Raises if it is damaged.
                        whole = mark == incoming.fingerprint  # Its details came in then too.
                        return Match(Verdict.OLDER if whole else Verdict.SAME, copy, incoming)
        return None

    def _compare(self, copy: Stored, incoming: Incoming) -> Match | None:
        db, row = self._db, copy.row
        if row.kind != incoming.game.key:
            return None
        entries = self._seated(copy, incoming)
        people = [versions.person(db, entry) for entry in entries]
        here = [versions.person(db, seat.entry) for seat in copy.seats]
        if set(people).isdisjoint(here):
            return None
        if (people, incoming.started_at, incoming.setup) == (here, row.started_at, row.setup) and (
            (incoming.actions, incoming.past)
            == (games.actions(db, row.key), versions.past(db, row))
        ):
            return Match(Verdict.SAME, copy, incoming, entries)  # As most of a backup is.
        saved.play(copy)  # Raises if it is damaged.
        ours, theirs = versions.of(db, copy), self.version(incoming, entries)
        if copy.starts.isdisjoint(incoming.starts):
            if not _undated(incoming, copy):
                # The same play is one game. But two rematches share an id, and may begin alike.
                enough = copy.log.events and (incoming.finished_at or not incoming.timed)
                same = enough and ours.now.play == theirs.now.play
                return Match(Verdict.SAME, copy, incoming, entries) if same else None
            incoming = _dated_as(incoming, copy)
        elif not incoming.has_log and incoming.started_at in copy.starts:
            incoming = _dated_as(incoming, copy)
        if incoming.started_at != theirs.now.started_at:
            theirs = self.version(incoming, entries)
        verdict = _verdict(copy, ours, incoming, theirs)
        if incoming.has_log and row.key > self._last_key and row.id != incoming.about.id:
            verdict = Verdict.DIVERGED  # The copies in one backup are restored as they were.
        return Match(verdict, copy, incoming, entries, theirs)

    def _seated(self, copy: Stored, incoming: Incoming) -> list[str]:
        """Someone who has been renamed on one device is known by a name that they both had."""
        db, listed = self._db, incoming.entries
        if listed is None:
            named = [players.by_name(db, name) for name in incoming.names]
            entries = [entry.id if entry else "" for entry in named]
            names = [{fold(name)} for name in incoming.names]
        else:
            entries = [self._entries.get(entry, entry) for entry in listed]
            people = [self._backup.players[entry] for entry in listed]
            names = [{fold(person.name), *person.former_names} for person in people]
        theirs = [versions.person(db, entry) for entry in entries]
        here = {versions.person(db, seat.entry): seat for seat in copy.seats}
        for who, seat in here.items():
            if who not in theirs:
                known = players.name_keys(db, seat.entry) | players.name_keys(db, who)
                for place, other in enumerate(theirs):
                    if other not in here and known & names[place]:
                        entries[place], theirs[place] = seat.entry, who
                        break
        return entries

    def version(self, incoming: Incoming, entries: list[str]) -> Version:
        first, past = opening(incoming.setup, incoming.starters), self.past(incoming, entries)
        return versions.traced(
            self._db, incoming.game, first, incoming.actions, incoming.started_at, entries, past
        )

    def past(self, incoming: Incoming, entries: list[str]) -> Past:
        """The one in the file, with its players as they are known here."""
        seated = {**self._entries, **dict(zip(incoming.entries or (), entries, strict=False))}
        left = tuple(
            with_fields(each, players=tuple(seated.get(entry) or entry for entry in each.players))
            for each in incoming.past.left
        )
        return with_fields(incoming.past, left=left)


def _verdict(copy: Stored, ours: Version, incoming: Incoming, theirs: Version) -> Verdict:
    if ours.now == theirs.now:
        return Verdict.SAME
    if incoming.set_aside:
        return Verdict.DIVERGED
    if incoming.has_log:
        older, newer = ours.follows(theirs), theirs.follows(ours)
    else:
        # A game file has no history but its events, and its earlier starts.
        was = (theirs.now._replace(started_at=start) for start in copy.starts)
        held = any(ours.left.get(state, -1) >= theirs.since for state in was)
        dated_alike = incoming.started_at == copy.row.started_at
        older = dated_alike and (held or theirs.now.play in ours.beginnings)
        newer = ours.now.play in theirs.beginnings and copy.row.started_at in incoming.starts
    if older:
        return Verdict.OLDER
    return Verdict.NEWER if newer and not copy.row.set_aside else Verdict.DIVERGED


def _order(match: Match) -> tuple[object, ...]:
    row = match.copy.row
    return match.verdict.value, bool(row.deleted_at), row.set_aside, row.key


def _undated(incoming: Incoming, copy: Stored) -> bool:
    """It gives no start, and none of its times is against the saved one's."""
    about = incoming.about
    if about.started_at:
        return False
    if incoming.timed:
        return any(event.get("at") == incoming.started_at for event in copy.log.events)
    return about.finished_at in (None, copy.row.finished_at) or not copy.row.finished_at


def _dated_as(incoming: Incoming, copy: Stored) -> Incoming:
    """With that copy's earlier starts too, by which other devices know the game."""
    at, finish = copy.row.started_at, incoming.finished_at
    former = tuple(sorted({*incoming.former_starts, *copy.starts} - {at}))
    return replace(
        incoming, started_at=at, finished_at=finish and max(finish, at), former_starts=former
    )
