"""After the last card: the passers turn over what they kept."""

from functools import partial

from companion.core.words import count
from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring, stages
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import Pilot, Track
from companion.screens.jungle_race import entry, hand_pad, pieces, ways
from companion.screens.jungle_race.claims import Claims
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, join
from companion.screens.kit.sitting import Sitting


def view(sitting: Sitting[Race], track: Track) -> Html:
    screen, race, cast, replay = sitting.screen, sitting.state, sitting.cast, sitting.saved.replay
    live, claims = race.live, Claims(screen, cast.names, race.stage)
    again = stages.to_recount(replay)
    # Recounts come first, because the last reveal scores the stage.
    asked = list(again or race.to_reveal)
    player = claims.on_show(asked)

    def part(name: str) -> str:
        return f"reveal:{claims.pick(name)}"

    def begun(name: str) -> bool:
        return name in live.revealed or part(name) in sitting.saved.drafts

    def turned(name: str) -> e.Cards:
        drafted = {**live.revealed.get(name, {}), **(sitting.get(part(name), e.Cards) or {})}
        shown = scoring.on_podium(track, drafted)
        return shown if scoring.fits(scoring.together(live.face_up(name), shown)) else {}

    def put(pilot: Pilot, n: int) -> None:
        sitting.put(part(player), {**cards, pilot: n})
        claims.claim(player, begun)

    def done() -> None:
        if again:
            sitting.replace(again[player][0], reveal)
        else:
            ways.record(sitting, reveal, [part(player)])
            claims.claim(player, begun)

    cards, face_up = turned(player), live.face_up(player)
    reveal = e.Reveal(player, scoring.as_counted(track, cards))
    locked, last = not again and claims.elsewhere(player, begun), not again and len(asked) == 1
    warnings = replay.then([reveal]).steps[-1].warnings if last else ()
    label = ("Score anyway" if warnings else f"Score stage {race.stage}") if last else "Done"
    missing = [name for name in again[player][1] if name not in cards] if again else []
    hint = "Being counted on another screen." if locked else "The face-up ones are counted already."
    tallies = [
        hand_pad.tally(
            screen,
            claims.pick(name),
            cast(name),
            scoring.medals(track, scoring.together(live.face_up(name), turned(name))),
            partial(claims.turn_to, name, begun) if name in asked else None,
            shown=name == player,
            done=name not in again and name not in race.to_reveal,
        )
        for name in race.playing
    ]
    hidden = count(live.in_hand(player), "face-down card")
    screen.speak(f"{player}, turn over your {hidden}.")
    pad = hand_pad.view(
        [cast(player), f", turn over your {hidden}"],
        widgets.reasons(screen, warnings, "warning")
        or (entry.new_on_podium(missing) if missing else hint),
        track,
        scoring.together(face_up, cards),
        hand_pad.rows(
            screen, part(player), track, cards, None if locked else put, face_up, missing
        ),
        screen.button(
            "Change it here", f"take:{part(player)}", partial(claims.claim, player, begun), "big"
        )
        if locked
        else screen.button(label, part(player), done, "primary big"),
    )
    return join(pieces.track(track, "low"), hand_pad.beside(tallies, pad))
