"""The one count of a stage: each player's cards or total, and the entries that they make.

It waits in drafts until it is whole: a part for the finishing order, and one for each seat.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.core.replay import Why, why
from companion.core.text import Text
from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring
from companion.games.jungle_race.scoring import HAND_SIZE, MEDALS
from companion.games.jungle_race.state import Live, Race
from companion.games.jungle_race.track import PILOTS, Pilot, Track

T = TypeVar("T")


class Drafts(Protocol):
    def get(self, part: str, shape: type[T]) -> T | None: ...


class Entry(Struct, frozen=True, omit_defaults=True):
    """What has been said of one player's hand."""

    cards: e.Cards
    """The pilots that were counted. For the others, the face-up cards stand."""
    total: int | None = None
    """Counts in place of the cards."""
    done: bool = False
    asked: tuple[Pilot, ...] = ()
    """The pilots for which someone said "that is all"."""
    followed: int = 0
    """What had been followed of the stage by then."""


class Line(Struct, frozen=True):
    """One player's part of the count, given the order and the cards on the table."""

    entry: Entry
    cards: e.Cards
    medals: int | None
    """None while nothing is known. It is never 0 unless someone said so."""
    done: bool
    missing: Sequence[Pilot] = ()
    """Pilots that reached the podium after this hand was counted."""


class Count(Struct, frozen=True):
    race: Race
    placed: Track
    """The finishing order so far."""
    entries: Mapping[str, Entry]

    @property
    def order(self) -> Track | None:
        return self.placed if len(self.placed) == len(PILOTS) else None

    @property
    def podium(self) -> Track:
        return self.placed[: len(MEDALS)]

    @property
    def under_way(self) -> bool:
        """Something has been entered since the last card was played."""
        now = followed(self.race.live)
        return bool(self.placed) or any(each.followed == now for each in self.entries.values())

    def lines(self) -> dict[str, Line]:
        return {player: self.line(player) for player in self.race.playing}

    def line(self, player: str) -> Line:
        order, face_up = self.order, self.race.live.face_up(player)
        entry = self._entry(player, face_up)
        cards = {pilot: n for pilot, n in {**face_up, **entry.cards}.items() if n}
        if entry.total is not None:
            return Line(entry, cards, entry.total, entry.done)
        if order is None:
            return Line(entry, cards, None, False)
        finished = entry.done or (not entry.cards and sum(face_up.values()) == HAND_SIZE)
        # A full hand hides nothing (JR-2).
        may_hide = entry.asked and sum(cards.values()) < HAND_SIZE
        missing = [x for x in self.podium if may_hide and x not in (*entry.asked, *entry.cards)]
        medals = scoring.medals(order, cards)
        known = finished or entry.cards or entry.asked or medals
        done = finished and not missing
        return Line(entry, cards, medals if known else None, done, missing)

    def _entry(self, player: str, face_up: e.Cards) -> Entry:
        """Cards played since it was made are there for all to see, so it must be checked again."""
        now = followed(self.race.live)
        entry = self.entries.get(player, Entry({}, followed=now))
        if entry.followed != now:
            cards = {pilot: n for pilot, n in entry.cards.items() if n >= face_up.get(pilot, 0)}
            entry = Entry(cards, entry.total, followed=now)
        if entry.total not in (None, *scoring.STAGE_MEDALS):
            entry = replace(entry, total=None, done=False)
        fits = scoring.fits({**face_up, **entry.cards})
        return entry if fits else Entry({}, entry.total, followed=now)

    def possible(self, player: str) -> dict[Pilot, range]:
        """For each podium pilot: from the cards face up, to the most that fit the hand (JR-2)."""
        face_up = self.race.live.face_up(player)
        held = {**face_up, **self._on_podium(self._entry(player, face_up).cards)}
        free = HAND_SIZE - sum(held.values())
        return {
            pilot: range(face_up.get(pilot, 0), held.get(pilot, 0) + free + 1)
            for pilot in self.podium
        }

    def with_cards(self, player: str, pilot: Pilot, number: int) -> Entry:
        old = self.line(player).entry
        new = replace(old, cards={**old.cards, pilot: number}, total=None, done=False)
        if scoring.fits({**self.race.live.face_up(player), **new.cards}):
            return new
        # What was counted for an earlier podium gives way.
        return replace(new, cards=self._on_podium(new.cards), asked=())

    def with_total(self, player: str, total: int) -> Entry:
        return replace(self.line(player).entry, total=total, done=True)

    def finished(self, player: str) -> Entry:
        """Someone says that these are all of their podium cards."""
        return replace(self.line(player).entry, total=None, done=True, asked=self.podium)

    def given(self, player: str, entry: Entry) -> "Count":
        return replace(self, entries={**self.entries, player: entry})

    def _on_podium(self, cards: e.Cards) -> e.Cards:
        return {pilot: n for pilot, n in cards.items() if pilot in self.podium}

    def so_far(self) -> Race:
        """The table with what has been counted added to its totals."""
        won = {player: line.medals or 0 for player, line in self.lines().items()}
        return replace(
            self.race, totals={p: n + won.get(p, 0) for p, n in self.race.totals.items()}
        )

    def waiting(self) -> list[str]:
        return [player for player, line in self.lines().items() if not line.done]

    def next_after(self, player: str) -> str | None:
        """Clockwise. A hand that has been begun may be on its owner's phone, so it comes last."""
        playing = self.race.playing
        seat, waiting = playing.index(player), self.waiting()
        others = [other for other in (*playing[seat + 1 :], *playing[:seat]) if other in waiting]
        return min(others, key=lambda other: other in self.entries, default=None)

    def reasons(self) -> list[Why]:
        sums = [
            scoring.explained(player, self.placed, line.cards)
            for player, line in self.lines().items()
            if line.medals is not None and line.entry.total is None
        ]
        return [scoring.WORTH, scoring.FACE_DOWN, *sums]

    def warnings(self) -> list[Why]:
        """What to look at again before a whole count is scored."""
        lines = self.lines().values()
        hands = [line.cards for line in lines if line.entry.total is None]
        deck = scoring.deck_warnings(self.placed, hands) if hands else []
        left_out = [
            why(Text("{player} was counted, but is sitting out.", player=player), "JR-18")
            for player in self.race.seats
            if player in self.race.away and self.line(player).medals
        ]
        return [*left_out, *(deck or scoring.doubts([line.medals or 0 for line in lines]))]

    def events(self) -> Sequence[e.Reveal | e.Score]:
        """The entries that score the stage, once nobody is `waiting`."""
        lines = self.lines()
        totals = {p: line.entry.total for p, line in lines.items() if line.entry.total is not None}
        hands = {player: line.cards for player, line in lines.items() if player not in totals}
        if self.order is None or not (hands or self.race.live.begun):
            return [e.ScoreMedals(totals, self.order)]
        if not totals and self._as_followed(hands):
            return [e.Reveal(p, self._face_down(p, lines[p])) for p in self.race.to_reveal]
        return [e.ScoreStage(self.order, hands, totals)]

    def _as_followed(self, hands: Mapping[str, e.Cards]) -> bool:
        """The count only adds the passers' face-down cards to what was logged (JR-8)."""
        race = self.race
        if race.to_play is not None or race.track != self.order:
            return False
        return all(
            Counter(hand) >= Counter(race.live.face_up(player))
            if player in race.to_reveal
            else Counter(hand) == Counter(race.live.known(player))
            for player, hand in hands.items()
        )

    def _face_down(self, player: str, line: Line) -> e.Cards:
        """Its zeros say which pilots were looked for, should the podium change later."""
        hidden = Counter(line.cards) - Counter(self.race.live.face_up(player))
        return {**dict.fromkeys(self.podium, 0), **hidden}


