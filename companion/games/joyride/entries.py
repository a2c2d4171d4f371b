"""The entries that the table's taps stand for."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.text import Text
from companion.games.joyride import cars, movement, turns
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.state import Race


class GearStick(Struct, frozen=True):
    """A second gear in one turn is a change of mind, so it replaces the first (JB-3)."""

    player: str
    before: Race
    earlier: e.Shift | None = None
    place: int | None = None
    """Of the earlier shift, among the events."""

    @property
    def gear(self) -> int:
        """The gear that the shift is from."""
        return self.before.cars[self.player].gear

    def to(self, gear: int) -> tuple[e.Shift, ...]:
        """Nothing for the gear that it was in. A jump that needs an ability uses a ready one."""
        if gear == self.gear:
            return ()
        plain = e.Shift(self.player, gear, turns.usual_means(self.gear, gear))
        if abs(gear - self.gear) == 1:
            return (plain,)
        ability: e.Ability = "go_bananas" if gear > self.gear else "easy_tiger"
        car, chosen = self.before.cars[self.player], self.earlier and self.earlier.using
        if chosen == ability or (car.safari and ability not in car.spent and not plain.using):
            return (replace(plain, using=ability),)
        return (plain,)


def gear_stick(replay: Replay[Race], player: str) -> GearStick:
    race = replay.state
    if race.turn(player).shifted and player not in race.over:
        for place in reversed(range(len(replay.events))):
            event = replay.events[place]
            if isinstance(event, e.Shift) and event.player == player:
                if event.gear == race.cars[player].gear:  # No crash has changed it since.
                    return GearStick(player, replay.steps[place].state, event, place)
                break
    return GearStick(player, race)


def check_shift(race: Race, player: str) -> None:
    """The shift comes before the Roll move, and Sloth & Steady has settled it as gear 1."""
    if race.turn(player).sloth and player not in race.over:
        text = Text(
            "{player} has used Sloth & Steady, so this turn is in gear 1. Undo that move to shift.",
            player=player,
        )
        raise Refusal(text, "SF-1")


def shifted_again(old: Race, new: Race, shift: e.Shift) -> e.Shift:
    """A gear tap, after a correction has changed the gear that it was made from.

    Its engine brake or ability came from the size of the jump, so it is worked out afresh.
    """
    was, now = GearStick(shift.player, old), GearStick(shift.player, new)
    tapped = was.to(shift.gear) == (replace(shift, at=None),)
    if not (old.follows_turns and tapped) or was.gear == now.gear:
        return shift
    using = next((each.using for each in now.to(shift.gear)), None)
    return shift if using == shift.using else replace(shift, using=using)


def lap(race: Race, player: str) -> tuple[e.Checkpoint, ...]:
    """Every line that is left in this lap (JB-1)."""
    return (e.Checkpoint(player),) * race.lines_to_lap(player)


def lines_for(race: Race, was: Sequence[e.Checkpoint], player: str) -> tuple[e.Checkpoint, ...]:
    """The same entry for another car: a finished lap stays a finished lap."""
    whole = len(was) == race.lines_to_lap(was[0].player)
    return lap(race, player) if whole else (e.Checkpoint(player),) * len(was)


def in_gear(race: Race, player: str, gear: int) -> tuple[e.SetCar, ...]:
    """For an ability that needs a gear which nobody logged."""
    stale = race.follows_turns and race.cars[player].gear != gear
    return (e.SetCar(player, gear=gear),) if stale else ()


def mover(entry: e.Verdict | e.TurnEvent) -> str | None:
    """None for the Beetle-Gator."""
    return entry.player if isinstance(entry, e.TurnEvent) else None


def before(race: Race, entry: e.Verdict | e.TurnEvent) -> tuple[Event, ...]:
    """What must be logged ahead of it: a new round, or the gear for Sloth & Steady (SF-1)."""
    first = turns.lead_in(race, mover(entry))
    if isinstance(entry, e.Move) and entry.using:
        return (*first, *in_gear(race, entry.player, cars.SLOTH_GEAR))
    return first


def for_another(race: Race, entry: e.Action, player: str) -> bool:
    """Whether it makes sense for this player: only the Safari 4x4 has abilities to log."""
    abilities = isinstance(entry, e.Recharge) or (
        isinstance(entry, e.SetCar) and entry.spent is not None
    )
    return race.cars[player].safari or not abilities


def starts_on(race: Race, player: str) -> tuple[fx.GumTrap, ...]:
    """The trap that the car stopped on, which its next move starts with (GT-4, GT-6)."""
    end = race.cars[player].on_gum
    return (fx.GumTrap(end),) if end else ()


def may_leave_gum(race: Race, driver: str, effect: fx.Effect) -> bool:
    """Whether it matters which car was hit: one of them could be knocked off its trap (GT-3)."""
    stuck = any(car.on_gum for player, car in race.cars.items() if player != driver)
    return stuck and isinstance(effect, fx.RearEnd | fx.SideSwipe)


def meeting(effects: Sequence[fx.Effect], effect: fx.Effect) -> tuple[fx.Effect, ...]:
    """One more effect, in its place, whatever the order in which the table tells them.

    On one space: bonuses (JB-2), an Anchor, the end of a push, gum, a collision, then a crash.
    """

    def order(each: fx.Effect) -> tuple[int, int]:
        ranks = (
            isinstance(each, fx.Adjust) and each.by > 0,
            isinstance(each, fx.Anchor),
            isinstance(each, fx.StopPushing),
            isinstance(each, fx.GumTrap | fx.Adjust),
            not movement.crashes(each),
            True,
        )
        return each.after, ranks.index(True)

    place = next((n for n, x in enumerate(effects) if order(x) > order(effect)), len(effects))
    return (*effects[:place], effect, *effects[place:])


def open_pushes(effects: Sequence[fx.Effect]) -> list[int]:
    """The places of the pushes that are still going on after these effects (JB-6)."""
    places: list[int] = []
    for place, effect in enumerate(effects):
        if isinstance(effect, fx.Push):
            places.append(place)
        elif isinstance(effect, fx.StopPushing) and places:
            places.pop()
    return places


def out_of_reach(effects: Sequence[fx.Effect]) -> int:
    """How many of these a car cannot meet itself, with a pushed piece in front of it (JB-15)."""
    ahead = fx.Push | fx.SideSwipe | fx.Smash
    return sum(
        isinstance(x, ahead) and bool(open_pushes(effects[:n])) for n, x in enumerate(effects)
    )


def pile_up(effects: Sequence[fx.Effect], after: int) -> fx.PileUp:
    """Whatever is being pushed or spun at that point is blocked too (JB-8, BG-11)."""
    pushed: list[fx.Effect] = []
    for effect in effects:
        if isinstance(effect, fx.RearEnd | fx.HeadOn | fx.BeetleGator):
            pushed.append(effect)
        elif isinstance(effect, fx.StopPushing) and pushed:
            pushed.pop()
    pushed += [x for x in effects if isinstance(x, fx.SideSwipe) and x.after == after]
    also = [x.car for x in pushed if isinstance(x, fx.RearEnd | fx.HeadOn | fx.SideSwipe) and x.car]
    gator = any(isinstance(effect, fx.BeetleGator) for effect in pushed)
    return fx.PileUp(tuple(dict.fromkeys(also)), gator, after=after)


def gator_pile_up(hits: Sequence[fx.Hit], car: str) -> fx.HitPileUp:
    """The car that it is pushing is blocked along with the one that it touched last (BG-7)."""
    pushed = [hit.car for hit in hits if isinstance(hit, fx.HitRear | fx.HitHeadOn)]
    return fx.HitPileUp(car, tuple(p for p in pushed[-1:] if p != car))
