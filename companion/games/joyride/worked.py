"""How far a move goes, from a question that gives the roll and what was met."""

from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from companion.core.replay import why
from companion.core.text import Plural, Text
from companion.games.joyride import effects as fx
from companion.games.joyride import entries, movement
from companion.games.joyride import events as e
from companion.rulebook.examples import House, own_rules
from companion.rulebook.reader import PEOPLE, Tag, Tags, reader
from companion.rulebook.worked import Worked

_MET: dict[str, tuple[fx.Effect, str]] = {
    "gum": (fx.GumTrap(), "GT-1"),
    "gums": (fx.GumTrap(), "GT-5"),
    "anchor": (fx.Anchor(), "JB-11"),
    "bonus": (fx.Adjust(0), "JB-2"),
    "rear_end": (fx.RearEnd(), "JB-6"),
    "gator_hit": (fx.BeetleGator(), "BG-10"),
    "head_on": (fx.HeadOn("", "pushed"), "JB-7"),
    "swipe": (fx.SideSwipe(), "JB-6"),
    "let_go": (fx.StopPushing(), "JB-6"),
    "wall": (fx.Smash(), "JB-9"),
    "pile_up": (fx.PileUp(), "JB-8"),
}
_NAMES_ANOTHER = ("rear_end", "gator_hit", "head_on", "swipe", "push", "pushed_for", "let_go")
_ONWARD = ("drive", "further", "pushed_for")  # counted from the last thing met
_PLACES = ("at", "ahead_by", *_ONWARD)
_ENDS: dict[str, fx.End] = {"front_on": "front", "rear_on": "rear"}  # on gum at the start
_MOST_MET = 6
_SHORT = 8  # words


class Facts(NamedTuple):
    move: e.Move
    unplaced: fx.Effect | None = None  # the first thing that it met without saying where


def work_out(question: str, house: House) -> Worked | None:
    tags = reader(__package__).read(question)
    rolls, asked = _rolls(tags), tags.named("ask")
    if not _about_a_move(tags, rolls):
        return None
    met = [at for at in tags.named(*_MET) if _happens(tags, at)][:_MOST_MET]
    move = _move(tags, rolls)
    effects, all_placed = _effects(tags, rolls, met, move.reverse)
    move = replace(move, effects=reduce(entries.meeting, effects, move.effects))
    kinds = set(map(type, effects))
    unplaced = (x for at in met if type(x := _MET[tags[at].name][0]) not in kinds)
    rules = (*(_MET[tags[at].name][1] for at in met), "JB-2")
    unsure = Worked(
        "spaces", None, Facts(move, next(unplaced, None)), rules, not tags.asks_something_else()
    )
    # That it met nothing is believed only if the question says so, or says nothing else.
    plain = tags.named("not", "clear", "pushed", "gum") or len(question.split()) < _SHORT
    spaces = sum(move.dice) if move.dice else move.spaces
    if spaces is None or not (all_placed and unsure.leads and (met or (plain and asked))):
        return unsure
    route = movement.as_far_as_it_gets(
        spaces, move.effects, own_rules(house, e.House), move.reverse
    )
    # Only gum may be out of reach: anything else was said to have happened.
    missed = move.effects[len(route.legs) :]
    if _doubtful(tags, rolls, met) or not all(isinstance(x, fx.GumTrap) for x in missed):
        return unsure
    steps = [why(Text("Rolled {n}", n=spaces), "JB-2.moves"), *(leg.said for leg in route.legs)]
    steps += [why(Text("The car stops short of the gum."), "GT-1")] * bool(missed)
    result = Plural("{n} space", "{n} spaces", route.travelled)
    return unsure._replace(amount=route.travelled, result=result, steps=steps)


def _about_a_move(tags: Tags, rolls: list[int]) -> bool:
    """The less plainly a number is a roll, the more else there must be about a move."""
    stated, asked = Tags(tags[at] for at in tags.named("roll")), tags.named("ask")
    if stated:
        return bool(stated.values("rolled", "dice") or asked or tags.named(*_MET))
    placed = asked and tags.named(*_PLACES)
    settled = rolls and (asked or tags.named("anchor", "start", *_ENDS))
    return bool(tags.named(*_MET) and (placed or settled))


def _rolls(tags: Tags) -> list[int]:
    """Failing a stated roll, the first number that is nothing else: "anchor on a 6"."""
    rolls = [at for at in tags.named("roll") if not tags.around(at).named("past")]
    moving = [at for at in tags.named("drive") if not tags[at].values("went")]
    elsewhere = len(tags.named(*_PLACES)) > 1 or tags.named("start", "anchor", "rear_on", "at_once")
    return rolls or tags.named("numbers")[:1] or (moving[:1] if elsewhere else [])


def _dice(roll: Tag) -> list[int]:
    """As in "3, 3 and 1, so 7", "three 2s" or "double 3"."""
    dice: list[int] = []
    times = 1
    for part in roll.parts:
        if part.name == "double":
            times = int(part.value)
        elif part.name in ("n", "faces"):
            times = dice.pop() if part.name == "faces" and times == 1 and dice else times
            dice, times = dice + [int(part.value)] * min(times, 9), 1
    return dice[:-1] if len(dice) > 2 and dice[-1] == sum(dice[:-1]) > e.FACES[-1] else dice


