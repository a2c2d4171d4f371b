"""Tapping in the Beetle-Gator's turn, while it tells the table what to do next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.core.replay import allowed, why
from companion.core.words import count
from companion.games.joyride import beetle_gator, entries
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.screens.joyride import art, dashboard
from companion.screens.joyride.pad import Pad, tile
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, join, p, tag
from companion.screens.kit.screen import Handler, Screen
from companion.screens.kit.widgets import card, row

ONE_OR_THE_OTHER = why("One or the other. With no car beside it, it must move.", "BG-3")
BITE = why("Any one car beside it takes one damage, and its owner gets the token.", "BG-4")
_Kind = Literal["rear_end", "head_on", "side_swipe", "pile_up"]
_KINDS: dict[_Kind, tuple[str, str]] = {
    "rear_end": ("Rear-End", "A car's back"),
    "head_on": ("Head-On", "A car's front"),
    "side_swipe": ("Side-Swipe", "A car's side"),
    "pile_up": ("Pile-Up", "A car that cannot give way"),
}


class GatorDraft(Struct, frozen=True, omit_defaults=True):
    hits: tuple[fx.Hit, ...] = ()
    gone: e.Count = 0
    """How many of its extra spaces have been counted off."""
    round: int | None = None
    # The hit being entered, and the answers that it has so far.
    kind: _Kind | None = None
    car: str | None = None
    also: tuple[str, ...] = ()


def attack_or_move(screen: Screen, attack: Handler, move: Handler) -> Html:
    return div(
        "huge-grid",
        screen.button([art.ATTACK, "Attack"], "gator-attack", attack, "huge"),
        screen.button([art.CHARGE, "Move"], "gator-move", move, "huge"),
    )


def attack(pad: Pad, on: Callable[[e.GatorAttack], object], target: str | None = None) -> Html:
    def bite(player: str) -> None:
        on(e.GatorAttack(player))

    return pad.which_car(pad.race.seats, bite, "Whose car does it attack?", target)


@dataclass(frozen=True)
class GatorPad(Pad):
    blank: GatorDraft

    @cached_property
    def draft(self) -> GatorDraft:
        draft = self.drafted(self.blank)
        possible = allowed(beetle_gator.apply, self.race, e.GatorMove(draft.hits))
        return draft if possible else self.blank

    def view(self, finish: Callable[[e.GatorMove | None], Child], note: Child = None) -> Html:
        screen, draft = self.screen, self.draft
        move = e.GatorMove(draft.hits)
        step = beetle_gator.apply(self.race, move)
        collisions = step.said[1 : 1 + len(draft.hits)]
        verb = "keeps" if step.state.token == self.race.token else "takes"
        back = screen.button("✕", "unhit", self._unhit, "quiet", name="Take back the last hit")
        lines = [
            div("met", p("grow", line.text), place == len(collisions) and back)
            for place, line in enumerate(collisions, 1)
        ]
        answer = card(
            None,
            p("label", "Now" if self._stopped else "If it stops now"),
            dashboard.token(
                step.state.token or "", self.cast, f"{verb} the control token", "grand"
            ),
            div("story", lines, widgets.reasons(screen, step.warnings, "warning"), note),
            div("verdict", widgets.why(screen, step.said), finish(None if draft.kind else move)),
            classes="answer",
        )
        if draft.kind:
            return div(
                "joy resolver fills",
                card(None, self._ask(draft.kind), classes="taps"),
                answer,
            )
        return div("joy resolver fills", card(None, self._next(), classes="taps"), answer)

    @property
    def _left(self) -> int | None:
        """Of its extra spaces, once it is pushing."""
        pushing = any(map(beetle_gator.pushes, self.draft.hits))
        return beetle_gator.EXTRA_SPACES - self.draft.gone if pushing else None

    @property
    def _stopped(self) -> bool:
        spent = self._left is not None and self._left <= 0
        return spent or any(map(beetle_gator.stops, self.draft.hits))

    def _change(self, **changes: object) -> None:
        self.drafts.put(self.part, replace(self.draft, round=self.race.round, **changes))

    def _stop_asking(self, **changes: object) -> None:
        self._change(kind=None, car=None, also=(), **changes)

    def _add(self, hit: fx.Hit) -> None:
        self._stop_asking(hits=(*self.draft.hits, hit))

    def _unhit(self) -> None:
        hits = self.draft.hits[:-1]
        still_pushing = any(map(beetle_gator.pushes, hits))
        self._stop_asking(hits=hits, gone=self.draft.gone if still_pushing else 0)

    def _next(self) -> Html:
        screen, draft, left = self.screen, self.draft, self._left
        if self._stopped:
            at_once = any(map(beetle_gator.stops, draft.hits))
            return div(
                "stopped",
                art.GATOR,
                tag("h2", "ask", "It stops at once." if at_once else "It stops here."),
                p("lead", beetle_gator.STAND_UP.text),
            )
        if left is None:
            ask, count_off = (
                "What does it hit next?" if draft.hits else "What does it hit first?",
                None,
            )
            hint = "Drop its head on an empty space beside it, and go straight on."
        else:
            ask, hint = f"Go {count(left, 'more space')}", "Or did it hit something on the way?"
            on = partial(self._change, gone=draft.gone + 1)
            count_off = screen.button("It went 1 space", "gone", on, "primary big", repeats=True)
        options = [
            tile(
                screen,
                f"hit:{kind}",
                art.GATOR_HITS[kind],
                *words,
                partial(self._change, kind=kind),
            )
            for kind, words in _KINDS.items()
        ]
        wall = partial(self._add, fx.HitBarrier())
        barrier = tile(
            screen, "hit:barrier", art.GATOR_HITS["barrier"], "Barrier", "Or an obstacle", wall
        )
        return join(
            row(tag("h2", "ask grow", ask), count_off, classes="order"),
            p("hint", hint),
            div("option-grid roomy", options, barrier),
        )

    def _ask(self, kind: _Kind) -> Html:
        head = self.asking(_KINDS[kind][0], self._stop_asking)
        return join(head, art.GATOR_HITS[kind], self._question(kind))

    def _question(self, kind: _Kind) -> Html:
        draft, seats = self.draft, self.race.seats
        if kind in ("rear_end", "side_swipe"):
            hit = fx.HitRear if kind == "rear_end" else fx.HitSide
            return self.which_car(seats, lambda car: self._add(hit(car)))
        if (owner := draft.car) is None and kind == "head_on":
            return self.which_car(seats, lambda car: self._change(car=car))
        if owner is None:
            return self.which_car(
                seats,
                lambda car: self._change(car=car, also=entries.gator_pile_up(draft.hits, car).also),
                "Whose is the car that it touched?",
            )
        if kind == "head_on":
            return self.head_on(owner, lambda choice: self._add(fx.HitHeadOn(owner, choice)))
        others = [player for player in seats if player != owner]
        done = partial(self._add, fx.HitPileUp(owner, draft.also))
        return join(
            self.also_blocked(others, draft.also, lambda also: self._change(also=also)),
            self.screen.button("That's all", "piled", done, "primary big"),
        )
