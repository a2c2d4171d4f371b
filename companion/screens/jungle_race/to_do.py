"""What a correction has left for the table to do. It stays above every view until it is done."""

from companion.core.words import listed
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import bank, fixes, forgotten
from companion.screens.kit.markup import Child, Html, join, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import row


def view(sitting: Sitting[Race]) -> Html:
    due = bank.due(sitting)
    return join(_blanks(sitting), bank.errands(due, sitting.cast) if due and due.after else None)


def _blanks(sitting: Sitting[Race]) -> Child:
    if not (blanks := forgotten.blanks(sitting.saved)):
        return None
    players = list(dict.fromkeys(player for _, players in blanks for player in players))
    buttons = [
        fixes.stage_button(sitting, scored, f"Add stage {scored.number}", "blank")
        for scored, _ in blanks
    ]
    title = f"{listed(players)} {'is' if len(players) == 1 else 'are'} not counted yet"
    return tag("section", "jr jr-to-do jr-blanks", tag("h2", "", title), row(buttons))
