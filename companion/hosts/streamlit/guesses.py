"""Slowing down guesses at the join code."""

from collections import deque

WINDOW_SECONDS = 60
PER_CLIENT = 5
OVERALL = 30


class Guesses:
    """The wrong guesses of the last minute. The overall limit also bounds their number."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque(maxlen=OVERALL)

    def wrong(self, client: str, now: float) -> None:
        self._wrong.append((now, client))

    def wait(self, client: str, now: float) -> float:
        """The seconds until this client's next guess will be looked at."""
        everyone = [at for at, _ in self._wrong]
        own = [at for at, guesser in self._wrong if guesser == client]
        limits = ((own, PER_CLIENT), (everyone, OVERALL))
        ends = [times[-most] + WINDOW_SECONDS for times, most in limits if len(times) >= most]
        return max([now, *ends]) - now