def _move(tags: Tags, rolls: list[int]) -> e.Move:
    move = e.Move("", "roll", reverse=any(_happens(tags, at) for at in tags.named("reverse")))
    dice = max((_dice(tags[at]) for at in rolls), key=len, default=[])
    if 1 < len(dice) <= e.TOP_GEAR and set(dice) <= set(e.FACES):
        return replace(move, dice=tuple(dice))
    return replace(move, spaces=dice[0]) if len(dice) == 1 and dice[0] <= e.MOST_SPACES else move


def _happens(tags: Tags, at: int) -> bool:
    """It is not denied, and was not over before this move."""
    clause, denied = tags.around(at), tags.before(at).named("not")
    if tags[at].name != "gum":
        return not denied and not clause.named("past")
    if clause.named("off", "over") and clause.named("past", "pushed"):
        return False
    behind = clause.named("behind") and not tags.named("reverse")
    return bool(tags.named(*_ENDS)) or not (denied or behind or clause.named("clear"))


def _effects(
    tags: Tags, rolls: list[int], met: list[int], reverse: bool
) -> tuple[list[fx.Effect], bool]:
    """What was met, and whether each thing has its place and each place its thing."""
    places = [at for at in tags.named(*_PLACES) if at not in rolls]
    placed = tags.pairs(met, places, lambda one, place: _unlikely(tags, one, place))
    ends = {_ENDS[tags[at].name] for at in tags.named(*_ENDS)}
    refused = any(_happens(tags, at) for at in tags.named("refuses", "smash"))
    found: list[fx.Effect] = []
    unplaced = set()
    for at in met:
        tag, effect, last = tags[at], _MET[tags[at].name][0], found[-1].after if found else 0
        after = _place(tags, at, placed[at], last) if at in placed else _implied(tags, at, last)
        another = tag.values("more", "nth", "again", "more_gum")
        if tag.name == "bonus":
            effect = fx.Adjust(min(int(tag.values("n")[0]), e.MOST_SPACES))
        elif tag.name == "head_on" and refused:
            effect = fx.HeadOn("", "smash")
        elif tag.name == "gum" and after == 0:
            effect = fx.GumTrap(min(ends) if len(ends) == 1 else None)
            after = None if reverse and not ends else after
        # A thing may be named twice, and placed only once.
        if after is None:
            unplaced.add(None if another or at in placed else type(effect))
        elif at in placed or tags.around(at).named("start") or type(effect) not in map(type, found):
            found.append(replace(effect, after=after))
    whole = len(placed) == len(places) and unplaced <= set(map(type, found))
    return list(dict.fromkeys(found)), whole


def _unlikely(tags: Tags, met: int, place: int) -> int:
    """What counts against this being where it was met."""
    name, apart = tags[met].name, tags[place].clause != tags[met].clause
    onward = tags[place].name == "drive" or (tags[place].name in _ONWARD and apart)
    theirs = apart and tags[place].name == "ahead_by" and tags.before(place).named("name", "other")
    settled = onward or (apart and name == "gum" and tags.before(met).named("on", "start"))
    if name == "anchor" or theirs or (settled and met < place):
        return 99
    return 4 * (name == "bonus" or (name == "gum" and bool(tags.around(met).named("on", "start"))))


def _place(tags: Tags, at: int, place: int, last: int) -> int | None:
    spaces = int(tags[place].values("n", "nth")[0])
    if tags[place].name in _ONWARD or (tags[place].name == "at" and spaces <= last):
        return last + spaces
    if tags[place].name == "at":  # "Then after 3" could count from the start, or from the last.
        return None if last and tags.around(place).named("then") else spaces
    # A car that is "3 ahead" may have two empty spaces before it, or three.
    return spaces if tags[at].name == "gum" or tags[place].values("along") else None


def _implied(tags: Tags, at: int, last: int) -> int | None:
    name, clause = tags[at].name, tags.around(at)
    if name in ("anchor", "bonus"):
        return 0
    if name != "gum":
        return last if name == "swipe" or clause.named("at_once", "touching") else None
    if clause.named("touching"):
        return 1
    before = clause.named("past", "pushed", "start")
    there = clause.named("at_once", *_ENDS) or tags.before(at).named("on", "off")
    return 0 if before or (there and not clause.named("onto", "over", "ahead", "then")) else None


def _doubtful(tags: Tags, rolls: list[int], met: list[int]) -> bool:
    """A number has no part, something is hedged or unexplained, or two cars move."""
    names = {tags[at].name for at in met}
    stray = {"struck", "gator", "gums", "hit", "later", "numbers", "faces"}
    stray |= set() if "bonus" in names else {"item", "boost"}
    stray |= {"it_goes"} if names & {"rear_end", "gator_hit", "head_on"} else {"push"}
    stray |= set() if names & {"head_on", "wall"} else {"smash"}
    about = [*rolls, *met, *tags.named("ask", "drive")]
    about += tags.named(*_ENDS)
    people = (x for at in about for x in tags.around(at) if x.name not in _NAMES_ANOTHER)
    movers = {who for tag in people if tag.name != "pushed" for who in tag.values(*PEOPLE)[-1:]}
    buts = (tags.around(at) for at in tags.named("and") if tags[at].value == "but")
    return bool(
        any(not x.named("roll", "ask", "not", "says", *_MET, *_ENDS, *_PLACES) for x in buts)
        or tags.named("hedge", "or", "rolled")
        or any(_happens(tags, at) for at in tags.named(*stray) if at not in rolls)
        or len({sum(_dice(tags[at])) for at in rolls}) > 1
        or len(movers - (set() if "me" in movers else {"he"})) > 1
        or ("head_on" in names and not tags.values("refuses", "smash", "yields", "push", "pushed"))
    )
