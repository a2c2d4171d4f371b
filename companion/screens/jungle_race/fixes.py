"""Correcting one entry, with the same pieces that made it."""

from functools import partial

from msgspec.structs import replace

from companion.core.events import Event
from companion.games.jungle_race import events as e
from companion.games.jungle_race import stages
from companion.games.jungle_race.stages import Scored
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import PILOTS
from companion.screens.jungle_race import entry, forgotten, live, miscount, order, pieces, recounts
from companion.screens.jungle_race.medals import MedalsEntry
from companion.screens.kit import log
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Child, Html, div, emoji, join, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card


def stage_button(sitting: Sitting[Race], scored: Scored, label: str, key: str = "fix") -> Html:
    """Whatever entry ended a stage, the whole of its score can be put right."""
    address = log.fix_address(sitting, scored.index)
    start = partial(sitting.to, fix=address, whole=1)
    return sitting.screen.button([emoji("✏️"), label], f"{key}:{scored.index}", start)


def view(sitting: Sitting[Race], index: int, event: Event) -> Html:
    screen, replay = sitting.screen, sitting.saved.replay
    scored = next((each for each in stages.scored(replay) if each.index == index), None)
    if scored and (screen.get("whole") or isinstance(event, e.ScoreStage | e.ScoreMedals)):
        return div("jr fills", _stage(sitting, scored))
    whole = scored is not None and screen.link(
        f"Correct all of stage {scored.number}", "whole", whole=1
    )
    editor = _entry(sitting, index, event)
    return editor and div("jr fills", editor, whole)


def _stage(sitting: Sitting[Race], scored: Scored) -> Html:
    screen, stage, number = sitting.screen, scored.stage, scored.number
    common = screen, AddressDrafts(screen), sitting.cast, number, scored.before.playing

    blank = forgotten.in_stage(sitting.saved, scored)
    hands = {player: hand for player, hand in stage.hands.items() if player not in blank}
    medals = {player: won for player, won in stage.medals.items() if player not in blank}

    def save(fixed: Event | None, warned: bool) -> Html:
        on = partial(sitting.correct, scored.index, fixed) if fixed else None
        return screen.button(recounts.SAVE, "save-fix", on, "primary big")

    def top(*tools: Child) -> Html:
        return div("jr-top", tag("h2", "grow", f"Stage {number}"), tools)

    by_cards = screen.get("by", "cards" if stage.hands else "medals") == "cards"
    other = screen.link(
        "Give medals instead" if by_cards else "Count cards instead",
        "by",
        by="medals" if by_cards else "cards",
    )
    if by_cards:
        pad = entry.StageEntry(*common, hands, stage.track, first=blank)
        body = pad.view("Tap the pilots in finishing order, leader first.", save)
        return join(top(other, pad.order.whole and pad.order.take_back()), body)
    counted = MedalsEntry(*common, medals, stage.track)
    return join(top(other, counted.order_button()), counted.view(save))


def _entry(sitting: Sitting[Race], index: int, event: Event) -> Html:
    screen, cast, drafts = sitting.screen, sitting.cast, AddressDrafts(sitting.screen)
    before = sitting.saved.replay.steps[index].state

    def swap(**fields: object) -> None:
        sitting.correct(index, replace(event, **fields))

    def instead(fixed: e.Play | e.SetTrack) -> None:
        if stages.after_change(sitting.saved.replay, index, fixed):
            drafts.put("instead", fixed.pilot if isinstance(fixed, e.Play) else fixed.track)
        else:
            sitting.correct(index, fixed)

    match event:
        case e.Play() | e.Pass():
            if pilot := next((name for name in PILOTS if name == drafts.get("instead", str)), None):
                return recounts.after_change(sitting, index, e.Play(event.player, pilot))
            cards = live.deck(
                screen,
                "instead",
                lambda name: instead(e.Play(event.player, name)),
                partial(sitting.correct, index, e.Pass(event.player)),
            )
            ask = live.prompt(
                ["What did ", cast(event.player), " really do?"], "The track stood like this."
            )
            return join(pieces.track(before.track), card(None, ask, cards, classes="jr-main"))
        case e.SetTrack():
            if track := order.Order(screen, drafts, "instead").whole:
                return recounts.after_change(sitting, index, e.SetTrack(track))
            return order.lay_out(screen, drafts, lambda track: instead(e.SetTrack(track)))
        case e.Reveal() if before.track:
            return recounts.reveal(sitting, index, before.track, event)
        case e.AdjustMedals():
            return card(
                "The miscount",
                miscount.editor(sitting, before.seats, event, partial(sitting.correct, index)),
            )
        case e.Leave():
            options = cast.options(before.playing)
            return card(
                None,
                screen.choices(
                    "Who left",
                    "who",
                    options,
                    event.player,
                    lambda name: swap(player=name),
                    classes="large",
                ),
            )
        case e.Join():
            back = event.player in before.away
            after = event.after if event.new_seat or not back else None
            return card(
                None,
                screen.choices(
                    "Sits after",
                    "after",
                    cast.options(before.playing),
                    after,
                    lambda name: swap(after=name, new_seat=back),
                    classes="large",
                ),
            )
        case _:
            return join()
