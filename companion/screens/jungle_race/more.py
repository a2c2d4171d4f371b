"""What real families do: miscount, join, leave, play on and stop early."""

from functools import partial

from companion.core.words import clean_name, count, fold
from companion.games.jungle_race import events as e
from companion.games.jungle_race import seats, stages
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import fixes, miscount
from companion.screens.kit import widgets
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Html, join, p, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row
from companion.table import people

_OFFERED = 12


def view(sitting: Sitting[Race]) -> Html:
    return join(
        card("A miscount", miscount.editor(sitting, sitting.state.seats, None, sitting.amend)),
        _comings_and_goings(sitting),
        _stages(sitting),
    )


def _comings_and_goings(sitting: Sitting[Race]) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    if not seats.open_to_change(race):
        return card("Joining and leaving", p("hint", "Players join and leave between stages."))
    drafts = AddressDrafts(screen)
    after = drafts.get("after", str)
    after = after if after in race.playing else None

    def sit_down(typed: str) -> None:
        name = next((seated for seated in race.seats if fold(seated) == fold(typed)), typed)
        moves = name in race.away and after is not None
        sitting.record_and_tell(e.Join(clean_name(name), after, moves))

    seated = {fold(name) for name in race.playing}
    known = [*sorted(race.away), *(each.name for each in people.regulars(screen.table, _OFFERED))]
    offers = [
        screen.button(tag("bdi", "", name), f"join:{name}", partial(sit_down, name))
        for name in dict.fromkeys(known)
        if fold(name) not in seated
    ]
    return card(
        "Joining and leaving",
        screen.choices(
            "Who is leaving? They keep their medals.",
            "leave",
            cast.options(race.playing),
            None,
            lambda name: sitting.record_and_tell(e.Leave(name)),
            enabled=lambda name: sitting.may(e.Leave(name)),
        ),
        widgets.fold(
            "joining",
            "Someone joins or comes back",
            screen.choices(
                "A newcomer sits after",
                "after",
                cast.options(race.playing),
                after,
                lambda name: drafts.put("after", None if name == after else name),
            ),
            after is None
            and p("hint", "Or pick nobody: last seat, or their old one if they had one."),
            row(offers),
            screen.form(
                "join",
                lambda fields: sit_down(fields.get("name", "")),
                widgets.text_box("Newcomer's name", "name"),
                widgets.submit("Join"),
                clear=True,
                sent="asked",
            ),
        ),
    )


def _stages(sitting: Sitting[Race]) -> Html:
    screen, race = sitting.screen, sitting.state
    add = partial(sitting.record_and_tell, e.AddStage()) if sitting.may(e.AddStage()) else None
    end = partial(sitting.record_and_tell, e.EndGame())
    if race.live.begun or any(part.startswith(f"{race.stage}:") for part in sitting.saved.drafts):
        question = f"Stage {race.stage} has begun, and will not count. End the game without it?"
        end = partial(screen.confirm, question, "Yes, end the game", end)
    return card(
        "Stages",
        p(
            "hint",
            f"{count(race.planned, 'stage')} in all. Ending early keeps those scored.",
        ),
        row(
            screen.button("Add a stage", "add-stage", add),
            screen.button(
                "End the game now", "end-game", end if sitting.may(e.EndGame()) else None
            ),
        ),
        row(
            fixes.stage_button(sitting, each, f"Correct stage {each.number}")
            for each in stages.scored(sitting.saved.replay)
        ),
    )
