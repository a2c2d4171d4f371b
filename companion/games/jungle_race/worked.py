"""A stage's medals, from a question that gives the places and the cards."""

from collections import Counter
from itertools import permutations
from typing import NamedTuple, cast

from companion.core.replay import why
from companion.core.text import Plural
from companion.games.jungle_race import scoring
from companion.games.jungle_race.track import PILOTS, Pilot, Track
from companion.rulebook.examples import House
from companion.rulebook.reader import PEOPLE, Tag, Tags, reader
from companion.rulebook.worked import Worked

_OFF = frozenset(range(len(scoring.MEDALS), len(PILOTS)))
_PLACES = ("place", "won", "last", "off")
_HOLDING = ("have", "card", "cards")
_NEED_A_PART = ("n", "pilot", "pilots", "hedge", "rest", "cards", "by_place", "each", "same")

Places = dict[Pilot, frozenset[int]]  # where each may have finished, counted from 0


class Facts(NamedTuple):
    places: Places
    cards: Counter[Pilot | int]  # by pilot, or by the place of one who is not named

    def finishes(self) -> list[Track]:
        fits = self.places.items()
        return [x for x in permutations(PILOTS) if all(x.index(p) in at for p, at in fits)]

    def hand(self, track: Track) -> dict[Pilot, int]:
        return {track[x] if isinstance(x, int) else x: n for x, n in self.cards.items() if n}


def work_out(question: str, house: House) -> Worked | None:
    """There is a number only if every finish that fits the words pays alike."""
    tags = reader(__package__).read(question)
    used: set[int] = set()
    places = _places(tags, used)
    facts = Facts(places, _cards(tags, places, used))
    counted = tags.named("n") and tags.named("card") and tags.named("pilot", "ask")
    numbered = any(tags[at].values("n") for at in tags.named("cards"))
    listed = facts.cards.total() > 2 or (facts.cards and tags.named("ask", *_PLACES))
    if not (counted or numbered or listed):
        return None
    unsure = Worked("medals", None, facts, ("JR-9",), not tags.asks_something_else())
    finishes, named = facts.finishes(), {isinstance(each, str) for each in facts.cards}
    paid = {scoring.medals(track, facts.hand(track)) for track in finishes}
    whole = used.issuperset(tags.named(*_NEED_A_PART, *_PLACES)) and len(named) == 1
    if not (whole and unsure.leads and len(paid) == 1 and facts.cards.total() <= scoring.HAND_SIZE):
        return unsure
    spelled = why(scoring.spelled_out(finishes[0], facts.hand(finishes[0])), "JR-9")
    steps = [scoring.WORTH, *[scoring.FACE_DOWN] * bool(tags.values("down"))]
    steps += [spelled] * named.pop()
    result = Plural("{n} medal", "{n} medals", medals := paid.pop())
    return unsure._replace(amount=medals, result=result, steps=steps)


def _pilots(*tags: Tag) -> list[Pilot]:
    return cast(list[Pilot], Tags(tags).values("pilot", "pilots"))


def _where(tag: Tag) -> frozenset[int]:
    given = tag.values("place", "won", "last", "leading") or tag.values("n")
    return _OFF if tag.name == "off" or tag.values("off") else frozenset([int(given[-1]) - 1])


def _held(tags: Tags, at: int) -> bool:
    """Whether a pilot is named in a list of cards, or in a list of who finished."""
    cues = Tags(tags[:at]).named(*_HOLDING, "order", "podium", "stop", *_PLACES)
    return bool(cues) and tags[cues[-1]].name in _HOLDING


def _places(tags: Tags, used: set[int]) -> Places:
    pilots, wheres = tags.named("pilot", "pilots", "cards"), tags.named(*_PLACES)
    pairs = tags.pairs(wheres, pilots, lambda _, at: 3 * (tags[at].name == "cards"))
    pairs = {where: at for where, at in pairs.items() if not tags.before(where).named("not")}
    said = {at: _where(tags[where]) for where, at in pairs.items()}
    listed = [at for at in tags.named("pilot") if at not in said and not _held(tags, at)]
    ranked = len(listed) == len(PILOTS) or tags.named("order", "podium", "then")
    if not said and ranked and not tags.named("beat") and len(listed) >= len(scoring.MEDALS):
        said[listed[0]] = frozenset([0])
    for before, at in zip(tags.named("pilot"), tags.named("pilot")[1:], strict=False):
        between = Tags(tags[before:at])
        follows = at in listed and (len(listed) > 1 or between.named("then", "beat"))
        if follows and before in said and not between.named("stop", "cards", "ask"):
            said[at] = frozenset(place + 1 for place in said[before])
    used.update(pairs, (at for at in said if tags[at].name != "cards"))
    found = [(_pilots(tags[at])[0], where) for at, where in said.items()]
    for at in tags.named("row", "tail"):
        row = [_where(x) for x in tags[at].parts if x.name == "place"] or [_OFF, _OFF]
        found += zip(_pilots(tags[at]), row, strict=False)
    places: Places = {}
    for pilot, where in found:
        places[pilot] = places.get(pilot, where) & where
    return places


def _cards(tags: Tags, places: Places, used: set[int]) -> Counter[Pilot | int]:
    """The hand that is asked about."""
    hands: dict[str, Counter[Pilot | int]] = {}
    owner = "me"
    for at, tag in enumerate(tags):
        owner = [owner, *tags.before(at).values(*PEOPLE)][-1] if tag.name in _HOLDING else owner
        hand = hands.get(owner, Counter())
        n = int([*tag.values("n", "count", "a", "single"), 0 if tag.values("not") else 1][0])
        if tag.values("all", "only", "rest", "others") and not tag.values("n"):
            n = scoring.HAND_SIZE - hand.total()
        elif tag.values("card") == ["cards"] and len(tag.parts) == 2 and not tag.values("n", "not"):
            continue  # "Gorilla cards" does not say how many.
        counted: list[Pilot | int] = []
        if tag.name == "cards" or (tag.name == "pilot" and at not in used and _held(tags, at)):
            counted += _pilots(tag)
        elif tag.name == "by_place":
            counted += [min(_where(tag))]
        elif tag.name == "each":
            counted += PILOTS if n == 1 and len(places) != len(scoring.MEDALS) else places
        elif tag.name == "same" and (len(places) == 1 or tag.values("more")):
            counted += _pilots(*tags[:at])[-1:]
        # The same pilot twice is more cards only if it says so.
        more = tag.name == "pilot" or tag.values("more") or tags.values("down")
        if counted and (more or hand.keys().isdisjoint(counted)):
            hand.update(dict.fromkeys(counted, n))
            hands[owner] = hand
            used.add(at)
    asked = [who for at in tags.named("ask") for who in tags.around(at).values(*PEOPLE)]
    who = asked[-1] if asked else "me" if "me" in hands else "he"
    if who == "he" and (
        len(hands) == 1 or ("he" in hands and len(hands) == 2 and "me" not in hands)
    ):
        return sum(hands.values(), Counter())
    return hands.get(who, Counter())
