"""The tap loop of one device: taps in, a frame out. Both are plain JSON, whatever the host."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import msgspec

from companion.screens import app
from companion.screens.kit.host import Host
from companion.screens.kit.screen import Screen
from companion.screens.kit.taps import Batch, Tap
from companion.table import current

_PLACE = ("game", "view", "panel", "tool", "fix")


class Session:
    def __init__(self, host: Host) -> None:
        self.screen = Screen(host)
        self._handled = 0
        self._last = Tap(0)
        self._refused: deque[int] = deque(maxlen=20)

    def step(self, page: str, address: Mapping[str, str], batch: object = None) -> dict[str, Any]:
        """Handle the taps that are new, then draw. A tap is saved before its frame exists.

        A frame with `leave` asks the host to go to that link, and to step again from there.
        """
        screen = self.screen
        screen.page, screen.address = page, dict(address)
        for place, tap in enumerate(self._fresh(batch)):
            if screen.page == page and tap.key:
                if place:
                    app.draw(screen)  # Each tap meets the buttons that the one before it left.
                self._handle(tap)
            self._handled = tap.number
        # Read before drawing, so that a change made meanwhile is never missed.
        pulse = current.pulse(screen.get("game"))
        html = app.draw(screen) if screen.page == page else ""
        if screen.page != page:
            return {"leave": screen.href(screen.page, **screen.address)}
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
            "place": " ".join([page, *map(screen.get, _PLACE)]),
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
            screen.also_tell("That was a double tap: it counted once.")
            return
        self._last = tap
        if not screen.handle(tap):
            self._refused.append(tap.number)
