"""The two things that move. Each writes down what it meets as an ordinary event, and learns from
the rules for that event how far it may still go."""

from companion.core.replay import Why
from companion.games.joyride import beetle_gator, movement
from companion.games.joyride import effects as fx
from companion.games.joyride.events import GatorMove, House, Move
from companion.games.joyride.scene.board import GATOR
from companion.games.joyride.scene.layout import Drive
from companion.games.joyride.scene.outcome import Contact


class Driver:
    def __init__(self, drive: Drive, house: House) -> None:
        self.piece = drive.player
        self.reach: int | None = drive.length
        self.steers = 0
        """Those after which the car advanced."""
        self._drive, self._house = drive, house
        self._effects: list[fx.Effect] = []

    def meet(self, effect: fx.Effect) -> Why:
        self._effects.append(effect)
        route = movement.resolve(
            self._drive.length, self._effects, self._house, self._drive.reverse
        )
        self.reach = route.travelled
        return route.legs[-1].said

    def contact(self, contact: Contact, choice: fx.Choice, after: int) -> Why:
        if contact.car is None:
            return self.meet(fx.BeetleGator(after=after))
        if contact.kind == "head_on":
            return self.meet(fx.HeadOn(contact.car, choice, after=after))
        kind = fx.RearEnd if contact.kind == "rear_end" else fx.SideSwipe
        return self.meet(kind(contact.car, after=after))

    def barrier(self, after: int) -> Why:
        return self.meet(fx.Smash(after=after))

    def pile_up(self, blocked: list[str], after: int) -> Why:
        cars = tuple(piece for piece in blocked if piece != GATOR)
        return self.meet(fx.PileUp(cars, GATOR in blocked, after=after))

    def event(self) -> Move:
        drive = self._drive
        return Move(
            drive.player,
            drive.step,
            spaces=drive.length,
            reverse=drive.reverse,
            steers=self.steers if drive.path else int(drive.steer is not None),
            using="sloth_and_steady" if drive.path else None,
            effects=tuple(self._effects),
        )


class Charger:
    def __init__(self) -> None:
        self.piece = GATOR
        self.reach: int | None = None  # No limit until it pushes (BG-5).
        self._hits: list[fx.Hit] = []

    def contact(self, contact: Contact, choice: fx.Choice, after: int) -> Why:
        assert contact.car is not None
        hit: fx.Hit = fx.HitSide(contact.car)
        if contact.kind == "head_on":
            hit = fx.HitHeadOn(contact.car, choice)
        elif contact.kind == "rear_end":
            hit = fx.HitRear(contact.car)
        if self.reach is None and beetle_gator.pushes(hit):
            self.reach = after + beetle_gator.EXTRA_SPACES
        return self._hit(hit)

    def barrier(self, after: int) -> Why:
        return self._hit(fx.HitBarrier())

    def pile_up(self, blocked: list[str], after: int) -> Why:
        return self._hit(fx.HitPileUp(blocked[0], tuple(blocked[1:])))

    def _hit(self, hit: fx.Hit) -> Why:
        self._hits.append(hit)
        return beetle_gator.collisions(self._hits)[-1]

    def event(self) -> GatorMove:
        return GatorMove(tuple(self._hits))
