"""A Jungle Race table at one moment."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from companion.core.replay import Replay
from companion.games.jungle_race.events import Setup
from companion.games.jungle_race.scoring import HAND_SIZE, Hand, leaders, together
from companion.games.jungle_race.track import Pilot, Track


class Live(Struct, frozen=True):
    """What has been logged card by card in a stage."""

    cards: tuple[tuple[str, Pilot], ...] = ()
    tracks: tuple[Track, ...] = ()
    """The track before the first card, and after each one."""
    passed: tuple[str, ...] = ()
    revealed: Mapping[str, Hand] = {}
    last_turn: str | None = None

    @property
    def begun(self) -> bool:
        return self.last_turn is not None

    @property
    def turns(self) -> int:
        return len(self.cards) + len(self.passed)

    @property
    def last_card(self) -> Pilot | None:
        """The card of the latest turn, unless that was a pass."""
        return self.cards[-1][1] if self.cards and self.last_turn not in self.passed else None

    def face_up(self, player: str) -> dict[Pilot, int]:
        return dict(Counter(pilot for owner, pilot in self.cards if owner == player))

    def known(self, player: str) -> dict[Pilot, int]:
        """Their face-up cards, and any that they have turned over since (JR-10)."""
        return together(self.face_up(player), self.revealed.get(player, {}))

    def in_hand(self, player: str) -> int:
        return HAND_SIZE - sum(owner == player for owner, _ in self.cards)


class Stage(Struct, frozen=True):
    starter: str
    track: Track | None
    hands: Mapping[str, Hand]
    """Without the players who gave only a total."""
    medals: Mapping[str, int]
    live: Live
    uncounted: tuple[str, ...] = ()


class Race(Struct, frozen=True):
    setup: Setup
    seats: tuple[str, ...]
    """Everyone who has sat down, clockwise."""
    first_player: str
    planned: int
    track: Track | None
    totals: Mapping[str, int]
    away: frozenset[str] = frozenset()
    stages: tuple[Stage, ...] = ()
    live: Live = Live()

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(player for player in self.seats if player not in self.away)

    @property
    def stage(self) -> int:
        return len(self.stages) + 1

    @property
    def finished(self) -> bool:
        return len(self.stages) >= self.planned

    @property
    def winners(self) -> tuple[str, ...]:
        """Most medals (JR-13), with the table's rule for ties (JR-15)."""
        if not self.finished:
            return ()
        tie_break = reversed(self.stages) if self.setup.house.ties == "last_stage" else ()
        return leaders(self.seats, [self.totals, *(stage.medals for stage in tie_break)])

    @property
    def starter(self) -> str:
        """Who starts this stage (JR-3, JR-12), passing over leavers (JR-18)."""
        if not self.stages:
            first = self.first_player
            return self._left_of(first)[0] if first in self.away else first
        earlier = self.stages[0 if self.setup.house.starter == "fixed" else -1]
        return self._left_of(earlier.starter)[0]

    @property
    def to_play(self) -> str | None:
        """The next player clockwise who has cards and has not passed (JR-4)."""
        if self.finished:
            return None
        if self.live.last_turn is None:
            return self.starter
        live, others = self.live, self._left_of(self.live.last_turn)
        return next((p for p in others if p not in live.passed and live.in_hand(p)), None)

    @property
    def to_reveal(self) -> tuple[str, ...]:
        """Passers who still have to show their cards, once play has ended (JR-8)."""
        if self.to_play is not None:
            return ()
        live = self.live
        return tuple(p for p in self.playing if p in live.passed and p not in live.revealed)

    def _left_of(self, player: str) -> list[str]:
        seat = self.seats.index(player) + 1
        return [p for p in self.seats[seat:] + self.seats[:seat] if p not in self.away]


class Scored(Struct, frozen=True):
    """The entry that scored a stage, with the table before and after it."""

    index: int
    before: Race
    after: Race

    @property
    def number(self) -> int:
        return self.before.stage

    @property
    def stage(self) -> Stage:
        return self.after.stages[-1]


def scored(replay: Replay[Race]) -> list[Scored]:
    """Whatever the entry was: all the hands, the medals, a last card or a last reveal."""
    return [
        Scored(index, before, after)
        for index, _, before, after in replay.entries()
        if after.stage > before.stage
    ]
