"""What a screen may ask of whatever runs it. The answers are plain data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from companion.core.errors import Problem
from companion.core.text import Text, Words


@dataclass(frozen=True)
class Joining:
    """How another device gets in."""

    address: str
    code: str
    qr_svg: str
    hints: tuple[Words, ...] = ()
    change_code: Callable[[], object] | None = None
    """Only for the device that may shut the others out."""


@dataclass(frozen=True)
class Storage:
    """Where the games are kept, in words for a player."""

    where: Words = ""
    notes: tuple[Words, ...] = ()
    """Shown beside the backup."""
    warnings: tuple[Words, ...] = ()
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
    languages: tuple[str, ...] = ()
    """The browser's, best first."""
    script_words: Mapping[str, Text] = {}
    """What this host's own scripts say."""

    def place(self, link: str) -> tuple[str, dict[str, str]]:
        """The page and the address in one of our links."""
        parts = urlsplit(link)
        page = parts.path.removeprefix(self.base).removesuffix("index.html").strip("/")
        return page, dict(parse_qsl(parts.query, keep_blank_values=True))

    def joining(self) -> Joining | None:
        return None

    def storage(self) -> Storage:
        return Storage()

    def uploaded(self, ticket: str) -> Upload:
        """The file that the page's transport was given this ticket for. Each is good once."""
        raise Problem(Text("That file did not arrive. Choose it again."))

    def in_background(self, job: Callable[[], None]) -> None:
        job()
