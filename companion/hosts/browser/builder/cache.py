"""What one build has fetched or compiled, kept for the next."""

import hashlib
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from platformdirs import user_cache_path

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled. It has its name only once it is whole."""
    folder = user_cache_path("race-companion", False) / "site" / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as scratch:
            made = Path(scratch, name)
            made.mkdir()
            make(made)
            try:
                made.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another build got here first.
                    raise
    return folder


def digest(files: Mapping[str, bytes]) -> str:
    total = hashlib.sha256()
    for name in sorted(files):
        total.update(name.encode() + hashlib.sha256(files[name]).digest())
    return total.hexdigest()[:12]
