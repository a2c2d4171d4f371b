"""What a game makes of a question that has numbers in it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.core.replay import Why


class Worked(NamedTuple):
    """What `work_out(question, house)` in a game's `worked.py` returns, if it reads any."""

    unit: str  # the key in `ask --json`: "spaces", "medals"
    amount: int | None  # None when something is missing, or could be read two ways
    read: tuple[str, ...] = ()  # how the question was understood
    steps: tuple[Why, ...] = ()  # the working, which cites its clauses
    known: Mapping[str, Any] = {}  # what to fill in when the resolver is opened
