"""Medals for a stage, and who has won."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.core.errors import Refusal
from companion.core.replay import Why, why
from companion.core.text import Joined, Text
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, Track

Hand = Mapping[Pilot, int]
HAND_SIZE = 7  # JR-2
CARDS_PER_PILOT = 10  # JR-1
MEDALS = (3, 2, 1)  # JR-9
STAGE_MEDALS = range(HAND_SIZE * MEDALS[0] + 1)
WORTH = why(Text("A card earns 3, 2 or 1 for a pilot in 1st, 2nd or 3rd."), "JR-9")
FACE_DOWN = why(Text("Face-down cards earn just as much as played ones."), "JR-10")


def podium(track: Track) -> list[tuple[Pilot, int]]:
    """The pilots who score, each with what one of their cards earns (JR-9)."""
    return list(zip(track, MEDALS, strict=False))


def medals(track: Track, hand: Hand) -> int:
    """Face-up and face-down cards earn alike (JR-9, JR-10)."""
    return sum(hand.get(pilot, 0) * worth for pilot, worth in podium(track))


def spelled_out(track: Track, hand: Hand) -> Text:
    terms = [
        Text("{n} {pilot} × {worth}", n=hand[pilot], pilot=NAMES[pilot], worth=worth)
        for pilot, worth in podium(track)
        if hand.get(pilot)
    ]
    cards = Joined(terms, " + ") if terms else Text("No podium cards")
    return Joined([cards, medals(track, hand)], " = ")


def explained(player: str, track: Track, given: Hand | int) -> Why:
    """From their cards, or from a total that they counted for themselves."""
    if isinstance(given, int):
        return why(Text("{player}: {n}, as counted at the table", player=player, n=given), "JR-9")
    return why(Joined([player, spelled_out(track, given)], ": "), "JR-9")


def together(*hands: Hand) -> dict[Pilot, int]:
    total: Counter[Pilot] = Counter()
    for hand in hands:
        total.update(hand)
    return dict(total)


def fits(hand: Hand) -> bool:
    return sum(hand.values()) <= HAND_SIZE


def check_hand(player: str, hand: Hand) -> None:
    if not fits(hand):
        cards = sum(hand.values())
        text = Text("That makes {n} cards for {player}, and a hand has 7.", n=cards, player=player)
        raise Refusal(text, "JR-2")


def check_medals(player: str, won: int) -> int:
    if won not in STAGE_MEDALS:
        text = Text(
            "{player} cannot have won {n}: a stage pays 0 to 21 medals.", player=player, n=won
        )
        raise Refusal(text, "JR-9")
    return won


def doubts(won: Sequence[int]) -> list[Why]:
    """More medals than all the deck's podium cards earn (JR-1). The table's count still stands."""
    total = sum(won)
    text = Text("That makes {n} medals, and the whole deck earns 60. Count them again?", n=total)
    return [why(text, "JR-1.deck", "JR-9")] if total > CARDS_PER_PILOT * sum(MEDALS) else []


def deck_warnings(track: Track, hands: Sequence[Hand]) -> list[Why]:
    """Counts that the deck could not have dealt (JR-1)."""
    cards = together(*hands)
    warnings = [
        Text(
            "That is {n} {pilot} cards, and the deck has 10. Count them again?",
            n=cards[pilot],
            pilot=NAMES[pilot],
        )
        for pilot in PILOTS
        if cards.get(pilot, 0) > CARDS_PER_PILOT
    ]
    off = HAND_SIZE * len(hands) - sum(cards.get(pilot, 0) for pilot, _ in podium(track))
    if off > CARDS_PER_PILOT * (len(PILOTS) - len(MEDALS)):
        warnings.append(
            Text(
                "That leaves {n} cards off the podium, and the deck has only 20 of those. "
                "Were the face-down cards counted?",
                n=off,
            )
        )
    return [why(text, "JR-1.deck") for text in warnings]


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
