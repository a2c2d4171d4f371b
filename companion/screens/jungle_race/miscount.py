"""A miscount: whose medals, and how many more or fewer (JR-18)."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.games.jungle_race.events import AdjustMedals
from companion.games.jungle_race.state import Race
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Html, join, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import row


def editor(
    sitting: Sitting[Race],
    players: Sequence[str],
    earlier: AdjustMedals | None,
    save: Callable[[AdjustMedals], object],
) -> Html:
    screen, drafts = sitting.screen, AddressDrafts(sitting.screen)
    player = drafts.get("whose", str) or (earlier.player if earlier else None)
    if (by := drafts.get("by", int)) is None:
        by = earlier.by if earlier else 0
    label, on = "Pick a player and an amount", None
    if player and player in players and by:
        label = f"{player} takes {by} more" if by > 0 else f"{player} hands back {-by}"
        on = partial(save, AdjustMedals(player, by, earlier.reason if earlier else None))
    steps = [
        screen.button(
            _signed(step), f"by:{step}", partial(drafts.put, "by", by + step), repeats=True
        )
        for step in (-3, -2, -1, 1, 2, 3)
    ]
    whose = partial(drafts.put, "whose")
    return join(
        screen.choices("Whose medals?", "whose", sitting.cast.options(players), player, whose),
        row(
            steps[:3],
            tag("b", "amount", _signed(by) if by else "0"),
            steps[3:],
            classes="fill tight",
        ),
        screen.button("Save the correction" if earlier else label, "miscount", on, "primary"),
    )


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
