"""The tap loop of one device: taps in, a frame out. Both are plain JSON, whatever the host."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import msgspec

from companion.core import language
from companion.core.text import Text
from companion.saves import current
from companion.screens import app
from companion.screens.kit.host import Host
from companion.screens.kit.screen import Batch, Screen, Tap

_DOUBLE_TAP = Text("That was a double tap: it counted once.")
_SCRIPT_WORDS = {
    "doubleTap": _DOUBLE_TAP,
    "dropped": Text("The connection dropped. Check that your last tap counted."),
    "unsaved": Text("Your last tap is not saved yet."),
    "reading": Text("Reading the file…"),
    "nothingAdded": Text("Nothing was added."),
    "speaking": Text("Reading aloud is on."),
}


class Session:
    def __init__(self, host: Host) -> None:
        self.screen = Screen(host)
        self._handled = 0
        self._last = Tap(0)
        self._refused: deque[int] = deque(maxlen=20)

    @property
    def language(self) -> str:
        return language.choose(self.screen.remembered.get("language"), self.screen.host.languages)

    def step(self, page: str, address: Mapping[str, str], batch: object = None) -> dict[str, Any]:
        """Handle the taps that are new, then draw. A tap is saved before its frame exists."""
        screen = self.screen
        screen.page, screen.address = page, dict(address)
        with language.speaking(self.language):
            for place, tap in enumerate(self._fresh(batch)):
                if tap.link is not None:
                    screen.page, screen.address = screen.host.place(tap.link)
                    screen.question = screen.notice = None
                elif screen.page == page and tap.key:
                    if place:
                        app.draw(screen)  # Each tap meets the buttons that the one before it left.
                    self._handle(tap)
                self._handled = tap.number
        with language.speaking(self.language):  # A tap may have changed it.
            return self._frame()

    def _frame(self) -> dict[str, Any]:
        screen, page = self.screen, self.screen.page
        # Read before drawing, so that a change made meanwhile is never missed.
        pulse = current.pulse(screen.get("game"))
        html = app.draw(screen)
        if screen.page != page:
            return self._frame()
        words = {**_SCRIPT_WORDS, **screen.host.script_words}
        return {
            "html": str(html),
            "link": screen.href(page, **screen.address),
            "device": screen.device,
            "handled": self._handled,
            "refused": list(self._refused),
            "revision": screen.revision,
            "page": page,
            "game": screen.get("game"),
            "pulse": pulse,
            "awake": screen.keep_awake,
            "working": screen.working,
            "speech": " ".join(screen.speech),
            "place": app.place(screen),
            "form": app.is_form(screen),
            "inner": screen.back is not None,
            "remembered": dict(screen.remembered),
            "language": language.current(),
            "words": {name: str(text) for name, text in words.items()},
        }

    def _fresh(self, batch: object) -> list[Tap]:
        try:
            sent = msgspec.convert(batch, Batch)
        except msgspec.ValidationError:
            return []
        ours = sent.taps if sent.device == self.screen.device else []
        return [tap for tap in ours if tap.number > self._handled]

    def _handle(self, tap: Tap) -> None:
        screen = self.screen
        if any(number in self._refused for number in tap.needs):
            return
        if tap.doubles(self._last) and not screen.repeats(tap.key):
            screen.also_tell(_DOUBLE_TAP)
            return
        self._last = tap
        if not screen.handle(tap):
            self._refused.append(tap.number)
