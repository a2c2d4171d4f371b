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
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.widgets import card

_SKIPPED = "gator-skipped"
"""A draft that holds the round in which the table chose to play on without the Beetle-Gator."""


def picked(opened: OpenedGame[Race]) -> str | None:
    """The player that this device is acting for, if it has picked one."""
    seats, seat = opened.state.seats, opened.screen.number("who", -1)
    return seats[seat] if 0 <= seat < len(seats) else None


def view(opened: OpenedGame[Race]) -> Html:
    screen, race, chosen = opened.screen, opened.state, picked(opened)
    player = chosen or race.to_play or ""
    prompt = race.gator_first and opened.get(_SKIPPED, int) != race.round

    def frame(name: str, face: Child) -> Html:
        seat = race.seats.index(name) if prompt or name != race.to_play else None
        classes = "dash deep picked" if name == chosen else "dash deep"
        return screen.button(face, f"car:{name}", partial(opened.to, who=seat), classes)

    if chosen and (prompt or chosen != race.to_play):
        screen.back = (Text("Back"), opened.to)
    if prompt and not chosen:
        label = span("", Text("Skip to {player}", player=opened.avatars(player)))
        skip = screen.button(label, "skip-gator", partial(opened.put, _SKIPPED, race.round), "big")
        main = gator_turn.choice(opened, skip)
    else:
        main = _turn(opened, player)
    garage = dashboard.initiative(
        race, opened.avatars, race.token if prompt else race.to_play, frame
    )
    waiting = _recharges(opened), half_entered(opened), _re_sort(opened)
    # A picked car's turn needs the room that the set-up takes.
    to_do = div("to-do", not chosen and set_up(opened), main)
    side = div("garage", dashboard.track(race), garage, waiting)
    return div("joy race fills", side, to_do, _latest(opened))


def referees(opened: OpenedGame[Race], seat: int | None = None) -> list[Html]:
    """The two tools that settle a dispute."""
    screen, go = opened.screen, partial(opened.to, who=seat)
    distance, board = partial(go, panel="roll"), partial(go, panel="scene")
    gum = art.GUM_LEADING[False]
    return [
        tile(screen, "roll", gum, how_far.TITLE, Text("Gum, or any move"), distance),
        tile(screen, "scene", art.SCENE, Text("The board"), Text("What hits what?"), board),
    ]


