"""How each event changes a Jungle Race, and why."""

from collections.abc import Mapping
from typing import assert_never

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.words import count, listed, who_wins
from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring
from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.state import Live, Race, Stage
from companion.games.jungle_race.track import Track, announce, check_track, in_words, play

MOST_PLAYERS = 7  # JR-16
_MOST_SEATS = 100


def start(players: tuple[str, ...], setup: e.Setup) -> Step[Race]:
    warnings = _check_table(len(players))
    first = setup.first_player or players[0]
    track = None if setup.track is None else check_track(setup.track)
    race = Race(setup, players, first, setup.stages, track, dict.fromkeys(players, 0))
    return Step(race, (why(f"{first} starts the game.", "JR-3"),), warnings)


def apply(race: Race, event: e.Action) -> Step[Race]:
    if race.finished and not isinstance(event, e.AddStage | e.AdjustMedals):
        raise Refusal("The game is over. Add a stage to play on.", "JR-13")
    match event:
        case e.ScoreStage():
            return _score_stage(race, check_track(event.track), event.hands)
        case e.Play():
            return _play(race, event)
        case e.Pass():
            return _pass(race, event.player)
        case e.Reveal():
            return _reveal(race, event)
        case e.SetTrack():
            said = why(f"The track is set: {in_words(event.track)}.", "JR-2")
            return Step(replace(race, track=check_track(event.track)), (said,))
        case e.Join():
            return _join(race, event)
        case e.Leave():
            return _leave(race, event.player)
        case e.AdjustMedals():
            return _adjust(race, event)
        case e.AddStage():
            return _add_stage(race)
        case e.EndGame():
            return _end_game(race)
        case _:
            assert_never(event)


def _check_table(playing: int) -> tuple[Why, ...]:
    if playing < 2:
        raise Refusal("Jungle Race needs at least 2 players.", "JR-16")
    if playing > MOST_PLAYERS:
        raise Refusal(f"The deck can deal {MOST_PLAYERS} hands, not {playing}.", "JR-16")
    if playing == MOST_PLAYERS:
        return (why("The game is meant for 2 to 6, though the deck just deals 7 hands.", "JR-16"),)
    return ()


def _score_stage(race: Race, track: Track, hands: Mapping[str, Hand]) -> Step[Race]:
    if away := [player for player in hands if player not in race.playing]:
        raise Refusal(f"{listed(away)} sat this stage out, so had no cards.", "JR-18")
    if missing := [player for player in race.playing if player not in hands]:
        raise Refusal(f"The stage needs every player's cards, and has none for {listed(missing)}.")
    hands = {player: hands[player] for player in race.playing}
    for player, hand in hands.items():
        scoring.check_hand(player, hand)
    medals = {player: scoring.medals(track, hand) for player, hand in hands.items()}
    scored = replace(
        race,
        track=track,
        stages=(*race.stages, Stage(race.starter, track, hands, medals, race.live)),
        totals={player: total + medals.get(player, 0) for player, total in race.totals.items()},
        live=Live(),
    )
    said = (
        why(f"Stage {race.stage} is scored: {in_words(track)}.", "JR-9"),
        *(why(f"{p}: {scoring.spelled_out(track, hand)}", "JR-9") for p, hand in hands.items()),
        *_crowning(scored),
    )
    return Step(scored, said, tuple(scoring.deck_warnings(track, list(hands.values()))))


def _crowning(race: Race) -> tuple[Why, ...]:
    return (why(f"{who_wins(race.winners)}.", "JR-13"),) if race.finished else ()


def _check_turn(race: Race, player: str) -> Track:
    if race.track is None:
        raise Refusal("Lay out the pilots before the first card.", "JR-2")
    if player in race.live.passed:
        raise Refusal(f"{player} has passed, and plays no more in this stage.", "JR-7")
    if race.to_play is None:
        raise Refusal(f"{player} has no cards left to play.", "JR-4")
    if player != race.to_play:
        raise Refusal(f"It is {race.to_play}'s turn, not {player}'s.", "JR-4")
    return race.track


def _play(race: Race, card: e.Play) -> Step[Race]:
    before = _check_turn(race, card.player)
    after = play(before, card.pilot)
    live = replace(
        race.live,
        cards=(*race.live.cards, (card.player, card.pilot)),
        tracks=(*(race.live.tracks or (before,)), after),
        last_turn=card.player,
    )
    news = announce(before, card.pilot)
    said = Why(f"{card.player} plays {card.pilot.title()}. {news.text}", news.rules)
    return _score_if_over(replace(race, track=after, live=live), said)


