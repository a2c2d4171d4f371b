"""Tonight: the evening so far, across the games."""

from datetime import UTC, datetime

from companion.core import clock
from companion.core.words import count, listed
from companion.history import listing, tonight
from companion.history.tonight import Evening, Tally
from companion.screens.history import parts
from companion.screens.kit import share
from companion.screens.kit.cast import Cast, cast_of, fitted
from companion.screens.kit.markup import Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card

_TALLIES = 12
_GAMES = 6
_CUPS = 5
_NAMED_LEADERS = 4


def view(screen: Screen) -> Html:
    table, where = screen.table, parts.zone(screen)
    sample = listing.only_samples(table)
    evening = tonight.evening(table, datetime.now(UTC), where, sample)
    if evening.games:
        return _evening(screen, evening, True, sample)
    earlier = tonight.before(table, evening.day, where, sample)
    if earlier is None:
        return parts.nothing("No game has finished yet tonight.")
    note = p("lead", "No game has finished yet tonight. This is how the last evening went.")
    return join(note, _evening(screen, earlier, False, sample))


def _headline(leaders: tuple[str, ...], going_on: bool) -> str:
    who = listed(leaders) if 0 < len(leaders) <= _NAMED_LEADERS else f"{len(leaders)} players"
    if len(leaders) == 1:
        return f"{who} {'leads tonight' if going_on else 'won the evening'}"
    return f"{who} {'share the lead tonight' if going_on else 'shared the evening'}"


def _evening(screen: Screen, evening: Evening, going_on: bool, sample: bool) -> Html:
    tallies, headline = evening.tallies, _headline(evening.leaders, going_on)
    played = count(len(evening.games), "game") + (" so far" if going_on else "")
    words = div(
        "",
        tag("h2", "", headline, sample and parts.pill("Sample")),
        f"{clock.day_in_words(evening.day)} · {played}",
    )
    shown, more_people = parts.paged(screen, "people", tallies, _TALLIES)
    games, more_games = parts.paged(screen, "games", evening.games[::-1], _GAMES)
    cast = cast_of(screen, [tally.name for tally in shown], one_table=False)
    leaders = evening.leaders
    return div(
        "tonight stack",
        div("banner gold", div("winners", emoji("🌙"), words)),
        tag(
            "ol", "tallies", (_tally(t, cast, t.name in leaders) for t in shown), aria_label="Wins"
        ),
        more_people,
        div(
            "split",
            div("stack", (parts.game_tile(screen, game) for game in games), more_games),
            card("For a chat", share.sharing(tonight.in_words(evening), None)),
        ),
        p("hint centre", "An evening runs until 05:00, so a game that ends after midnight counts."),
    )


def _tally(tally: Tally, cast: Cast, leads: bool) -> Html:
    cups = emoji("🏆" * min(tally.wins, _CUPS) + "…" * (tally.wins > _CUPS), "cups")
    won = span("won", tag("b", "", tally.wins), " ", cups)
    played = span("hint", f"{'win' if tally.wins == 1 else 'wins'} in {count(tally.plays, 'game')}")
    who = cast.car(tally.name), fitted(tally.name)
    return tag("li", "leads" if leads else "", who, " ", won, " ", played)
