"""Saving the games of one file: none twice, none lost, and none in another's place."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from msgspec.structs import asdict, replace

from companion.core import clock
from companion.core.errors import Problem, Refusal
from companion.core.replay import Game
from companion.core.text import Joined, Plural, Text, all_of
from companion.core.words import quoted, stamp
from companion.formats import game_file
from companion.formats.backup import Backup, Past
from companion.games.registry import RULES_VERSION
from companion.saves import copies, details, saved, versions
from companion.saves.editing import SURELY_SMALL, check_distinct
from companion.saves.incoming import Incoming
from companion.saves.log import encode, seating
from companion.saves.matching import Match, Matcher, Verdict
from companion.saves.saves import new_id
from companion.store import appearance, games, players, rulings, settings
from companion.store.database import Connection
from companion.store.games import GameRow
from companion.store.players import Player
from companion.store.statistics import put_standings


@dataclass(frozen=True)
class Update:
    """A saved game that an import has brought up to date."""

    game_id: str
    action: int
    """The number of the action that did it."""
    words: Text


@dataclass
class Report:
    """What an import did."""

    added: int = 0
    skipped: int = 0
    rulings: int = 0
    rulings_skipped: int = 0
    players: int = 0
    notes: list[Text] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    """The ids that the added games are saved under, in the file's order."""
    updates: list[Update] = field(default_factory=list)
    to_choose: list[str] = field(default_factory=list)
    """The games that have gained a copy to choose from."""
    copy_notes: list[Text] = field(default_factory=list)

    @property
    def updated(self) -> int:
        return len(self.updates)

    @property
    def summary(self) -> Text:
        changed: list[Text] = []
        if n := len(self.updates):
            changed.append(
                Plural("Brought {n} game up to date.", "Brought {n} games up to date.", n)
            )
        if apart := len(self.to_choose):
            changed.append(
                Plural("{n} game now has two copies.", "{n} games now have two copies.", apart)
            )
        if self.added or self.skipped or self.rulings or not changed:
            changed.append(self._added())
        return Joined(changed)

    def _added(self) -> Text:
        skipped, known = self.skipped, self.rulings_skipped
        added = [Plural("{n} ruling", "{n} rulings", self.rulings)] if self.rulings else []
        if self.added or skipped:
            added.insert(0, Plural("{n} game", "{n} games", self.added))
        elif self.players:
            added.append(Plural("{n} player", "{n} players", self.players))
        what = all_of(added)
        if skipped:
            return Plural(
                "Added {what}; {n} was already saved.",
                "Added {what}; {n} were already saved.",
                skipped,
                what=what,
            )
        if added:
            return Text("Added {what}.", what=what)
        if known:
            return Plural(
                "Added nothing; {n} ruling was already saved.",
                "Added nothing; {n} rulings were already saved.",
                known,
            )
        return Text("Added nothing: this file holds no games.")


