"""All that the rest of the app knows of this game."""

from companion.core.events import Event, Note
from companion.core.replay import Game
from companion.games.joyride import corrections, race, report
from companion.games.joyride import events as e
from companion.games.joyride.standings import TALLY
from companion.games.joyride.state import Race

_TALLIES = (e.Checkpoint, e.Damage, e.Recharge)


class Joyride(Game[Race]):
    key = "joyride"
    title = "Joyride: Unleashed"
    page = "joyride"
    book = "companion.games.joyride"
    bgg_id = 371183
    setup_type = e.Setup
    event_type = e.AnyEvent
    name_fields = frozenset(
        {"player", "target", "winner", "order", "car", "also", "cars", "damaged", "token"}
    )
    word_fields = frozenset(
        {"type", "kind", "step", "using", "end", "choice", "abilities", "spent"}
        | {"follow", "rounding", "gum_step"}
    )
    tally = TALLY

    start = staticmethod(race.start)
    apply = staticmethod(race.apply)
    describe = staticmethod(report.describe)
    progress = staticmethod(report.progress)
    differences = staticmethod(report.differences)
    result = staticmethod(report.result)
    sheet = staticmethod(report.sheet)
    corrected = staticmethod(corrections.corrected)
    reseated = staticmethod(corrections.reseated)

    def moment(self, race: Race) -> str:
        """Changes with every turn, the Beetle-Gator's included: a panel belongs to one of them."""
        seat = race.seats.index(race.to_play) if race.to_play else ""
        return "over" if race.finished else f"{race.round}.{seat}.{race.gator_turns}"

    def independent(self, ours: Event, theirs: Event) -> bool:
        """Another's line, dent or recharge changes nothing, unless ours may be the same one.

        Not the other way round: once the turn has passed, our button is for another car.
        """
        if isinstance(ours, Note) or isinstance(theirs, Note):
            return True
        if isinstance(theirs, _TALLIES):
            if isinstance(ours, _TALLIES):
                return (type(ours), ours.player) != (type(theirs), theirs.player)
            lined = isinstance(theirs, e.Checkpoint) and isinstance(
                ours, e.TurnEvent | e.GatorEvent
            )
            return lined or isinstance(ours, e.EndTurn)
        return False


JOYRIDE = Joyride()
