"""One device's screen: its address, its buttons, and what a tap on each one does."""

import logging
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import partial
from typing import Literal, TypeVar
from urllib.parse import urlencode

from msgspec import Struct

from companion.core import clock
from companion.core.errors import Problem
from companion.core.replay import Why, why_not
from companion.core.text import Text, Words
from companion.saves import current
from companion.saves.saves import Saves
from companion.screens.kit.host import Host, Upload
from companion.screens.kit.markup import Child, Html, div, span, tag

T = TypeVar("T")
Handler = Callable[[], object]
Tone = Literal["good", "warn", "bad"]
_log = logging.getLogger(__name__)


class Tap(Struct, frozen=True):
    """One with no key only asks for a fresh screen."""

    number: int
    key: str = ""
    seen: int = 0
    """The revision of the game that was on screen."""
    fields: dict[str, str] = {}
    was: dict[str, str] = {}
    answered: int | None = None
    """The latest tap whose answer was on screen."""
    needs: tuple[int, ...] = ()
    """Forms that were sent ahead of this tap. If one is refused, this is not done."""
    link: str | None = None
    """Where the browser has gone by itself, with Back or Forward."""

    def doubles(self, last: "Tap") -> bool:
        """The same again, made before the first was answered."""
        blind = self.answered is not None and self.answered < last.number
        return blind and (self.key, self.fields) == (last.key, last.fields)


class Batch(Struct, frozen=True):
    """Every tap that has not been answered yet, so one may arrive several times."""

    device: str
    taps: list[Tap]


class Fields(dict[str, str]):
    """The text of a form. `was` holds what each box showed when the typing began."""

    def __init__(self, tap: Tap) -> None:
        super().__init__(tap.fields)
        self.was: Mapping[str, str] = {**tap.fields, **tap.was}


@dataclass(frozen=True)
class Notice:
    tone: Tone
    lines: tuple[Why, ...]
    offer: tuple[Words, Handler] | None = None


@dataclass(frozen=True)
class Question:
    text: Words
    yes: Words
    on: Handler


