"""The Play view: which screen this moment calls for."""

from collections.abc import Iterable
from functools import partial

from companion.core.events import Event
from companion.core.replay import Why, why
from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import Track
from companion.screens.jungle_race import counting, house, live, order, results, reveal, ways
from companion.screens.jungle_race.entry import StageEntry
from companion.screens.jungle_race.medals import MedalsEntry
from companion.screens.kit import details, game_page, widgets
from companion.screens.kit.markup import Child, Html, div
from companion.screens.kit.sitting import Sitting

_SET_UP = why("The pilots are lined up at random, and everyone is dealt 7 cards.", "JR-2")
_A_TURN = why("A turn is one card face up, or a pass.", "JR-4", "JR-7")
_WORTH_NOW = why("“Now” is what the face-up cards would earn if the stage ended here.", "JR-9")


def view(sitting: Sitting[Race]) -> Html:
    if sitting.state.finished:
        return results.finished(sitting)
    match ways.chosen(sitting):
        case "score":
            return _from_hands(sitting)
        case "medals":
            return _from_medals(sitting)
        case "live":
            return _card_by_card(sitting)
        case _:
            return results.between_stages(sitting)


def _frame(
    sitting: Sitting[Race], way: str, lines: Iterable[Why], body: Child, *tools: Child
) -> Html:
    screen, race = sitting.screen, sitting.state
    asked = bool(screen.get("why"))
    reasons = widgets.why(
        screen,
        [*lines, ways.who_starts(race)] if asked else (),
        asked and bool(race.stages) and house.setting(sitting, "starter"),
    )
    return div("jr fills", div("jr-top", ways.tabs(sitting, way), tools, reasons), body)


def _score_button(sitting: Sitting[Race], stage: Event | None, warned: bool) -> Html:
    screen, number = sitting.screen, sitting.state.stage
    # Whichever way the stage was entered, nothing half-made for it is left behind.
    parts = [
        part
        for part in sitting.saved.drafts
        if part.startswith((f"{number}:", f"reveal:{number}."))
    ]
    score = partial(ways.record, sitting, stage, parts) if stage else None
    label = "Score anyway" if warned else f"Score stage {number}"
    return screen.button(label, "score", score, "primary big")


def _from_hands(sitting: Sitting[Race]) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    known = {player: race.live.known(player) for player in race.playing}
    followed = counting.followed(race.live)
    pad = StageEntry(screen, sitting, cast, race.stage, race.playing, known, None, followed, True)
    hint: Child = "Tap the pilots in finishing order, leader first."
    if not race.live.begun and not pad.order.placed:
        hint = ["Deal 7 cards each. ", cast(race.starter), " starts. Tap when the stage is over."]
    as_followed = (
        race.live.begun
        and race.track
        and screen.button(
            "They finished as last followed",
            "as-followed",
            partial(pad.order.put, race.track),
            "push",
        )
    )
    body = pad.view(hint, partial(_score_button, sitting), as_followed)
    tool = pad.order.take_back() if pad.order.whole else game_page.television_link(sitting)
    return _frame(sitting, "score", pad.reasons(), body, tool)


def _from_medals(sitting: Sitting[Race]) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    followed = counting.followed(race.live)
    pad = MedalsEntry(screen, sitting, cast, race.stage, race.playing, {}, None, followed, True)
    body = pad.view(partial(_score_button, sitting), details.date_form(screen, sitting.saved))
    return _frame(sitting, "medals", [scoring.WORTH, scoring.FACE_DOWN], body, pad.order_button())


def _card_by_card(sitting: Sitting[Race]) -> Html:
    screen, race = sitting.screen, sitting.state
    if race.track is None or screen.get("panel") == "track":

        def lay_out(track: Track) -> None:
            sitting.record_and_close(
                e.SetTrack(track), consume=[order.LAYOUT, order.finish_part(race.stage)]
            )

        back = race.track and screen.button("Keep the track as it is", "keep-track", sitting.to)
        return _frame(sitting, "live", [_SET_UP], order.lay_out(screen, sitting, lay_out, back))
    fix = screen.button("Set the track", "set-track", partial(sitting.to, panel="track"))
    if (player := race.to_play) is None:
        body = reveal.view(sitting, race.track)
        return _frame(sitting, "live", [scoring.FACE_DOWN, scoring.WORTH], body, fix)
    said = sitting.saved.replay.steps[-1].said[:1] if race.live.begun else ()
    news = said[0].text if said else "Deal 7 cards each. Tap each card as it is played."
    body = live.view(sitting, player, str(news))
    tv = game_page.television_link(sitting)
    return _frame(sitting, "live", [*said, _A_TURN, _WORTH_NOW], body, fix, tv)
