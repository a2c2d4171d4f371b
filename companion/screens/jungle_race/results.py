"""Between stages, and at the end: the sums, the coins, the standings and what comes next."""

from collections.abc import Sequence
from functools import partial

from companion.core.replay import why
from companion.core.words import count
from companion.games.jungle_race import coins, scoring
from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import pieces
from companion.screens.jungle_race.rematch import rematch
from companion.screens.kit import log, widgets
from companion.screens.kit.markup import Child, Html, div, icon, join, p, span, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row


def view(sitting: Sitting[Race]) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    steps = sitting.saved.replay.steps
    scored = next(
        i for i in reversed(range(len(steps))) if len(steps[i].state.stages) < len(race.stages)
    )
    before = steps[scored].state
    purses = coins.pay(before.totals), coins.pay(race.totals)
    payouts = [_payout(sitting, player, before, *purses) for player in race.seats]
    sums = card(
        None,
        row(
            tag("h2", "grow", f"Stage {len(race.stages)} medals"),
            widgets.cite(screen, "JR-9"),
            log.fix_button(sitting, scored, "Correct", "quiet"),
        ),
        payouts,
        widgets.reasons(screen, steps[scored + 1].warnings, "warning"),
        classes="payouts",
    )
    side = div(
        "stack",
        card("Standings", pieces.standings(race, cast)),
        race.track and pieces.track(race.track, "low"),
    )
    return join(
        _finish(sitting) if race.finished else _next_stage(sitting), div("split", sums, side)
    )


def _next_stage(sitting: Sitting[Race]) -> Html:
    screen, race = sitting.screen, sitting.state
    return div(
        "banner next",
        div(
            "grow",
            tag("h2", "", sitting.cast(race.starter), f" starts stage {race.stage}"),
            widgets.reason(
                screen, why("Shuffle, deal 7 each, and leave the pilots be.", "JR-11", "JR-12")
            ),
        ),
        screen.link("Follow it live", "mode:live", "big", mode=f"live.{race.stage}"),
        screen.link(
            f"Enter stage {race.stage}", "mode:score", "primary big", mode=f"score.{race.stage}"
        ),
    )


def _finish(sitting: Sitting[Race]) -> Html:
    screen, race = sitting.screen, sitting.state
    tied = sum(total == max(race.totals.values()) for total in race.totals.values()) > 1
    return div(
        "banner gold",
        div("grow", pieces.crown(race, sitting.cast)),
        widgets.cite(screen, "JR-15" if tied else "JR-13"),
        screen.button("One more stage", "add-stage", sitting.recorder(e.AddStage()), "big"),
        screen.button("Rematch", "rematch", partial(rematch, screen, sitting.saved), "primary big"),
    )


def _payout(
    sitting: Sitting[Race],
    player: str,
    before: Race,
    had: dict[str, coins.Purse],
    has: dict[str, coins.Purse],
) -> Child:
    race, stage, purse = sitting.state, sitting.state.stages[-1], has[player]
    take, hand_back = coins.exchange(had.get(player), purse)
    gain = race.totals[player] - before.totals.get(player, 0)
    if player not in stage.hands and not (take or hand_back or purse.owed):
        return None
    working = (
        scoring.spelled_out(stage.track, stage.hands[player])
        if player in stage.hands
        else "Sat out"
    )
    if miscount := gain - stage.medals.get(player, 0):
        working += f", and {miscount:+} for a miscount"
    verb = f" takes {gain}" if gain >= 0 else f" hands back {-gain}"
    owed = purse.owed > 0 and span("owed", f"owed {purse.owed}")
    summary = span(
        "two-lines", span("takes", sitting.cast(player), verb, owed), " ", span("", working)
    )
    held = [coin for coin, n in purse.coins.items() for _ in range(n)]
    short = why(
        f"The bank cannot pay exactly, so {player} is owed {count(purse.owed, 'medal')}. "
        "The total here is what counts.",
        "JR-17",
    )
    return widgets.fold(
        f"payout-{len(race.stages)}-{player}",
        [summary, icon("🪙", "icon push")],
        _coins("Hand back", hand_back),
        _coins("Take", take),
        _coins("Then holds", held) or p("hint", "No coins yet."),
        widgets.reason(sitting.screen, short, "warning") if purse.owed else None,
    )


def _coins(label: str, values: Sequence[int]) -> Html:
    discs = [[span(f"coin worth-{value}", value), " "] for value in values]
    return row(span("label coins-label", label), " ", discs) if values else join()
