"""The one data folder that this process serves."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from companion.core.errors import Problem, StoreError
from companion.saves.saves import Saves

_opened: dict[Path, Saves] = {}
_lock = threading.Lock()


def data_folder() -> Path:
    if chosen := os.environ.get("COMPANION_DATA"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path  # The offline site names its folder, and skips this.

    return user_data_path("race-companion", False)


def saves() -> Saves:
    """Raises StoreError, and tries again next time, while the folder cannot be used."""
    folder = data_folder()
    with _lock:
        if folder not in _opened:
            _opened[folder] = Saves(folder)
            # On a full disk the games must still open. The next start tries again.
            with suppress(StoreError):
                _opened[folder].refresh_summaries()
        return _opened[folder]


def pulse(game_id: str | None) -> str:
    """What a screen is drawn with and then polls for. Empty while the games cannot be read."""
    try:
        return saves().pulse(game_id)
    except Problem:
        return ""


def close() -> None:
    """The next `saves` starts afresh from the files."""
    with _lock:
        while _opened:
            _opened.popitem()[1].close()
