"""How far a car goes, step by step."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Why, why
from companion.core.text import Plural, Text
from companion.games.joyride import effects as fx
from companion.games.joyride.events import House

_STANDARD = House()
# Every push that ends doubles what is left, so a long enough list could grow without bound.
_FURTHEST = 1_000_000


class Leg(Struct, frozen=True):
    """One effect: where it fell, and what it did to the spaces that remained."""

    effect: fx.Effect
    before: int
    remaining: int
    halved: bool
    said: Why

    @property
    def reach(self) -> int:
        """How far the whole move goes if the car meets nothing more."""
        return self.effect.after + self.remaining


class Route(Struct, frozen=True):
    rolled: int
    travelled: int
    legs: tuple[Leg, ...]
    on_gum: fx.End | None
    """The end of the car that has stopped on a trap."""

    @property
    def lost_to_halving(self) -> int:
        """Spaces that halvings took, less those given back when a push ended."""
        counted = (x for x in self.legs if x.halved or isinstance(x.effect, fx.StopPushing))
        return max(0, sum(leg.before - leg.remaining for leg in counted))

    @property
    def lost_to_gum(self) -> int:
        return sum(x.before - x.remaining for x in self.legs if isinstance(x.effect, fx.GumTrap))


def half(spaces: int, house: House) -> int:
    """Halves round up, unless the table rounds down (GT-7)."""
    return (spaces + 1) // 2 if house.rounding == "up" else spaces // 2


def leading_end(reverse: bool) -> fx.End:
    """The end that triggers a Gum Trap (GT-1, GT-2)."""
    return "rear" if reverse else "front"


def crashes(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Smash | fx.PileUp) or (
        isinstance(effect, fx.HeadOn) and effect.choice == "smash"
    )


def resolve(
    rolled: int, effects: Sequence[fx.Effect], house: House = _STANDARD, reverse: bool = False
) -> Route:
    """Travel to each effect in turn, and apply it to what remains (JB-2)."""
    legs = tuple(_drive(rolled, effects, house, reverse))
    travelled = legs[-1].reach if legs else rolled
    stuck = [
        effect.end or leading_end(reverse)
        for effect in effects
        if isinstance(effect, fx.GumTrap) and effect.after == travelled and not effect.pushed
    ]
    on_gum = leading_end(reverse) if leading_end(reverse) in stuck else next(iter(stuck), None)
    return Route(rolled, travelled, legs, on_gum)


def as_far_as_it_gets(
    rolled: int, effects: Sequence[fx.Effect], house: House, reverse: bool
) -> Route:
    """A shorter move never reaches the later effects."""
    reached = 0
    with suppress(Refusal):
        for _ in _drive(rolled, effects, house, reverse):
            reached += 1
    return resolve(rolled, effects[:reached], house, reverse)


def other_readings(
    rolled: int, effects: Sequence[fx.Effect], house: House, reverse: bool
) -> list[Why]:
    """Where the other setting of a house rule would give another distance (GT-1, GT-7)."""
    ours = as_far_as_it_gets(rolled, effects, house, reverse).travelled
    rounding = replace(house, rounding="down" if house.rounding == "up" else "up")
    step = replace(house, gum_step="after" if house.gum_step == "before" else "before")
    lines = []
    if (n := as_far_as_it_gets(rolled, effects, rounding, reverse).travelled) != ours:
        down = Text("Rounding down, it would go {n}.", n=n)
        up = Text("Rounding up, it would go {n}.", n=n)
        lines.append(why(down if house.rounding == "up" else up, "GT-7"))
    if (n := as_far_as_it_gets(rolled, effects, step, reverse).travelled) != ours:
        exempt = Text("With the step out of the gum exempt, it would go {n}.", n=n)
        halved = Text("With the step out of the gum halved too, it would go {n}.", n=n)
        lines.append(why(exempt if house.gum_step == "before" else halved, "GT-1.step"))
    return lines


def _drive(rolled: int, effects: Sequence[fx.Effect], house: House, reverse: bool) -> Iterator[Leg]:
    travelled, remaining = 0, rolled
    stacked = gummed = crashed = False
    pushes: list[int] = []
    for effect in effects:
        if crashed:
            raise Refusal(
                Text("Nothing can follow a Smash or a Pile-Up: the move is over."), "JB-2"
            )
        _check_reach(effect, travelled, remaining)
        _track_pushes(effect, pushes)
        leg = _meet(effect, travelled + remaining - effect.after, house, reverse)
        if leg.reach > _FURTHEST:
            raise Refusal(Text("A move cannot be longer than {n} spaces.", n=f"{_FURTHEST:,}"))
        if leg.halved and stacked:
            again = "GT-5.second" if gummed and isinstance(effect, fx.GumTrap) else "GT-5"
            leg = replace(leg, said=why(leg.said.text, *leg.said.cited, again))
        travelled, remaining = effect.after, leg.remaining
        stacked, crashed = stacked or leg.halved, crashes(effect)
        gummed = gummed or (leg.halved and isinstance(effect, fx.GumTrap))
        yield leg


def _check_reach(effect: fx.Effect, travelled: int, remaining: int) -> None:
    reach = travelled + remaining
    if isinstance(effect, fx.Anchor) and effect.after:
        raise Refusal(Text("An Anchor works at the start of a move, not part-way."), "JB-11")
    if effect.after < travelled:
        text = Plural(
            "The car has already gone {n} space, so the next thing cannot happen after {after}.",
            "The car has already gone {n} spaces, so the next thing cannot happen after {after}.",
            travelled,
            after=effect.after,
        )
        raise Refusal(text, "JB-2")
    needs_a_step = not isinstance(effect, fx.GumTrap | fx.Anchor | fx.Adjust | fx.StopPushing)
    if effect.after + needs_a_step > reach:
        text = Plural(
            "The move ends after {n} space, so the car cannot meet that after {after}.",
            "The move ends after {n} spaces, so the car cannot meet that after {after}.",
            reach,
            after=effect.after,
        )
        raise Refusal(text, "JB-2")


def _track_pushes(effect: fx.Effect, pushes: list[int]) -> None:
    if isinstance(effect, fx.Push):
        pushes.append(effect.after)
    elif isinstance(effect, fx.StopPushing):
        if not pushes:
            text = Text("The car is not pushing anything, so it cannot stop pushing.")
            raise Refusal(text, "JB-6")
        if pushes.pop() == effect.after:
            raise Refusal(Text("A push lasts at least one space before it ends."), "JB-6")


def _meet(effect: fx.Effect, left: int, house: House, reverse: bool) -> Leg:
    match effect:
        case fx.GumTrap():
            return _gum(effect, left, house, reverse)
        case fx.RearEnd():
            named = effect.car and Text("Rear-End with {player}", player=effect.car)
            return _halve(effect, left, house, named or Text("Rear-End"), "JB-6")
        case fx.HeadOn(choice="pushed"):
            named = effect.car and Text("Head-On, {player} is pushed back", player=effect.car)
            return _halve(effect, left, house, named or Text("Head-On"), "JB-7")
        case fx.HeadOn():
            text = Text("Head-On, and the push is refused: both cars Smash.")
            return _leg(effect, left, 0, text, "JB-7", "JB-9")
        case fx.BeetleGator():
            text = Text("Into the Beetle-Gator, like a Rear-End")
            return _halve(effect, left, house, text, "BG-10")
        case fx.Anchor():
            return _halve(effect, left, house, Text("Anchor"), "JB-11")
        case fx.StopPushing():
            text = Text("No longer pushing: {left} left, doubled to {n}.", left=left, n=left * 2)
            return _leg(effect, left, left * 2, text, "JB-6.double")
        case fx.SideSwipe():
            named = effect.car and Text("Side-Swipe with {player}: no slowing.", player=effect.car)
            return _leg(effect, left, left, named or Text("Side-Swipe: no slowing."), "JB-6.swipe")
        case fx.Adjust():
            changed = max(0, left + effect.by)
            text = Text(
                "Item, space or ability: {left} left, {by} makes {n}.",
                left=left,
                by=f"{effect.by:+}",
                n=changed,
            )
            return _leg(effect, left, changed, text, "JB-2.bonus")
        case fx.Smash():
            return _leg(effect, left, 0, Text("Barrier: a Smash, and the move is over."), "JB-9")
        case fx.PileUp():
            return _leg(effect, left, 0, Text("Pile-Up: the move ends."), "JB-8")


def _gum(trap: fx.GumTrap, left: int, house: House, reverse: bool) -> Leg:
    if trap.pushed:
        text = Text("Gum Trap: no effect on a car that is pushed off it.")
        return _leg(trap, left, left, text, "GT-3")
    if trap.end not in (None, leading_end(reverse)):
        if reverse:
            text = Text("Gum Trap: no effect. When reversing, only the back of the car counts.")
            return _leg(trap, left, left, text, "GT-2")
        text = Text("Gum Trap: no effect. Going forward, only the front of the car counts.")
        return _leg(trap, left, left, text, "GT-6")
    if left == 0:
        text = Text("Gum Trap: the car stops on it. Nothing is halved until it drives off.")
        return _leg(trap, 0, 0, text, "GT-1")
    rules = ["GT-1", "GT-1.half", *["GT-2"] * reverse, *["GT-4"] * (trap.after == 0)]
    if house.gum_step == "before":
        return _halve(trap, left, house, Text("Gum Trap"), *rules)
    rest = _halve(trap, left - 1, house, Text("Gum Trap, after 1 space to step out"), *rules)
    return replace(rest, before=left, remaining=rest.remaining + 1)


def _halve(effect: fx.Effect, left: int, house: House, cause: Text, *rules: str) -> Leg:
    n = half(left, house)
    if left % 2 == 0:
        text = Text("{cause}: {left} left, halved to {n}.", cause=cause, left=left, n=n)
    elif house.rounding == "up":
        text = Text(
            "{cause}: {left} left, halved to {n} (rounding up).", cause=cause, left=left, n=n
        )
    else:
        text = Text(
            "{cause}: {left} left, halved to {n} (rounding down).", cause=cause, left=left, n=n
        )
    return replace(_leg(effect, left, n, text, *rules, *["GT-7"] * (left % 2)), halved=True)


def placed(effect: fx.Effect, what: Text) -> Text:
    """Where in the move it happened, and then what."""
    if effect.after:
        return Plural(
            "After {n} space · {what}", "After {n} spaces · {what}", effect.after, what=what
        )
    return Text("At the start · {what}", what=what)


def _leg(effect: fx.Effect, before: int, remaining: int, text: Text, *rules: str) -> Leg:
    return Leg(effect, before, remaining, False, why(placed(effect, text), *rules))
