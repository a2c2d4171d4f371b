"""Medals for a stage, and who has won."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from companion.core.errors import Refusal
from companion.core.replay import Why, why
from companion.games.jungle_race.track import PILOTS, Pilot, Track

Hand = Mapping[Pilot, int]
HAND_SIZE = 7  # JR-2
CARDS_PER_PILOT = 10  # JR-1
MEDALS = (3, 2, 1)  # JR-9
STAGE_MEDALS = range(HAND_SIZE * MEDALS[0] + 1)
WORTH = why("A card earns {}, {} or {} for a pilot in 1st, 2nd or 3rd.".format(*MEDALS), "JR-9")
FACE_DOWN = why("Face-down cards earn just as much as played ones.", "JR-10")


def podium(track: Track) -> list[tuple[Pilot, int]]:
    """The pilots who score, each with what one of their cards earns (JR-9)."""
    return list(zip(track, MEDALS, strict=False))


def medals(track: Track, hand: Hand) -> int:
    """Face-up and face-down cards earn alike (JR-9, JR-10)."""
    return sum(hand.get(pilot, 0) * worth for pilot, worth in podium(track))


def on_podium(track: Track, hand: Hand) -> dict[Pilot, int]:
    return {pilot: hand[pilot] for pilot, _ in podium(track) if hand.get(pilot)}


def as_counted(track: Track, hand: Hand) -> dict[Pilot, int]:
    """The podium's cards. Its zeros say who was looked for, should the podium change later."""
    return {pilot: hand.get(pilot, 0) for pilot, _ in podium(track)}


def uncounted(track: Track, hand: Hand, counted: Collection[Pilot]) -> list[Pilot]:
    """Podium pilots whose cards nobody has looked for. A full hand hides none (JR-2, JR-9)."""
    if sum(hand.values()) >= HAND_SIZE:
        return []
    return [pilot for pilot, _ in podium(track) if pilot not in counted]


def spelled_out(track: Track, hand: Hand) -> str:
    terms = [f"{hand[p]} {p.title()} × {worth}" for p, worth in podium(track) if hand.get(p)]
    return f"{' + '.join(terms) or 'No podium cards'} = {medals(track, hand)}"


def together(*hands: Hand) -> dict[Pilot, int]:
    total: Counter[Pilot] = Counter()
    for hand in hands:
        total.update(hand)
    return dict(total)


def fits(hand: Hand) -> bool:
    return sum(hand.values()) <= HAND_SIZE


def room(pilot: Pilot, hand: Hand, face_up: Hand) -> int:
    """The most cards of one pilot that fit beside the others (JR-2)."""
    return HAND_SIZE - sum(face_up.values()) - sum(n for p, n in hand.items() if p != pilot)


def check_hand(player: str, hand: Hand) -> None:
    if not fits(hand):
        cards = sum(hand.values())
        raise Refusal(f"That makes {cards} cards for {player}, and a hand has {HAND_SIZE}.", "JR-2")


def check_medals(player: str, won: int) -> None:
    if won not in STAGE_MEDALS:
        raise Refusal(
            f"{player} cannot have won {won}: a stage pays 0 to {STAGE_MEDALS[-1]} medals.", "JR-9"
        )


def doubts(won: Mapping[str, int]) -> list[Why]:
    """More medals than all the deck's podium cards earn (JR-1). The table's count still stands."""
    total, most = sum(won.values()), CARDS_PER_PILOT * sum(MEDALS)
    text = f"That makes {total} medals, and the whole deck earns {most}. Count them again?"
    return [why(text, "JR-1", "JR-9")] if total > most else []


def deck_warnings(track: Track, hands: Sequence[Hand]) -> list[Why]:
    """Counts that the deck could not have dealt (JR-1)."""
    cards = together(*hands)
    warnings = [
        why(
            f"That is {cards[pilot]} {pilot.title()} cards, and the deck has "
            f"{CARDS_PER_PILOT}. Count them again?",
            "JR-1",
        )
        for pilot in PILOTS
        if cards.get(pilot, 0) > CARDS_PER_PILOT
    ]
    off = HAND_SIZE * len(hands) - sum(cards.get(pilot, 0) for pilot, _ in podium(track))
    most = CARDS_PER_PILOT * (len(PILOTS) - len(MEDALS))
    if off > most:
        text = f"That leaves {off} cards off the podium, and the deck has only {most} of those."
        warnings.append(why(f"{text} Were the face-down cards counted?", "JR-1"))
    return warnings


def leaders(players: Sequence[str], scores: Sequence[Mapping[str, int]]) -> tuple[str, ...]:
    """Those with most in the first score (JR-13); any further ones break a tie (JR-15)."""
    level = set(players)
    for score in scores:
        # Only those who scored are looked at: a stage has 7 players at most, a game many more.
        if scorers := {player: n for player, n in score.items() if n and player in level}:
            best = max(scorers.values())
            level = {player for player, n in scorers.items() if n == best}
        if len(level) == 1:
            break
    return tuple(player for player in players if player in level)