def followed(live: Live) -> int:
    """Changes with any card or pass, so that an entry knows when it is out of date."""
    return zlib.crc32("".join([*(name for _, name in live.cards), "-" * len(live.passed)]).encode())


def order_part(stage: int) -> str:
    return f"{stage}:order"


def part(stage: int, seat: int) -> str:
    return f"{stage}:count:{seat}"


def parts(stage: int, seats: int) -> Iterator[str]:
    """All that a stage's count can be made of."""
    yield order_part(stage)
    for seat in range(seats):
        yield from (part(stage, seat), *_first_release_parts(stage, seat))


def moved_part(name: str, seats: Mapping[int, int]) -> str:
    """When a wrong name is put right, what was counted for that seat goes with it."""
    return re.sub(r"(?<=[:.])\d+$", lambda seat: str(seats.get(int(seat[0]), seat[0])), name)


def of_table(race: Race) -> Count:
    """Where a count starts: from whatever was followed of the stage."""
    live, entries = race.live, {}
    placed = (race.track or ()) if race.to_play is None else ()
    for player, shown in live.revealed.items():
        # A reveal that lists a whole podium says which it was for, even if that has changed.
        asked = tuple(shown) if len(shown) >= len(MEDALS) else placed[: len(MEDALS)]
        cards = {pilot: live.known(player)[pilot] for pilot in shown}
        entries[player] = Entry(cards, None, True, asked, followed(live))
    return Count(race, placed, entries)


def read(start: Count, drafts: Drafts, names: Sequence[str]) -> Count:
    """The count as far as it has got. `names` are by seat."""
    race, entries = start.race, dict(start.entries)
    for seat, name in enumerate(names):
        entry = drafts.get(part(race.stage, seat), Entry)
        if entry := entry or _from_first_release(race, drafts, seat, name):
            entries[name] = entry
    placed = drafts.get(order_part(race.stage), list[Pilot])
    return Count(race, start.placed if placed is None else tuple(dict.fromkeys(placed)), entries)


def _first_release_parts(stage: int, seat: int) -> tuple[str, str, str]:
    return f"{stage}:hand:{seat}", f"{stage}:medals:{seat}", f"reveal:{stage}.{seat}"


def _from_first_release(race: Race, drafts: Drafts, seat: int, player: str) -> Entry | None:
    """It kept a hand, a total and face-down cards apart."""
    hand, medals, reveal = _first_release_parts(race.stage, seat)
    entry, now = drafts.get(hand, Entry), followed(race.live)
    if entry:
        entry = replace(entry, done=bool(entry.asked))
    elif cards := drafts.get(hand, e.Cards):
        entry = Entry(cards, followed=now)
    if (hidden := drafts.get(reveal, e.Cards)) and not (entry and entry.followed == now):
        whole = scoring.together(race.live.face_up(player), hidden)
        entry = Entry({pilot: whole[pilot] for pilot in hidden}, followed=now)
    if total := drafts.get(medals, tuple[int, int]):
        # Someone who gave cards as well has to say which holds.
        cards = entry.cards if entry else {}
        entry = Entry(cards, total[0], not any(cards.values()), followed=total[1])
    return entry
