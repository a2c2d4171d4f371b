"""Tapping in the Beetle-Gator's turn, while it tells the table what to do next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import why
from companion.core.words import count
from companion.games.joyride import beetle_gator
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.screens.joyride.pad import Pad
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, icon, join, span, tag
from companion.screens.kit.screen import Handler, Screen
from companion.screens.kit.widgets import card, row

_Kind = Literal["rear_end", "head_on", "side_swipe", "pile_up"]
_KINDS: dict[_Kind, tuple[str, str, str]] = {
    "rear_end": ("🚗", "Rear-End", "A car's back"),
    "head_on": ("🚘", "Head-On", "A car's front"),
    "side_swipe": ("↪️", "Side-Swipe", "A car's side"),
    "pile_up": ("💥", "Pile-Up", "A car that cannot give way"),
}


class GatorDraft(Struct, frozen=True, omit_defaults=True):
    hits: tuple[fx.Hit, ...] = ()
    gone: e.Count = 0
    """How many of its extra spaces have been counted off."""
    # The hit being entered, and the answers that it has so far.
    kind: _Kind | None = None
    car: str | None = None
    also: tuple[str, ...] = ()


def attack_or_move(screen: Screen, holder: Child, attack: Handler, move: Handler) -> Html:
    return join(
        tag("h2", "ask", holder, ", does the Beetle-Gator attack or move?"),
        div(
            "huge-grid",
            screen.button([icon("💥"), "Attack"], "gator-attack", attack, "huge"),
            screen.button([icon("🐊"), "Move"], "gator-move", move, "huge"),
        ),
        widgets.reason(
            screen, why("One or the other. With no car beside it, it must move.", "BG-3"), "hint"
        ),
    )


def attack(pad: Pad, on: Callable[[e.GatorAttack], object], target: str | None = None) -> Html:
    buttons = [
        pad.screen.button(
            pad.cast(player),
            f"attack:{player}",
            partial(on, e.GatorAttack(player)),
            chosen=player == target,
        )
        for player in pad.race.seats
    ]
    hint = why("Any one car beside it takes one damage, and its owner gets the token.", "BG-4")
    return join(
        tag("h2", "ask", "Whose car does it attack?"),
        div("options large", buttons),
        widgets.reason(pad.screen, hint, "hint"),
    )


@dataclass(frozen=True)
class GatorPad(Pad):
    blank: GatorDraft

    @cached_property
    def draft(self) -> GatorDraft:
        return self.drafted(self.blank)

    def view(self, finish: Callable[[e.GatorMove | None], Child]) -> Html:
        screen, draft = self.screen, self.draft
        move = e.GatorMove(draft.hits)
        try:
            step = beetle_gator.apply(self.race, move)
        except Refusal as refusal:
            return self.broken(refusal, GatorDraft())
        _, *collisions, stand, handoff = step.said
        back = partial(self._put, GatorDraft(draft.hits[:-1]))
        holder = step.state.token or ""
        answer = card(
            None,
            row(
                span("label grow", "If it stops now, the token is with"),
                finish(None if draft.kind else move),
            ),
            div(
                "token",
                icon("🐊"),
                self.cast(holder),
                style=self.cast.style(holder),
                aria_live="polite",
            ),
            widgets.reasons(screen, [*collisions, stand, handoff]),
            bool(draft.hits) and screen.button("Take back the last hit", "unhit", back, "quiet"),
            classes="answer",
        )
        return div(
            "split resolver",
            card(None, self._questions(draft.kind) if draft.kind else self._next()),
            answer,
        )

    def _put(self, draft: GatorDraft) -> None:
        self.drafts.put(self.part, draft)

    def _change(self, **changes: object) -> None:
        self._put(replace(self.draft, **changes))

    def _add(self, hit: fx.Hit) -> None:
        self._put(GatorDraft((*self.draft.hits, hit), self.draft.gone))

    def _next(self) -> Html:
        screen, draft = self.screen, self.draft
        pushing = any(map(beetle_gator.pushes, draft.hits))
        left = beetle_gator.EXTRA_SPACES - draft.gone
        at_once = any(map(beetle_gator.stops, draft.hits))
        if at_once or (pushing and left <= 0):
            return join(
                tag("h2", "ask", "It stops at once." if at_once else "It stops here."),
                widgets.reason(screen, beetle_gator.STAND_UP, "lead"),
            )
        if pushing:
            count_off = screen.button(
                "It went 1 space", "gone", partial(self._change, gone=draft.gone + 1), "primary big"
            )
            order = join(
                row(tag("h2", "ask grow", f"Go {count(left, 'more space')}"), count_off),
                span("label", "Or did it hit something on the way?"),
            )
        else:
            straight = why("Drop its head on an empty space beside it, and go straight on.", "BG-5")
            order = join(
                tag(
                    "h2",
                    "ask",
                    "What does it hit next?" if draft.hits else "What does it hit first?",
                ),
                widgets.reason(screen, straight, "hint"),
            )
        options = [
            self.option(f"hit:{kind}", *words, partial(self._change, kind=kind))
            for kind, words in _KINDS.items()
        ]
        barrier = self.option(
            "hit:barrier", "🚧", "Barrier", "Or an obstacle", partial(self._add, fx.HitBarrier())
        )
        return join(order, div("option-grid roomy", options, barrier))

    def _questions(self, kind: _Kind) -> Html:
        screen, draft, seats = self.screen, self.draft, self.race.seats
        back = screen.button(
            "‹ Back", "unmeet", partial(self._put, GatorDraft(draft.hits, draft.gone)), "quiet"
        )
        head = div("panel-head", back, tag("h2", "", _KINDS[kind][1]))
        if kind in ("rear_end", "side_swipe"):
            hit = fx.HitRear if kind == "rear_end" else fx.HitSide
            return join(head, self.which_car(seats, lambda car: self._add(hit(car))))
        if (owner := draft.car) is None or owner not in seats:
            return join(head, self.which_car(seats, lambda car: self._change(car=car)))
        if kind == "head_on":
            return join(
                head,
                self.head_on(
                    owner, lambda choice: self._add(fx.HitHeadOn(owner, choice)), "BG-6", "JB-7"
                ),
            )
        others = [player for player in seats if player != owner]
        done = screen.button(
            "That's all",
            "piled",
            partial(self._add, fx.HitPileUp(owner, draft.also)),
            "primary big",
        )
        return join(
            head, self.also_blocked(others, draft.also, lambda also: self._change(also=also)), done
        )
