"""Either game's table and charts, for the views that show a game without playing it."""

from typing import Any

from companion.games.jungle_race.state import Race
from companion.screens.joyride.figures import figures as joyride_figures
from companion.screens.joyride.pieces import board as joyride_board
from companion.screens.jungle_race.figures import figures as jungle_figures
from companion.screens.jungle_race.pieces import board as jungle_board
from companion.screens.kit.charts import Chart
from companion.screens.kit.markup import Html
from companion.screens.kit.widgets import Cast
from companion.table.saved import Saved


def board(state: Any, cast: Cast) -> Html:
    """The table at one moment, with nothing to tap."""
    return jungle_board(state, cast) if isinstance(state, Race) else joyride_board(state, cast)


def figures(saved: Saved[Any]) -> list[Chart]:
    draw = jungle_figures if isinstance(saved.state, Race) else joyride_figures
    return draw(saved.replay, Cast(saved.names))
