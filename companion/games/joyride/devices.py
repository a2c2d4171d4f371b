"""What it means for one race to be logged from several devices."""

from companion.core.events import Event, Note
from companion.games.joyride import events as e
from companion.games.joyride.state import Race

_TALLIES = (e.Checkpoint, e.Damage, e.Recharge)


def moment(race: Race) -> str:
    """Changes with every turn, the Beetle-Gator's included: a pad belongs to one of them."""
    seat = race.seats.index(race.to_play) if race.to_play else ""
    return "over" if race.finished else f"{race.round}.{seat}.{race.gator_turns}"


def independent(ours: Event, theirs: Event) -> bool:
    """Another's line, dent or recharge changes nothing for us, unless ours may be the same one.

    Not the other way round: once the turn has passed, our button is for another car.
    """
    if isinstance(ours, Note) or isinstance(theirs, Note):
        return True
    if isinstance(theirs, _TALLIES):
        if isinstance(ours, _TALLIES):
            return (type(ours), ours.player) != (type(theirs), theirs.player)
        lined = isinstance(theirs, e.Checkpoint) and isinstance(ours, e.TurnEvent | e.GatorEvent)
        return lined or isinstance(ours, e.EndTurn)
    return False
