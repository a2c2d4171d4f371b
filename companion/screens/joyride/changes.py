"""Making the app match the table, and correcting an entry."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from companion.core.events import Event
from companion.games.joyride import cars, turns
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride import gator_pad, move_view, turn
from companion.screens.joyride.gator_pad import GatorDraft, GatorPad
from companion.screens.joyride.move_pad import MoveDraft, MovePad
from companion.screens.joyride.pad import Pad
from companion.screens.kit import widgets
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Child, Html, join, span, tag
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row

_ROUNDS = range(1, 1_000_001)


def more(sitting: Sitting[Race]) -> Html:
    race = sitting.state
    if race.finished:
        return join()
    return join(
        race.follows_turns and _car(sitting), card("The race", _race(sitting), winner(sitting))
    )


def winner(sitting: Sitting[Race]) -> Html:
    def finish(player: str) -> None:
        sitting.record_and_close(e.Finish(player))

    return sitting.screen.choices(
        "Race over? Tap the winner.",
        "winner",
        sitting.cast.options(sitting.state.seats),
        None,
        finish,
    )


def _car_values(
    sitting: Sitting[Race], player: str, now: dict[str, int], on: Callable[[str, int], object]
) -> Html:
    setup = sitting.state.setup
    fields = {
        "gear": ("Gear", e.TOP_GEAR),
        "damage": ("Damage", e.MOST_DAMAGE),
        "laps": ("Laps done", setup.laps - 1),
        "checkpoint": ("Checkpoints passed in this lap", setup.checkpoints),
    }
    return join(
        sitting.screen.choices(
            label,
            f"set:{player}:{field}",
            ((n, n) for n in range(most + 1)),
            now[field],
            partial(on, field),
            classes="numbers",
        )
        for field, (label, most) in fields.items()
        if field in now
    )


def _car(sitting: Sitting[Race]) -> Html:
    screen, race = sitting.screen, sitting.state
    player = turn.picked(sitting) or race.to_play or race.seats[0]
    car = race.cars[player]
    now = {"gear": car.gear, "damage": car.damage, "laps": car.laps, "checkpoint": car.checkpoint}

    def set_value(field: str, value: int) -> None:
        if value != now[field]:
            sitting.record(replace(e.SetCar(player), **{field: value}))

    abilities = []
    for ability, (name, _) in cars.ABILITIES.items() if car.safari else ():
        if ability in car.spent:
            abilities.append(
                screen.button(
                    f"Recharge {name}",
                    ability,
                    partial(sitting.record, e.Recharge(player, (ability,))),
                )
            )
        else:
            spend = e.SetCar(player, spent=tuple(sorted(car.spent | {ability})))
            abilities.append(
                screen.button(f"Mark {name} spent", ability, partial(sitting.record, spend))
            )
    return card(
        "Make a car match the table",
        screen.choices(
            "Whose car?",
            "whose",
            sitting.cast.options(race.seats),
            player,
            lambda p: screen.set(who=race.seats.index(p)),
        ),
        _car_values(sitting, player, now, set_value),
        row(abilities),
    )


def _order(
    sitting: Sitting[Race], order: tuple[str, ...], on: Callable[[tuple[str, ...]], object]
) -> Html:
    def up(place: int) -> Html:
        moved = (*order[: place - 1], order[place], order[place - 1], *order[place + 1 :])
        name = order[place]
        return sitting.screen.button(
            "↑",
            f"up:{name}",
            partial(on, moved) if place else None,
            "quiet",
            name=f"Move {name} up",
        )

    seats = [
        tag("li", "seat", span("place", n + 1), span("grow", sitting.cast(p)), up(n))
        for n, p in enumerate(order)
    ]
    return tag("ol", "seats", seats, aria_label="Initiative")


def _race(sitting: Sitting[Race]) -> Iterable[Child]:
    screen, race = sitting.screen, sitting.state
    if race.token:
        options = sitting.cast.options(race.seats)
        yield screen.choices(
            "The control token is with",
            "token",
            options,
            race.token,
            lambda p: sitting.record(e.SetToken(p)),
        )
    if race.follows_turns:
        yield widgets.stepper(
            screen, "Round", race.round, _ROUNDS, lambda n: sitting.record(e.SetRound(n))
        )
        yield span("label", "Initiative")
        yield _order(sitting, race.initiative, lambda order: sitting.record(e.SetInitiative(order)))
        yield row(
            screen.button(
                "End this round now", "end-round", partial(sitting.record_and_tell, e.EndRound())
            )
        )


def fix(sitting: Sitting[Race], index: int, event: Event) -> Html:
    screen, cast, drafts = sitting.screen, sitting.cast, AddressDrafts(sitting.screen)
    before = sitting.saved.replay.steps[index].state
    correct = partial(sitting.correct, index)

    def save(fixed: Event | None) -> Html:
        on = None if fixed is None else partial(correct, fixed)
        return screen.button("Save the correction", "save-fix", on, "primary big")

    def swap(field: str, value: object) -> None:
        correct(replace(event, **{field: value}))

    def who(field: str) -> Html:
        return screen.choices(
            "It was really",
            "really",
            cast.options(before.seats),
            getattr(event, field),
            partial(swap, field),
        )

    match event:
        case e.Move():
            pad = MovePad(screen, drafts, "move", before, cast, event.player, MoveDraft.of(event))
            return join(move_view.view(pad, save), card(None, who("player")))
        case e.GatorMove() | e.GatorAttack():
            hits = event.hits if isinstance(event, e.GatorMove) else ()
            moving = GatorPad(screen, drafts, "gator", before, cast, GatorDraft(hits)).view(save)
            attack = gator_pad.attack(
                Pad(screen, drafts, "", before, cast), correct, getattr(event, "target", None)
            )
            if isinstance(event, e.GatorMove):
                return join(moving, card("Or was it an attack?", attack))
            return join(card(None, attack), tag("h2", "", "Or was it a move?"), moving)
        case e.Shift():
            plain = event.using in (None, "engine_brake")
            gear = before.cars[event.player].gear

            def shift(to: int) -> None:
                correct(
                    replace(
                        event, gear=to, using=turns.usual_means(gear, to) if plain else event.using
                    )
                )

            return card(
                None,
                screen.choices(
                    "The gear",
                    "gear",
                    ((g, g) for g in turn.GEARS),
                    event.gear,
                    shift,
                    classes="gears",
                ),
                who("player"),
            )
        case e.SetCar():
            now = {
                f: v
                for f in ("gear", "damage", "laps", "checkpoint")
                if (v := getattr(event, f)) is not None
            }
            return card(None, _car_values(sitting, event.player, now, swap), who("player"))
        case e.SetRound():
            return card(
                None, widgets.stepper(screen, "Round", event.round, _ROUNDS, partial(swap, "round"))
            )
        case e.SetInitiative():
            return card(None, _order(sitting, event.order, partial(swap, "order")))
        case e.Finish():
            return card(None, who("winner"))
        case _:
            return card(None, who("player")) if hasattr(event, "player") else join()
