"""The Jungle Race page: which of its screens this moment calls for."""

from functools import partial

from companion.core.events import Note
from companion.games.jungle_race import events as e
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import changes, entry, live, pieces, results, setup
from companion.screens.jungle_race.figures import figures
from companion.screens.jungle_race.house import HOUSE_RULES
from companion.screens.jungle_race.rematch import rematch
from companion.screens.kit import widgets
from companion.screens.kit.game_page import GamePage, Shortcut
from companion.screens.kit.markup import Html, div, join, span
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import row


def _play(sitting: Sitting[Race]) -> Html:
    screen, race, mode = sitting.screen, sitting.state, _mode(sitting)
    if mode == "results":
        return results.view(sitting)
    ways = [
        screen.button(
            label,
            f"mode:{way}",
            partial(sitting.to, mode=f"{way}.{race.stage}"),
            chosen=way == mode,
        )
        for way, label in (("score", "Score at the end"), ("live", "Follow live"))
    ]
    rule = "JR-12" if race.stages else "JR-3"
    starts = span("starts", sitting.cast(race.starter), " starts", widgets.cite(screen, rule))
    top = join(
        div("tabs", ways, role="group", aria_label="How to enter this stage"),
        not race.live.begun and starts,
    )
    return live.view(sitting, top) if mode == "live" else _score(sitting, top)


def _mode(sitting: Sitting[Race]) -> str:
    """This device's choice for this stage, or else whatever the table has begun."""
    race = sitting.state
    way, _, stage = sitting.screen.get("mode").partition(".")
    if race.finished:
        return "results"
    if way in ("live", "score") and stage == str(race.stage):
        return way
    if entry.order_part(race.stage) in sitting.saved.drafts:
        return "score"
    last = next((x for x in reversed(sitting.saved.replay.events) if not isinstance(x, Note)), None)
    if race.live.begun or isinstance(last, e.SetTrack):
        return "live"
    return "results" if race.stages else "score"


def _score(sitting: Sitting[Race], top: Html) -> Html:
    screen, race = sitting.screen, sitting.state
    known = {player: race.live.known(player) for player in race.playing}
    pad = entry.StageEntry(screen, sitting, sitting.cast, race.stage, race.playing, known)

    def finish(stage: e.ScoreStage, warned: bool) -> Html:
        def score() -> None:
            sitting.record(stage, consume=pad.parts)
            screen.tell("good")  # The results show any warning again, beside the sums.
            screen.set(who=None)

        label = "Score anyway" if warned else f"Score stage {race.stage}"
        return screen.button(label, "score", score, "primary big")

    as_followed = (
        race.live.begun
        and race.track
        and row(
            screen.button(
                "They finished as last followed", "as-followed", partial(pad.put_order, race.track)
            )
        )
    )
    return pad.view(top, finish, as_followed)


def _quick_start(screen: Screen, players: tuple[str, ...]) -> None:
    screen.go(JUNGLE_RACE.page, game=screen.table.start(JUNGLE_RACE, players, e.Setup()))


view = GamePage(
    JUNGLE_RACE,
    setup.view,
    _play,
    tools={"score": setup.calculator},
    more=changes.more,
    fix=changes.fix,
    board=pieces.board,
    figures=figures,
    rematch=rematch,
    house_rules=HOUSE_RULES,
    cover="🐇🦍🦒🐢🐘",
    shortcuts=[Shortcut("🧮", "Score one stage", {"tool": "score"})],
    quick_start=_quick_start,
)
