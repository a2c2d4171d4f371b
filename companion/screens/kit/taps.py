"""A tap, as the page reports it."""

from collections.abc import Mapping

from msgspec import Struct


class Tap(Struct, frozen=True):
    """One with no key only asks for a fresh screen."""

    number: int
    key: str = ""
    seen: int = 0
    """The revision of the game that was on screen."""
    fields: dict[str, str] = {}
    was: dict[str, str] = {}
    answered: int | None = None
    """The latest tap whose answer was on screen."""
    needs: tuple[int, ...] = ()
    """Forms that were sent ahead of this tap. If one is refused, this is not done."""
    link: str | None = None
    """Where the browser has gone by itself, with Back or Forward."""

    def doubles(self, last: "Tap") -> bool:
        """The same again, made before the first was answered."""
        blind = self.answered is not None and self.answered < last.number
        return blind and (self.key, self.fields) == (last.key, last.fields)


class Batch(Struct, frozen=True):
    """Every tap that has not been answered yet, so one may arrive several times."""

    device: str
    taps: list[Tap]


class Fields(dict[str, str]):
    """The text of a form. `was` holds what each box showed when the typing began."""

    def __init__(self, tap: Tap) -> None:
        super().__init__(tap.fields)
        self.was: Mapping[str, str] = {**tap.fields, **tap.was}
