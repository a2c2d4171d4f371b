"""How each event changes a Jungle Race, and why."""

from collections.abc import Collection, Mapping, Sequence
from typing import assert_never

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why
from companion.core.text import Joined, Part, Plural, Text, all_of
from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring
from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.state import Live, Race, Stage
from companion.games.jungle_race.track import NAMES, Track, announce, check_track, in_words, play

MOST_PLAYERS = 7  # JR-16
_MOST_SEATS = 100


def start(players: tuple[str, ...], setup: e.Setup) -> Step[Race]:
    warnings = _check_table(len(players))
    first = setup.first_player or players[0]
    track = None if setup.track is None else check_track(setup.track)
    race = Race(setup, players, first, setup.stages, track, dict.fromkeys(players, 0))
    return Step(race, why(Text("{player} starts the game.", player=first), "JR-3"), warnings)


def apply(race: Race, event: e.Action) -> Step[Race]:
    if race.finished and not isinstance(event, e.AddStage | e.AdjustMedals):
        raise Refusal(Text("The game is over. Add a stage to play on."), "JR-13")
    match event:
        case e.ScoreStage():
            return _score(race, event.track, event.hands, event.medals, event.uncounted)
        case e.ScoreMedals():
            return _score(race, event.track, {}, event.medals, event.uncounted)
        case e.Play():
            return _play(race, event)
        case e.Pass():
            return _pass(race, event.player)
        case e.Reveal():
            return _reveal(race, event)
        case e.SetTrack():
            said = why(Text("The track is set: {pilots}.", pilots=in_words(event.track)), "JR-2")
            return Step(replace(race, track=check_track(event.track)), said)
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


def _check_everyone(race: Race, hands: Collection[str], totals: Collection[str]) -> None:
    named = {*hands, *totals}
    if away := [player for player in (*hands, *totals) if player not in race.playing]:
        text = Text("This stage was played without {players}.", players=all_of(away))
        raise Refusal(text, "JR-18")
    if both := [player for player in hands if player in totals]:
        raise Refusal(Text("Give cards or medals for {players}, not both.", players=all_of(both)))
    if missing := [player for player in race.playing if player not in named]:
        raise Refusal(
            Text(
                "The stage needs cards or medals for every player, and has none for {players}.",
                players=all_of(missing),
            )
        )


def _score(
    race: Race,
    track: Track | None,
    hands: Mapping[str, Hand],
    totals: Mapping[str, int],
    uncounted: Collection[str] = (),
) -> Step[Race]:
    """Each player has cards, or a total that they counted for themselves (JR-9)."""
    order = () if track is None else check_track(track)
    _check_everyone(race, hands, totals)
    hands = {player: hands[player] for player in race.playing if player in hands}
    medals, lines = {}, {}
    for player in race.playing:
        if player in hands:
            scoring.check_hand(player, hands[player])
            medals[player] = scoring.medals(order, hands[player])
        else:
            medals[player] = scoring.check_medals(player, totals[player])
        lines[player] = scoring.explained(player, order, hands.get(player, medals[player]))
    blank = tuple(player for player, won in medals.items() if player in uncounted and not won)
    lines |= {p: why(Text("{player} is not counted yet.", player=p), "JR-18") for p in blank}
    scored = replace(
        race,
        track=track,
        stages=(*race.stages, Stage(race.starter, track, hands, medals, race.live, blank)),
        totals={player: total + medals.get(player, 0) for player, total in race.totals.items()},
        live=Live(),
    )
    each = Joined((Joined([player, won]) for player, won in medals.items()), ", ")
    said = why(Text("Stage {n} is scored: {medals}.", n=race.stage, medals=each), "JR-9")
    finish = [why(Text("The finish: {pilots}.", pilots=in_words(order)), "JR-9")] if order else []
    warnings = scoring.deck_warnings(order, [hands[p] for p in hands if p not in blank])
    return Step(scored, said, tuple(warnings), (*finish, *lines.values()), _outcome(scored))


def victory(winners: Sequence[str]) -> Text:
    return Plural("{names} wins.", "{names} share the win.", len(winners), names=all_of(winners))


def _outcome(race: Race) -> Why | None:
    return why(victory(race.winners), "JR-13") if race.finished else None


def _check_turn(race: Race, player: str) -> Track:
    if race.track is None:
        raise Refusal(Text("Lay out the pilots before the first card."), "JR-2")
    if player in race.live.passed:
        text = Text("{player} has passed, and plays no more in this stage.", player=player)
        raise Refusal(text, "JR-7")
    if race.to_play is None:
        raise Refusal(Text("{player} has no cards left to play.", player=player), "JR-4")
    if player != race.to_play:
        text = Text("{next} is to play, not {player}.", next=race.to_play, player=player)
        raise Refusal(text, "JR-4")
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
    played = Text("{player} plays {pilot}.", player=card.player, pilot=NAMES[card.pilot])
    said = Why(Joined([played, news.text]), news.cited)
    return _score_if_over(replace(race, track=after, live=live), said)


def _pass(race: Race, player: str) -> Step[Race]:
    _check_turn(race, player)
    live = replace(race.live, passed=(*race.live.passed, player), last_turn=player)
    news = Plural(
        "{player} passes, with {n} card face down.",
        "{player} passes, with {n} cards face down.",
        live.in_hand(player),
        player=player,
    )
    return Step(replace(race, live=live), why(news, "JR-7"))


