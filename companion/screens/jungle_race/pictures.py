"""Clauses as pictures, for the rules desk. Every piece says in words what it shows."""

from collections.abc import Mapping

from companion.games.jungle_race import coins, scoring
from companion.games.jungle_race import events as e
from companion.games.jungle_race.track import PILOTS, Pilot, announce, play
from companion.rulebook.examples import own_rules
from companion.screens.jungle_race import boards, hand_pad, pieces, showpiece
from companion.screens.jungle_race.showpiece import HAND, PLAYERS, TRACK
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Child, Html, div, p, span
from companion.screens.kit.screen import Screen

_LEVEL = ((9, 3, 4), (6, 6, 5), (3, 9, 6))


def picture(screen: Screen, clause: str, house: Mapping[str, str]) -> Html | None:
    parts = _parts(clause, own_rules(house, e.House))
    return div("jr jr-picture", parts) if parts else None


def _parts(clause: str, house: e.House) -> Child:
    cast = Cast(PLAYERS)
    match clause:
        case "JR-1":
            box = [coin for coin, n in coins.BANK.items() for _ in range(n)]
            deck = pieces.cards(PILOTS, size=len(PILOTS))
            return [_line(deck, f"{scoring.CARDS_PER_PILOT} of each"), _line(pieces.coins(box))]
        case "JR-2":
            return [
                pieces.track(TRACK, "low"),
                _line(pieces.cards(HAND), f"{len(HAND)} cards each"),
            ]
        case "JR-4":
            race = showpiece.half_played().state
            return [_line(boards.whose_go(race, cast)), boards.seats(race, cast)]
        case "JR-5":
            return _card(TRACK[2])
        case "JR-6":
            return _card(TRACK[0])
        case "JR-7":
            game = showpiece.half_played().then([e.Pass(PLAYERS[0])])
            return [_line(game.steps[-1].said[0].text), boards.seats(game.state, cast)]
        case "JR-8":
            game = showpiece.half_played().then([e.Pass(player) for player in PLAYERS])
            return [_line("Nobody is left to play."), boards.seats(game.state, cast)]
        case "JR-9":
            return [pieces.track(TRACK, "low"), hand_pad.earnings(TRACK, _counted(HAND))]
        case "JR-10":
            turned = hand_pad.earnings(TRACK, _counted(HAND))
            return [
                pieces.track(TRACK, "low"),
                _line(pieces.cards(HAND[:2], "down"), "Turn them over:"),
                turned,
            ]
        case "JR-11":
            game = showpiece.whole_game().until(1)
            return [
                _line("Stage 1 ends, and stage 2 starts, like this:"),
                boards.track(game.state, "low"),
            ]
        case "JR-12":
            stages = showpiece.whole_game(house).state.stages
            starts = [
                _line(f"Stage {n}:", cast(stage.starter)) for n, stage in enumerate(stages, 1)
            ]
            return [_line("Clockwise:", map(cast, PLAYERS)), div("jr-abreast", starts)]
        case "JR-13":
            return boards.podium(showpiece.whole_game(house).state, cast)
        case "JR-15":
            return boards.podium(showpiece.whole_game(house, _LEVEL).state, cast)
        case "JR-17":
            totals = showpiece.whole_game().state.totals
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
    return p("jr-caption", (span("", part) if type(part) is str else part for part in parts))
