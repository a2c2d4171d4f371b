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
    """A line, a dent or a recharge can come on anyone's turn, unless both may be the same one."""
    if isinstance(ours, Note) or isinstance(theirs, Note):
        return True
    if isinstance(ours, _TALLIES) and isinstance(theirs, _TALLIES):
        return (type(ours), ours.player) != (type(theirs), theirs.player)
    tally, other = (ours, theirs) if isinstance(ours, _TALLIES) else (theirs, ours)
    if isinstance(tally, e.Checkpoint):
        return isinstance(other, e.TurnEvent | e.GatorEvent)
    return isinstance(tally, _TALLIES) and isinstance(other, e.EndTurn)
