"""Who sits at the table: how many, and their comings and goings."""

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.text import Part, Plural, Text
from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import Race

MOST_PLAYERS = 7  # JR-16
_MOST_SEATS = 100


def check_table(playing: int) -> tuple[Why, ...]:
    if playing < 2:
        raise Refusal(Text("Jungle Race needs at least 2 players."), "JR-16")
    if playing > MOST_PLAYERS:
        raise Refusal(Text("The deck can deal 7 hands, not {n}.", n=playing), "JR-16")
    if playing == MOST_PLAYERS:
        crowded = Text("The game is meant for 2 to 6, though the deck just deals 7 hands.")
        return (why(crowded, "JR-16.seven"),)
    return ()


def open_to_change(race: Race) -> bool:
    return not race.finished and not race.live.begun


def _check_between_stages(race: Race) -> None:
    if not open_to_change(race):
        raise Refusal(
            Text("Players join and leave between stages, and this one has begun."), "JR-18"
        )


def join(race: Race, event: e.Join) -> Step[Race]:
    _check_between_stages(race)
    player, back = event.player, event.player in race.away
    if player in race.playing:
        raise Refusal(Text("{player} is already playing.", player=player), "JR-18")
    warnings = check_table(len(race.playing) + 1)
    if back and not event.new_seat:
        said = why(Text("{player} comes back for stage {n}.", player=player, n=race.stage), "JR-18")
        return Step(replace(race, away=race.away - {player}), said, warnings)
    others = tuple(seated for seated in race.seats if seated != player)
    if len(others) >= _MOST_SEATS:
        raise Refusal(Text("One game can seat {n} different people at most.", n=_MOST_SEATS))
    if event.after is not None and event.after not in others:
        raise Refusal(
            Text("{player} is not at this table, so nobody can sit after them.", player=event.after)
        )
    after = event.after or others[-1]
    # Coins are shared out in the order of the totals, so a change of seat must leave that alone.
    order = tuple(race.totals) if back else _with(tuple(race.totals), player, after)
    joined = replace(
        race,
        seats=_with(others, player, after),
        totals={p: race.totals.get(p, 0) for p in order},
        away=race.away - {player},
    )
    parts: dict[str, Part] = {"player": player, "n": race.stage, "other": after}
    if back:
        news = Text("{player} comes back for stage {n}, after {other}.", **parts)
    else:
        news = Text("{player} joins for stage {n}, after {other}.", **parts)
    return Step(joined, why(news, "JR-18"), warnings)


def _with(players: tuple[str, ...], player: str, after: str) -> tuple[str, ...]:
    seat = players.index(after) + 1
    return (*players[:seat], player, *players[seat:])


def leave(race: Race, player: str) -> Step[Race]:
    _check_between_stages(race)
    if player not in race.playing:
        raise Refusal(Text("{player} is not playing.", player=player), "JR-18")
    check_table(len(race.playing) - 1)
    news = Plural(
        "{player} leaves, and keeps {n} medal.",
        "{player} leaves, and keeps {n} medals.",
        race.totals[player],
        player=player,
    )
    return Step(replace(race, away=race.away | {player}), why(news, "JR-18.leave"))
