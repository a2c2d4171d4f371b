"""Jungle Race's cardboard, drawn: pilots, the track, cards and standings."""

from companion.core.words import count, ordinal
from companion.games.jungle_race import report, scoring
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import PILOTS, Pilot, Track, in_words
from companion.screens.kit import widgets
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Html, div, icon, join, span, tag

FACES: dict[Pilot, str] = {
    "rabbit": "🐇",
    "gorilla": "🦍",
    "giraffe": "🦒",
    "turtle": "🐢",
    "elephant": "🐘",
}
COLOURS: dict[Pilot, str] = {
    "rabbit": "#e2679b",
    "gorilla": "#8a74d6",
    "giraffe": "#d9930d",
    "turtle": "#35a35c",
    "elephant": "#3f95d8",
}


def pilot(name: Pilot) -> Html:
    return span(f"pilot {name}", icon(FACES[name]), span("", name.title()))


def track(order: Track, classes: str = "") -> Html:
    """Pilots keep their order in the page and slide to their place, so an overtake is seen."""
    worth = dict(enumerate(scoring.MEDALS))
    places = [
        div("slot", tag("b", "", ordinal(n + 1)), n in worth and span("", f" × {worth[n]}"))
        for n in range(len(PILOTS))
    ]
    racers = [
        div("racer", pilot(name), style=f"--place:{order.index(name)}", data_key=name)
        for name in PILOTS
        if name in order
    ]
    label = f"The track, leader first: {in_words(order) or 'empty'}"
    return div(f"track {classes}".strip(), places, racers, role="img", aria_label=label)


def hands(race: Race, cast: Cast) -> Html:
    """Each player's face-up cards, as they lie on the table."""
    live, rows = race.live, []
    for player in race.playing:
        played = [name for owner, name in live.cards if owner == player]
        left, passed = live.in_hand(player), player in live.passed
        cards = [span(f"mini {name}", FACES[name]) for name in played]
        cards += [span("mini down" if passed else "mini held")] * left
        words = f"{in_words(tuple(played)) or 'No cards'} face up"
        rows.append(
            div(
                "hand now" if player == race.to_play else "hand",
                div(
                    "hand-head", cast(player), span("hint", "passed" if passed else f"{left} left")
                ),
                div("minis", cards, role="img", aria_label=words),
                style=cast.style(player),
            )
        )
    return div("hands", rows)


def standings(race: Race, cast: Cast) -> Html:
    most = max(1, *race.totals.values())
    rows = [
        tag(
            "li",
            "standing",
            span("place", ordinal(rank)),
            span("grow", cast(player), player in race.away and span("hint", " sitting out")),
            tag("b", "total", race.totals[player]),
            style=f"{cast.style(player)};--share:{race.totals[player] / most:.3f}",
        )
        for player, rank in report.ranks(race).items()
    ]
    return tag("ol", "standings", rows, aria_label="Standings, in medals")


def crown(race: Race, cast: Cast) -> Html:
    medals = count(race.totals[race.winners[0]], "medal")
    return widgets.winners(race.winners, cast, f"{medals} after {count(len(race.stages), 'stage')}")


def board(race: Race, cast: Cast) -> Html:
    return div(
        "stack",
        crown(race, cast) if race.finished else join(),
        race.track and track(race.track),
        div("abreast", standings(race, cast), race.live.begun and hands(race, cast)),
    )
