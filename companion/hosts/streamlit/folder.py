"""Where the games really are, in words for the person who keeps them."""

import os
from pathlib import Path, PureWindowsPath

from companion.core.text import Text
from companion.table import upkeep

_STORE_WARNING = Text(
    "This Python is from the Microsoft Store, which keeps the games in a folder of its own. "
    "Uninstalling or resetting it deletes them, and another Python will not find them. "
    "Download a backup from History first."
)


def describe(folder: Path) -> tuple[str, Text | None]:
    """The folder as a file manager shows it, and a warning if it can vanish with Python."""
    # Windows redirects file by file, and only the path of one that exists tells where to.
    real = os.path.dirname(os.path.realpath(upkeep.database_in(folder)))  # noqa: PTH120
    parts = [part.lower() for part in PureWindowsPath(real).parts]
    return real, _STORE_WARNING if {"packages", "localcache"} <= set(parts) else None
