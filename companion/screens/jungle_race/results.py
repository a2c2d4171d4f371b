"""Between stages, and at the end: what was won, and what comes next."""

from functools import partial

from companion.core.replay import Why, why
from companion.core.words import count, who_wins
from companion.games.jungle_race import events as e
from companion.games.jungle_race import stages
from companion.games.jungle_race.stages import Scored
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import boards, figures, fixes, forgotten, house, payouts, ways
from companion.screens.jungle_race.rematch import rematch
from companion.screens.kit import charts, game_page, share, widgets
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card


def between_stages(sitting: Sitting[Race]) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    latest = stages.scored(sitting.saved.replay)[-1]
    won = " ".join(f"{player} takes {n}." for player, n in latest.stage.medals.items())
    screen.speak(f"{won} {race.starter} starts stage {race.stage}.")
    lines = [*payouts.reasons(race, latest), ways.who_starts(race), ways.NEXT_DEAL]
    return div(
        "jr fills",
        boards.track(race, "low"),
        _stage(sitting, latest, widgets.why(screen, lines, house.setting(sitting, "starter"))),
        div(
            "jr-next",
            div(
                "grow",
                tag("h2", "jr-ask", boards.whose_go(race, cast)),
                p("", "Shuffle, deal 7 each, and leave the pilots be."),
            ),
            ways.onward(sitting),
        ),
    )


def finished(sitting: Sitting[Race]) -> Html:
    screen, race, cast, saved = sitting.screen, sitting.state, sitting.cast, sitting.saved
    if screen.get("panel") == "share":
        ways_to_share = card("Share the result", share.panel(screen, saved), classes="jr-share")
        return game_page.panel(sitting, None, ways_to_share)
    latest = stages.scored(saved.replay)[-1]
    best = max(race.totals.values())
    screen.speak(f"{who_wins(race.winners)}, with {count(best, 'medal')}!")
    tied = list(race.totals.values()).count(best) > 1
    lines = [*_victory(race, tied), *payouts.reasons(race, latest)]
    chart = figures.running(saved.replay, cast, legend=False)  # The podium is its key.
    actions = div(
        "jr-actions",
        screen.button("One more stage", "add-stage", sitting.recorder(e.AddStage()), "big"),
        screen.button([emoji("📤"), "Share"], "share", partial(sitting.to, panel="share"), "big"),
        screen.button(
            [emoji("🔁"), "Rematch"], "rematch", partial(rematch, screen, saved), "primary big"
        ),
    )
    return div(
        "jr",
        div(
            "jr-finale",
            boards.podium(race, cast),
            boards.track(race, "low"),
            card("The race", charts.plot(chart)),
            actions,
        ),
        _stage(
            sitting, latest, widgets.why(screen, lines, tied and house.setting(sitting, "ties"))
        ),
    )


def _victory(race: Race, tied: bool) -> list[Why]:
    most = why(f"{who_wins(race.winners)}: the most medals, counted by their value.", "JR-13")
    how = {
        "shared": "Level players share the win.",
        "last_stage": "Of level players, the best in the last stage wins.",
    }
    return [most, why(how[race.setup.house.ties], "JR-15")] if tied else [most]


def _stage(sitting: Sitting[Race], latest: Scored, reasons: Child) -> Html:
    warnings = sitting.saved.replay.steps[latest.index + 1].warnings
    if forgotten.in_stage(sitting.saved, latest):
        warnings = ()  # The deck cannot add up while a hand is missing.
    return join(
        div(
            "jr-top",
            tag("h2", "grow", f"Stage {latest.number} medals"),
            fixes.stage_button(sitting, latest, "Correct"),
            game_page.television_link(sitting),
            reasons,
        ),
        widgets.reasons(sitting.screen, warnings, "warning"),
        payouts.view(sitting, latest),
    )