def _reveal(race: Race, reveal: e.Reveal) -> Step[Race]:
    player = reveal.player
    if race.to_play is not None:
        text = Text("Cards stay face down until play ends: {next} is to play.", next=race.to_play)
        raise Refusal(text, "JR-8")
    if player not in race.to_reveal:
        raise Refusal(Text("{player} has no face-down cards left to show.", player=player), "JR-8")
    scoring.check_hand(player, scoring.together(race.live.face_up(player), reveal.cards))
    live = replace(race.live, revealed={**race.live.revealed, player: reveal.cards})
    if shown := [Joined([n, NAMES[pilot]]) for pilot, n in reveal.cards.items() if n]:
        news = Text("{player} turns over {cards}.", player=player, cards=all_of(shown))
    else:
        news = Text("{player} turns over no podium cards.", player=player)
    return _score_if_over(replace(race, live=live), why(news, "JR-10"))


def _score_if_over(race: Race, said: Why) -> Step[Race]:
    """The stage scores itself once every card is known (JR-8, JR-10)."""
    if race.track is None or race.to_play is not None or race.to_reveal:
        return Step(race, said)
    hands = {player: race.live.known(player) for player in race.playing}
    scored = _score(race, race.track, hands, {})
    return replace(scored, headline=said, details=(scored.headline, *scored.details))


def _adjust(race: Race, miscount: e.AdjustMedals) -> Step[Race]:
    player = miscount.player
    if player not in race.totals:
        raise Refusal(Text("{player} has not joined the game.", player=player))
    total = race.totals[player] + miscount.by
    if total < 0:
        text = Plural(
            "{player} has {n} medal, so cannot hand back {back}.",
            "{player} has {n} medals, so cannot hand back {back}.",
            race.totals[player],
            player=player,
            back=-miscount.by,
        )
        raise Refusal(text, "JR-18")
    adjusted = replace(race, totals={**race.totals, player: total})
    cause = Text("Miscount ({why})", why=miscount.reason) if miscount.reason else Text("Miscount")
    news = Text("{player} {by}, making {n}.", player=player, by=f"{miscount.by:+}", n=total)
    said = why(Joined([cause, news], ": "), "JR-18.miscount")
    return Step(adjusted, said, outcome=_outcome(adjusted))


def _add_stage(race: Race) -> Step[Race]:
    if race.planned >= e.MOST_STAGES:
        raise Refusal(Text("A game has {n} stages at most.", n=e.MOST_STAGES))
    said = why(Text("One more stage: the game now has {n}.", n=race.planned + 1), "JR-14")
    return Step(replace(race, planned=race.planned + 1), said)


def _end_game(race: Race) -> Step[Race]:
    if not race.stages:
        raise Refusal(Text("Score at least one stage before ending the game."), "JR-14")
    ended = replace(race, planned=len(race.stages), live=Live())
    news = Plural(
        "The game ends after {n} stage.", "The game ends after {n} stages.", ended.planned
    )
    return Step(ended, why(news, "JR-14.fewer"), outcome=_outcome(ended))


def _check_table(playing: int) -> tuple[Why, ...]:
    if playing < 2:
        raise Refusal(Text("Jungle Race needs at least 2 players."), "JR-16")
    if playing > MOST_PLAYERS:
        raise Refusal(Text("The deck can deal 7 hands, not {n}.", n=playing), "JR-16")
    if playing == MOST_PLAYERS:
        crowded = Text("The game is meant for 2 to 6, though the deck just deals 7 hands.")
        return (why(crowded, "JR-16.seven"),)
    return ()


def _check_between_stages(race: Race) -> None:
    if race.live.begun:
        raise Refusal(
            Text("Players join and leave between stages, and this one has begun."), "JR-18"
        )


def _join(race: Race, event: e.Join) -> Step[Race]:
    _check_between_stages(race)
    player, back = event.player, event.player in race.away
    if player in race.playing:
        raise Refusal(Text("{player} is already playing.", player=player), "JR-18")
    warnings = _check_table(len(race.playing) + 1)
    if back and not event.new_seat:
        said = why(Text("{player} comes back for stage {n}.", player=player, n=race.stage), "JR-18")
        return Step(replace(race, away=race.away - {player}), said, warnings)
    others = tuple(seated for seated in race.seats if seated != player)
    if len(others) >= _MOST_SEATS:
        raise Refusal(Text("One game can seat {n} different people at most.", n=_MOST_SEATS))
    if event.after is not None and event.after not in others:
        raise Refusal(
            Text("{player} is not at this table, so nobody can sit after them.", player=event.after)
        )
    after = event.after or others[-1]
    # Coins are shared out in the order of the totals, so a change of seat must leave that alone.
    order = tuple(race.totals) if back else _with(tuple(race.totals), player, after)
    joined = replace(
        race,
        seats=_with(others, player, after),
        totals={p: race.totals.get(p, 0) for p in order},
        away=race.away - {player},
    )
    parts: dict[str, Part] = {"player": player, "n": race.stage, "other": after}
    if back:
        news = Text("{player} comes back for stage {n}, after {other}.", **parts)
    else:
        news = Text("{player} joins for stage {n}, after {other}.", **parts)
    return Step(joined, why(news, "JR-18"), warnings)


def _with(players: tuple[str, ...], player: str, after: str) -> tuple[str, ...]:
    seat = players.index(after) + 1
    return (*players[:seat], player, *players[seat:])


def _leave(race: Race, player: str) -> Step[Race]:
    _check_between_stages(race)
    if player not in race.playing:
        raise Refusal(Text("{player} is not playing.", player=player), "JR-18")
    _check_table(len(race.playing) - 1)
    news = Plural(
        "{player} leaves, and keeps {n} medal.",
        "{player} leaves, and keeps {n} medals.",
        race.totals[player],
        player=player,
    )
    return Step(replace(race, away=race.away | {player}), why(news, "JR-18.leave"))
