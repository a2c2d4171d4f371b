"""The scene that one device has open: who is in it, where it is kept, and its own undo."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.core.text import Text
from companion.games.joyride import entries
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.scene.layout import Scene
from companion.games.joyride.scene.outcome import UNKNOWN_HOLDER, Ask, Outcome
from companion.games.joyride.state import Race
from companion.screens.joyride import one_off
from companion.screens.joyride.scene.draft import (
    START,
    Draft,
    before_go,
    decode,
    encode,
    opening,
    with_mover,
)
from companion.screens.kit import log
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.house_rules import in_force
from companion.screens.kit.markup import Child
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Handler, Screen

_UNDOS = 30
_STALE_SECONDS = 3 * 3600


class _Kept(Struct, frozen=True):
    """The device's memory of a scene, for coming back to it without its address."""

    about: str = ""
    verdicts: int = 0
    """How many the race had logged. Once it has more, the pieces have moved on."""
    at: int = 0
    drafts: tuple[Draft, ...] = ()
    """Each state that Undo can return to, and last the present one."""


class Dispute:
    """`opened` is None in one-off use.

    To correct a turn of the Beetle-Gator's, `race` is as it then stood and `finish` saves it.
    """

    def __init__(
        self,
        screen: Screen,
        opened: OpenedGame[Race] | None = None,
        race: Race | None = None,
        finish: Callable[[e.Verdict], Child] | None = None,
    ) -> None:
        self.screen, self.opened, self.finish = screen, opened, finish
        self.race = race or (opened.state if opened else None)
        self.token = self.race.token if self.race else None
        self.has_gator = self.race is None or self.token is not None
        self._memory = "scene:fix" if finish else "scene:race" if opened else "scene"
        self._about = screen.get("game") + screen.get("fix")
        events = opened.saved.replay.events[: log.being_fixed(opened)] if opened else ()
        self._verdicts = sum(isinstance(event, e.Verdict) for event in events)

        kept, linked = self._recall(self._memory, self._about), decode(screen.get("scene"))
        if linked and linked.house:
            AddressDrafts(screen).put("house", linked.house)
            screen.set(scene=encode(linked := replace(linked, house={})))
        self._stand_ins = bool(linked and linked.stand_ins and not opened)
        if opened:
            self.avatars, self.names = opened.avatars, opened.state.seats
        else:
            self.avatars = one_off.stand_ins() if self._stand_ins else one_off.cars(screen)
            self.names = tuple(self.avatars.names)
        if finish and not kept.drafts:  # The turn may have been logged from the race's last scene.
            last = self._recall("scene:race", screen.get("game"))
            kept = last if last.verdicts == self._verdicts else kept
        self._history = kept.drafts
        self.draft = linked if linked and self._fits(linked) else self._resumed(kept)
        if self.draft.path is not None and not self.may_sloth:
            self.draft = replace(self.draft, path=None)

    @property
    def player(self) -> str | None:
        """Who moves. None for the Beetle-Gator."""
        return None if self.draft.driver is None else self.names[self.draft.driver]

    @property
    def may_sloth(self) -> bool:
        """Outside a race, any car may be the Safari 4x4."""
        return bool(self.player and (not self.race or self.race.cars[self.player].safari))

    @cached_property
    def scene(self) -> Scene:
        house = msgspec.convert(in_force(self.screen, JOYRIDE.key).settings, e.House)
        return self.draft.scene(self.names, self.token, house)

    def answer(self) -> Outcome | Ask:
        return self.draft.answer(self.scene, self.names)

    def put(self, draft: Draft) -> None:
        states = [*self._history, self.draft, draft]
        self._keep(states if draft.going else [x for x in states if not x.going])

    def edit(self, change: Callable[..., Draft], *given: object) -> Handler:
        return lambda: self.put(change(self.draft, *given))

    def setter(self, **changes: object) -> Handler:
        return lambda: self.put(replace(self.draft, **changes))

    def set_up_again(self) -> None:
        self.put(before_go(self.draft))
        if self.draft.overruled:
            undo = Text("Undo that"), partial(self.put, self.draft)
            self.screen.tell("warn", Text("What the table decided is taken back."), offer=undo)

    def start_again(self) -> None:
        self.put(self._opening(self.draft.driver))

    def choose_mover(self, driver: int | None) -> None:
        draft, fresh = self.draft, self._opening(self.draft.driver)
        if fresh.gum and (draft.cars, draft.gum) == (fresh.cars, fresh.gum):
            draft = replace(draft, gum=())  # It was the other driver's trap.
        new = with_mover(draft, driver, self.names)
        on_start = driver is not None and new.cars[driver] == START and not new.gum
        self.put(replace(new, gum=self._opening(driver).gum) if on_start else new)

    def undo(self) -> tuple[Text, Handler | None]:
        now = replace(self.draft, picked=None)
        earlier = [x for x in self._history if now.going or not x.going]
        while earlier and (earlier[-1] == now or not self._fits(earlier[-1])):
            earlier.pop()
        return Text("on the board"), partial(self._keep, earlier) if earlier else None

    def _keep(self, states: list[Draft]) -> None:
        """Picking a piece up is no change to undo."""
        plain = [replace(x, picked=None) for x in states]
        changes = [x for x, after in zip(plain, [*plain[1:], None], strict=True) if x != after]
        kept = _Kept(self._about, self._verdicts, int(time.time()), tuple(changes[-_UNDOS:]))
        self.screen.remember(self._memory, msgspec.json.encode(kept).decode())
        self.screen.set(scene=encode(states[-1]), show=None)
        if not states[-1].going:
            self.screen.set(overrule=None)

    def _recall(self, memory: str, about: str) -> _Kept:
        with suppress(msgspec.MsgspecError, RecursionError, UnicodeError):
            kept = msgspec.json.decode(self.screen.remembered.get(memory, ""), type=_Kept)
            if kept.about == about:
                return kept
        return _Kept()

    def _fits(self, draft: Draft) -> bool:
        gator = draft.gator or (draft.picked and draft.picked.kind == "gator")
        holder = draft.overruled and draft.overruled.token
        holders = (*self.names, self.token or UNKNOWN_HOLDER) if draft.gator else ()
        return (
            draft.fits(self.names)
            and draft.stand_ins == self._stand_ins
            and (self.has_gator or not gator)
            and not (self.finish and draft.driver is not None)
            and (holder is None or holder in holders)
        )

    def _resumed(self, kept: _Kept) -> Draft:
        """The scene that was left, if this can be the same dispute. If not, Undo brings it back."""
        asked = self._asked_for()
        recent = kept.verdicts >= self._verdicts and time.time() - kept.at < _STALE_SECONDS
        left = before_go(kept.drafts[-1]) if kept.drafts and recent else None
        if not (left and self._fits(left) and (not asked or left.driver in asked)):
            left = self._opening(asked[0] if asked else self._next_to_move())
        if self.screen.get("sloth") and left.path is None:
            return replace(left, path=(), spaces=None, steer=None)
        return left

    def _asked_for(self) -> list[int | None]:
        """The mover that the address names, if it names one."""
        screen = self.screen
        if self.has_gator and (
            self.finish or screen.get("charge") or screen.get("tool") == "gator"
        ):
            return [None]
        seat = screen.number("who", len(self.names))
        return [seat] if seat < len(self.names) else []

    def _next_to_move(self) -> int | None:
        if self.race and self.race.gator_first:
            return None
        return self.names.index(self.race.to_play) if self.race and self.race.to_play else 0

    def _opening(self, driver: int | None) -> Draft:
        """Gum lies under the mover only when the race knows that it is still there."""
        known = (
            self.race and driver is not None and entries.starts_on(self.race, self.names[driver])
        )
        gum = tuple(START.front if trap.end == "front" else START.rear for trap in known or ())
        return replace(opening(driver), gum=gum, stand_ins=self._stand_ins)
