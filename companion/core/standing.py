"""What the statistics keep of a finished game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

R = TypeVar("R")


class Standing(Struct, frozen=True):
    """How one player did in a finished game: all that the statistics need."""

    player: str
    won: bool
    rank: int
    whole: bool = True
    """False for someone who played only part of the game."""
    score: int | None = None
    best: int | None = None
    """Their best stage in medals, or their longest move in spaces."""
    comeback: int = 0
    """The furthest that a winner trailed, in medals or in lines crossed."""
    stages: int | None = None
    stage_medals: int | None = None
    car: str | None = None
    token_rounds: int | None = None
    gum_lost: int | None = None


@dataclass(frozen=True)
class Tally(Generic[R]):
    """How one game's replays become statistics."""

    standings: Callable[[R], list[Standing]]
