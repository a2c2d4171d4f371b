"""A question with numbers, worked out. Screens can import it without loading the reader."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from zlib import crc32

from companion.core.replay import Why
from companion.core.text import Words


class Worked(NamedTuple):
    """What `work_out(question, house)` in a game's `worked.py` returns, if it reads anything."""

    unit: str  # the key in `ask --json`: "spaces", "medals"
    amount: int | None  # None when something is missing, or could be read two ways
    facts: Any = None  # what was read, in the game's own form
    rules: tuple[str, ...] = ()  # the clauses about what was read
    leads: bool = True  # False if the numbers only set the scene for another question
    result: Words = ""  # the amount with its unit
    steps: Sequence[Why] = ()

    @property
    def key(self) -> str:
        """For the calculator's draft: one question's changes must not show in the next."""
        return f"{crc32(repr(self.facts).encode()):x}"
