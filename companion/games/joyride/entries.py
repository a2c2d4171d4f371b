"""The entries that the table's taps stand for."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.core.events import Event
from companion.core.replay import Replay
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride import turns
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


def lap(race: Race, player: str) -> tuple[e.Checkpoint, ...]:
    """Every line that is left in this lap (JB-1)."""
    return (e.Checkpoint(player),) * race.lines_to_lap(player)


def lines_for(race: Race, was: Sequence[e.Checkpoint], player: str) -> tuple[e.Checkpoint, ...]:
    """The same entry for another car: a finished lap stays a finished lap."""
    whole = len(was) == race.lines_to_lap(was[0].player)
    return lap(race, player) if whole else (e.Checkpoint(player),) * len(was)


def in_gear(race: Race, player: str, gear: int) -> tuple[Event, ...]:
    """For an ability that needs a gear which nobody logged."""
    stale = race.follows_turns and race.cars[player].gear != gear
    return (e.SetCar(player, gear=gear),) if stale else ()


def starts_on(race: Race, player: str) -> tuple[fx.GumTrap, ...]:
    """The trap that the car stopped on, which its next move starts with (GT-4, GT-6)."""
    end = race.cars[player].on_gum
    return (fx.GumTrap(end),) if end else ()


def may_leave_gum(race: Race, driver: str, effect: fx.Effect) -> bool:
    """Whether it matters which car was hit: one of them could be knocked off its trap (GT-3)."""
    stuck = any(car.on_gum for player, car in race.cars.items() if player != driver)
    return stuck and isinstance(effect, fx.RearEnd | fx.SideSwipe)


def meeting(effects: Sequence[fx.Effect], effect: fx.Effect) -> tuple[fx.Effect, ...]:
    """One more effect, in its place. At the start, bonuses lead and then an Anchor (JB-2)."""

    def order(each: fx.Effect) -> tuple[int, int]:
        bonus = isinstance(each, fx.Adjust) and each.by > 0 and not each.after
        return each.after, 0 if bonus else 1 if isinstance(each, fx.Anchor) else 2

    place = next((n for n, x in enumerate(effects) if order(x) > order(effect)), len(effects))
    return (*effects[:place], effect, *effects[place:])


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
