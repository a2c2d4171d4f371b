"""What real families do: join, leave, miscount, stop early, and correct an entry."""

from functools import partial

from msgspec.structs import replace

from companion.core.events import Event
from companion.core.replay import why
from companion.core.words import clean_name, fold
from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import PILOTS
from companion.screens.jungle_race import entry, live, pieces
from companion.screens.kit import log, widgets
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Child, Html, join, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row
from companion.table import people


def more(sitting: Sitting[Race]) -> Html:
    return join(_miscount(sitting), _comings_and_goings(sitting), _stages(sitting))


def fix(sitting: Sitting[Race], index: int, event: Event) -> Html:
    screen, cast, steps = sitting.screen, sitting.cast, sitting.saved.replay.steps
    before, after, drafts = (
        steps[index].state,
        steps[index + 1].state,
        AddressDrafts(sitting.screen),
    )

    def save(fixed: Event, enabled: bool = True) -> Html:
        on = partial(sitting.correct, index, fixed) if enabled else None
        return screen.button("Save the correction", "save-fix", on, "primary big")

    def swap(field: str, value: object) -> None:
        sitting.correct(index, replace(event, **{field: value}))

    if len(after.stages) > len(before.stages):
        # Whatever entry ended the stage, the whole of its score can be put right.
        stage = after.stages[-1]
        pad = entry.StageEntry(
            screen, drafts, cast, before.stage, before.playing, stage.hands, stage.track
        )
        return pad.view(tag("h2", "", f"Stage {before.stage}"), lambda fixed, _: save(fixed))
    match event:
        case e.Play() | e.Pass():
            turns: list[tuple[Child, Event]] = [
                (pieces.pilot(n), e.Play(event.player, n)) for n in PILOTS
            ]
            buttons = [
                screen.button(label, f"instead:{n}", partial(sitting.correct, index, turn), "big")
                for n, (label, turn) in enumerate([*turns, ("Pass", e.Pass(event.player))])
            ]
            return card(
                ["What did ", cast(event.player), " really do?"], row(buttons, classes="fill")
            )
        case e.Reveal() if before.track:
            drafted = drafts.get("cards", e.Cards)
            cards = dict(event.cards if drafted is None else drafted)
            put, face_up = partial(drafts.put, "cards"), before.live.face_up(event.player)
            cards = dict(entry.on_podium(before.track, cards))
            rows = entry.count_rows(
                screen, "cards", event.player, before.track, cards, put, face_up
            )
            return card(
                [cast(event.player), "'s face-down cards"], rows, save(replace(event, cards=cards))
            )
        case e.SetTrack():
            return live.track_pad(screen, drafts, partial(swap, "track"))
        case e.AdjustMedals():
            by = drafts.get("by", int)
            by = event.by if by is None else by
            whose = screen.choices(
                "Whose", "whose", cast.options(before.seats), event.player, partial(swap, "player")
            )
            return card(
                "The miscount",
                whose,
                _amount(screen, drafts, by),
                save(replace(event, by=by), by != 0),
            )
        case e.Leave():
            return card(
                None,
                screen.choices(
                    "Who left",
                    "who",
                    cast.options(before.playing),
                    event.player,
                    partial(swap, "player"),
                ),
            )
        case e.Join():
            return card(
                None,
                screen.choices(
                    "Sits after",
                    "after",
                    cast.options(before.playing),
                    event.after,
                    partial(swap, "after"),
                ),
            )
        case _:
            return join()


def _amount(screen: Screen, drafts: AddressDrafts, by: int) -> Html:
    steps = [
        screen.button(
            f"{step:+}".replace("-", "−"), f"by:{step}", partial(drafts.put, "by", by + step)
        )
        for step in (-3, -2, -1, 1, 2, 3)
    ]
    return row(
        steps[:3], tag("b", "amount", f"{by:+}" if by else "0"), steps[3:], classes="fill tight"
    )


def _miscount(sitting: Sitting[Race]) -> Html:
    screen, race, drafts = sitting.screen, sitting.state, AddressDrafts(sitting.screen)
    player, by = drafts.get("whose", str), drafts.get("by", int) or 0
    label, on = "Pick a player and an amount", None
    if player in race.seats and by:
        label = f"{player} takes {by} more" if by > 0 else f"{player} hands back {-by}"
        on = partial(sitting.amend, e.AdjustMedals(player, by))
    return card(
        ["A miscount", widgets.cite(screen, "JR-18")],
        screen.choices(
            "Whose medals?",
            "whose",
            sitting.cast.options(race.seats),
            player,
            partial(drafts.put, "whose"),
        ),
        _amount(screen, drafts, by),
        screen.button(label, "miscount", on, "primary"),
    )


def _comings_and_goings(sitting: Sitting[Race]) -> Html:
    screen, race, cast, drafts = (
        sitting.screen,
        sitting.state,
        sitting.cast,
        AddressDrafts(sitting.screen),
    )
    title = ["Joining and leaving", widgets.cite(screen, "JR-18")]
    if race.finished or race.live.begun:
        return card(title, p("hint", "Players join and leave between stages."))
    after = drafts.get("after", str)
    after = after if after in race.playing else race.playing[-1]

    def sit_down(name: str) -> None:
        sitting.record_and_tell(e.Join(clean_name(name), after))

    seated = {fold(name) for name in race.playing}
    known = [*sorted(race.away), *(player.name for player in people.regulars(screen.table, 12))]
    offers = [
        screen.button(tag("bdi", "", name), f"join:{name}", partial(sit_down, name))
        for name in dict.fromkeys(known)
        if fold(name) not in seated
    ]
    return card(
        title,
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
                partial(drafts.put, "after"),
            ),
            row(offers),
            screen.form(
                "join",
                lambda fields: sit_down(fields.get("name", "")),
                widgets.text_box("Newcomer's name", "name"),
                widgets.submit("Join"),
                clear=True,
            ),
        ),
    )


def _stages(sitting: Sitting[Race]) -> Html:
    screen, race = sitting.screen, sitting.state

    def act(label: str, key: str, event: Event) -> Html:
        on = partial(sitting.record_and_tell, event) if sitting.may(event) else None
        return screen.button(label, key, on)

    fixes = [
        log.fix_button(sitting, index, f"Correct stage {before.stage}")
        for index, _, before, after in sitting.saved.replay.entries()
        if len(after.stages) > len(before.stages)
    ]
    plan = why(
        f"This game has {race.planned}. If you end it early, finished stages count.", "JR-14"
    )
    return card(
        "Stages",
        widgets.reason(screen, plan, "hint"),
        row(
            act("Add a stage", "add-stage", e.AddStage()),
            act("End the game now", "end-game", e.EndGame()),
        ),
        row(fixes),
    )
