"""Where in a move each thing was met: every way in which the distances fit the things."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from companion.games.joyride.movement import leading_end

_DISTANCES = {"further", "from start", "ahead", "next", "after", "drive", "at once", "nth"}
_AT_THE_START = {"on gum", "leave gum", "anchor", "bonus"}
_FAR_APART = 3
_LATER = re.compile(r"\b(?:way|end|then) (?:(?:i|am|,) )*$")


class Said(NamedTuple):
    """A phrase of the question."""

    start: int
    end: int
    name: str
    parts: Mapping[str, str]


def placings(
    met: Sequence[Said], said: Sequence[Said], text: str, reverse: bool
) -> Iterator[tuple[int, ...]]:
    """The spaces travelled before each thing. `text` has the phrases struck out."""
    distances = [each for each in said if each.name in _DISTANCES]
    # "The car right ahead, straight away" says one thing twice.
    twice = [b for a, b in pairwise(distances) if (a.name, b.name) == ("next", "at once")]
    distances = [each for each in distances if each not in twice]
    if len(distances) > len(met):
        return
    for owners in product(*(_owners(each, met, text) for each in distances)):
        owned = dict(zip(owners, distances, strict=True))
        if len(owned) == len(distances):
            yield from _walk([(each, owned.get(n)) for n, each in enumerate(met)], text, reverse)


def _owners(distance: Said, met: Sequence[Said], text: str) -> list[int]:
    """A distance belongs to the thing before or after it, whichever it is said closer to."""
    later = sum(each.start < distance.start for each in met)
    gaps = {}
    if later and _can_be(met[later - 1], distance) and distance.name != "drive":
        gaps[later - 1] = _gap(text[met[later - 1].end : distance.start])
    if later < len(met) and _can_be(met[later], distance):
        gaps[later] = _gap(text[distance.end : met[later].start])
    if distance.name == "further" and later in gaps and gaps.get(later - 1):
        return [later]
    # "After 2 spaces" belongs to what it follows, even when that cannot have happened then.
    attached = later and not _gap(text[met[later - 1].end : distance.start])
    if attached and distance.name == "after" and later - 1 not in gaps and gaps.get(later, 0) > 1:
        return []
    return [n for n, gap in gaps.items() if gap == min(gaps.values())]


def _can_be(thing: Said, distance: Said) -> bool:
    fixed = thing.name in ("anchor", "leave gum") or "start" in thing.parts
    return distance.name == "at once" or not fixed


def _gap(between: str) -> int:
    words = set(between.split())
    if any(word.startswith("_") for word in words):
        return _FAR_APART
    return 2 if words & {"and", "then", "but"} else int("," in words)


def _walk(
    things: Sequence[tuple[Said, Said | None]], text: str, reverse: bool, at: tuple[int, ...] = ()
) -> Iterator[tuple[int, ...]]:
    if len(at) == len(things):
        yield at
        return
    thing, distance = things[len(at)]
    so_far = max(at, default=0)
    unplaced = distance is None and thing.name == "on gum" and "start" not in thing.parts
    if unplaced and _LATER.search(text, 0, thing.start):
        return
    lead_in = text[things[len(at) - 1][0].end : max(thing, distance or thing).start] if at else ""
    for place in _places(thing, distance, so_far, "then" in lead_in.split(), reverse):
        yield from _walk(things, text, reverse, (*at, place))


def _places(thing: Said, distance: Said | None, so_far: int, then: bool, reverse: bool) -> set[int]:
    if distance is None:
        if thing.name == "sideswipe":  # It slows nobody, wherever it is.
            return {so_far}
        return {0} if thing.name in _AT_THE_START and not (then and so_far) else set()
    far, gum = int(distance.parts.get("far", 1)), thing.name.endswith(" gum")
    match distance.name:
        case "at once":
            # "I hit gum straight away" may be under the car, or in the next space.
            return {so_far, so_far + 1} if thing.name == "meet gum" else {0, so_far}
        case "ahead" | "next":
            wrong_end = distance.parts.get("end", leading_end(reverse)) != leading_end(reverse)
            if wrong_end or reverse != ("behind" in distance.parts):
                return set()
            # The step that runs into a car is not counted, and "3 ahead" may or may not count it.
            places = {far} if gum else {0} if distance.name == "next" else {max(far - 1, 0), far}
            return places | {so_far + place for place in places if then or distance.name == "next"}
        case "nth":
            return {far} if gum else {far - 1}
        case "further":
            return {so_far + far}
        case "from start":
            return {far}
        case "after" if far > so_far and not then:
            return {far}
        case _:
            return {far, so_far + far}
