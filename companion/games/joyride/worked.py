"""How far a move goes, from a question that gives the roll and what was met.

Every word must be accounted for. Where the words allow several moves, they must all go as far.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import why
from companion.core.words import count
from companion.games.joyride import effects as fx
from companion.games.joyride import entries, movement
from companion.games.joyride import events as e
from companion.games.joyride.worked_phrases import DOUBTS, IDLE, PHRASES, SAME, SPELLED, TOPIC
from companion.games.joyride.worked_places import Said, placings
from companion.rulebook import worked_words as words
from companion.rulebook.examples import House, own_rules
from companion.rulebook.worked import Worked
from companion.rulebook.worked_person import as_their_own, vocabulary

DRIVER, OTHER = "Red", "Blue"
_MET: dict[str, tuple[fx.Effect, str]] = {
    "on gum": (fx.GumTrap(), "on gum"),
    "meet gum": (fx.GumTrap(), "on gum"),
    "leave gum": (fx.GumTrap(), "on gum"),
    "anchor": (fx.Anchor(), "Anchor"),
    "bonus": (fx.Adjust(0), "Bonus"),
    "rear end": (fx.RearEnd(), "Rear-End"),
    "gator": (fx.BeetleGator(), "Into the Beetle-Gator"),
    "head on": (fx.HeadOn(OTHER, "pushed"), "Head-On"),
    "sideswipe": (fx.SideSwipe(), "Side-Swipe"),
    "let go": (fx.StopPushing(), "No longer pushing"),
    "barrier": (fx.Smash(), "Into a barrier"),
    "pileup": (fx.PileUp(), "Pile-Up"),
}
_NAMES = {type(effect): name for effect, name in _MET.values()}
_PUSHES = {"rear end", "gator", "head on"}
_MOST_MET = 5
_KNOWN = vocabulary([TOPIC, *(x for x, _ in SAME), *(x for _, x in PHRASES)], IDLE)
# Dictation writes "2" as "to", and so on.
_MISHEARD = re.compile(
    r" (?:and |plus )?(?:an? )?(?:to|too|for)(?! (?:move|spend|my|the|this)\b)\b"
)


class _Roll(NamedTuple):
    dice: tuple[int, ...] | None
    total: int


def work_out(question: str, house: House) -> Worked | None:
    if len(question) > words.LONGEST:
        return None
    text = words.rewritten(as_their_own(words.plain(question, SPELLED), _KNOWN), SAME)
    if not re.search(r"\d", text):
        return None
    whole, text = text, words.without_chatter(text, TOPIC)
    said, left = _read(text)
    names = {each.name for each in said}
    roll, reverse = _roll(said, text), "reverse" in names
    if not (roll or names & _MET.keys()):
        return None
    move = e.Move(DRIVER, "roll", reverse=reverse)
    if roll:
        move = replace(move, dice=roll.dice, spaces=None if roll.dice else roll.total)
    rules: e.House = own_rules(house, e.House)
    understood = _understood(said, left) and not DOUBTS.search(text)
    # With nothing met, the point of asking may have been in what passed for chatter.
    understood = understood and (text == whole or "gum" in text or bool(names & _MET.keys()))
    readings = list(_readings(said, left, reverse)) if understood else []
    routes = [_route(roll.total, each, rules, reverse, said) for each in readings] if roll else []
    sure = [route for route in routes if route]
    if not sure or len(sure) < len(routes) or len({route.travelled for route in sure}) > 1:
        if "ask" not in names:
            return None
        known = replace(move, effects=_certain(said, readings if not roll else []))
        return Worked("spaces", None, _in_words(known), known={"move": known})
    route, move = sure[0], replace(move, effects=readings[0])
    steps = [leg.said for leg in route.legs]
    if "pushed off" in names:
        steps.insert(0, movement.resolve(0, [fx.GumTrap(pushed=True)]).legs[0].said)
    if missed := move.effects[len(route.legs) :]:
        steps.append(why(f"It stops short of the gum, {missed[0].after} away.", "GT-1"))
    steps = steps or [why("Nothing slows it.", "JB-2")]
    filled_in = {"move": move, "route": route}
    return Worked("spaces", route.travelled, _in_words(move), tuple(steps), filled_in)


def _read(text: str) -> tuple[list[Said], str]:
    """The phrases in the order spoken, and the text with them struck out."""
    said = []
    for name, pattern in PHRASES:
        for found in list(pattern.finditer(text)):
            start, end = found.span()
            parts = {part: value for part, value in found.groupdict().items() if value}
            said.append(Said(start, end, name, parts))
            text = text[:start] + "_" * (end - start) + text[end:]
    return _with_a_total(sorted(said), text), text


def _with_a_total(said: list[Said], left: str) -> list[Said]:
    """A bare "moving 7" is the roll if nothing else is, and otherwise a stretch of the move."""
    moving = [each for each in said if each.name == "moving"]
    if moving and not any(each.name == "total" for each in said):
        first = moving[0]
        onto = any(x.name == "on gum" and x > first and "start" not in x.parts for x in said)
        if not ((onto and "i" in first.parts) or re.match("( ,| and)* then", left[first.end :])):
            said[said.index(first)] = first._replace(
                name="total", parts={"dice": first.parts["far"]}
            )
    return [each._replace(name="drive") if each.name == "moving" else each for each in said]


def _understood(said: Sequence[Said], left: str) -> bool:
    names = [each.name for each in said]
    spare = [word for word in left.split() if word.strip("_")]
    if spare.count("if") > 1 or not set(spare) <= IDLE | {"if"} or names.count("ask") > 2:
        return False
    if "ask" not in names and set(spare) & {"can", "do", "does", "should", "when", "which", "how"}:
        return False
    if "ask" not in names and ("leave gum" in names or not _MET.keys() & set(names)):
        return False
    for ask, following in pairwise(said):
        # "How far do I push him?" is not about this car's move.
        joined = ask.name == "ask" and "," not in left[ask.end : following.start]
        if joined and following.name in ("yield", "further", "let go"):
            return False
    for crash, trap in combinations(said, 2):
        # "I rear-end a car on the gum": whose car is on it?
        whose = crash.name in _PUSHES and trap.name == "on gum" and not trap.parts
        if whose and "i" not in left[crash.end : trap.start].split():
            return False
    if _PUSHES & set(names) and re.search(
        "(?:does|is|will|would|can) it (?:go|move|get|travel)", left
    ):
        return False
    gum = [each for each in said if each.name.endswith(" gum")]
    under = {each.parts.get("end", "front") for each in gum if each.name != "meet gum"}
    free = {each.parts["end"] for each in said if each.name == "free"}
    return not (
        sum(name in _MET for name in names) > _MOST_MET
        or names.count("anchor") > 1
        or names.count("bonus") > 1
        or under & free
        or (under and {"pushed off", "clear"} & set(names))
        or ("reverse" in names and ("forward" in spare or "behind" in names))
        or ("halving" in names and not _MET.keys() & set(names))
        or ("yield" in names and not _PUSHES & set(names))
        or ("smash" in names and ("head on" not in names or "yield" in names))
        or ("head on" in names and not {"smash", "yield"} & set(names))
        or ("head on" in names and sum(name in _PUSHES for name in names) > 1)
    )


def _roll(said: Sequence[Said], text: str) -> _Roll | None:
    """One total, however often it is given, or dice that could have been rolled."""
    totals = [each for each in said if each.name == "total"]
    if not totals or any(_MISHEARD.match(text, each.end) for each in totals):
        return None
    rolls = []
    for each in (*totals, *(each for each in said if each.name == "sum")):
        groups = re.findall(r"(?:(\d) (?=\d s\b))?(\d+)", each.parts["dice"])
        rolls.append(tuple(int(face) for times, face in groups for _ in range(int(times or 1))))
    dice, total = max(rolls, key=len), sum(rolls[0])
    # The same number twice may be two moves. Dice and then their sum are one.
    if len(rolls) > 2 or (len(rolls) == 2 and (len(dice) == 1 or min(rolls, key=len) != (total,))):
        return None
    if sum(dice) != total or total > e.MOST_SPACES:
        return None
    thrown = [int(each.parts["count"]) for each in said if "count" in each.parts]
    if len(dice) == 1:
        return _Roll(None, total) if all(n <= total <= n * e.FACES[-1] for n in thrown) else None
    possible = set(dice) <= set(e.FACES) and len(dice) <= e.TOP_GEAR and set(thrown) <= {len(dice)}
    return _Roll(dice, total) if possible else None


def _readings(said: Sequence[Said], left: str, reverse: bool) -> Iterator[tuple[fx.Effect, ...]]:
    met = [each for each in said if each.name in _MET]
    smash = any(each.name == "smash" for each in said)
    if reverse and any(x.name == "on gum" and not {"end", "end2"} & x.parts.keys() for x in met):
        return
    for places in placings(met, said, left, reverse):
        effects = [
            _effect(each.name, each.parts, at, smash) for each, at in zip(met, places, strict=True)
        ]
        # The same trap may be mentioned twice: "my front is on gum, and I drive off the gum".
        ends = {(x.after, x.end) for x in effects if isinstance(x, fx.GumTrap) and x.end}
        named = {after for after, _ in ends}
        if len(ends) > len(named):
            return
        kept = [
            x for x in effects if not isinstance(x, fx.GumTrap) or x.end or x.after not in named
        ]
        once = [x for n, x in enumerate(kept) if not isinstance(x, fx.GumTrap) or x not in kept[:n]]
        yield reduce(entries.meeting, once, ())


def _certain(
    said: Sequence[Said], readings: Sequence[tuple[fx.Effect, ...]]
) -> tuple[fx.Effect, ...]:
    """What to fill in when there is no number: the one reading, or the gum that it starts on."""
    if len(readings) == 1:
        return readings[0]
    ours = (x for x in said if x.name == "on gum" and {"start", "end"} & x.parts.keys())
    return tuple(_effect(x.name, x.parts, 0, False) for x in ours)[:1]


def _effect(name: str, parts: Mapping[str, str], after: int, smash: bool) -> fx.Effect:
    effect = replace(_MET[name][0], after=after)
    if isinstance(effect, fx.GumTrap) and (end := parts.get("end") or parts.get("end2")):
        return replace(effect, end=end)
    if isinstance(effect, fx.Adjust):
        return replace(effect, by=int(parts["by"]))
    return replace(effect, choice="smash") if smash and isinstance(effect, fx.HeadOn) else effect


def _route(
    total: int, effects: Sequence[fx.Effect], house: e.House, reverse: bool, said: Sequence[Said]
) -> movement.Route | None:
    """Only gum that was seen ahead may be out of reach: anything else was said to have happened."""
    if reverse and total > e.FACES[-1]:  # JB-4
        return None
    with suppress(Refusal):
        return movement.resolve(total, effects, house, reverse)
    last = effects[-1]
    seen = any(x.name == "ahead" and int(x.parts["far"]) == last.after for x in said)
    if seen and isinstance(last, fx.GumTrap):
        return _route(total, effects[:-1], house, reverse, said)
    return None


def _in_words(move: e.Move) -> tuple[str, ...]:
    rolled = " + ".join(map(str, move.dice)) if move.dice else move.spaces
    lines = [f"Rolled {rolled}"] * (rolled is not None) + ["In reverse"] * move.reverse
    for effect in move.effects:
        name = _NAMES[type(effect)]
        if isinstance(effect, fx.GumTrap):
            name = f"{(effect.end or movement.leading_end(move.reverse)).title()} {name}"
        elif isinstance(effect, fx.Adjust):
            name = f"{name} {effect.by:+}"
        elif isinstance(effect, fx.HeadOn):
            name += ", both Smash," if effect.choice == "smash" else ", pushing it back,"
        when = f"after {count(effect.after, 'space')}" if effect.after else "at the start"
        lines.append(f"{name} {when}")
    return tuple(lines)
