"""Adding checked games to the saved ones: none twice, and none in another's place."""

from datetime import UTC, datetime, timedelta

from msgspec.structs import asdict

from companion.core.errors import Problem, Refusal
from companion.core.words import quoted, stamp
from companion.formats import game_file
from companion.formats.backup import Backup
from companion.games.registry import RULES_VERSION
from companion.store import appearance, games, imports, players, rulings, settings
from companion.store.database import Connection
from companion.store.games import GameRow
from companion.store.players import Player
from companion.store.standings import put_standings
from companion.table import saved
from companion.table.seats import check_distinct
from companion.table.sizes import SURELY_SMALL
from companion.table.starting import new_id
from companion.transfer import details
from companion.transfer.incoming import Incoming
from companion.transfer.report import Report
from companion.transfer.twins import Twins


class Intake:
    """One file's worth of writes, inside one transaction."""

    def __init__(self, db: Connection, backup: Backup, sample: bool) -> None:
        self._db, self._backup, self._sample = db, backup, sample
        self._entries: dict[str, str] = {}
        self._twins = Twins(db, self._entries)
        self._report = Report()
        self._tomorrow = stamp(datetime.now(UTC) + timedelta(days=1))

    def take(self, arrivals: list[Incoming]) -> Report:
        self._add_players()
        self._add_rulings()
        for incoming in arrivals:
            try:
                if (twin := self._twins.find(incoming)) is None:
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
            new = False
            if players.by_id(db, entry.id):
                self._entries[entry.id] = entry.id
            elif (namesake := players.by_name(db, entry.name)) is None:
                players.add(db, Player(entry.id, entry.name), entry.seen_at, entry.former_names)
                self._entries[entry.id] = entry.id
                added.append(entry)
                new = True
            elif entry.merged_into:
                self._entries[entry.id] = self._entries[self._backup.person(entry.id).id]
                continue
            else:
                self._entries[entry.id] = namesake.id
            look = appearance.Appearance(
                entry.colour, entry.symbol, entry.picked_at, entry.hidden, entry.face
            )
            appearance.adopt(db, self._entries[entry.id], look, new)
        for entry in added:
            if entry.merged_into:
                players.point(db, entry.id, self._entries[entry.merged_into])
        self._report.players = len(added)
        if added:
            settings.touch(db)

    def _add_rulings(self) -> None:
        db, report = self._db, self._report
        for ruling in self._backup.rulings:
            if rulings.add(db, rulings.Ruling(**asdict(ruling))):
                report.rulings += 1
                settings.touch(db)
                continue
            report.rulings_skipped += 1
            if (kept := rulings.one(db, ruling.id)) and kept.text != ruling.text:
                report.notes.append(
                    f"The ruling {quoted(kept.text)} is kept. The file has {quoted(ruling.text)}."
                )

    def _skip(self, incoming: Incoming, twin: GameRow) -> None:
        self._report.skipped += 1
        if twin.deleted_at and not incoming.deleted_at:
            self._report.notes.append(
                f"{incoming.label} is among the deleted games. History can bring it back."
            )
        if note := details.merge(self._db, twin, incoming):
            self._report.notes.append(note)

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
        if incoming.latest > self._tomorrow:
            day = datetime.fromisoformat(incoming.latest)
            report.notes.append(
                f"{incoming.label} is dated in the future, {day.day} {day:%b %Y}. "
                "Its page in History can change the date."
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
        imports.remember(db, key, [*rows.imports, incoming.bare_fingerprint])
        imports.point(db, key, incoming.fingerprint)
        if incoming.size > SURELY_SMALL:
            game_file.check_size(game_file.encode(saved.export(db, game_id)))
        settings.touch(db)
        report.added += 1
        report.ids.append(game_id)
