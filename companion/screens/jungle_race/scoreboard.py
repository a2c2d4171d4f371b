"""The players, drawn: their cards on the table, the standings and the podium."""

from collections import Counter
from collections.abc import Iterable

from companion.core.text import Text, Words, nth, who_won
from companion.games.jungle_race import report, scoring
from companion.games.jungle_race.count import Count
from companion.games.jungle_race.standings import in_medals
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import pieces
from companion.screens.kit import share
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.transfer.summary import Place


def seats(race: Race, avatars: Avatars) -> Html:
    """Each player's face-up cards, what those would earn if the race ended now, and their total."""
    live, playing, to_play = race.live, race.playing, race.to_play
    rows, now = [], tag("small", "", " ", Text("now"))
    for player in playing:
        played = tuple(pilot for owner, pilot in live.cards if owner == player)
        worth = scoring.medals(race.track or (), live.face_up(player))
        rows.append(
            tag(
                "li",
                "jr-seat now" if player == to_play else "jr-seat",
                avatars(player),
                tag("b", "jr-total", race.totals[player]),
                span("jr-worth", f" +{worth}", now),
                pieces.cards(played, "down" if player in live.passed else "held"),
                style=avatars.style(player),
            )
        )
    label = Text("Each player's medals so far, and what their face-up cards are worth now")
    return tag("ol", f"jr-seats jr-of-{len(playing)}", rows, aria_label=label)


def standing(
    race: Race,
    avatars: Avatars,
    player: str,
    rank: int,
    middle: Child,
    won: int | None = None,
    *more: Child,
) -> Html:
    """One line, with two amounts at most: this stage's medals, and the total."""
    part = race.totals[player] / max(1, *race.totals.values())
    return tag(
        "li",
        "jr-standing",
        span("jr-rank", bool(race.stages) and nth(rank)),
        avatars(player),
        div("jr-hand", middle),
        tag("b", "jr-won", won is not None and f"+{won}"),
        span("jr-all", tag("b", "jr-total", race.totals[player]), tag("small", "", Text("in all"))),
        more,
        style=f"{avatars.style(player)};--share:{part:.3f}",
        data_move=f"standing-{avatars.names.index(player)}",
    )


def table(lines: Iterable[Html], label: Words, classes: str = "", coins: str | None = None) -> Html:
    rows = list(lines)
    kind = f"jr-standings jr-of-{min(len(rows), 7)} {classes}"
    return tag("ol", kind, rows, aria_label=label, data_coins=coins)


def counting(count: Count, avatars: Avatars) -> Html:
    """A stage's count as far as it has got, with nothing to tap."""
    race, lines, rows = count.so_far(), count.lines(), []
    for player, rank in report.ranks(race).items():
        line, hand = lines.get(player), None
        if line and line.medals is not None and line.entry.total is None:
            held = pieces.cards(tuple(Counter(line.cards).elements()), "down")
            hand = pieces.counted_out(count.placed, line.cards) if line.done else held
        rows.append(standing(race, avatars, player, rank, hand, line.medals if line else None))
    return join(
        pieces.track(count.placed or None, "low", placing=count.order is None),
        tag("h2", "jr-ask", Text("Counting stage {n}", n=race.stage)),
        table(rows, Text("Standings, and this stage's medals so far")),
    )


def places(race: Race) -> list[Place]:
    return [
        Place(player, rank, rank == 1, str(in_medals(race.totals[player])))
        for player, rank in report.ranks(race).items()
    ]


def podium(race: Race, avatars: Avatars) -> Html:
    return share.podium_of(places(race), avatars, who_won(race.winners))


def whose_go(race: Race, avatars: Avatars) -> Html:
    words = Text("{player} starts stage {n}", player=avatars(race.starter), n=race.stage)
    if race.to_play is None:
        words = Text("Turn over the face-down cards")
    elif race.live.begun:
        words = Text("{player} to play", player=avatars(race.to_play))
    return tag("h2", "jr-ask", words)


def board(race: Race, avatars: Avatars) -> Html:
    """The whole game at a glance, for a TV and for History."""
    if race.finished:
        return div(
            "jr jr-board", race.track and pieces.track(race.track, "low"), podium(race, avatars)
        )
    rows = (standing(race, avatars, *each, None) for each in report.ranks(race).items())
    label = Text("Standings, in medals")
    players = seats(race, avatars) if race.live.begun else table(rows, label, "jr-totals")
    track = pieces.track(race.track, played=race.live.last_card)
    return div("jr jr-board", track, whose_go(race, avatars), players)
