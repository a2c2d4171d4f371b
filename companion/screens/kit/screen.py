"""One device's screen: its address, its buttons, and what a tap on each one does."""

import logging
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar

from msgspec import Struct

from companion.core.errors import Problem
from companion.core.replay import Why, why_not
from companion.screens.kit.markup import Child, Html, div, span, tag
from companion.table import current
from companion.table.table import Table

T = TypeVar("T")
Handler = Callable[[], object]
Tone = Literal["good", "warn", "bad"]
_log = logging.getLogger(__name__)


class Tap(Struct, frozen=True):
    """A tap as the browser reports it. One with no key only asks for a fresh screen."""

    number: int
    key: str = ""
    seen: int = 0
    fields: dict[str, str] = {}


@dataclass(frozen=True)
class Notice:
    tone: Tone
    lines: tuple[Why, ...]


class Screen:
    """Holds nothing that matters: the game is in the store, and the view is in the address."""

    def __init__(self) -> None:
        self.device = secrets.token_hex(8)
        self.page = ""
        self.address: dict[str, str] = {}
        self.timezone = "UTC"
        self.is_host = False
        self.notice: Notice | None = None
        self.tap = Tap(0)
        """The tap being handled, with the text of its form."""
        self.revision = 0
        """The revision of the game that is drawn; taps bring it back as `seen`."""
        self.keep_awake = False
        self.below: list[Callable[[], None]] = []
        """Native Streamlit elements, such as charts, drawn under the HTML."""
        self._handlers: dict[str, Handler] = {}

    @property
    def table(self) -> Table:
        return current.table()

    def get(self, name: str, default: str = "") -> str:
        return self.address.get(name, default)

    def number(self, name: str, default: int = 0) -> int:
        text = self.get(name)
        return int(text) if text.isdecimal() and len(text) < 10 else default

    def set(self, **changes: str | int | None) -> None:
        """Change parts of the address; None removes one."""
        merged = {**self.address, **changes}
        self.address = {name: str(value) for name, value in merged.items() if value is not None}

    def go(self, page: str, **address: str | int | None) -> None:
        """Leave for a page ("" is Home) with a whole new address."""
        self.page, self.address = page, {}
        self.set(**address)

    def tell(self, tone: Tone, *lines: str | Why) -> None:
        """Show a message until the next tap."""
        said = tuple(Why(line) if isinstance(line, str) else line for line in lines)
        self.notice = Notice(tone, said) if said else None

    def button(
        self,
        label: Child,
        key: str,
        on: Handler | None,
        classes: str = "",
        *,
        chosen: bool | None = None,
        once: bool = False,
        name: str | None = None,
    ) -> Html:
        """A button, disabled when `on` is None.

        A key stays the same from tap to tap, so quick taps queue up. A `once` button has the
        revision in its key instead, so that its second tap finds nothing to do.
        """
        key = f"{key}@{self.revision}" if once else key
        if on is not None:
            self._handlers[key] = on
        return tag(
            "button",
            f"btn {classes}".strip(),
            label,
            type="button",
            data_tap=key,
            data_once=once,
            disabled=on is None,
            aria_pressed=None if chosen is None else str(chosen).lower(),
            aria_label=name,
        )

    def link(self, label: Child, key: str, classes: str = "", **changes: str | int | None) -> Html:
        """A button that only changes the address."""
        return self.button(label, key, partial(self.set, **changes), classes)

    def choices(
        self,
        label: str,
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
        on: Callable[[Mapping[str, str]], object],
        *children: Child,
        classes: str = "",
        clear: bool = False,
    ) -> Html:
        """Text boxes sent together. `clear` empties them, unless the app refuses the text."""
        self._handlers[key] = lambda: on(self.tap.fields)
        return tag("form", f"form {classes}".strip(), *children, data_tap=key, data_clear=clear)

    def begin_drawing(self) -> None:
        self._handlers, self.below = {}, []
        self.revision, self.keep_awake = 0, False

    def handle(self, tap: Tap) -> None:
        self.tap = tap
        if not tap.key:
            return
        earlier, self.notice = self.notice, None
        if (handler := self._handlers.get(tap.key)) is None:
            late = Why("The screen had already moved on, so that tap was not counted.")
            self.tell("warn", *(earlier.lines if earlier else ()), late)
            return
        try:
            handler()
        except Problem as problem:
            self.tell("bad", why_not(problem))
        except Exception:
            _log.exception("A tap on %r failed", tap.key)
            self.tell("bad", "Something went wrong with that tap. This is the game as it is saved.")
