"""The pictures on controls, from the Lucide set."""

from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from markupsafe import Markup

from companion.screens.kit.markup import Html, tag


@cache
def icon(name: str, classes: str = "") -> Html:
    """A picture beside words that already say the same.

    Name it with a literal: the offline site carries only the icons that it finds named so.
    """
    drawing = _icons().read(f"{name}.svg").decode().partition(">")[2].rpartition("</")[0]
    shapes = Markup(" ".join(drawing.split()))
    return tag("svg", f"icon {classes}".strip(), shapes, viewBox="0 0 24 24", aria_hidden="true")


@cache
def _icons() -> ZipFile:
    return ZipFile((files("lucide") / "lucide.zip").open("rb"))
