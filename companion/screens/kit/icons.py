"""The pictures on controls, from the Lucide set."""

from functools import cache
from importlib.util import find_spec
from zipimport import zipimporter

from markupsafe import Markup

from companion.screens.kit.markup import Html, tag


@cache
def icon(name: str) -> Html:
    """A picture beside words that already say the same.

    Name it with a literal: the offline site carries only the icons that it finds named so.
    """
    drawing = _icons().get_data(f"{name}.svg").decode().partition(">")[2].rpartition("</")[0]
    shapes = Markup(" ".join(drawing.split()))
    return tag("svg", "icon", shapes, viewBox="0 0 24 24", aria_hidden="true")


@cache
def _icons() -> zipimporter:
    """Python starts with this reader loaded, and `zipfile` would slow the site's opening."""
    package = find_spec("lucide")
    assert package and package.submodule_search_locations
    return zipimporter(f"{package.submodule_search_locations[0]}/lucide.zip")
