"""Playing a scene out, one space at a time.

This finds only what is met, and when. Halvings, damage and the token are left to the rules of
the ordinary `move` and `gator_move` events.
"""

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Why, why
from companion.core.text import Text, all_of
from companion.games.joyride import beetle_gator, movement
from companion.games.joyride import effects as fx
from companion.games.joyride.events import GatorAttack, GatorMove, House, Move
from companion.games.joyride.scene import hexes, layout
from companion.games.joyride.scene.board import GATOR, Board, Chain, Ends, Link
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.layout import Drive, Scene, Wall
from companion.games.joyride.scene.outcome import Ask, Contact, Mark, Moment, Outcome, Stop, settle

_NO_EFFECT = Text("Gum: no effect")
_STEER = why(Text("A steer sends the leading end one space to the side."), "JB-12.steer")
_SLOTH_STEER = why(Text("Sloth & Steady may steer at every space."), "SF-1")
_HEAD_DROPS = why(Text("Its head drops onto the next space. Its tail stays."), "BG-5")
_ONLY_FRONT = why(Text("Only the front is on the gum. In reverse, the rear counts."), "GT-2")
_ONLY_REAR = why(Text("Only the rear is on the gum. Going forward, the front counts."), "GT-6")


def resolve(scene: Scene) -> Outcome | Ask:
    layout.check(scene)
    return _Travel(scene).play()


def attack(scene: Scene, target: str) -> Outcome:
    """The Beetle-Gator's other choice, in which nothing moves (BG-4)."""
    layout.check(scene)
    if target not in layout.in_reach(scene):
        raise Refusal(Text("{player} is not next to the Beetle-Gator.", player=target), "BG-4")
    pieces = Board(scene).pieces
    bitten = min(pieces[target], key=lambda end: hexes.distance(end, pieces[GATOR][0]))
    near = Text("{player} is next to the Beetle-Gator, so it can attack.", player=target)
    bite = Mark(bitten, Text("Attacks {player}", player=target), (why(near, "BG-4"),))
    return settle(scene, GatorAttack(target), [Moment(0, pieces), Moment(0, pieces, (bite,))])


class _Driver:
    """Writes down what a car meets as a `move`, whose rules say how far it may still go."""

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


class _Charger:
    """The same for the Beetle-Gator, and a `gator_move`."""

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