class Importer:
    """The writes for one file, inside one transaction."""

    def __init__(self, db: Connection, backup: Backup, sample: bool, where: tzinfo) -> None:
        self._db, self._backup, self._sample, self._where = db, backup, sample, where
        self._entries: dict[str, str] = {}
        self._matcher = Matcher(db, backup, self._entries)
        self._report = Report()
        self._tomorrow = stamp(datetime.now(UTC) + timedelta(days=1))
        self._skipped: Counter[str] = Counter()
        self._updates: dict[str, Update] = {}
        self._copied: dict[str, Incoming | None] = {}
        """The games with several copies, and the one that this file adds to each."""

    def take(self, arrivals: Sequence[Incoming]) -> Report:
        self._add_players()
        self._add_rulings()
        for incoming in arrivals:
            try:
                self._take(incoming)
            except Refusal as refusal:
                raise Problem(Joined([incoming.label, refusal.words], ": ")) from None
        for first, added in self._copied.items():
            self._report_copies(first, added)
        self._report.skipped = self._skipped.total()
        self._report.updates = list(self._updates.values())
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
                players.set_merged_into(db, entry.id, self._entries[entry.merged_into])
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
                    Text(
                        "The ruling {saved} is kept. The file has {other}.",
                        saved=quoted(kept.text),
                        other=quoted(ruling.text),
                    )
                )

    def _take(self, incoming: Incoming) -> None:
        db, match = self._db, self._matcher.match(incoming)
        if match is None:
            self._add_game(incoming)
            return
        row, incoming = match.copy.row, match.incoming
        said = []
        if match.verdict is Verdict.DIVERGED:
            row = self._add_copy(match)
        elif match.verdict is Verdict.NEWER:
            self._update(match)
        elif not (incoming.set_aside or (row.copy_of and row.copy_of in self._skipped)):
            self._skipped[row.shared_id] += 1  # A game's copies count once.
        undone = match.copy.log.undone
        if match.verdict is Verdict.OLDER and undone and undone.action.kind == "update":
            said.append(Text("Its update was undone here. Redo, in that game, brings it back."))
        if match.verdict is Verdict.OLDER and match.theirs and incoming.past.left:
            # It may know that another copy was set aside.
            if (ours := versions.of(db, match.copy)).succeed(match.theirs):
                versions.save(db, match.copy, ours)
        elif match.verdict is Verdict.SAME:
            self._learn(match)
            if incoming.about.started_at and incoming.started_at != row.started_at:
                said.append(Text("It keeps its date."))
        theirs = details.lineage_of(incoming.about, incoming.past)
        # An older copy can only offer details that it is known to have been given since.
        if (match.verdict is not Verdict.OLDER or theirs.since) and (
            changed := details.take(db, row, incoming.about, theirs)
        ):
            said.append(changed)
        if row.deleted_at and not incoming.deleted_at and match.verdict is not Verdict.DIVERGED:
            said.append(Text("It is among the deleted games. History can bring it back."))
        self._note(incoming, *said)
        if row.copy_of:
            self._copied.setdefault(row.copy_of, None)

    def _update(self, match: Match) -> None:
        db, incoming = self._db, match.incoming
        game = saved.load(db, match.copy.row.id)
        entries = self._seated(incoming, match.entries)
        theirs = self._matcher.version(incoming, entries)
        theirs.succeed(versions.of(db, game))
        dates, drafts = (incoming.started_at, incoming.finished_at), incoming.drafts
        source = copies.Source(
            incoming.log(), entries, dates, incoming.starts, drafts, incoming.touched_at, theirs
        )
        copies.bring_up_to_date(db, game, source)
        self._updated(game.row.id)

    def _learn(self, match: Match) -> None:
        """The same events may come with a choice between copies, or with a hand half counted."""
        db, row, incoming = self._db, match.copy.row, match.incoming
        if not incoming.has_log:
            return
        if match.theirs and (ours := versions.of(db, match.copy)).learn(match.theirs):
            versions.save(db, match.copy, ours, incoming.starts)
            settings.touch(db)
        seated_alike = match.entries == [seat.entry for seat in match.copy.seats]
        if seated_alike and incoming.touched_at > row.touched_at:
            here, revision = games.drafts(db, row.key), row.revision + 1
            if new := {part: body for part, body in incoming.drafts.items() if part not in here}:
                games.put_drafts(db, row.key, revision, "", new)
                games.update(db, row.key, revision=revision, touched_at=incoming.touched_at)

    def _add_game(self, incoming: Incoming) -> None:
        about, report = incoming.about, self._report
        damaged = self._matcher.damaged_copy(incoming)
        game_id = self._save(incoming, self._seated(incoming, []), damaged)
        if about.id and game_id != about.id and not (damaged or about.first_id):
            self._note(incoming, Text("Another game has the same id. Both are kept."))
        report.added += 1
        report.ids.append(game_id)

    def _add_copy(self, match: Match) -> GameRow:
        """Gives the saved copy's row, as it then is."""
        incoming, row = match.incoming, match.copy.row
        self._report.ids.append(self._save(incoming, self._seated(incoming, match.entries), row))
        if not (incoming.set_aside or incoming.deleted_at):
            self._copied[row.shared_id] = incoming
        details.share(self._db, row := replace(row, copy_of=row.shared_id))
        return row

    def _report_copies(self, first: str, added: Incoming | None) -> None:
        report = self._report
        if copies.put_chosen_first(self._db, first):
            del self._skipped[first]
            self._updated(first)
        if added is None:
            return
        rows = [games.find(self._db, copy) for copy in games.copies(self._db, first)]
        if marked := [row.id for row in rows if row and row.marked]:
            report.to_choose.append(marked[0])
            news = Text(
                "It has two different copies. Both are kept, and count as one game. "
                "Choose between them in History."
            )
            report.copy_notes.append(self._about(added.game, added.started_at, added.names, news))
        else:
            report.added += 1

    def _seated(self, incoming: Incoming, known: Sequence[str]) -> list[str]:
        """By seat, the player entries, with anyone new now saved."""
        if incoming.entries is not None:
            return list(known) or [self._entries[entry] for entry in incoming.entries]
        pairs = zip(incoming.names, known or [""] * len(incoming.names), strict=True)
        return [entry or players.find_or_add(self._db, name).id for name, entry in pairs]

    def _updated(self, game_id: str) -> None:
        game, _ = saved.read(self._db, game_id)
        names = [game.names[seat] for seat in seating(game.game, game.log)]
        news = Text("It is brought up to date.")
        words = self._about(game.game, game.row.started_at, names, news)
        self._updates[game_id] = Update(game_id, game.log.length, words)

    def _note(self, incoming: Incoming, *said: Text) -> None:
        if said:
            note = self._about(incoming.game, incoming.started_at, incoming.names, Joined(said))
            self._report.notes.append(note)

    def _about(self, game: Game[Any], start: str, names: Sequence[str], news: Text) -> Text:
        return Text(
            "{game} on {day}, with {players}. {news}",
            game=game.title,
            day=clock.day_in_words(clock.local(start, self._where)),
            players=all_of(names),
            news=news,
        )

    def _save(self, incoming: Incoming, entries: list[str], copy_of: GameRow | None) -> str:
        db, about = self._db, incoming.about
        # Made from its content, so that a file with no id gets the same one on every device.
        game_id = about.id or incoming.bare_fingerprint[:10]
        while games.exists(db, game_id):
            game_id = new_id()
        first_id = about.first_id or about.id
        if copy_of:
            games.update(db, copy_of.key, copy_of=copy_of.shared_id)
            self._copied.setdefault(copy_of.shared_id, None)
        if incoming.log_lost:
            lost = Text("It no longer matches its undo history, so it is saved as written.")
            self._note(incoming, lost)
        if incoming.latest > self._tomorrow:
            future = Text(
                "It is dated in the future, {day}. Its page in History can change the date.",
                day=clock.day_in_words(clock.local(incoming.latest, self._where)),
            )
            self._note(incoming, future)
        key = games.add(
            db,
            id=game_id,
            kind=incoming.game.key,
            starters=incoming.starters,
            setup=incoming.setup,
            started_at=incoming.started_at,
            finished_at=incoming.finished_at,
            location=about.location,
            notes=about.notes,
            deleted_at=incoming.deleted_at,
            sample=self._sample,
            touched_at=incoming.touched_at,
            size=incoming.size,
            rules_version=RULES_VERSION,
            first_id=None if first_id == game_id else first_id,
            copy_of=copy_of and copy_of.shared_id,
            spare=incoming.set_aside and bool(copy_of),
            former_starts=" ".join(incoming.former_starts),
        )
        for seat, entry in enumerate(entries):
            games.add_seat(db, key, seat, entry, sat=seat in incoming.seats)
        check_distinct(games.seats(db, key))
        games.add_actions(db, key, incoming.actions, start=1, revision=0, device="")
        games.put_drafts(db, key, 0, "", incoming.drafts)
        seats = dict(zip(incoming.names, incoming.seats, strict=True))
        placed = [(seats[s.player], entries[seats[s.player]], s) for s in incoming.standings]
        put_standings(db, key, placed)
        games.add_fingerprints(
            db, key, incoming.fingerprint, [*incoming.imports, incoming.bare_fingerprint]
        )
        if incoming.past != Past():
            games.put_past(db, key, encode(self._matcher.past(incoming, entries)))
        if incoming.size > SURELY_SMALL:
            game_file.check_size(saved.export(db, game_id))
        settings.touch(db)
        return game_id
