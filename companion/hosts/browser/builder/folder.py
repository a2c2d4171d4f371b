"""Writing a site into a folder, without touching anything that is not ours."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.core.errors import Problem
from companion.hosts.browser.builder.programs import Files

MARK = "race-companion-site.json"


class _Mark(msgspec.Struct):
    race_companion_site: list[str]
    """The files that a build wrote, and so the only ones that the next may remove."""


def ours(folder: Path) -> list[str]:
    """The files of the site that is there. Refuses any other folder, unless it is empty."""
    if folder.exists() and not folder.is_dir():
        raise Problem(f"{folder} is a file. Name a new or empty folder.")
    if not folder.exists() or not any(folder.iterdir()):
        return []
    try:
        return msgspec.json.decode((folder / MARK).read_bytes(), type=_Mark).race_companion_site
    except (FileNotFoundError, IsADirectoryError, msgspec.DecodeError, UnicodeDecodeError):
        raise Problem(
            f"{folder} is not a Race Companion site, so it has been left untouched. "
            "Name a new or empty folder."
        ) from None


def write(folder: Path, files: Files) -> None:
    """In the order given, since the folder may be served meanwhile."""
    before = ours(folder)
    _mark(folder, {*before, *files})  # An interrupted build is still ours to finish.
    for name, data in files.items():
        _put(folder / name, data)
    root = folder.resolve()
    for name in set(before) - set(files):
        path = (root / name).resolve()
        if root in path.parents:
            path.unlink(missing_ok=True)
            with suppress(OSError):  # Still in use.
                for parent in path.relative_to(root).parents[:-1]:
                    (root / parent).rmdir()
    _mark(folder, files)


def _mark(folder: Path, names: Iterable[str]) -> None:
    _put(folder / MARK, msgspec.json.encode(_Mark(sorted(names))))


def _put(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