class _Travel:
    def __init__(self, scene: Scene) -> None:
        action = scene.action
        self.scene, self.board, self.gum = scene, Board(scene), frozenset(scene.gum)
        self.lead, self.heading = layout.line_of_travel(scene)
        self.mover = _Driver(action, scene.house) if isinstance(action, Drive) else _Charger()
        self.reverse = isinstance(action, Drive) and action.reverse
        self.turns = action.turns if isinstance(action, Drive) else ()
        self.travelled = 0
        self.pushing = False
        self.shoved: str | None = None  # What the mover itself moved in the step before.
        self.chained: set[str] = set()  # What others moved in that step.
        self.moments = [Moment(0, self.board.pieces)]
        self.marks: list[Mark] = []
        self.contacts: list[Contact] = []

    def play(self) -> Outcome | Ask:
        self._set_off()
        while (stop := self._step()) is None:
            pass
        if isinstance(stop, Ask):
            return stop
        if isinstance(self.mover, _Charger) and stop != "open":
            tail = self.board.pieces[GATOR][-1]
            self._mark(tail, Text("Stands up on its tail"), beetle_gator.STAND_UP)
            self.board.move({GATOR: (tail,)})
        if self.marks:
            self._close_moment()
        event = self.mover.event()
        return settle(self.scene, event, self.moments, self.contacts, stop)

    def _set_off(self) -> None:
        if isinstance(self.mover, _Charger):
            head = hexes.beyond(self.lead, self.heading)
            if self.board.barred(self.lead, head):
                raise Refusal(Text("The Beetle-Gator cannot drop its head past a barrier."), "BG-5")
            if (car := self.board.piece_at(head)) is not None:
                text = Text("The Beetle-Gator cannot drop its head on {player}'s car.", player=car)
                raise Refusal(text, "BG-5")
            self._mark(head, Text("Drops its head"), _HEAD_DROPS)
            self._advance({})
            return
        if isinstance(self.scene.action, Drive) and self.scene.action.anchor:
            self._mark(self.lead, Text("The Anchor halves it"), self.mover.meet(fx.Anchor()))
        if self.lead not in self.gum:
            for trail in self.gum.intersection(self.board.pieces[self.mover.piece]):
                self._mark(trail, _NO_EFFECT, _ONLY_FRONT if self.reverse else _ONLY_REAR)

    def _step(self) -> Stop | Ask | None:
        """Go one space, or say why not."""
        steered = not self._spent() and self._steer()
        if self.lead in self.gum:
            self._on_gum()
        if self._spent():
            return "spent"
        if self.mover.reach is None and self.board.clear_ahead(self.lead, self.heading):
            return "open"
        ahead = hexes.beyond(self.lead, self.heading)
        if self.board.barred(self.lead, ahead):
            drives = isinstance(self.mover, _Driver)
            title = Text("Smashes into a barrier") if drives else Text("A barrier stops it")
            said = self.mover.barrier(self.travelled)
            self._mark(self.lead, title, said, crashes=((self.lead, ahead),) * drives)
            return "smash" if drives else "barrier"
        piece = self.board.piece_at(ahead)
        if piece is not None and piece != self.shoved and (stop := self._contact(piece, ahead)):
            return stop
        chain = self.board.chain(self.mover.piece, self.lead, ahead)
        if chain.stuck:
            said = self.mover.pile_up([link.piece for link in chain.links], self.travelled)
            title, edges = Text("Blocked: a Pile-Up"), ((self.lead, ahead), chain.stuck)
            self._mark(chain.links[-1].hit, title, _blocked(chain), said, crashes=edges)
            return "pile_up"
        self._mark_chain(chain, hit_now=piece != self.shoved)
        self.shoved, self.chained = piece, {link.piece for link in chain.links[1:]}
        self._advance({link.piece: link.ends for link in chain.links})
        if steered and isinstance(self.mover, _Driver):
            self.mover.steers += 1
        return None

    def _steer(self) -> bool:
        """A steer ends a push, and whatever then lies ahead is met afresh (SF-1, JB-6)."""
        turn = self.turns[self.travelled] if self.travelled < len(self.turns) else "straight"
        if turn == "straight":
            return False
        assert isinstance(self.mover, _Driver) and isinstance(self.scene.action, Drive)
        said = [_SLOTH_STEER if self.scene.action.path else _STEER]
        if self.pushing:
            said.append(self.mover.meet(fx.StopPushing(after=self.travelled)))
        self._mark(
            self.lead, Text("Steers left") if turn == "left" else Text("Steers right"), *said
        )
        self.heading = hexes.turned(self.heading, layout.LEFTS[turn])
        self.shoved, self.pushing = None, False
        return True

    def _spent(self) -> bool:
        return self.mover.reach == self.travelled

    def _on_gum(self) -> None:
        if isinstance(self.mover, _Charger):
            self._mark(
                self.lead, _NO_EFFECT, why(Text("Gum never slows the Beetle-Gator."), "BG-13")
            )
            return
        # Stopping on it is logged too, so that the driver is asked at their next move.
        title = Text("Stops on gum") if self._spent() else Text("Gum halves the rest")
        self._mark(self.lead, title, self.mover.meet(fx.GumTrap(after=self.travelled)))

    def _contact(self, piece: str, ahead: Space) -> Stop | Ask | None:
        met, title, angle = self._classify(piece, ahead)
        choice = self.scene.action.choices.get(piece) if met.kind == "head_on" else "pushed"
        if choice is None:
            self._mark(ahead, title, angle)
            self._close_moment()
            return Ask(tuple(self.moments), piece)
        self.contacts.append(met)
        said = angle, self.mover.contact(met, choice, self.travelled)
        if choice == "smash":
            self._mark(ahead, Text("Head-On Smash"), *said, crashes=((self.lead, ahead),))
            return "smash"
        self._mark(ahead, title, *said)
        self.pushing = met.kind != "side_swipe"
        return "spent" if self._spent() else None

    def _classify(self, car: str, hit: Space) -> tuple[Contact, Text, Why]:
        """With its title and reason. Only a car in line is Rear-Ended or hit Head-On (JB-13)."""
        ends = self.board.pieces[car]
        if car == GATOR:
            text = Text("The Beetle-Gator stays upright, and is pushed along.")
            return Contact("beetle_gator"), Text("Hits the Beetle-Gator"), why(text, "BG-10")
        if hexes.beyond(hit, self.heading) not in ends:
            said = why(Text("{player} lies at an angle: a Side-Swipe.", player=car), "JB-13.angle")
            return Contact("side_swipe", car), Text("Side-Swipes {player}", player=car), said
        if ends[0] == hit:
            said = why(Text("{player} lies in line, nose first: a Head-On.", player=car), "JB-13")
            return Contact("head_on", car), Text("Hits {player} Head-On", player=car), said
        said = why(Text("{player} lies in line, facing away: a Rear-End.", player=car), "JB-13")
        return Contact("rear_end", car), Text("Rear-Ends {player}", player=car), said

    def _mark_chain(self, chain: Chain, hit_now: bool) -> None:
        for index, link in enumerate(chain.links):
            was = self.board.pieces[link.piece]
            said = []
            if index and link.piece not in self.chained:
                said.append(_passed_on(chain.links[index - 1], link))
            if link.spins:
                front = Text("The front of {car} swings away.", car=_called(link.piece))
                rear = Text("The rear of {car} swings away.", car=_called(link.piece))
                said.append(why(front if link.hit == was[0] else rear, "JB-14.away"))
            if hit_now and not index:  # A Side-Swipe and its spin are one step.
                self.marks[-1] = replace(self.marks[-1], said=(*self.marks[-1].said, *said))
            elif said:
                # Not where it was hit, since another piece is there now.
                self._mark(link.ends[link.hit == was[0] and link.spins], _gives_way(link), *said)
            if link.piece != GATOR and was[0] in self.gum and link.ends[0] != was[0]:
                off = Text("{player} is pushed off the gum, which does nothing.", player=link.piece)
                self._mark(was[0], _NO_EFFECT, why(off, "GT-3"))

    def _advance(self, given_way: dict[str, Ends]) -> None:
        """The trailing end takes the space that the leading end left (JB-12)."""
        ends = hexes.beyond(self.lead, self.heading), self.lead
        self.board.move({**given_way, self.mover.piece: ends[::-1] if self.reverse else ends})
        self.lead, self.travelled = ends[0], self.travelled + 1
        self._close_moment()

    def _mark(self, at: Space, title: Text, *said: Why, crashes: tuple[Wall, ...] = ()) -> None:
        self.marks.append(Mark(at, title, said, crashes))

    def _close_moment(self) -> None:
        self.moments.append(Moment(self.travelled, self.board.pieces, tuple(self.marks)))
        self.marks = []


def _called(piece: str) -> Text:
    return Text("the Beetle-Gator") if piece == GATOR else Text("{player}'s car", player=piece)


def _gives_way(link: Link) -> Text:
    if link.piece == GATOR:
        return Text("The Beetle-Gator is pushed too")
    if link.spins:
        return Text("{player} is spun", player=link.piece)
    return Text("{player} is pushed too", player=link.piece)


def _passed_on(pusher: Link, link: Link) -> Why:
    text = Text(
        "The push passes from {one} to {other}, and that slows nobody.",
        one=_called(pusher.piece),
        other=_called(link.piece),
    )
    return why(text, "JB-15", "JB-15.first")


def _blocked(chain: Chain) -> Why:
    stuck = all_of(_called(link.piece) for link in chain.links)
    if chain.loops:
        text = Text("The push comes back round by {pieces}: nobody moves.", pieces=stuck)
        return why(text, "JB-8", "JB-15.loop")
    cited = [*["JB-14.away"] * chain.links[-1].spins, *["JB-15.blocked"] * (len(chain.links) > 1)]
    return why(Text("A barrier blocks {pieces}, so nobody moves.", pieces=stuck), "JB-8", *cited)
