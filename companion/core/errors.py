"""Errors whose message is written for a player."""

from companion.core.text import Text, Words


class Problem(Exception):
    """Something the app cannot do, with the cause in plain words."""

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.words = words


class Refusal(Problem):
    """An entry that could not have happened (it has a rule), or cannot be read (it has none)."""

    def __init__(self, message: Words, rule: str | None = None, event: int | None = None) -> None:
        super().__init__(message)
        self.cited = rule
        self.rule = rule and rule.partition(".")[0]
        self.event = event

    def at(self, event: int) -> "Refusal":
        return Refusal(self.words, self.cited, event)

    def in_full(self) -> str:
        place = "" if self.event is None else f"event {self.event}: "
        return place + str(self) + (f" ({self.rule})" if self.rule else "")


class Stale(Problem):
    """A write made from a screen that no longer shows the game as it is."""

    def __init__(self) -> None:
        super().__init__(
            Text("Not saved: the game changed on another screen first. This is how it stands now.")
        )


class StoreError(Problem):
    """The saved games cannot be read or written."""


class Damaged(StoreError):
    """The database itself cannot be trusted."""
