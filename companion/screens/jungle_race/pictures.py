"""Clauses as pictures for the rules desk, from a small game played by the real rules."""

from collections.abc import Mapping, Sequence

from companion.core.replay import Replay
from companion.core.text import Text
from companion.games.jungle_race import coins, scoring
from companion.games.jungle_race import events as e
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import PILOTS, Pilot, Track, announce, play
from companion.rulebook.examples import own_rules
from companion.screens.jungle_race import pieces, scoreboard
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Child, Html, div, p, span
from companion.screens.kit.screen import Screen

PLAYERS = ("Ana", "Ben", "Cy")
TRACK: Track = ("turtle", "gorilla", "giraffe", "rabbit", "elephant")
HAND: tuple[Pilot, ...] = ("turtle", "turtle", "gorilla", "gorilla", "gorilla", "rabbit", "rabbit")
_MEDALS = ((12, 7, 9), (8, 11, 6), (10, 9, 7))
_LEVEL = ((9, 3, 4), (6, 6, 5), (3, 9, 6))
_HOUSE = e.House()


def half_played() -> Replay[Race]:
    """Two rounds in, with the first player to play."""
    theirs: tuple[Pilot, ...] = ("elephant", "rabbit", "elephant", "giraffe")
    cards = (HAND[0], *theirs[:2], HAND[1], *theirs[2:])
    start: Track = ("gorilla", "giraffe", "rabbit", "turtle", "elephant")
    turns = [e.Play(player, pilot) for player, pilot in zip(PLAYERS * 2, cards, strict=True)]
    return JUNGLE_RACE.begin(PLAYERS, e.Setup(track=start)).then(turns)


def whole_game(house: e.House = _HOUSE, medals: Sequence[Sequence[int]] = _MEDALS) -> Replay[Race]:
    scores = [e.ScoreMedals(dict(zip(PLAYERS, stage, strict=True)), TRACK) for stage in medals]
    return JUNGLE_RACE.begin(PLAYERS, e.Setup(house=house)).then(scores)


def picture(screen: Screen, clause: str, house: Mapping[str, str]) -> Html | None:
    parts = _parts(clause, own_rules(house, e.House))
    return div("jr jr-picture", parts) if parts else None


def _parts(clause: str, house: e.House) -> Child:
    cast = Cast(PLAYERS)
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
            race = half_played().state
            return [scoreboard.whose_go(race, cast), scoreboard.seats(race, cast)]
        case "JR-5":
            return _card(TRACK[2])
        case "JR-6":
            return _card(TRACK[0])
        case "JR-7":
            game = half_played().then([e.Pass(PLAYERS[0])])
            return [_line(game.steps[-1].headline.text), scoreboard.seats(game.state, cast)]
        case "JR-8":
            game = half_played().then([e.Pass(player) for player in PLAYERS])
            return [_line(Text("Nobody is left to play.")), scoreboard.seats(game.state, cast)]
        case "JR-9":
            return [pieces.track(TRACK, "low"), pieces.earnings(TRACK, _counted(HAND))]
        case "JR-10":
            turned = pieces.earnings(TRACK, _counted(HAND))
            return [
                pieces.track(TRACK, "low"),
                _line(pieces.cards(HAND[:2], "down"), Text("Turn them over:")),
                turned,
            ]
        case "JR-11":
            game = whole_game().until(1)
            return [
                _line(Text("Stage 1 ends, and stage 2 starts, like this:")),
                scoreboard.track(game.state, "low"),
            ]
        case "JR-12":
            stages = whole_game(house).state.stages
            starts = [
                _line(Text("{player} starts stage {n}", player=cast(stage.starter), n=n))
                for n, stage in enumerate(stages, 1)
            ]
            return [_line(Text("Clockwise:"), map(cast, PLAYERS)), div("jr-abreast", starts)]
        case "JR-13":
            return scoreboard.podium(whole_game(house).state, cast)
        case "JR-15":
            return scoreboard.podium(whole_game(house, _LEVEL).state, cast)
        case "JR-17":
            totals = whole_game().state.totals
            purses = coins.pay(totals).items()
            return [
                _line(cast(name), f"{totals[name]} =", pieces.coins(purse.held))
                for name, purse in purses
            ]
        case _:
            return None


def _card(pilot: Pilot) -> Child:
    said = _line(pieces.cards((pilot,), size=1), announce(TRACK, pilot).text)
    return [pieces.track(TRACK, "low"), said, pieces.track(play(TRACK, pilot), "low", pilot)]


def _counted(cards: tuple[Pilot, ...]) -> e.Cards:
    return {pilot: cards.count(pilot) for pilot in cards}


def _line(*parts: Child) -> Html:
    return p("jr-caption", (span("", part) if isinstance(part, Text) else part for part in parts))
