"""Race Companion: an unofficial table companion for Jungle Race and Joyride: Unleashed.

The names in `__all__` are public, with the commands, the page addresses and the file formats.
Every module inside this package is private. Each function loads what it needs when it is called.
"""

import json
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from companion.core.errors import Refusal

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["IllegalEvent", "MalformedFile", "ask", "replay", "resolve", "results"]


class _Refused(ValueError):
    def __init__(self, message: str, event: int | None = None, rule: str | None = None) -> None:
        super().__init__(message)
        self.message, self.event, self.rule = message, event, rule


class MalformedFile(_Refused):
    """The value cannot be read. `event` is the place of the fault, or None; `rule` is None."""


class IllegalEvent(_Refused):
    """The rules forbid it. `rule` is the clause; `event` is its place, or None for the set-up."""


def replay(game: Mapping[str, Any]) -> dict[str, Any]:
    """The result of a parsed game file, as `replay --json` prints it."""
    from companion.formats import game_file

    return _as_a_file(game, lambda data: game_file.read(data).replay.result())


def ask(question: str, game: str | None = None, language: str = "en") -> dict[str, Any]:
    """The rulings, as `ask --json` prints them. An unknown game or language is a ValueError."""
    from companion.games import answers

    return _as_printed(answers.ask(question, game, language))


def resolve(scene: Mapping[str, Any]) -> dict[str, Any]:
    """What happens in a parsed scene file, as `resolve --json` prints it."""
    from companion.formats import scene_file

    return _as_a_file(scene, scene_file.result)


def results(data: str | os.PathLike[str] | None = None) -> "pd.DataFrame":
    """A row for each player of each finished game in a data folder: by default, the app's."""
    from companion.history import frame

    return frame.as_frame(data)


def _as_printed(value: object) -> dict[str, Any]:
    printed: dict[str, Any] = json.loads(json.dumps(value))
    return printed


def _as_a_file(value: object, answer: Callable[[bytes], object]) -> dict[str, Any]:
    """Through JSON, so that a value meets the same checks and limits as a file."""
    from companion.formats import text

    try:
        return _as_printed(answer(text.from_value(value)))
    except Refusal as refusal:
        kind = IllegalEvent if refusal.rule else MalformedFile
        raise kind(str(refusal), refusal.event, refusal.rule) from None
