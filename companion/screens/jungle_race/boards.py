"""The players, drawn: their cards on the table, the standings, the podium and the TV board."""

from companion.core.words import count, ordinal, who_wins
from companion.games.jungle_race import report, scoring
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import pieces
from companion.screens.kit import share
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.transfer.summary import Place


def track(race: Race, classes: str = "") -> Html:
    return pieces.track(race.track, classes, race.live.last_card)


def seats(race: Race, cast: Cast) -> Html:
    """Each player's face-up cards, what those would earn if the race ended now, and their total."""
    live, playing, to_play = race.live, race.playing, race.to_play
    rows = []
    for player in playing:
        played = tuple(name for owner, name in live.cards if owner == player)
        worth = scoring.medals(race.track or (), live.face_up(player))
        rows.append(
            tag(
                "li",
                "jr-seat now" if player == to_play else "jr-seat",
                cast(player),
                tag("b", "jr-total", race.totals[player]),
                span("jr-worth", f" +{worth}", tag("small", "", " now")),
                pieces.cards(played, "down" if player in live.passed else "held"),
                style=cast.style(player),
            )
        )
    label = "Each player's medals so far, and what their face-up cards are worth now"
    return tag("ol", f"jr-seats jr-of-{len(playing)}", rows, aria_label=label)


def standing(race: Race, cast: Cast, player: str, rank: int, *middle: Child) -> Html:
    """One line of the standings, filled as far as this player's share of the leader's medals."""
    part = race.totals[player] / max(1, *race.totals.values())
    return tag(
        "li",
        "jr-standing",
        span("jr-rank", ordinal(rank)),
        span("jr-player", cast(player), player in race.away and span("hint", " sitting out")),
        middle,
        tag("b", "jr-total", race.totals[player]),
        style=f"{cast.style(player)};--share:{part:.3f}",
        data_move=f"standing-{cast.names.index(player)}",
    )


def lane(cast: Cast, player: str) -> Html:
    """Their car, as far along as their line of the standings is filled."""
    return div("jr-lane", cast.car(player))


def standings(race: Race, cast: Cast) -> Html:
    rows = [
        standing(race, cast, player, rank, lane(cast, player))
        for player, rank in report.ranks(race).items()
    ]
    return tag("ol", f"jr-standings jr-of-{len(rows)}", rows, aria_label="Standings, in medals")


def podium(race: Race, cast: Cast) -> Html:
    winners, totals = race.winners, race.totals
    places = [
        Place(player, rank, player in winners, count(totals[player], "medal"))
        for player, rank in report.ranks(race).items()
    ]
    detail = f"{places[0].note} after {count(len(race.stages), 'stage')}"
    return share.podium_of(places, cast, f"{who_wins(winners)}!", detail)


def driver(cast: Cast, player: str) -> Html:
    """A name beside their wooden car, for whoever cannot read it from across the table."""
    return span("who jr-driver", cast.car(player), tag("bdi", "", player))


def whose_go(race: Race, cast: Cast) -> Html:
    if race.to_reveal:
        return join("Turn over the face-down cards")
    if race.live.begun and race.to_play:
        return join(driver(cast, race.to_play), " to play")
    return join(driver(cast, race.starter), f" starts stage {race.stage}")


def board(race: Race, cast: Cast) -> Html:
    """The whole game at a glance, for a TV and for History."""
    if race.finished:
        return div("jr jr-board", race.track and track(race, "low"), podium(race, cast))
    return div(
        "jr jr-board",
        track(race),
        tag("h2", "jr-ask", whose_go(race, cast)),
        seats(race, cast) if race.live.begun else standings(race, cast),
    )
