"""What real families do: miscount, join, leave, play on and stop early."""

from collections.abc import Iterator
from functools import partial

from companion.core.errors import Problem
from companion.core.text import Plural, Text
from companion.core.words import clean_name, fold
from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import Race, scored
from companion.saves import people
from companion.screens.jungle_race import corrections, stage
from companion.screens.kit import widgets
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Html, p, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.widgets import card, row

_OFFERED = 12


def view(opened: OpenedGame[Race]) -> Iterator[Html]:
    editor = corrections.miscount(opened, opened.state.seats, None, opened.amend)
    yield card(Text("A miscount"), editor)
    yield card(Text("Joining and leaving"), _joining_and_leaving(opened))
    yield _stages(opened)


def _leave(opened: OpenedGame[Race], player: str) -> None:
    """Leaving takes a player out of this stage too, so it waits while they are counted in it."""
    count, n = stage.count_of(opened), opened.state.stage
    leave = partial(opened.record_and_tell, e.Leave(player))
    if count.line(player).medals:
        raise Problem(
            Text(
                "{player} has medals in stage {n}. Score the stage first, so that they are kept.",
                player=player,
                n=n,
            )
        )
    if count.under_way:
        question = Text(
            "Stage {n} is being counted. If {player} played it, score it first.", player=player, n=n
        )
        opened.screen.confirm(question, Text("{player} did not play it", player=player), leave)
    else:
        leave()


def _join(opened: OpenedGame[Race], after: str | None, typed: str) -> None:
    race = opened.state
    player = next((seated for seated in race.seats if fold(seated) == fold(typed)), typed)
    event = e.Join(clean_name(player), after, player in race.away and after is not None)
    join = partial(opened.record_and_tell, event)
    if stage.count_of(opened).under_way and opened.may(event):
        question = Text(
            "Stage {n} is being counted. If {player} did not play it, score it first.",
            player=event.player,
            n=race.stage,
        )
        opened.screen.confirm(question, Text("{player} played it", player=event.player), join)
    else:
        join()


def _joining_and_leaving(opened: OpenedGame[Race]) -> Iterator[Html]:
    screen, race, avatars = opened.screen, opened.state, opened.avatars
    if race.finished or race.live.begun:
        yield p("hint", Text("Players join and leave between stages."))
        return
    drafts = AddressDrafts(screen)
    after = drafts.get("after", str)
    after = after if after in race.playing else None
    seated = {fold(name) for name in race.playing}
    known = [*sorted(race.away), *(each.name for each in people.regulars(screen.saves, _OFFERED))]
    offers = [
        screen.button(tag("bdi", "", name), f"join:{name}", partial(_join, opened, after, name))
        for name in dict.fromkeys(known)
        if fold(name) not in seated
    ]
    yield screen.choices(
        Text("Who is leaving? They keep their medals."),
        "leave",
        avatars.options(race.playing),
        None,
        partial(_leave, opened),
        enabled=lambda name: opened.may(e.Leave(name)),
    )
    yield widgets.fold(
        "joining",
        Text("Someone joins or comes back"),
        screen.choices(
            Text("A newcomer sits after"),
            "after",
            avatars.options(race.playing),
            after,
            lambda name: drafts.put("after", None if name == after else name),
        ),
        after is None
        and p("hint", Text("Or pick nobody: last seat, or their old one if they had one.")),
        row(offers),
        screen.form(
            "join",
            lambda fields: _join(opened, after, fields.get("name", "")),
            widgets.text_box(Text("Newcomer's name"), "name"),
            widgets.submit(Text("Join")),
            clear=True,
            sent="asked",
        ),
    )


def _stages(opened: OpenedGame[Race]) -> Html:
    screen, race = opened.screen, opened.state
    add = partial(opened.record_and_tell, e.AddStage()) if opened.may(e.AddStage()) else None

    def end() -> None:
        opened.record_and_close(e.EndGame(), consume=stage.count_parts(opened))

    def ask_first() -> None:
        if race.live.begun or stage.count_of(opened).under_way:
            question = Text(
                "Stage {n} has begun, and will not count. End the game without it?", n=race.stage
            )
            screen.confirm(question, Text("Yes, end the game"), end)
        else:
            end()

    length = Plural(
        "{n} stage in all. Ending early keeps those scored.",
        "{n} stages in all. Ending early keeps those scored.",
        race.planned,
    )
    return card(
        Text("Stages"),
        p("hint", length),
        row(
            screen.button(Text("Add a stage"), "add-stage", add),
            screen.button(
                Text("End the game now"),
                "end-game",
                ask_first if opened.may(e.EndGame()) else None,
            ),
        ),
        row(
            corrections.stage_button(opened, each, Text("Correct stage {n}", n=each.number))
            for each in scored(opened.saved.replay)
        ),
    )
