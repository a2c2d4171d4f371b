"""The board, in its two phases: by itself, or in a race, where its verdict can be logged."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from companion.core.errors import Problem
from companion.core.text import Text
from companion.games.joyride.events import Verdict
from companion.games.joyride.state import Race
from companion.screens.joyride import saving
from companion.screens.joyride.scene import set_up, verdict
from companion.screens.joyride.scene.dispute import Dispute
from companion.screens.joyride.scene.draft import before_go
from companion.screens.kit import game_page
from companion.screens.kit.markup import Child, Html
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Screen


def tool(screen: Screen) -> Html:
    dispute = Dispute(screen)
    return game_page.tool(screen, Text("The board"), _view(dispute), again=dispute.start_again)


def panel(opened: OpenedGame[Race]) -> Html:
    dispute = Dispute(opened.screen, opened)
    opened.screen.undo = dispute.undo()
    overtaken = saving.saved_elsewhere(opened, dispute.player)
    return overtaken or game_page.panel(opened, _view(dispute))


def correction(opened: OpenedGame[Race], before: Race, finish: Callable[[Verdict], Child]) -> Html:
    """For an old turn of the Beetle-Gator's. `finish` draws the button that saves the new one."""
    return _view(Dispute(opened.screen, opened, before, finish))


def _view(dispute: Dispute) -> Html:
    screen, answer = dispute.screen, None
    if dispute.draft.going:
        with suppress(Problem):  # Only an edited address goes with nothing to play out.
            answer = dispute.answer()
    if answer is None:
        dispute.draft = replace(before_go(dispute.draft), picked=dispute.draft.picked)
    screen.undo = dispute.undo()
    if answer is None:
        return set_up.view(dispute)
    screen.back = (Text("Set it up"), dispute.set_up_again)
    return verdict.view(dispute, answer)
