"""Learning to play. Whatever the learner taps is played by the real rules."""

import random
from functools import partial, reduce

from companion.core.text import Joined, Text, Words
from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring
from companion.games.jungle_race.scoring import HAND_SIZE
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, announce, play
from companion.screens.jungle_race import pictures, pieces, scoreboard
from companion.screens.jungle_race.pictures import HAND, TRACK
from companion.screens.kit.cast import Cast
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, p
from companion.screens.kit.screen import Screen
from companion.screens.kit.walk_through import Lesson

_MOST_TAPS = 60


def _tapped(screen: Screen) -> list[Pilot]:
    digits = screen.get("cards")[:_MOST_TAPS]
    return [name for digit in digits for place, name in enumerate(PILOTS) if str(place) == digit]


def _add(screen: Screen, most: int, pilot: Pilot) -> None:
    """One card too many starts afresh."""
    cards = [*earlier, pilot] if len(earlier := _tapped(screen)) < most else [pilot]
    screen.set(cards="".join(str(PILOTS.index(name)) for name in cards))


def _scene(*parts: Child) -> Html:
    return div("jr jr-lesson", parts)


def _line_up(screen: Screen) -> Lesson:
    order = (
        random.Random(seed).sample(TRACK, len(TRACK)) if (seed := screen.number("mix")) else TRACK
    )
    shuffle = screen.link([icon("shuffle"), Text("Shuffle")], "shuffle", "big", mix=seed + 1)
    words = Text("Lay the five track cards in a row. Stand one pilot on each, in any order.")
    return Lesson(
        Text("Line up the pilots"), words, _scene(pieces.track(tuple(order), "tall"), shuffle)
    )


def _deal(screen: Screen) -> Lesson:
    lion = p("jr-caption", emoji("🦁", "jr-lion"), Text("Whoever looks most like a lion starts."))
    words = Text("Shuffle, and keep your hand to yourself. You cheer for the pilots on your cards.")
    return Lesson(Text("Deal 7 cards each"), words, _scene(pieces.cards(HAND), lion))


def _race(screen: Screen, title: Words, invitation: Words, suggested: Pilot) -> Lesson:
    """Any card may be tapped, and the words then say what it did."""
    cards = _tapped(screen)
    before = reduce(play, cards[:-1], TRACK)
    last = cards[-1] if cards else None
    now = play(before, last) if last else before
    deck = pieces.deck(
        screen, "try", partial(_add, screen, _MOST_TAPS), None, None if last else suggested
    )
    words = announce(before, last).text if last else invitation
    return Lesson(title, words, _scene(pieces.track(now, "", last), deck))


def _overtake(screen: Screen) -> Lesson:
    words = Text(
        "On your turn, play one card. Its pilot moves up one place. Tap {pilot}!",
        pilot=NAMES[TRACK[2]],
    )
    return _race(screen, Text("A card overtakes"), words, TRACK[2])


def _breakdown(screen: Screen) -> Lesson:
    words = Text(
        "Play the leader's card and its engine blows: off to the back. Tap {pilot}!",
        pilot=NAMES[TRACK[0]],
    )
    return _race(screen, Text("The leader breaks down"), words, TRACK[0])


def _passing(screen: Screen) -> Lesson:
    game = pictures.half_played()
    passed, player = bool(screen.get("passed")), game.players[0]
    game = game.then([e.Pass(player)]) if passed else game
    race = game.state
    played = tuple(name for owner, name in race.live.cards if owner == player)
    words = Text(
        "Happy with the race? Put the rest of your cards face down, and sit back. Tap Pass!"
    )
    if passed:
        words = Joined([game.steps[-1].headline.text, scoring.FACE_DOWN.text])
    hand = pieces.cards(played, "down") if passed else pieces.cards((*played, *HAND[len(played) :]))
    tap = partial(screen.set, passed=None if passed else 1)
    button = screen.button(
        [icon("hand"), Text("Again") if passed else Text("Pass")], "pass", tap, "big"
    )
    return Lesson(Text("Or pass"), words, _scene(scoreboard.track(race, "low"), hand, button))


def _scoring(screen: Screen) -> Lesson:
    cards = _tapped(screen)[:HAND_SIZE]
    hand = scoring.together(*({name: 1} for name in cards))
    words = Text(
        "When all have passed or run out, count. {worth} Tap some cards!", worth=scoring.WORTH.text
    )
    if cards:
        earned = scoring.medals(TRACK, {cards[-1]: 1})
        total = scoring.medals(TRACK, hand)
        words = Text(
            "{pilot} earns {n}. That makes {total}.", pilot=NAMES[cards[-1]], n=earned, total=total
        )
    deck = pieces.deck(screen, "try", partial(_add, screen, HAND_SIZE))
    return Lesson(
        Text("Win medals"),
        words,
        _scene(pieces.track(TRACK, "low"), pieces.earnings(TRACK, hand), deck),
    )


def _winning(screen: Screen) -> Lesson:
    race = pictures.whole_game().state
    words = Text("Deal again and race on from where the pilots stand. Play 3 stages in all.")
    return Lesson(
        Text("Most medals wins"), words, _scene(scoreboard.podium(race, Cast(race.seats)))
    )


LESSONS = (_line_up, _deal, _overtake, _breakdown, _passing, _scoring, _winning)
