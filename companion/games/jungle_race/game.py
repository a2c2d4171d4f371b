"""All that the rest of the app knows of this game."""

from companion.core.replay import Game
from companion.games.jungle_race import corrections, count, race, report
from companion.games.jungle_race import events as e
from companion.games.jungle_race.standings import TALLY
from companion.games.jungle_race.state import Race

JUNGLE_RACE: Game[Race] = Game(
    key="jungle-race",
    title="Jungle Race",
    page="jungle_race",
    icon="🐢",
    book="companion.games.jungle_race",
    bgg_id=None,
    setup_type=e.Setup,
    event_type=e.AnyEvent,
    name_fields=frozenset({"player", "after", "hands", "medals", "uncounted", "first_player"}),
    word_fields=frozenset({"type", "pilot", "track", "cards", "hands", "starter", "ties"}),
    start=race.start,
    apply=race.apply,
    describe=report.describe,
    progress=report.progress,
    differences=report.differences,
    result=report.result,
    sheet=report.sheet,
    joining="join",
    playing=lambda state: state.playing,
    moment=lambda state: f"{state.stage}.{state.live.turns}",
    independent=corrections.independent,
    corrected=corrections.corrected,
    reseated=corrections.reseated,
    moved_draft=count.moved_part,
    tally=TALLY,
)
