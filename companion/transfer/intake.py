"""Adding checked games to the saved ones: none twice, and none in another's place."""

from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import asdict

from companion.core.errors import Problem, Refusal
from companion.core.words import count, fold, quoted
from companion.formats.backup import Backup
from companion.games.registry import RULES_VERSION
from companion.store import games, imports, players, rulings, settings
from companion.store.database import Connection
from companion.store.players import Player
from companion.store.standings import put_standings
from companion.table import saved
from companion.table.log import seating
from companion.table.seats import check_distinct
from companion.table.sizes import SURELY_SMALL, check_exportable
from companion.table.starting import new_id
from companion.transfer.incoming import Incoming, digest_log


@dataclass
class Report:
    added: int = 0
    skipped: int = 0
    notes: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    """The ids that the added games are saved under, in the file's order."""

    @property
    def summary(self) -> str:
        were = "was" if self.skipped == 1 else "were"
        already = f"; {self.skipped} {were} already saved" if self.skipped else ""
        return f"Added {count(self.added, 'game')}{already}."


class Intake:
    """One file's worth of writes, inside one transaction."""

    def __init__(self, db: Connection, backup: Backup, sample: bool) -> None:
        self._db, self._backup, self._sample = db, backup, sample
        self._entries: dict[str, str] = {}
        self._last_key = games.last_key(db)
        self._report = Report()

    def take(self, arrivals: list[Incoming]) -> Report:
        self._add_players()
        for ruling in self._backup.rulings:
            if rulings.add(self._db, rulings.Ruling(**asdict(ruling))):
                settings.touch(self._db)
        for incoming in arrivals:
            try:
                if (twin := self._twin(incoming)) is None:
                    self._add(incoming)
                else:
                    self._skip(incoming, twin)
            except Refusal as refusal:
                raise Problem(f"{incoming.label}: {refusal}") from None
        return self._report

    def _add_players(self) -> None:
        """People already here are kept as they are: by id first, as a name may have changed."""
        db, added = self._db, []
        # Unmerged entries first, so that a merged one can fall back on its person.
        for entry in sorted(self._backup.players.values(), key=lambda p: bool(p.merged_into)):
            if players.by_id(db, entry.id):
                self._entries[entry.id] = entry.id
            elif (namesake := players.by_name(db, entry.name)) is None:
                players.add(db, Player(entry.id, entry.name), entry.seen_at, entry.former_names)
                self._entries[entry.id] = entry.id
                added.append(entry)
            elif entry.merged_into:
                self._entries[entry.id] = self._entries[self._backup.person(entry.id).id]
            else:
                self._entries[entry.id] = namesake.id
        for entry in added:
            if entry.merged_into:
                players.point(db, entry.id, self._entries[entry.merged_into])
        if added:
            settings.touch(db)

    def _twin(self, incoming: Incoming) -> str | None:
        """The id of the saved game that this one already is."""
        db, about = self._db, incoming.about
        if known := imports.game_from(db, incoming.fingerprint):
            return known
        candidates = [about.id] if about.id else []
        if about.started_at and not about.id:
            candidates = games.started(db, about.started_at, self._last_key)
        for game_id in candidates:
            with suppress(saved.NoSuchGame, saved.Unreadable, *saved.DAMAGE):
                if self._holds(saved.read(db, game_id)[0], incoming):
                    return game_id
        return None

    def _holds(self, stored: saved.Stored, incoming: Incoming) -> bool:
        """Would the saved game gain nothing from this one?"""
        row, rows, facts = stored.row, incoming.rows, asdict(incoming.about)
        # An older backup of a game that has since been played on or corrected.
        earlier = (
            rows.entries is not None
            and rows.setup == row.setup
            and rows.actions == games.actions(self._db, row.key)[: len(rows.actions)]
        )
        if earlier:
            places = incoming.seats
        elif digest_log(stored.game, stored.log, incoming.timed) == incoming.play:
            places = seating(stored.game, stored.log)
        else:
            return False
        if earlier or incoming.finished_at is None:
            del facts["finished_at"]
        if any(fact and fact != getattr(row, name) for name, fact in facts.items()):
            return False
        return self._same_people([stored.seats[place] for place in places], incoming)

    def _same_people(self, seats: list[games.Seat], incoming: Incoming) -> bool:
        entries = incoming.rows.entries
        for name, place, seat in zip(incoming.names, incoming.seats, seats, strict=True):
            family = players.entries(self._db, seat.person.id)
            if entries and self._entries[entries[place]] in family:
                continue
            if not any(fold(name) in players.name_keys(self._db, entry) for entry in family):
                return False
        return True

    def _skip(self, incoming: Incoming, twin: str) -> None:
        self._report.skipped += 1
        row = games.find(self._db, twin)
        if row and row.deleted_at and not incoming.deleted_at:
            self._report.notes.append(
                f"{incoming.label} is among the deleted games. History can bring it back."
            )

    def _add(self, incoming: Incoming) -> None:
        db, about, rows, report = self._db, incoming.about, incoming.rows, self._report
        game_id = about.id or new_id()
        while games.exists(db, game_id):
            game_id = new_id()
        if about.id and game_id != about.id:
            report.notes.append(
                f"{incoming.label} differs from the saved game with the same id. "
                f"Both are kept, this one as {quoted(game_id)}."
            )
        if incoming.log_lost:
            report.notes.append(
                f"{incoming.label} no longer matches its undo history, so it is saved as written."
            )
        key = games.add(
            db,
            id=game_id,
            kind=incoming.game.key,
            starters=incoming.starters,
            setup=rows.setup,
            started_at=incoming.started_at,
            finished_at=incoming.finished_at,
            location=about.location,
            notes=about.notes,
            deleted_at=incoming.deleted_at,
            sample=self._sample,
            touched_at=rows.touched_at,
            size=incoming.size,
            rules_version=RULES_VERSION,
        )
        if rows.entries is None:
            entries = [players.find_or_add(db, name).id for name in incoming.names]
        else:
            entries = [self._entries[entry] for entry in rows.entries]
        for seat, entry in enumerate(entries):
            games.add_seat(db, key, seat, entry, sat=seat in incoming.seats)
        check_distinct(games.seats(db, key))
        games.add_imported_actions(db, key, rows.actions)
        games.put_drafts(db, key, 0, "", rows.drafts)
        seats = dict(zip(incoming.names, incoming.seats, strict=True))
        placed = [(seats[s.player], entries[seats[s.player]], s) for s in incoming.standings]
        put_standings(db, key, placed)
        imports.remember(db, key, [*rows.imports, incoming.fingerprint])
        if incoming.size > SURELY_SMALL:
            check_exportable(db, game_id)
        settings.touch(db)
        report.added += 1
        report.ids.append(game_id)
