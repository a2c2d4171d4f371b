"""Learning to play, and clauses as pictures for the desk. The real rules play all that is shown."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial, reduce

from companion.core.replay import Replay
from companion.core.text import Joined, Text, Words
from companion.games.jungle_race import coins, scoring
from companion.games.jungle_race import events as e
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.scoring import HAND_SIZE
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, Track, announce, play
from companion.rulebook.examples import PLAYERS, own_rules
from companion.screens.jungle_race import pieces, scoreboard
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, p, span
from companion.screens.kit.screen import Screen
from companion.screens.kit.tutorial import Lesson

TRACK: Track = ("turtle", "gorilla", "giraffe", "rabbit", "elephant")
HAND: tuple[Pilot, ...] = ("turtle", "turtle", "gorilla", "gorilla", "gorilla", "rabbit", "rabbit")
_MEDALS = ((12, 7, 9), (8, 11, 6), (10, 9, 7))
_LEVEL = ((9, 3, 4), (6, 6, 5), (3, 9, 6))
_HOUSE = e.House()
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


def _try_a_card(title: Words, invitation: Words, suggested: Pilot, screen: Screen) -> Lesson:
    """Any card may be tapped, and the words then say what it did."""
    cards = _tapped(screen)
    last = cards[-1] if cards else None
    add = partial(_add, screen, _MOST_TAPS)
    deck = pieces.deck(screen, "try", add, chosen=None if last else suggested)
    words = announce(reduce(play, cards[:-1], TRACK), last).text if last else invitation
    return Lesson(title, words, _scene(pieces.track(reduce(play, cards, TRACK), "", last), deck))


def _overtake(screen: Screen) -> Lesson:
    words = Text(
        "On your turn, play one card. Its pilot moves up one place. Tap {pilot}!",
        pilot=NAMES[TRACK[2]],
    )
    return _try_a_card(Text("A card overtakes"), words, TRACK[2], screen)


def _breakdown(screen: Screen) -> Lesson:
    words = Text(
        "Play the leader's card and its engine blows: off to the back. Tap {pilot}!",
        pilot=NAMES[TRACK[0]],
    )
    return _try_a_card(Text("The leader breaks down"), words, TRACK[0], screen)


def _passing(screen: Screen) -> Lesson:
    game = _half_played()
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
    return Lesson(
        Text("Or pass"),
        words,
        _scene(pieces.track(race.track, "low", race.live.last_card), hand, button),
    )


def _scoring(screen: Screen) -> Lesson:
    hand = Counter(cards := _tapped(screen)[:HAND_SIZE])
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
    race = _whole_game().state
    words = Text("Deal again and race on from where the pilots stand. Play 3 stages in all.")
    return Lesson(
        Text("Most medals wins"), words, _scene(scoreboard.podium(race, Avatars(race.seats)))
    )


LESSONS = (_line_up, _deal, _overtake, _breakdown, _passing, _scoring, _winning)


def _half_played() -> Replay[Race]:
    """Two rounds in, with the first player to play."""
    theirs: tuple[Pilot, ...] = ("elephant", "rabbit", "elephant", "giraffe")
    cards = (HAND[0], *theirs[:2], HAND[1], *theirs[2:])
    start: Track = ("gorilla", "giraffe", "rabbit", "turtle", "elephant")
    turns = [e.Play(player, pilot) for player, pilot in zip(PLAYERS * 2, cards, strict=True)]
    return JUNGLE_RACE.begin(PLAYERS, e.Setup(track=start)).then(turns)


def _whole_game(house: e.House = _HOUSE, medals: Sequence[Sequence[int]] = _MEDALS) -> Replay[Race]:
    scores = [e.ScoreMedals(dict(zip(PLAYERS, stage, strict=True)), TRACK) for stage in medals]
    return JUNGLE_RACE.begin(PLAYERS, e.Setup(house=house)).then(scores)


def picture(screen: Screen, clause: str, house: Mapping[str, str]) -> Html | None:
    parts = _parts(clause, own_rules(house, e.House))
    return div("jr jr-picture", parts) if parts else None


def _parts(clause: str, house: e.House) -> Child:
    avatars = Avatars(PLAYERS)
    match clause:
        case "JR-1":
            box = [coin for coin, n in coins.BANK.items() for _ in range(n)]
            deck = pieces.cards(PILOTS, size=len(PILOTS))
            return [
                _line(deck, Text("{n} of each", n=scoring.CARDS_PER_PILOT)),
                _line(pieces.coins(box)),
            ]
        case "JR-2":
            return [
                pieces.track(TRACK, "low"),
                _line(pieces.cards(HAND), Text("Deal 7 cards each")),
            ]
        case "JR-4":
            race = _half_played().state
            return [scoreboard.whose_go(race, avatars), scoreboard.seats(race, avatars)]
        case "JR-5" | "JR-6":
            pilot = TRACK[2] if clause == "JR-5" else TRACK[0]
            said = _line(pieces.cards((pilot,), size=1), announce(TRACK, pilot).text)
            return [
                pieces.track(TRACK, "low"),
                said,
                pieces.track(play(TRACK, pilot), "low", pilot),
            ]
        case "JR-7":
            game = _half_played().then([e.Pass(PLAYERS[0])])
            return [_line(game.steps[-1].headline.text), scoreboard.seats(game.state, avatars)]
        case "JR-8":
            game = _half_played().then([e.Pass(player) for player in PLAYERS])
            return [_line(Text("Nobody is left to play.")), scoreboard.seats(game.state, avatars)]
        case "JR-9":
            return [pieces.track(TRACK, "low"), pieces.earnings(TRACK, Counter(HAND))]
        case "JR-10":
            held = _line(pieces.cards(HAND[:2], "down"), Text("Turn them over:"))
            return [pieces.track(TRACK, "low"), held, pieces.earnings(TRACK, Counter(HAND))]
        case "JR-11":
            return [
                _line(Text("Stage 1 ends, and stage 2 starts, like this:")),
                pieces.track(TRACK, "low"),
            ]
        case "JR-12":
            stages = _whole_game(house).state.stages
            starts = [
                _line(Text("{player} starts stage {n}", player=avatars(stage.starter), n=n))
                for n, stage in enumerate(stages, 1)
            ]
            return [_line(Text("Clockwise:"), map(avatars, PLAYERS)), div("jr-abreast", starts)]
        case "JR-13" | "JR-15":
            game = _whole_game(house, _LEVEL if clause == "JR-15" else _MEDALS)
            return scoreboard.podium(game.state, avatars)
        case "JR-17":
            totals = _whole_game().state.totals
            purses = coins.pay(totals).items()
            return [
                _line(avatars(name), f"{totals[name]} =", pieces.coins(purse.held))
                for name, purse in purses
            ]
        case _:
            return None


def _line(*parts: Child) -> Html:
    return p("jr-caption", (span("", part) if isinstance(part, Text) else part for part in parts))