class Screen:
    """Holds nothing that matters: the game is in the store, and the view is in the address."""

    def __init__(self, host: Host | None = None) -> None:
        self.host = host or Host()
        self.device = secrets.token_hex(8)
        self.page = ""
        self.address: dict[str, str] = {}
        self.notice: Notice | None = None
        self.question: Question | None = None
        self.remembered: dict[str, str] = {}
        """What the browser keeps for this device, such as its language. It outlasts a reload."""
        self.tap = Tap(0)
        """The tap being handled, with the text of its form."""
        self.begin_drawing()

    def begin_drawing(self) -> None:
        self.revision = 0
        """The revision of the game that is drawn; taps bring it back as `seen`."""
        self.keep_awake = False
        self.working = False
        """Something is going on in the background, so the screen is drawn again shortly."""
        self.back: tuple[Words, Handler] | None = None
        """The way back, which takes the place of Home in the bar."""
        self.undo: tuple[Words, Handler | None] | None = None
        """What a view with an undo of its own would take back. It takes the place of the game's."""
        self.reasons: Html | None = None
        self.speech: list[str] = []
        self._handlers: dict[str, Handler] = {}
        self._repeating: list[str] = []

    @property
    def zone(self) -> tzinfo:
        return clock.zone(self.host.timezone)

    @property
    def saves(self) -> Saves:
        return current.saves()

    def get(self, name: str, default: str = "") -> str:
        return self.address.get(name, default)

    def number(self, name: str, default: int = 0) -> int:
        text = self.get(name)
        return int(text) if text.isdecimal() and len(text) < 10 else default

    def set(self, /, **changes: str | int | None) -> None:
        """Change parts of the address; None removes one."""
        merged = {**self.address, **changes}
        self.address = {name: str(value) for name, value in merged.items() if value is not None}

    def go(self, page: str, /, **address: str | int | None) -> None:
        """Leave for a page ("" is Home) with a whole new address."""
        self.page, self.address = page, {}
        self.set(**address)

    def remember(self, key: str, value: str | None) -> None:
        """Keep something short on this device; None forgets it."""
        self.remembered.pop(key, None)
        if value is not None:
            self.remembered[key] = value

    def href(self, page: str, /, **query: str) -> str:
        return f"{self.host.base}{page}?{urlencode(query)}".removesuffix("?")

    def tell(
        self, tone: Tone, *lines: Words | Why, offer: tuple[Words, Handler] | None = None
    ) -> None:
        """Show a message until the next tap, with perhaps a button, such as a way to undo."""
        said = tuple(line if isinstance(line, Why) else Why(line) for line in lines)
        self.notice = Notice(tone, said, offer) if said else None

    def also_tell(self, line: Words) -> None:
        told = self.notice or Notice("warn", ())
        if Why(line) not in told.lines:
            self.notice = replace(told, lines=(*told.lines, Why(line)))

    def confirm(self, question: Words, yes: Words, on: Handler) -> None:
        """From a handler: ask first, over the page."""
        asked = self.tap

        def go_ahead() -> None:
            self.tap = asked  # What was agreed to is the game as it stood when we asked.
            on()

        self.question = Question(question, yes, go_ahead)

    def speak(self, text: Words) -> None:
        """Read out when it changes, if the speaker is on."""
        self.speech.append(str(text))

    def on_tap(self, key: str, on: Handler) -> str:
        """The `data-tap` for something that is not a button, such as a part of a drawing."""
        self._handlers[key] = on
        return key

    def button(
        self,
        label: Child,
        key: str,
        on: Handler | None,
        classes: str = "",
        *,
        chosen: bool | None = None,
        repeats: bool = False,
        careful: bool = False,
        name: Words | None = None,
    ) -> Html:
        """A button, disabled when `on` is None. A double tap counts once, unless it `repeats`.

        A `careful` one, after which the same spot acts for another player, waits longer for it.

        Quick taps queue up, and each is matched by its key on the screen that the one before left.
        So a key should name whatever the label promises, and nothing that changes needlessly.
        """
        if on is not None:
            self._handlers[key] = on
        if repeats:
            self._repeating.append(key)
        return tag(
            "button",
            f"btn {classes}".strip(),
            label,
            type="button",
            data_tap=key,
            data_repeats=repeats,
            data_careful=careful,
            disabled=on is None,
            aria_pressed=None if chosen is None else str(chosen).lower(),
            aria_label=name,
        )

    def link(self, label: Child, key: str, classes: str = "", **changes: str | int | None) -> Html:
        """A button that only changes the address."""
        return self.button(label, key, partial(self.set, **changes), classes)

    def choices(
        self,
        label: Words,
        key: str,
        options: Iterable[tuple[T, Child]],
        chosen: T | None,
        on: Callable[[T], object],
        *,
        enabled: Callable[[T], bool] = lambda _: True,
        classes: str = "",
        heading: Child = None,
        extra: Child = None,
    ) -> Html:
        """A labelled row of buttons, one of which may be chosen."""
        buttons = [
            self.button(
                text,
                f"{key}:{value}",
                partial(on, value) if enabled(value) else None,
                chosen=value == chosen,
            )
            for value, text in options
        ]
        return div(
            f"choices {classes}".strip(),
            span("label", heading or label),
            div("options", buttons, extra, role="group", aria_label=label),
        )

    def form(
        self,
        key: str,
        on: Callable[[Fields], object],
        *children: Child,
        classes: str = "",
        clear: bool = False,
        sent: Literal["finishing", "any_tap", "asked"] = "finishing",
    ) -> Html:
        """Text boxes sent together. `clear` empties them, unless the app refuses the text.

        The page keeps half-typed text under the key, which should name what the text is about.
        It sends it ahead of a `primary` button, ahead of any button, or only when asked.
        """
        self._handlers[key] = lambda: on(Fields(self.tap))
        kind = f"form {classes}".strip()
        return tag("form", kind, *children, data_tap=key, data_clear=clear, data_sent=sent)

    def upload(self, label: Child, key: str, on: Callable[[Sequence[Upload]], object]) -> Html:
        def receive() -> None:
            on([self.host.uploaded(each) for each in self.tap.fields.get("tickets", "").split()])

        self._handlers[key] = receive
        chooser = tag("input", "", type="file", multiple=True, data_upload=key)
        return tag("label", "btn big upload", label, chooser)

    def repeats(self, key: str) -> bool:
        return key in self._repeating

    def handle(self, tap: Tap) -> bool:
        """False if the tap was refused, which the screen then says."""
        if (handler := self._handlers.get(tap.key)) is None:
            self.also_tell(Text("The screen had already moved on, so that tap was not counted."))
            return False
        self.tap, self.notice, self.question = tap, None, None
        try:
            handler()
        except Problem as problem:
            self.tell("bad", why_not(problem))
        except Exception:
            _log.exception("A tap on %r failed", tap.key)
            self.tell(
                "bad", Text("Something went wrong with that tap. This is the game as it is saved.")
            )
        return self.notice is None or self.notice.tone != "bad"
