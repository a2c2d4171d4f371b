"""The names of `importing` and `exporting`, until their callers have moved."""

from companion.transfer.exporting import backup, game_bytes
from companion.transfer.importing import import_file
from companion.transfer.report import Report

__all__ = ["Report", "backup", "game_bytes", "import_file"]
