"""The entries that the table's taps stand for."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.events import Event
from companion.core.replay import Replay, Step, allowed
from companion.core.text import Text
from companion.games.joyride import cars, movement, turns
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.state import Race

ONLY_THE_PUSHED = Text("While it pushes, only the pushed piece hits what is ahead.")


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


def shift_corrected(race: Race, shift: e.Shift, player: str, gear: int) -> tuple[e.Shift, ...]:
    """An ability that was used stays used, as long as the new shift goes its way."""
    if shift.using == "other" or not race.follows_turns:
        return (replace(shift, player=player, gear=gear),)
    kept = e.Shift(player, gear, shift.using)
    if shift.using in cars.ABILITIES and allowed(turns.apply, race, kept):
        return (kept,)
    return GearStick(player, race).to(gear)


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


def gear_for(race: Race, move: e.Move) -> tuple[e.SetCar, ...]:
    """Sloth & Steady is made in gear 1, whatever was logged (SF-1)."""
    return in_gear(race, move.player, cars.SLOTH_GEAR) if move.using else ()


def mover(entry: e.Verdict | e.TurnEvent) -> str | None:
    """None for the Beetle-Gator."""
    return entry.player if isinstance(entry, e.TurnEvent) else None


def before(race: Race, entry: e.Verdict | e.TurnEvent) -> tuple[Event, ...]:
    """What must be logged ahead of it: a new round, or the gear for Sloth & Steady (SF-1)."""
    first = turns.lead_in(race, mover(entry))
    return (*first, *gear_for(race, entry)) if isinstance(entry, e.Move) else first


def for_another(race: Race, entry: e.Action, player: str) -> bool:
    """Whether it makes sense for this player: only the Safari 4x4 has abilities to log."""
    abilities = isinstance(entry, e.Recharge) or (
        isinstance(entry, e.SetCar) and entry.spent is not None
    )
    return race.cars[player].safari or not abilities


def starts_on(race: Race, player: str) -> tuple[fx.GumTrap, ...]:
    """The trap that the car is known to be on: its Lock move has only just ended there (GT-9).

    Otherwise it may have driven or been pushed off, with nothing logged.
    """
    end, turn = race.cars[player].on_gum, race.turn(player)
    known = turn.moves == ("lock",) and player not in race.over
    return (fx.GumTrap(end),) if end and known else ()


def tried(race: Race, move: e.Move) -> Step[Race]:
    """What a move would do, with the gear that Sloth & Steady needs."""
    if move.using:
        race = race.with_car(move.player, replace(race.cars[move.player], gear=cars.SLOTH_GEAR))
    return turns.apply(race, move)


def touched_last(player: str | None) -> e.GatorMove:
    """A Beetle-Gator move in which nothing crashed."""
    return e.GatorMove((fx.HitCar(player),) if player else ())


def ability_marked(race: Race, player: str, ability: e.Ability) -> e.SetCar | e.Recharge:
    """A spent ability is recharged, and a ready one is spent."""
    spent = race.cars[player].spent
    if ability in spent:
        return e.Recharge(player, (ability,))
    return e.SetCar(player, spent=tuple(sorted(spent | {ability})))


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


def check_met(
    rolled: int, effects: Sequence[fx.Effect], effect: fx.Effect, house: e.House, reverse: bool
) -> None:
    """Refuses one more effect if the car cannot get there, or cannot meet it itself (JB-15)."""
    told = meeting(effects, effect)
    movement.resolve(rolled, told[: told.index(effect) + told.count(effect)], house, reverse)
    if _behind_a_push(told) > _behind_a_push(effects):
        raise Refusal(ONLY_THE_PUSHED, "JB-15.first")


def open_pushes(effects: Sequence[fx.Effect]) -> list[int]:
    """The places of the pushes that are still going on after these effects (JB-6)."""
    places: list[int] = []
    for place, effect in enumerate(effects):
        if isinstance(effect, fx.Push):
            places.append(place)
        elif isinstance(effect, fx.StopPushing) and places:
            places.pop()
    return places


def _behind_a_push(effects: Sequence[fx.Effect]) -> int:
    """How many of these a car cannot meet itself, with a pushed piece in front of it (JB-15)."""
    ahead = fx.Push | fx.SideSwipe
    return sum(
        isinstance(x, ahead) and bool(open_pushes(effects[:n])) for n, x in enumerate(effects)
    )


def without(effects: Sequence[fx.Effect], place: int) -> tuple[fx.Effect, ...]:
    """A push takes its own end with it."""
    kept: list[fx.Effect] = []
    for each in (*effects[:place], *effects[place + 1 :]):
        if open_pushes(kept) or not isinstance(each, fx.StopPushing):
            kept.append(each)
    return tuple(kept)


def giving_way(effects: Sequence[fx.Effect]) -> list[int]:
    """The places of whatever is being pushed or spun when the last of these happens."""
    *earlier, last = effects
    swipes = (n for n, x in enumerate(earlier) if isinstance(x, fx.SideSwipe))
    return [*open_pushes(earlier), *(n for n in swipes if earlier[n].after == last.after)]


def with_all_blocked(effects: Sequence[fx.Effect]) -> tuple[fx.Effect, ...]:
    """A barrier that blocks a push or a spin is a Pile-Up, with all that was giving way (JB-8).

    At the start, a steer can swipe a car aside with the rear, and leave the barrier to the front.
    """
    match effects:
        case [*earlier, fx.Smash() as wall] if (
            giving_way(effects) if wall.after else open_pushes(earlier)
        ):
            return with_all_blocked([*earlier, fx.PileUp(after=wall.after)])
        case [*earlier, fx.PileUp() as crash]:
            moved = [earlier[place] for place in giving_way(effects)]
            hit = [x.car for x in moved if isinstance(x, fx.CarHit) and x.car]
            gator = crash.gator or any(isinstance(x, fx.BeetleGator) for x in moved)
            also = tuple(dict.fromkeys((*hit, *crash.also)))
            return (*earlier, replace(crash, also=also, gator=gator))
        case _:
            return tuple(effects)


def damaged_unnamed(effects: Sequence[fx.Effect]) -> int | None:
    """The place of a collision that ends in damage, with a car that nobody has named."""
    if not (effects and movement.crashes(effects[-1])):
        return None
    hurt = giving_way(effects) if isinstance(effects[-1], fx.PileUp) else [len(effects) - 1]
    return next((n for n in hurt if isinstance(x := effects[n], fx.CarHit) and not x.car), None)