def _pass(race: Race, player: str) -> Step[Race]:
    _check_turn(race, player)
    live = replace(race.live, passed=(*race.live.passed, player), last_turn=player)
    said = why(f"{player} passes, with {count(live.in_hand(player), 'card')} face down.", "JR-7")
    return Step(replace(race, live=live), (said,))


def _reveal(race: Race, reveal: e.Reveal) -> Step[Race]:
    player = reveal.player
    if race.to_play is not None:
        raise Refusal(f"Cards stay face down until play ends: {race.to_play} is to play.", "JR-8")
    if player not in race.to_reveal:
        raise Refusal(f"{player} has no face-down cards left to show.", "JR-8")
    scoring.check_hand(player, scoring.together(race.live.face_up(player), reveal.cards))
    live = replace(race.live, revealed={**race.live.revealed, player: reveal.cards})
    shown = listed(f"{n} {pilot.title()}" for pilot, n in reveal.cards.items() if n)
    said = why(f"{player} turns over {shown or 'no podium cards'}.", "JR-10")
    return _score_if_over(replace(race, live=live), said)


def _score_if_over(race: Race, said: Why) -> Step[Race]:
    """The stage scores itself once every card is known (JR-8, JR-10)."""
    if race.track is None or race.to_play is not None or race.to_reveal:
        return Step(race, (said,))
    hands = {player: race.live.known(player) for player in race.playing}
    scored = _score_stage(race, race.track, hands)
    return replace(scored, said=(said, *scored.said))


def _check_between_stages(race: Race) -> None:
    if race.live.begun:
        raise Refusal("Players join and leave between stages, and this one has begun.", "JR-18")


def _join(race: Race, join: e.Join) -> Step[Race]:
    _check_between_stages(race)
    player, seats = join.player, race.seats
    if player in race.playing:
        raise Refusal(f"{player} is already playing.", "JR-18")
    warnings = _check_table(len(race.playing) + 1)
    if player in race.away:
        said = why(f"{player} comes back for stage {race.stage}.", "JR-18")
        return Step(replace(race, away=race.away - {player}), (said,), warnings)
    if len(seats) >= _MOST_SEATS:
        raise Refusal(f"One game can seat {_MOST_SEATS} different people at most.")
    if join.after is not None and join.after not in seats:
        raise Refusal(f"{join.after} is not at this table, so nobody can sit after them.")
    seat = len(seats) if join.after is None else seats.index(join.after) + 1
    seats = (*seats[:seat], player, *seats[seat:])
    joined = replace(race, seats=seats, totals={p: race.totals.get(p, 0) for p in seats})
    said = why(f"{player} joins for stage {race.stage}, after {seats[seat - 1]}.", "JR-18")
    return Step(joined, (said,), warnings)


def _leave(race: Race, player: str) -> Step[Race]:
    _check_between_stages(race)
    if player not in race.playing:
        raise Refusal(f"{player} is not playing.", "JR-18")
    _check_table(len(race.playing) - 1)
    said = why(f"{player} leaves, and keeps {count(race.totals[player], 'medal')}.", "JR-18")
    return Step(replace(race, away=race.away | {player}), (said,))


def _adjust(race: Race, miscount: e.AdjustMedals) -> Step[Race]:
    player = miscount.player
    if player not in race.totals:
        raise Refusal(f"{player} has not joined the game.")
    total = race.totals[player] + miscount.by
    if total < 0:
        held = count(race.totals[player], "medal")
        raise Refusal(f"{player} has {held}, so cannot hand back {-miscount.by}.", "JR-18")
    adjusted = replace(race, totals={**race.totals, player: total})
    reason = f" ({miscount.reason})" if miscount.reason else ""
    said = why(f"Miscount{reason}: {player} {miscount.by:+}, making {total}.", "JR-18")
    return Step(adjusted, (said, *_crowning(adjusted)))


def _add_stage(race: Race) -> Step[Race]:
    if race.planned >= e.MOST_STAGES:
        raise Refusal(f"A game has {e.MOST_STAGES} stages at most.")
    said = why(f"One more stage: the game now has {race.planned + 1}.", "JR-14")
    return Step(replace(race, planned=race.planned + 1), (said,))


def _end_game(race: Race) -> Step[Race]:
    if not race.stages:
        raise Refusal("Score at least one stage before ending the game.", "JR-14")
    ended = replace(race, planned=len(race.stages), live=Live())
    said = why(f"The game ends after {count(ended.planned, 'stage')}.", "JR-14")
    return Step(ended, (said, *_crowning(ended)))
