"""Who sits at the table: how many, and their comings and goings."""

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.words import count
from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import Race

MOST_PLAYERS = 7  # JR-16
_MOST_SEATS = 100


def check_table(playing: int) -> tuple[Why, ...]:
    if playing < 2:
        raise Refusal("Jungle Race needs at least 2 players.", "JR-16")
    if playing > MOST_PLAYERS:
        raise Refusal(f"The deck can deal {MOST_PLAYERS} hands, not {playing}.", "JR-16")
    if playing == MOST_PLAYERS:
        return (why("The game is meant for 2 to 6, though the deck just deals 7 hands.", "JR-16"),)
    return ()


def open_to_change(race: Race) -> bool:
    return not race.finished and not race.live.begun


def _check_between_stages(race: Race) -> None:
    if not open_to_change(race):
        raise Refusal("Players join and leave between stages, and this one has begun.", "JR-18")


def join(race: Race, event: e.Join) -> Step[Race]:
    _check_between_stages(race)
    player, back = event.player, event.player in race.away
    if player in race.playing:
        raise Refusal(f"{player} is already playing.", "JR-18")
    warnings = check_table(len(race.playing) + 1)
    if back and not event.new_seat:
        said = why(f"{player} comes back for stage {race.stage}.", "JR-18")
        return Step(replace(race, away=race.away - {player}), (said,), warnings)
    others = tuple(seated for seated in race.seats if seated != player)
    if len(others) >= _MOST_SEATS:
        raise Refusal(f"One game can seat {_MOST_SEATS} different people at most.")
    if event.after is not None and event.after not in others:
        raise Refusal(f"{event.after} is not at this table, so nobody can sit after them.")
    after = event.after or others[-1]
    # Coins are shared out in the order of the totals, so a change of seat must leave that alone.
    order = tuple(race.totals) if back else _with(tuple(race.totals), player, after)
    joined = replace(
        race,
        seats=_with(others, player, after),
        totals={p: race.totals.get(p, 0) for p in order},
        away=race.away - {player},
    )
    verb = "comes back" if back else "joins"
    said = why(f"{player} {verb} for stage {race.stage}, after {after}.", "JR-18")
    return Step(joined, (said,), warnings)


def _with(players: tuple[str, ...], player: str, after: str) -> tuple[str, ...]:
    seat = players.index(after) + 1
    return (*players[:seat], player, *players[seat:])


def leave(race: Race, player: str) -> Step[Race]:
    _check_between_stages(race)
    if player not in race.playing:
        raise Refusal(f"{player} is not playing.", "JR-18")
    check_table(len(race.playing) - 1)
    said = why(f"{player} leaves, and keeps {count(race.totals[player], 'medal')}.", "JR-18")
    return Step(replace(race, away=race.away | {player}), (said,))
