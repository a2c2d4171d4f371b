"""The players on a screen, each with the colour, the symbol and the face that they keep."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from companion.core.replay import Game
from companion.core.text import Text
from companion.games.registry import GAMES
from companion.saves import appearance as stored
from companion.saves.appearance import COLOURS, SYMBOLS, Appearance
from companion.screens.kit import appearance
from companion.screens.kit.appearance import FACES, Look
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Html, span, tag
from companion.screens.kit.screen import Handler, Screen


@dataclass(frozen=True)
class Avatars:
    """Built from names alone, for the made-up players of an example, it dresses them in order."""

    names: Sequence[str]
    worn: Mapping[str, Look] = field(default_factory=dict)
    cars: bool = False
    """In a game where the players drive, they go by car and symbol, and elsewhere by face."""

    def look(self, name: str) -> Look:
        if name in self.worn:
            return self.worn[name]
        seat = self.names.index(name)
        return appearance.look(COLOURS[seat % len(COLOURS)], SYMBOLS[seat % len(SYMBOLS)])

    def style(self, name: str) -> str:
        return self.look(name).style

    def __call__(self, name: str) -> Html:
        return _named(name, self.look(name), self.cars)

    def piece(self, name: str) -> Html:
        """Their car or their face, as wide as its parent's `--piece`."""
        return (appearance.car if self.cars else appearance.face)(self.look(name))

    def look_button(self, screen: Screen, name: str, key: str, on: Handler) -> Html:
        label = self.piece(name), span("palette", icon("palette"))
        spoken = Text("Change the look of {player}", player=name)
        return screen.button(label, key, on, "quiet change-look", name=spoken)

    def options(self, names: Iterable[str]) -> list[tuple[str, Html]]:
        return [(name, self(name)) for name in names]


def avatars_of(
    screen: Screen, names: Sequence[str], one_table: bool = True, game: Game[Any] | None = None
) -> Avatars:
    """The order of the names makes no difference, so every screen settles a clash alike."""
    claims = stored.own(screen.saves, names, waiting(screen))
    shared = stored.at_one_table(claims) if one_table else stored.in_a_crowd(claims)
    faces = _faces(claims, one_table)
    worn = {name: appearance.look(*shared[name], faces[name]) for name in claims}
    game = game or game_of(screen)
    return Avatars(names, worn, game is not None and game.tally.cars)


def game_of(screen: Screen) -> Game[Any] | None:
    return next((game for game in GAMES.values() if game.page == screen.page), None)


def emblem(game: Game[Any]) -> Html:
    """A game at a glance, in its own colours."""
    picture = appearance.car(appearance.look("red", "circle")) if game.tally.cars else game.animal
    return span("game-emblem", picture, data_theme=game.key, aria_hidden="true")


def waiting(screen: Screen) -> dict[str, Appearance]:
    """The looks of those in a line-up who are not saved until their first game starts."""
    return AddressDrafts(screen).get("looks", dict[str, Appearance]) or {}


def fitted(name: str) -> Html:
    """A name whose type shrinks, in a container that is too narrow, to keep its words whole."""
    return _measured(name, "fitted")


def longest_word(text: str) -> int:
    return max(map(len, text.replace("-", "- ").split(" ")))


def _faces(claims: Mapping[str, Appearance], one_table: bool) -> dict[str, str]:
    """A picked face is never taken away. At one table, nobody else is handed the same."""
    faces = {name: kept.face for name, kept in claims.items() if kept.face}
    usual = {name: appearance.usual_face(kept.colour) for name, kept in claims.items()}
    for name, face in usual.items():
        if one_table and face in faces.values():
            taken = {*faces.values(), *usual.values()}
            face = next((spare for spare in FACES if spare not in taken), face)
        faces.setdefault(name, face)
    return faces


@lru_cache(maxsize=512)
def _named(name: str, look: Look, by_symbol: bool) -> Html:
    mark = appearance.symbol(look) if by_symbol else appearance.face(look, "mark")
    return span("who", mark, _measured(name, ""), style=look.style)


@lru_cache(maxsize=512)
def _measured(name: str, classes: str) -> Html:
    return tag("bdi", classes, name, style=f"--letters:{longest_word(name)}")
