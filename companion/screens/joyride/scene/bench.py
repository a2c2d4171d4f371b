"""One scene on one screen: what every part of the page needs to know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from companion.games.joyride.cars import Car
from companion.games.joyride.scene.layout import Scene
from companion.games.joyride.scene.outcome import Ask, Outcome
from companion.screens.joyride.scene.draft import Answer, Draft, Piece, encode
from companion.screens.joyride.scene.drawing import Drawing
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Child
from companion.screens.kit.screen import Handler, Screen

_CALLED = {"gator": "Beetle-Gator", "gum": "Gum", "obstacle": "Obstacle", "wall": "Wall"}


@dataclass(frozen=True)
class Bench:
    screen: Screen
    draft: Draft
    names: Sequence[str]
    cast: Cast
    opening: Callable[[int | None], Draft]
    """The patch as it begins for this driver, or for the Beetle-Gator."""
    has_gator: bool = True
    token: str | None = None
    """Outside a race, nobody knows who holds it."""
    garage: Mapping[str, Car] | None = None
    """Only a race that follows every turn knows the gears."""

    @cached_property
    def scene(self) -> Scene:
        return self.draft.scene(self.names, self.token)

    @cached_property
    def answer(self) -> Answer:
        """There is none while a car has only its front down: it could change everything."""
        return None if self.draft.front else self.draft.answer(self.names, self.token)

    @cached_property
    def drawing(self) -> Drawing:
        answer = self.answer if isinstance(self.answer, Outcome | Ask) else None
        return Drawing(self.scene, answer, self.cast, not self.draft.attacking)

    @property
    def moment(self) -> int | None:
        """The step being looked at, or None for the whole result."""
        moment = self.draft.moment
        return moment if moment is not None and moment < len(self.drawing.moments) else None

    def called(self, piece: Piece) -> Child:
        return self.cast(self.names[piece.number]) if piece.kind == "car" else _CALLED[piece.kind]

    def put(self, draft: Draft) -> None:
        self.screen.set(scene=encode(draft))

    def edit(self, change: Callable[..., Draft], *given: object, **named: object) -> Handler:
        return partial(self._edit, partial(change, self.draft, *given, **named))

    def _edit(self, change: Callable[[], Draft]) -> None:
        self.put(change())
