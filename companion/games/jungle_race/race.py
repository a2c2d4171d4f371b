"""How each event changes a Jungle Race, and why."""

from collections.abc import Collection, Mapping
from typing import assert_never

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.words import count, listed, who_wins
from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring, seats
from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.state import Live, Race, Stage
from companion.games.jungle_race.track import Track, announce, check_track, in_words, play


def start(players: tuple[str, ...], setup: e.Setup) -> Step[Race]:
    warnings = seats.check_table(len(players))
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
        case e.ScoreMedals():
            return _score_medals(race, event)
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
            return seats.join(race, event)
        case e.Leave():
            return seats.leave(race, event.player)
        case e.AdjustMedals():
            return _adjust(race, event)
        case e.AddStage():
            return _add_stage(race)
        case e.EndGame():
            return _end_game(race)
        case _:
            assert_never(event)


def _check_everyone(race: Race, named: Collection[str], what: str) -> None:
    if away := [player for player in named if player not in race.playing]:
        raise Refusal(f"{listed(away)} sat this stage out, so had no {what}.", "JR-18")
    if missing := [player for player in race.playing if player not in named]:
        raise Refusal(f"The stage needs every player's {what}, and has none for {listed(missing)}.")


def _with_stage(
    race: Race, track: Track | None, hands: Mapping[str, Hand], medals: Mapping[str, int]
) -> Race:
    return replace(
        race,
        track=track,
        stages=(*race.stages, Stage(race.starter, track, hands, medals, race.live)),
        totals={player: total + medals.get(player, 0) for player, total in race.totals.items()},
        live=Live(),
    )


def _score_stage(race: Race, track: Track, hands: Mapping[str, Hand]) -> Step[Race]:
    _check_everyone(race, hands, "cards")
    hands = {player: hands[player] for player in race.playing}
    for player, hand in hands.items():
        scoring.check_hand(player, hand)
    medals = {player: scoring.medals(track, hand) for player, hand in hands.items()}
    scored = _with_stage(race, track, hands, medals)
    said = (
        why(f"Stage {race.stage} is scored: {in_words(track)}.", "JR-9"),
        *(why(f"{p}: {scoring.spelled_out(track, hand)}", "JR-9") for p, hand in hands.items()),
        *_crowning(scored),
    )
    return Step(scored, said, tuple(scoring.deck_warnings(track, list(hands.values()))))


def _score_medals(race: Race, counted: e.ScoreMedals) -> Step[Race]:
    track = None if counted.track is None else check_track(counted.track)
    _check_everyone(race, counted.medals, "medals")
    medals = {player: counted.medals[player] for player in race.playing}
    for player, won in medals.items():
        scoring.check_medals(player, won)
    scored = _with_stage(race, track, {}, medals)
    each = ", ".join(f"{player} {won}" for player, won in medals.items())
    said = why(f"Stage {race.stage} is scored as the table counted it: {each}.", "JR-9")
    return Step(scored, (said, *_crowning(scored)))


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
