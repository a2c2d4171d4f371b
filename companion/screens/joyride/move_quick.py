"""A move that is about one thing, gum or the Beetle-Gator: only its roll is left to tap."""

from functools import partial

from msgspec.structs import replace

from companion.games.joyride import effects as fx
from companion.games.joyride import entries, movement
from companion.screens.joyride import art, move_length
from companion.screens.joyride.move_meetings import AFTER, counting, gum_cases
from companion.screens.joyride.move_pad import MovePad
from companion.screens.joyride.pad import numbers, tile
from companion.screens.kit.markup import Html, div, join

ABOUT: dict[str, fx.Effect] = {"gum": fx.GumTrap(), "gator": fx.BeetleGator()}
"""By the address's `met`."""


def place_of(pad: MovePad) -> int | None:
    kinds = [type(effect) for effect in pad.draft.effects]
    return kinds.index(type(pad.about)) if pad.about else None


def view(pad: MovePad, place: int) -> Html:
    screen, effect = pad.screen, pad.draft.effects[place]

    def put(new: fx.Effect) -> None:
        pad.change(effects=entries.meeting(pad.without(place), new))

    def in_full() -> None:
        pad.change()
        screen.set(met=None, **({"panel": "roll"} if screen.get("panel") else {"tool": "move"}))

    pictures = art.INTO_GATOR
    if isinstance(effect, fx.GumTrap):
        leading = movement.leading_end(pad.draft.reverse)
        case = "gum-pushed" if effect.pushed else "gum-trailing"
        case = "gum" if not effect.pushed and effect.end in (None, leading) else case
        buttons = [
            tile(
                screen,
                f"case:{key}",
                each.picture,
                each.detail if key == "gum" else each.label,
                "when it drives off" if key == "gum" else each.detail,
                partial(put, replace(each.effect, after=effect.after)),
                chosen=key == case,
            )
            for key, each in gum_cases(pad.draft.reverse).items()
        ]
        pictures = div("option-grid cases", buttons, role="group", aria_label="What can you see?")
    points = numbers(
        screen,
        AFTER,
        "after",
        range(move_length.USUAL_TOTAL + 1),
        effect.after,
        lambda after: put(replace(effect, after=after)),
    )
    return join(
        pictures,
        div("rolled", move_length.totals(pad, "What did the dice add up to?")),
        div("when", points, div("hint", counting(effect))),
        div("row", move_length.which_move(pad), screen.button("It met more…", "in-full", in_full)),
    )
