"""Following turns: the cars, whoever is to play, and what just happened."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.errors import Problem
from companion.core.replay import Why
from companion.core.text import Joined, Plural, Text
from companion.games.joyride import beetle_gator, cars, entries, turns
from companion.games.joyride import events as e
from companion.games.joyride.race import RECHARGING
from companion.games.joyride.state import Race
from companion.screens.joyride import art, dashboard, gator_turn, how_far, saving
from companion.screens.joyride.buttons import tile, tiles
from companion.screens.joyride.how_far.draft import MoveDraft
from companion.screens.kit import game_page, log, proof
from companion.screens.kit.markup import Child, Html, div, emoji, p, span
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card

_SKIPPED = "gator-skipped"
"""A draft that holds the round in which the table chose to play on without the Beetle-Gator."""


def picked(sitting: Sitting[Race]) -> str | None:
    """The player that this device is acting for, if it has picked one."""
    seats, seat = sitting.state.seats, sitting.screen.number("who", -1)
    return seats[seat] if 0 <= seat < len(seats) else None


def view(sitting: Sitting[Race]) -> Html:
    screen, race, chosen = sitting.screen, sitting.state, picked(sitting)
    player = chosen or race.to_play or ""
    prompt = race.gator_first and sitting.get(_SKIPPED, int) != race.round

    def frame(name: str, face: Child) -> Html:
        seat = race.seats.index(name) if prompt or name != race.to_play else None
        classes = "dash deep picked" if name == chosen else "dash deep"
        return screen.button(face, f"car:{name}", partial(sitting.to, who=seat), classes)

    if chosen and (prompt or chosen != race.to_play):
        screen.back = (Text("Back"), sitting.to)
    if prompt and not chosen:
        label = span("", Text("Skip to {player}", player=sitting.cast(player)))
        skip = screen.button(label, "skip-gator", partial(sitting.put, _SKIPPED, race.round), "big")
        main = gator_turn.choice(sitting, skip)
    else:
        main = _turn(sitting, player)
    garage = dashboard.initiative(race, sitting.cast, race.token if prompt else race.to_play, frame)
    waiting = _recharges(sitting), half_entered(sitting), _re_sort(sitting)
    # A picked car's turn needs the room that the set-up takes.
    to_do = div("to-do", not chosen and set_up(sitting), main)
    side = div("garage", dashboard.track(race), garage, waiting)
    return div("joy race fills", side, to_do, _latest(sitting))


def referees(sitting: Sitting[Race], seat: int | None = None) -> list[Html]:
    """The two tools that settle a dispute."""
    screen, go = sitting.screen, partial(sitting.to, who=seat)
    distance, board = partial(go, panel="roll"), partial(go, panel="scene")
    gum = art.GUM_LEADING[False]
    return [
        tile(screen, "roll", gum, how_far.TITLE, Text("Gum, or any move"), distance),
        tile(screen, "scene", art.SCENE, Text("The board"), Text("What hits what?"), board),
    ]


def _turn(sitting: Sitting[Race], player: str) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    car, seat = race.cars[player], race.seats.index(player)
    picture, label = art.LINE, Text("Checkpoint")
    passed = Text("Tap on passing no. {n}", n=car.checkpoint + 1)
    if race.lines_to_lap(player) == 1:
        picture, label, passed = art.FINISH, Text("Start line"), lap_words(race, player)
    cross = partial(sitting.record_and_close, e.Checkpoint(player))
    actions = [*referees(sitting, seat), tile(screen, "checkpoint", picture, label, passed, cross)]
    if car.safari:
        sloth = partial(sitting.to, who=seat, panel="sloth")
        detail = Text("In gear 1, pick 1 to 3")
        actions.append(tile(screen, "sloth", emoji("🦥"), cars.SLOTH, detail, sloth))
    title = Text("Acting for {player}", player=cast(player))
    if player == race.to_play:
        title = Text("{player}'s turn", player=cast(player))
        screen.speak(Text("{player}'s turn", player=player))
    other = partial(sitting.to, who=seat, panel="other")
    return card(
        None,
        dashboard.heading(cast, player, title),
        saving.warning(race, player),
        _gears(sitting, player),
        tiles(actions, classes="actions"),
        div(
            "last-row",
            screen.button(Text("Other actions"), "other", other, "big"),
            saving.button(
                sitting, e.EndTurn(player), Text("End turn"), "end-turn", "primary big end-turn"
            ),
        ),
        classes="turn",
    )


def lap_words(race: Race, player: str) -> Text:
    lap = race.cars[player].laps + 1
    return Text("Wins the race") if lap == race.setup.laps else Text("Finishes lap {n}", n=lap)


def gear_label(gear: int, shifts: Sequence[e.Shift]) -> tuple[int, Child]:
    """A gear, with what shifting to it would cost."""
    using = next((each.using for each in shifts), None)
    cost = Text("brake: 1 damage") if using == "engine_brake" else None
    if using == "go_bananas" or using == "easy_tiger":
        cost = cars.ABILITIES[using][0]
    return gear, [gear, cost and span("detail", " ", cost)]


def _gears(sitting: Sitting[Race], player: str) -> Html:
    screen, now = sitting.screen, sitting.state.cars[player].gear
    stick = entries.gear_stick(sitting.saved.replay, player)

    def tap(gear: int) -> None:
        if gear != now:
            shift(sitting, stick, *stick.to(gear))
        elif screen.tap.seen != sitting.saved.row.revision:
            # A tap made on an older screen may have been meant for another car.
            raise Problem(
                Text("Nothing changed: {player} is already in gear {n}.", player=player, n=gear)
            )

    gears = (gear_label(gear, stick.to(gear)) for gear in e.GEARS)
    return screen.choices(Text("Gear"), "gear", gears, now, tap, classes="gears")


def shift(sitting: Sitting[Race], stick: entries.GearStick, *events: e.SetCar | e.Shift) -> None:
    """Log a shift, after any gear that was never logged. It replaces one made in this turn."""
    entries.check_shift(sitting.state, stick.player)
    if stick.place is None:
        *first, last = events
        assert isinstance(last, e.Shift)
        saving.record(sitting, last, first=first)
        return
    replay = sitting.replace(stick.place, *events).replay
    steps = replay.steps[stick.place + 1 :][: len(events)]
    sitting.screen.tell("warn", *(warning for step in steps for warning in step.warnings))
    sitting.to()


def _latest(sitting: Sitting[Race]) -> Html:
    screen, replay = sitting.screen, sitting.saved.replay
    step, last = replay.steps[-1], len(replay.events) - 1
    words = Joined(line.text for line in (step.headline, step.outcome) if line and replay.events)
    if replay.events and not isinstance(replay.events[-1], e.EndTurn):
        screen.speech.insert(0, str(words))
    return div(
        "latest",
        div("grow", words),
        last >= 0 and log.fix_button(sitting, last, Text("Correct"), "quiet"),
        game_page.television_link(sitting, "quiet"),
        proof.why(screen, [*step.said, *step.warnings, *_in_play(sitting.state)]),
    )


def _in_play(race: Race) -> Iterator[Why]:
    """The rules behind what the screen is asking for now."""
    if race.gator_first:
        yield beetle_gator.ONE_OR_THE_OTHER
    else:
        yield from (turns.ORDER, turns.SHIFTING)
    if any(car.recharges for car in race.cars.values()):
        yield RECHARGING


def set_up(sitting: Sitting[Race]) -> Child:
    """What to put on the table, until the first entry."""
    if sitting.saved.replay.events:
        return None
    start = sitting.saved.replay.steps[0]
    # In disputes mode, the token's holder is already the first thing on the screen.
    needless = {"BG-12"} if start.state.follows_turns else {"BG-12", "BG-2"}
    placing = (p("to-place", x.text) for x in start.details if needless.isdisjoint(x.rules))
    return div("set-up", placing, p("", start.headline.text))


def _banner(words: Child, *buttons: Child) -> Html:
    return div("banner", span("grow", words), buttons)


def _recharges(sitting: Sitting[Race]) -> Iterator[Html]:
    for player, car in sitting.state.cars.items():
        if car.recharges:
            owed = Plural(
                "{player} may recharge {n} ability.",
                "{player} may recharge {n} abilities.",
                car.recharges,
                player=sitting.cast(player),
            )
            buttons = [
                sitting.screen.button(
                    name,
                    f"recharge:{player}:{ability}",
                    partial(sitting.record, e.Recharge(player, (ability,))),
                    name=Text("Recharge {ability}", ability=name),
                )
                for ability, (name, _) in cars.ABILITIES.items()
                if ability in car.spent
            ]
            yield _banner(owed, buttons)


def half_entered(sitting: Sitting[Race]) -> Iterator[Html]:
    """Only while its turn lasts: after that it could not be saved where it belongs."""
    screen, race = sitting.screen, sitting.state
    for seat, player in enumerate(race.seats):
        for kind in saving.MOVE_DRAFTS:
            draft = sitting.get(part := saving.move_draft(race, player, kind), MoveDraft)
            if draft and draft.rolled and draft.round in (None, turns.round_for(race, player)):
                carry_on = partial(sitting.to, panel=kind, who=seat)
                discard = partial(sitting.put, part, None)
                yield _banner(
                    Text("A move by {player} is half entered.", player=player),
                    screen.button(Text("Carry on"), f"carry-on:{part}", carry_on),
                    screen.button(Text("Discard"), f"discard:{part}", discard),
                )


def _re_sort(sitting: Sitting[Race]) -> Child:
    """A correction holds the order. If nobody has played yet, the table may want the new one."""
    done = sitting.saved.log.done
    order = done and done.action.kind == "correct" and turns.unsorted(sitting.state)
    if not order:
        return None
    sort = partial(sitting.record, e.SetInitiative(order))
    button = sitting.screen.button(Text("Sort by gear"), "sort", sort)
    return _banner(Text("The order is as it was."), button)
