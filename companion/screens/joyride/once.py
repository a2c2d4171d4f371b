"""A move is logged once, however many screens and pads have it open."""

from functools import partial

from companion.core.events import Event
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride.move_pad import MoveDraft
from companion.screens.joyride.notes import GATOR_MOVE
from companion.screens.kit import game_page
from companion.screens.kit.markup import Html, p
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row


def saved_elsewhere(sitting: Sitting[Race], player: str) -> Html | None:
    """Takes a pad's place if this player's move was logged since the pad was last drawn.

    A move does not end a turn, so the pad would otherwise stay open, and empty.
    """
    screen, events = sitting.screen, sitting.saved.replay.events
    new = events[screen.number("since", len(events)) :]
    moves = [event for event in new if isinstance(event, e.Move) and event.player == player]
    if not moves:
        screen.set(since=len(events))
        return None
    # It asks first, since a finger on its way to the pad could land here.
    reopen = partial(screen.set, since=None)
    ask = partial(screen.confirm, f"Enter a second move for {player}?", "Yes, enter it", reopen)
    another = screen.button("Enter a different move", "another", ask)
    said = card(
        f"{player}'s {moves[-1].step.title()} move has been saved on another screen",
        p("lead", "There is no need to enter it again. Go back to see how the game stands."),
        row(another),
        classes="prompt overtaken",
    )
    return game_page.panel(sitting, None, said)


def drafts_of(sitting: Sitting[Race], entry: Event) -> list[str]:
    """The half-entered drafts that this entry settles, whichever pad they were begun in."""
    if not isinstance(entry, e.Move):
        return [GATOR_MOVE]
    seat = sitting.state.seats.index(entry.player)
    parts = (f"{pad}:{seat}" for pad in ("lock", "roll", "sloth"))
    return [x for x in parts if (draft := sitting.get(x, MoveDraft)) and draft.step == entry.step]
