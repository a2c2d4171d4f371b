"""A hand as it is being counted, and whether anyone has said that it is finished."""

import zlib
from collections.abc import Collection

from msgspec import Struct

from companion.games.jungle_race import scoring
from companion.games.jungle_race.events import Cards
from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.state import Live
from companion.games.jungle_race.track import Pilot, Track
from companion.screens.kit.drafts import Drafts


class Draft(Struct, frozen=True):
    cards: Cards
    """Only the rows that were tapped: the others follow the cards on the table."""
    followed: int
    """What had been followed of the stage by then."""
    asked: tuple[Pilot, ...] = ()
    """The podium for which someone said "that is all"."""


class Count(Struct, frozen=True):
    cards: Cards
    tapped: Cards
    begun: bool
    done: bool
    missing: list[Pilot]
    """Pilots that reached the podium after this hand was counted."""


def followed(live: Live) -> int:
    """Changes with any card or pass, so that a draft knows when it is out of date."""
    return zlib.crc32("".join([*(name for _, name in live.cards), "-" * len(live.passed)]).encode())


def read(
    drafts: Drafts, part: str, order: Track, known: Hand, now: int, asked: Collection[Pilot] = ()
) -> Count:
    """`known` is what lies face up or is being corrected, and `asked` the podium it was for."""
    draft = drafts.get(part, Draft)
    begun = draft is not None
    if draft is None:
        draft = Draft(drafts.get(part, Cards) or {}, now if asked else -1)  # Or counts alone.
    podium = [name for name, _ in scoring.podium(order)]
    tapped, fresh = dict(draft.cards), draft.followed == now
    if not fresh:
        # Cards played since it was drafted are on the table for all to see.
        tapped = {name: n for name, n in tapped.items() if n >= known.get(name, 0)}
    counted = {*asked, *(draft.asked if fresh else ())}
    cards = {**known, **tapped}
    if not scoring.fits(cards):
        cards = scoring.on_podium(order, cards)
    if not scoring.fits(cards):
        cards, tapped, counted = scoring.on_podium(order, known), {}, set()
    looked_for = {*counted, *tapped, *(known if asked else ())}
    missing = scoring.uncounted(order, cards, looked_for) if counted else []
    tapped = {name: n for name, n in tapped.items() if name in podium or n == cards.get(name, 0)}
    done = bool(counted) and not missing
    return Count({name: n for name, n in cards.items() if n}, tapped, begun, done, missing)
