"""All that the rest of the app knows of this game."""

from companion.core.replay import Game
from companion.games.joyride import as_played, devices, race, report
from companion.games.joyride import events as e
from companion.games.joyride.standings import TALLY
from companion.games.joyride.state import Race

JOYRIDE: Game[Race] = Game(
    key="joyride",
    title="Joyride: Unleashed",
    page="joyride",
    icon="🏎️",
    book="companion.games.joyride",
    bgg_id=371183,
    setup_type=e.Setup,
    event_type=e.AnyEvent,
    name_fields=frozenset({"player", "target", "winner", "order", "car", "also", "cars"}),
    word_fields=frozenset(
        {"type", "kind", "step", "using", "end", "choice", "abilities", "spent"}
        | {"follow", "rounding", "gum_step"}
    ),
    start=race.start,
    apply=race.apply,
    describe=report.describe,
    progress=report.progress,
    differences=report.differences,
    result=report.result,
    sheet=report.sheet,
    tally=TALLY,
    moment=devices.moment,
    independent=devices.independent,
    corrected=as_played.corrected,
    reseated=as_played.reseated,
)
