"""Tonight: the evening so far, across the games, and its picture."""

from datetime import UTC, datetime
from functools import partial

from companion.core import clock
from companion.core.text import Joined, Plural, Text, Words, all_of, who_won
from companion.history import listing
from companion.history.listing import Evening
from companion.screens.history import parts
from companion.screens.kit import share
from companion.screens.kit.avatars import avatars_of
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Html, div, join, p
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card
from companion.transfer.summary import Place

_PEOPLE = 24
_GAMES = 5
_GAMES_IN_TEXT = 20
_NAMED_LEADERS = 3


def view(screen: Screen) -> Html:
    saves, where = screen.saves, screen.zone
    sample = listing.only_samples(saves)
    evening = listing.evening(saves, datetime.now(UTC), where, sample)
    if evening.games:
        return _evening(screen, evening, going_on=True)
    none = Text("No game has finished yet tonight.")
    if (earlier := listing.before(saves, evening.day, where, sample)) is None:
        return parts.nothing(none)
    shown = _evening(screen, earlier, going_on=False)
    note = Joined([none, Text("This is how the last evening went.")])
    return join(not screen.back and div("banner", note), shown)


def _evening(screen: Screen, evening: Evening, going_on: bool) -> Html:
    places, headline = _places(evening), _headline(evening.leaders, going_on)
    avatars = avatars_of(screen, [place.name for place in places])
    # Where only the leaders have won anything, nobody came second.
    ranked = sum(tally.wins > 0 for tally in evening.tallies) > len(evening.leaders)
    played = Plural("{n} game", "{n} games", len(evening.games))
    occasion = Joined([clock.day_in_words(evening.day), played], " · ")
    if screen.get("tool") == "share":
        screen.back = Text("Tonight"), partial(screen.set, tool=None)
        title = Text("Game night (samples)") if evening.games[0].row.sample else Text("Game night")
        file = f"game-night-{evening.day}.png"
        picture = share.picture(
            places, avatars, ranked, title=title, headline=headline, occasion=occasion, file=file
        )
        text = _for_a_chat(evening, Joined([title, occasion], " · "), headline)
        return card(None, share.sharing(text, picture), classes="sharing")
    games, more_games = parts.paged(screen, "games", evening.games[::-1], _GAMES)
    label = icon("share-2"), Text("Share the evening")
    return div(
        "side-by-side" if len(games) > 1 else "stack evening",
        share.podium_of(places, avatars, headline, occasion, ranked),
        div(
            "stack",
            (parts.game_tile(screen, game) for game in games),
            more_games,
            p("hint centre last", Text("An evening runs until 05:00.")),
            screen.link(label, "share", "primary big", tool="share"),
        ),
    )


def _places(evening: Evening) -> list[Place]:
    tallies, leaders = evening.tallies, evening.leaders
    return [
        Place(
            tally.name,
            1 + sum(other.wins > tally.wins for other in tallies),
            tally.name in leaders,
            Plural("{n} win", "{n} wins", tally.wins),
        )
        for tally in tallies[:_PEOPLE]
    ]


def _headline(leaders: tuple[str, ...], going_on: bool) -> Text:
    n = len(leaders)
    who = all_of(leaders) if 0 < n <= _NAMED_LEADERS else Plural("{n} player", "{n} players", n)
    if going_on:
        return Plural("{names} leads tonight", "{names} share the lead tonight", n, names=who)
    return Plural("{names} won the evening", "{names} shared the evening", n, names=who)


def _for_a_chat(evening: Evening, heading: Words, headline: Words) -> Text:
    tallies = [
        Joined([tally.name, parts.wins_in(tally.wins, tally.plays)], ": ")
        for tally in evening.tallies[:_PEOPLE]
    ]
    games = [
        Joined([game.title, who_won(game.winners)], " · ")
        for game in evening.games[:_GAMES_IN_TEXT]
        if game.winners
    ]
    more = len(evening.games) - _GAMES_IN_TEXT
    rest = [Text("…and {n} more", n=more)] if more > 0 else []
    return Joined([heading, headline, *tallies, "", *games, *rest], "\n")
