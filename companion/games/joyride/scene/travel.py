"""Playing a scene out, one space at a time.

This finds only what is met, and when. Halvings, damage and the token are left to the rules of
the ordinary `move` and `gator_move` events.
"""

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Why
from companion.core.text import Text
from companion.games.joyride import beetle_gator
from companion.games.joyride import effects as fx
from companion.games.joyride.events import GatorAttack
from companion.games.joyride.scene import hexes, layout, reasons
from companion.games.joyride.scene.board import GATOR, Board, Chain, Ends
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.layout import Drive, Scene
from companion.games.joyride.scene.movers import Charger, Driver
from companion.games.joyride.scene.outcome import (
    Ask,
    Contact,
    Mark,
    Moment,
    Outcome,
    Stop,
    settle,
)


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
    bite = Mark(bitten, Text("Attacks {player}", player=target), (reasons.in_reach(target),))
    return settle(scene, GatorAttack(target), [Moment(0, pieces), Moment(0, pieces, (bite,))])


class _Travel:
    def __init__(self, scene: Scene) -> None:
        action = scene.action
        self.scene, self.board, self.gum = scene, Board(scene), frozenset(scene.gum)
        self.lead, self.heading = layout.line_of_travel(scene)
        self.mover = Driver(action, scene.house) if isinstance(action, Drive) else Charger()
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
        if isinstance(self.mover, Charger) and stop != "open":
            tail = self.board.pieces[GATOR][-1]
            self._mark(tail, Text("Stands up on its tail"), beetle_gator.STAND_UP)
            self.board.move({GATOR: (tail,)})
        if self.marks:
            self._close_moment()
        event = self.mover.event()
        return settle(self.scene, event, self.moments, self.contacts, stop)

    def _set_off(self) -> None:
        if isinstance(self.mover, Charger):
            head = hexes.beyond(self.lead, self.heading)
            if self.board.barred(self.lead, head):
                raise Refusal(Text("The Beetle-Gator cannot drop its head past a barrier."), "BG-5")
            if (car := self.board.piece_at(head)) is not None:
                text = Text("The Beetle-Gator cannot drop its head on {player}'s car.", player=car)
                raise Refusal(text, "BG-5")
            self._mark(head, Text("Drops its head"), reasons.HEAD_DROPS)
            self._advance({})
            return
        if isinstance(self.scene.action, Drive) and self.scene.action.anchor:
            self._mark(self.lead, Text("The Anchor halves it"), self.mover.meet(fx.Anchor()))
        if self.lead not in self.gum:
            for trail in self.gum.intersection(self.board.pieces[self.mover.piece]):
                self._mark(trail, reasons.NO_EFFECT, reasons.trailing_on_gum(self.reverse))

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
            drives = isinstance(self.mover, Driver)
            said = self.mover.barrier(self.travelled)
            self._mark(
                self.lead,
                Text("Smashes into a barrier") if drives else Text("A barrier stops it"),
                said,
            )
            return "smash" if drives else "barrier"
        piece = self.board.piece_at(ahead)
        if piece is not None and piece != self.shoved and (stop := self._contact(piece, ahead)):
            return stop
        chain = self.board.chain(self.mover.piece, self.lead, ahead)
        if chain.blocked_by:
            said = self.mover.pile_up([link.piece for link in chain.links], self.travelled)
            self._mark(
                chain.links[-1].hit, Text("Blocked: a Pile-Up"), reasons.blocked(chain), said
            )
            return "pile_up"
        self._mark_chain(chain, hit_now=piece != self.shoved)
        self.shoved, self.chained = piece, {link.piece for link in chain.links[1:]}
        self._advance({link.piece: link.ends for link in chain.links})
        if steered and isinstance(self.mover, Driver):
            self.mover.steers += 1
        return None

    def _steer(self) -> bool:
        """A steer ends a push, and whatever then lies ahead is met afresh (SF-1, JB-6)."""
        turn = self.turns[self.travelled] if self.travelled < len(self.turns) else "straight"
        if turn == "straight":
            return False
        assert isinstance(self.mover, Driver) and isinstance(self.scene.action, Drive)
        said = [reasons.SLOTH_STEER if self.scene.action.path else reasons.STEER]
        if self.pushing:
            said.append(self.mover.meet(fx.StopPushing(after=self.travelled)))
        self._mark(self.lead, reasons.STEERS[turn], *said)
        self.heading = hexes.turned(self.heading, layout.LEFTS[turn])
        self.shoved, self.pushing = None, False
        return True

    def _spent(self) -> bool:
        return self.mover.reach == self.travelled

    def _on_gum(self) -> None:
        if isinstance(self.mover, Charger):
            self._mark(self.lead, reasons.NO_EFFECT, reasons.GATOR_ON_GUM)
        elif self._spent():  # Still logged, so that the driver is reminded at their next move.
            said = self.mover.meet(fx.GumTrap(after=self.travelled))
            self._mark(self.lead, Text("Stops on gum"), said)
        else:
            said = self.mover.meet(fx.GumTrap(after=self.travelled))
            self._mark(self.lead, Text("Gum halves the rest"), said)

    def _contact(self, piece: str, ahead: Space) -> Stop | Ask | None:
        met = _classify(piece, self.board.pieces[piece], ahead, hexes.beyond(ahead, self.heading))
        choice = self.scene.action.choices.get(piece) if met.kind == "head_on" else "pushed"
        title = reasons.title(met)
        if choice is None:
            self._mark(ahead, title, reasons.contact(met))
            self._close_moment()
            return Ask(tuple(self.moments), piece)
        self.contacts.append(met)
        said = reasons.contact(met), self.mover.contact(met, choice, self.travelled)
        if choice == "smash":
            self._mark(ahead, Text("Head-On Smash"), *said)
            return "smash"
        self._mark(ahead, title, *said)
        self.pushing = met.kind != "side_swipe"
        return "spent" if self._spent() else None

    def _mark_chain(self, chain: Chain, hit_now: bool) -> None:
        for index, link in enumerate(chain.links):
            was = self.board.pieces[link.piece]
            said = []
            if index and link.piece not in self.chained:
                said.append(reasons.passed_on(chain.links[index - 1], link))
            if link.spins:
                said.append(reasons.spin(link, link.hit == was[0]))
            if hit_now and not index:  # A Side-Swipe and its spin are one step.
                self.marks[-1] = replace(self.marks[-1], said=(*self.marks[-1].said, *said))
            elif said:
                self._mark(link.hit, reasons.gives_way(link), *said)
            if link.piece != GATOR and was[0] in self.gum and link.ends[0] != was[0]:
                self._mark(was[0], reasons.NO_EFFECT, reasons.pushed_off_gum(link.piece))

    def _advance(self, given_way: dict[str, Ends]) -> None:
        """The trailing end takes the space that the leading end left (JB-12)."""
        ends = hexes.beyond(self.lead, self.heading), self.lead
        self.board.move({**given_way, self.mover.piece: ends[::-1] if self.reverse else ends})
        self.lead, self.travelled = ends[0], self.travelled + 1
        self._close_moment()

    def _mark(self, at: Space, title: Text, *said: Why) -> None:
        self.marks.append(Mark(at, title, said))

    def _close_moment(self) -> None:
        self.moments.append(Moment(self.travelled, self.board.pieces, tuple(self.marks)))
        self.marks = []


def _classify(piece: str, ends: Ends, hit: Space, next_on: Space) -> Contact:
    """Only a car along the line of travel is Rear-Ended or hit Head-On (JB-13)."""
    if piece == GATOR:
        return Contact("beetle_gator")
    if next_on not in ends:
        return Contact("side_swipe", piece)
    return Contact("head_on" if ends[0] == hit else "rear_end", piece)
