"""What a screen may ask of whatever runs it. The answers are plain data."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.core.errors import Problem


@dataclass(frozen=True)
class Joining:
    """How another device gets in."""

    address: str
    code: str
    qr_svg: str
    hints: tuple[str, ...] = ()
    change_code: Callable[[], object] | None = None
    """Only for the device that may shut the others out."""


@dataclass(frozen=True)
class Storage:
    """Where the games are kept, in words for a player."""

    where: str = ""
    notes: tuple[str, ...] = ()
    """Shown beside the backup."""
    warnings: tuple[str, ...] = ()
    """Shown on Home too."""


@dataclass(frozen=True)
class Upload:
    name: str
    read: Callable[[], bytes]


class Host:
    """The least that a host offers. Each real one adds what it can."""

    base = "/"
    """What every link of ours begins with."""
    downloads = frozenset({"backup", "results.csv", "game", "sheet"})
    second_screens = False
    timezone = "UTC"

    def joining(self) -> Joining | None:
        return None

    def storage(self) -> Storage:
        return Storage()

    def uploaded(self, ticket: str) -> Upload:
        """The file that the page's transport was given this ticket for. Each is good once."""
        raise Problem("That file did not arrive. Choose it again.")

    def in_background(self, job: Callable[[], None]) -> None:
        job()
