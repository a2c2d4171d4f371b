"""A stage's medals, from a question that gives the places and the cards.

Every word must be accounted for. Where the words allow several finishes, they must all pay alike.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, permutations, takewhile
from typing import NamedTuple, cast

from companion.core.replay import why
from companion.core.words import count, ordinal
from companion.games.jungle_race import scoring
from companion.games.jungle_race.track import PILOTS, Pilot, Track
from companion.games.jungle_race.worked_phrases import (
    ANIMALS,
    IDLE,
    NOT_THIS_HAND,
    PHRASES,
    SAME,
    SIGNS,
    SPELLED,
    TOPIC,
)
from companion.rulebook import worked_words as words
from companion.rulebook.examples import House
from companion.rulebook.worked import Worked
from companion.rulebook.worked_person import as_their_own, vocabulary

_PHRASES = tuple((name, re.compile(pattern)) for name, pattern in PHRASES)
_PLACES = {ordinal(n + 1): n for n in range(len(PILOTS))}
_OFF = frozenset(range(len(scoring.MEDALS), len(PILOTS)))
_MOST_SIGNS, _MOST_READINGS = 70, 200
_KNOWN = vocabulary([TOPIC, *(pattern for pattern, _ in SAME)], IDLE)

_Phrase = tuple[str, int, int]


class _Stage(NamedTuple):
    places: dict[Pilot, frozenset[int]]
    cards: Counter[Pilot | int]
    """By pilot, or by the place of a pilot who is not named."""

    def finishes(self) -> Iterator[Track]:
        for track in permutations(PILOTS):
            if all(track.index(pilot) in places for pilot, places in self.places.items()):
                yield track

    def hand(self, track: Track) -> dict[Pilot, int]:
        return {track[x] if isinstance(x, int) else x: n for x, n in self.cards.items() if n}


def work_out(question: str, house: House) -> Worked | None:
    if len(question) > words.LONGEST:
        return None
    text = as_their_own(words.rewritten(words.plain(question, SPELLED), ANIMALS), _KNOWN)
    if not any(pilot in text for pilot in PILOTS) and not re.search(r"\d", text):
        return None
    text = words.without_chatter(text, TOPIC)
    if NOT_THIS_HAND.search(text):
        return None
    text = words.rewritten(text, SAME)
    spoken = [word for word in text.split() if word in SIGNS or word not in IDLE]
    signs = "".join(map(_sign, spoken))
    if not ("Q" in signs or "?" not in signs) or not re.search("[PSF]", signs):
        return None
    readings = list(islice(_readings(signs), _MOST_READINGS)) if len(signs) < _MOST_SIGNS else []
    stages = [stage for each in readings if (stage := _stage(each, spoken, signs))]
    distinct = [each for n, each in enumerate(stages) if each not in stages[:n]]
    paid = {scoring.medals(t, each.hand(t)) for each in distinct for t in each.finishes()}
    if len(paid) != 1 or len(readings) == _MOST_READINGS or not _asks_for_it(text, signs):
        return _unsure(distinct) if "Q" in signs and re.search("N[PS]|[PS]c?O", signs) else None
    stage = distinct[0]
    track = next(stage.finishes())
    hand = stage.hand(track)
    steps = [why(scoring.spelled_out(track, hand), "JR-9"), *[scoring.FACE_DOWN] * ("D" in signs)]
    named = all(isinstance(each, str) for each in stage.cards)
    known = {"order": track, "hand": hand, "named": named, "leaders": _leaders(stage)}
    return Worked(
        "medals", paid.pop(), _in_words(stage), tuple(steps if named else [scoring.WORTH]), known
    )


def _sign(word: str) -> str:
    if word.removesuffix("s") in PILOTS:
        return "S" if word.endswith("s") else "P"
    return "N" if re.fullmatch("[0-9]", word) else "O" if word in _PLACES else SIGNS.get(word, "?")


def _asks_for_it(text: str, signs: str) -> bool:
    """Not for some of the cards only, nor about the order in which they were played."""
    some = re.search("N[PS].*Q[^,]*N[PS]|Q[^,]*[DU](?![,H]*N?[PS])(?<![PS][DU])", signs)
    in_turn = "PLAYED" in text and re.search("N[PS][DU]?O(?!,?P)", signs)
    other = "Q" not in signs and re.search(r"\b(?:can|do|does|should|when|how|what|where)\b", text)
    return not (some or in_turn or other or text.split().count("if") > 1)


def _readings(signs: str) -> Iterator[tuple[_Phrase, ...]]:
    """Every way to cut the signs into phrases, found from the end so that none is a dead end."""
    size = len(signs)
    onward: dict[int, list[_Phrase]] = {size: []}
    for start in reversed(range(size)):
        fits = [
            (name, start, end)
            for name, pattern in _PHRASES
            if pattern.match(signs, start)
            for end in onward
            if pattern.fullmatch(signs, start, end)
        ]
        if fits:
            onward[start] = fits

    def from_(start: int) -> Iterator[tuple[_Phrase, ...]]:
        if start == size:
            yield ()
        for phrase in onward.get(start, ()):
            yield from ((phrase, *rest) if phrase[0] else rest for rest in from_(phrase[2]))

    return from_(0)


def _stage(reading: Sequence[_Phrase], spoken: Sequence[str], signs: str) -> _Stage | None:
    """None if it could not have happened, or counts the same cards twice."""
    stage, fresh = _Stage({}, Counter()), list[Pilot]()
    counted: set[tuple[Pilot | int, bool]] = set()
    for name, start, end in reading:
        said = list(zip(signs[start:end], spoken[start:end], strict=True))
        pilots = [cast(Pilot, word.removesuffix("s")) for sign, word in said if sign in "PS"]
        places = [_PLACES[word] for sign, word in said if sign == "O"]
        numbers = [int(word) for sign, word in said if sign == "N"]
        cards: list[tuple[Pilot | int, int]] = []
        match name:
            case "cards" | "placed cards":
                cards += _cards(said, scoring.HAND_SIZE - stage.cards.total())
                if "r" in signs[start:end] and "N" in signs[end:]:
                    return None
            case "more" if sum(numbers) < scoring.HAND_SIZE:
                cards = [(pilots[0], sum(numbers))]
            case "cards by place":
                cards = [(places[0], numbers[0])]
            case "each" if len(fresh) >= len(scoring.MEDALS):
                cards = [(pilot, numbers[0]) for pilot in fresh]
            case "them" if len(fresh) == 1:
                cards = [(fresh[0], numbers[0])]
            case "thus" if not stage.places:
                pilots = [each for each in stage.cards if isinstance(each, str)]
            case "more" | "each" | "them" | "thus":
                return None
        if name in ("order", "thus", "run"):
            first = places[0] if places else 0
            places = list(range(first, first + len(pilots)))
        if name == "places" and len(places) != len(pilots):
            return None
        where = (
            [_OFF] * len(pilots) if "X" in signs[start:end] else [frozenset([n]) for n in places]
        )
        for pilot, place in zip(pilots, where, strict=False):
            stage.places[pilot] = stage.places.get(pilot, place) & place
        # The same pilot twice is more cards only if one lot is face down and the other is not.
        lots = {(pilot, "D" in signs[start:end]) for pilot, _ in cards}
        if lots & counted:
            return None
        counted |= lots
        for pilot_or_place, n in cards:
            stage.cards[pilot_or_place] += n
        fresh = [] if cards else fresh + pilots
    mixed = len({type(each) for each in stage.cards}) > 1
    possible = stage.cards.total() <= scoring.HAND_SIZE and next(stage.finishes(), None)
    twice = len(counted) > len(stage.cards) and not ("U" in signs or "PLAYED" in spoken)
    return stage if stage.cards and possible and not mixed and not twice else None


def _cards(said: Sequence[tuple[str, str]], rest: int) -> Iterator[tuple[Pilot, int]]:
    n = 1
    for sign, word in said:
        if sign in "Nr":
            n = int(word) if sign == "N" else rest
        elif sign in "PS":
            yield cast(Pilot, word.removesuffix("s")), n
            n = 1


def _unsure(stages: Sequence[_Stage]) -> Worked:
    if len(stages) != 1:
        return Worked("medals", None)
    stage = stages[0]
    hand = {pilot: n for pilot, n in stage.cards.items() if isinstance(pilot, str)}
    return Worked("medals", None, _in_words(stage), known={"order": _leaders(stage), "hand": hand})


def _leaders(stage: _Stage) -> Track:
    """The order from the front, as far as it is certain."""
    places = (set(pilots) for pilots in zip(*stage.finishes(), strict=True))
    return tuple(place.pop() for place in takewhile(lambda place: len(place) == 1, places))


def _in_words(stage: _Stage) -> tuple[str, ...]:
    places = [
        f"{pilot.title()} {'off the podium' if len(at) > 1 else ordinal(min(at) + 1)}"
        for pilot, at in sorted(stage.places.items(), key=lambda each: min(each[1]))
    ]
    cards = [
        f"{count(n, 'card')} for {ordinal(x + 1)}"
        if isinstance(x, int)
        else count(n, f"{x.title()} card")
        for x, n in stage.cards.items()
    ]
    return tuple(", ".join(part) for part in (places, cards) if part)
