"""The three ways to enter a stage, and which one this device is using."""

from collections.abc import Iterable
from functools import partial

from companion.core.events import Event, Note
from companion.core.replay import Why, why
from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import medals, order
from companion.screens.kit.markup import Html, div, emoji
from companion.screens.kit.sitting import Sitting

NEXT_DEAL = why("All the cards are shuffled and dealt again. The pilots stay put.", "JR-11")
_RESULTS = "results"
_WAYS = {
    "score": ("🧮", "Score at the end"),
    "live": ("👀", "Follow live"),
    "medals": ("🏅", "We counted already"),
}


def chosen(sitting: Sitting[Race]) -> str | None:
    """This device's choice for this stage, or else whatever the table has begun."""
    race, drafts = sitting.state, sitting.saved.drafts
    way, _, stage = sitting.screen.get("mode").partition(".")
    if way in _WAYS and stage == str(race.stage):
        return way
    if way == _RESULTS and stage == str(race.stage) and race.stages and not race.live.begun:
        return None
    counted = any(
        medals.part(race.stage, seat) in drafts for seat in range(len(sitting.saved.names))
    )
    if counted and not race.live.begun:
        return "medals"
    if order.finish_part(race.stage) in drafts:
        return "score"
    last = next((x for x in reversed(sitting.saved.replay.events) if not isinstance(x, Note)), None)
    if race.live.begun or isinstance(last, e.SetTrack):
        return "live"
    return None if race.stages else "score"


def record(sitting: Sitting[Race], event: Event, consume: Iterable[str]) -> None:
    """An entry that scores a stage leads to its results, whatever an undo left for the next."""
    after = sitting.record(event, consume=consume)
    if (stage := after.state.stage) > sitting.state.stage:
        left = any(part.startswith(f"{stage}:") for part in after.drafts)
        sitting.screen.set(mode=f"{_RESULTS}.{stage}" if left else None, who=None, order=None)
        sitting.screen.tell("good")  # The results show any warning again, beside the sums.


def tabs(sitting: Sitting[Race], now: str) -> Html:
    buttons = [_button(sitting, way, label, chosen=way == now) for way, (_, label) in _WAYS.items()]
    return div("tabs", buttons, role="group", aria_label="How to enter this stage")


def onward(sitting: Sitting[Race]) -> Html:
    return div(
        "jr-ways",
        _button(sitting, "live", "Follow it live", "big"),
        _button(sitting, "medals", _WAYS["medals"][1], "big"),
        _button(sitting, "score", f"Enter stage {sitting.state.stage}", "primary big"),
    )


def who_starts(race: Race) -> Why:
    if not race.stages:
        return why(
            f"{race.starter} starts: the game begins with whoever is most like a lion.", "JR-3"
        )
    whose = "the first stage's" if race.setup.house.starter == "fixed" else "the last stage's"
    return why(
        f"{race.starter} starts stage {race.stage}, on the left of {whose} starter.", "JR-12"
    )


def _button(
    sitting: Sitting[Race], way: str, label: str, classes: str = "", chosen: bool | None = None
) -> Html:
    go = partial(sitting.to, mode=f"{way}.{sitting.state.stage}")
    return sitting.screen.button(
        [emoji(_WAYS[way][0]), label], f"mode:{way}", go, classes, chosen=chosen
    )
