"""All that the rest of the app knows of this game."""

from companion.core.replay import Game
from companion.games.jungle_race import corrections, count, race, report
from companion.games.jungle_race import events as e
from companion.games.jungle_race.standings import TALLY
from companion.games.jungle_race.state import Race


class JungleRace(Game[Race]):
    key = "jungle-race"
    title = "Jungle Race"
    page = "jungle_race"
    animal = "🐢"
    book = "companion.games.jungle_race"
    setup_type = e.Setup
    event_type = e.AnyEvent
    name_fields = frozenset({"player", "after", "hands", "medals", "uncounted", "first_player"})
    word_fields = frozenset({"type", "pilot", "track", "cards", "hands", "starter", "ties"})
    joining = "join"
    tally = TALLY

    start = staticmethod(race.start)
    apply = staticmethod(race.apply)
    describe = staticmethod(report.describe)
    progress = staticmethod(report.progress)
    differences = staticmethod(report.differences)
    result = staticmethod(report.result)
    sheet = staticmethod(report.sheet)
    independent = staticmethod(corrections.independent)
    corrected = staticmethod(corrections.corrected)
    reseated = staticmethod(corrections.reseated)
    moved_draft = staticmethod(count.moved_part)

    def playing(self, state: Race) -> tuple[str, ...]:
        return state.playing

    def moment(self, state: Race) -> str:
        return f"{state.stage}.{state.live.turns}"


JUNGLE_RACE = JungleRace()
