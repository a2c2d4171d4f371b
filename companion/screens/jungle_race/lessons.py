"""Learning to play. Whatever the learner taps is played by the real rules."""

import random
from functools import partial, reduce

from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring
from companion.games.jungle_race.scoring import HAND_SIZE
from companion.games.jungle_race.track import PILOTS, Pilot, announce, play
from companion.screens.jungle_race import boards, hand_pad, live, pieces, showpiece
from companion.screens.jungle_race.showpiece import HAND, TRACK
from companion.screens.kit.cast import Cast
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
    shuffle = screen.link([emoji("🔀"), "Shuffle"], "shuffle", "big", mix=seed + 1)
    words = "Lay the five track cards in a row. Stand one pilot on each, in any order."
    return Lesson("Line up the pilots", words, _scene(pieces.track(tuple(order), "tall"), shuffle))


def _deal(screen: Screen) -> Lesson:
    lion = p("jr-caption", emoji("🦁", "jr-lion"), "Whoever looks most like a lion starts.")
    words = "Shuffle, and keep your hand to yourself. You cheer for the pilots on your cards."
    return Lesson(f"Take {HAND_SIZE} cards each", words, _scene(pieces.cards(HAND), lion))


def _race(screen: Screen, title: str, invitation: str, suggested: Pilot) -> Lesson:
    """Any card may be tapped, and the words then say what it did."""
    cards = _tapped(screen)
    before = reduce(play, cards[:-1], TRACK)
    last = cards[-1] if cards else None
    now = play(before, last) if last else before
    deck = live.deck(
        screen, "try", partial(_add, screen, _MOST_TAPS), None, None if last else suggested
    )
    words = announce(before, last).text if last else invitation
    return Lesson(title, words, _scene(pieces.track(now, "", last), deck))


def _overtake(screen: Screen) -> Lesson:
    words = f"On your turn, play one card. Its pilot moves up one place. Tap {TRACK[2].title()}!"
    return _race(screen, "A card overtakes", words, TRACK[2])


def _breakdown(screen: Screen) -> Lesson:
    words = f"Play the leader's card and its engine blows: off to the back. Tap {TRACK[0].title()}!"
    return _race(screen, "The leader breaks down", words, TRACK[0])


def _passing(screen: Screen) -> Lesson:
    game = showpiece.half_played()
    passed, player = bool(screen.get("passed")), game.players[0]
    game = game.then([e.Pass(player)]) if passed else game
    race = game.state
    played = tuple(name for owner, name in race.live.cards if owner == player)
    words = "Happy with the race? Put the rest of your cards face down, and sit back. Tap Pass!"
    if passed:
        words = f"{game.steps[-1].said[0].text} {scoring.FACE_DOWN.text}"
    hand = pieces.cards(played, "down") if passed else pieces.cards((*played, *HAND[len(played) :]))
    tap = partial(screen.set, passed=None if passed else 1)
    button = screen.button([emoji("✋"), "Again" if passed else "Pass"], "pass", tap, "big")
    return Lesson("Or pass", words, _scene(boards.track(race, "low"), hand, button))


def _scoring(screen: Screen) -> Lesson:
    cards = _tapped(screen)[:HAND_SIZE]
    hand = scoring.together(*({name: 1} for name in cards))
    words = f"When all have passed or run out, count. {scoring.WORTH.text} Tap some cards!"
    if cards:
        earned = scoring.medals(TRACK, {cards[-1]: 1})
        total = scoring.medals(TRACK, hand)
        words = f"{cards[-1].title()} earns {earned or 'nothing'}. That makes {total}."
    deck = live.deck(screen, "try", partial(_add, screen, HAND_SIZE), None)
    return Lesson(
        "Win medals",
        words,
        _scene(pieces.track(TRACK, "low"), hand_pad.earnings(TRACK, hand), deck),
    )


def _winning(screen: Screen) -> Lesson:
    race = showpiece.whole_game().state
    words = (
        f"Deal again and race on from where the pilots stand. Play {race.planned} stages in all."
    )
    return Lesson("Most medals wins", words, _scene(boards.podium(race, Cast(race.seats))))


LESSONS = (_line_up, _deal, _overtake, _breakdown, _passing, _scoring, _winning)
