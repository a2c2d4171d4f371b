"""The style sheet and the script of every screen, each as one file."""

from functools import cache
from pathlib import Path


@cache
def bundle(kind: str) -> bytes:
    """All the `css` or all the `js`. The kit comes first, so that the rest can build on it."""
    assets = Path(__file__).parent.rglob(f"*.{kind}")
    ordered = sorted(assets, key=lambda a: (a.parent.name != "kit", a.stem != "screen", a))
    return b"\n".join(asset.read_bytes() for asset in ordered)