def _turn(opened: OpenedGame[Race], player: str) -> Html:
    screen, race, avatars = opened.screen, opened.state, opened.avatars
    car, seat = race.cars[player], race.seats.index(player)
    picture, label = art.LINE, Text("Checkpoint")
    passed = Text("Tap on passing no. {n}", n=car.checkpoint + 1)
    if race.lines_to_lap(player) == 1:
        picture, label, passed = art.FINISH, Text("Start line"), lap_words(race, player)
    cross = partial(opened.record_and_close, e.Checkpoint(player))
    actions = [*referees(opened, seat), tile(screen, "checkpoint", picture, label, passed, cross)]
    if car.safari:
        sloth = partial(opened.to, who=seat, panel="sloth")
        detail = Text("In gear 1, pick 1 to 3")
        actions.append(tile(screen, "sloth", emoji("🦥"), cars.SLOTH, detail, sloth))
    title = Text("Acting for {player}", player=avatars(player))
    if player == race.to_play:
        title = Text("{player}'s turn", player=avatars(player))
        screen.speak(Text("{player}'s turn", player=player))
    other = partial(opened.to, who=seat, panel="other")
    return card(
        None,
        dashboard.heading(avatars, player, title),
        saving.warning(race, player),
        _gears(opened, player),
        tiles(actions, classes="actions"),
        div(
            "last-row",
            screen.button(Text("Other actions"), "other", other, "big"),
            saving.button(
                opened, e.EndTurn(player), Text("End turn"), "end-turn", "primary big end-turn"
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


def _gears(opened: OpenedGame[Race], player: str) -> Html:
    screen, now = opened.screen, opened.state.cars[player].gear
    stick = entries.gear_stick(opened.saved.replay, player)

    def tap(gear: int) -> None:
        if gear != now:
            shift(opened, stick, *stick.to(gear))
        elif screen.tap.seen != opened.saved.row.revision:
            # A tap made on an older screen may have been meant for another car.
            raise Problem(
                Text("Nothing changed: {player} is already in gear {n}.", player=player, n=gear)
            )

    gears = (gear_label(gear, stick.to(gear)) for gear in e.GEARS)
    return screen.choices(Text("Gear"), "gear", gears, now, tap, classes="gears")


def shift(opened: OpenedGame[Race], stick: entries.GearStick, *events: e.SetCar | e.Shift) -> None:
    """Log a shift, after any gear that was never logged. It replaces one made in this turn."""
    entries.check_shift(opened.state, stick.player)
    if stick.place is None:
        *first, last = events
        assert isinstance(last, e.Shift)
        saving.record(opened, last, first=first)
        return
    replay = opened.replace(stick.place, *events).replay
    steps = replay.steps[stick.place + 1 :][: len(events)]
    opened.screen.tell("warn", *(warning for step in steps for warning in step.warnings))
    opened.to()


def _latest(opened: OpenedGame[Race]) -> Html:
    screen, replay = opened.screen, opened.saved.replay
    step, last = replay.steps[-1], len(replay.events) - 1
    words = Joined(line.text for line in (step.headline, step.outcome) if line and replay.events)
    if replay.events and not isinstance(replay.events[-1], e.EndTurn):
        screen.speech.insert(0, str(words))
    return div(
        "latest",
        div("grow", words),
        last >= 0 and log.fix_button(opened, last, Text("Correct"), "quiet"),
        game_page.television_link(opened, "quiet"),
        proof.why(screen, [*step.said, *step.warnings, *_in_play(opened.state)]),
    )


def _in_play(race: Race) -> Iterator[Why]:
    """The rules behind what the screen is asking for now."""
    if race.gator_first:
        yield beetle_gator.ONE_OR_THE_OTHER
    else:
        yield from (turns.ORDER, turns.SHIFTING)
    if any(car.recharges for car in race.cars.values()):
        yield RECHARGING


def set_up(opened: OpenedGame[Race]) -> Child:
    """What to put on the table, until the first entry."""
    if opened.saved.replay.events:
        return None
    start = opened.saved.replay.steps[0]
    # In disputes mode, the token's holder is already the first thing on the screen.
    needless = {"BG-12"} if start.state.follows_turns else {"BG-12", "BG-2"}
    placing = (p("to-place", x.text) for x in start.details if needless.isdisjoint(x.rules))
    return div("set-up", placing, p("", start.headline.text))


def _banner(words: Child, *buttons: Child) -> Html:
    return div("banner", span("grow", words), buttons)


def _recharges(opened: OpenedGame[Race]) -> Iterator[Html]:
    for player, car in opened.state.cars.items():
        if car.recharges:
            owed = Plural(
                "{player} may recharge {n} ability.",
                "{player} may recharge {n} abilities.",
                car.recharges,
                player=opened.avatars(player),
            )
            buttons = [
                opened.screen.button(
                    name,
                    f"recharge:{player}:{ability}",
                    partial(opened.record, e.Recharge(player, (ability,))),
                    name=Text("Recharge {ability}", ability=name),
                )
                for ability, (name, _) in cars.ABILITIES.items()
                if ability in car.spent
            ]
            yield _banner(owed, buttons)


def half_entered(opened: OpenedGame[Race]) -> Iterator[Html]:
    """Only while its turn lasts: after that it could not be saved where it belongs."""
    screen, race = opened.screen, opened.state
    for seat, player in enumerate(race.seats):
        for kind in saving.MOVE_DRAFTS:
            draft = opened.get(part := saving.move_draft(race, player, kind), MoveDraft)
            if draft and draft.rolled and draft.round in (None, turns.round_for(race, player)):
                carry_on = partial(opened.to, panel=kind, who=seat)
                discard = partial(opened.put, part, None)
                yield _banner(
                    Text("A move by {player} is half entered.", player=player),
                    screen.button(Text("Carry on"), f"carry-on:{part}", carry_on),
                    screen.button(Text("Discard"), f"discard:{part}", discard),
                )


def _re_sort(opened: OpenedGame[Race]) -> Child:
    """A correction holds the order. If nobody has played yet, the table may want the new one."""
    done = opened.saved.log.done
    order = done and done.action.kind == "correct" and turns.unsorted(opened.state)
    if not order:
        return None
    sort = partial(opened.record, e.SetInitiative(order))
    button = opened.screen.button(Text("Sort by gear"), "sort", sort)
    return _banner(Text("The order is as it was."), button)
