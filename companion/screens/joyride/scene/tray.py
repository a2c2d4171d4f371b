"""The pieces to pick from, and what can be done with the one in hand."""

from collections.abc import Iterator

from companion.core.words import count
from companion.screens.joyride.scene import art, edits, patch
from companion.screens.joyride.scene.bench import Bench
from companion.screens.joyride.scene.draft import Draft, Piece
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag

_SWATCHES = {
    "gator": art.swatch(art.GATOR_UPRIGHT),
    "gum": art.swatch(art.GUM),
    "obstacle": art.swatch(art.OBSTACLE),
    "wall": art.swatch(art.WALL, "24 -42 52 84"),
}
_WHERE = {
    "gator": "Tap the space where it stands.",
    "gum": "Tap the space with the gum.",
    "obstacle": "Tap the space that it fills.",
    "wall": "Tap the first space that the wall blocks.",
}


def view(bench: Bench) -> Html:
    draft = bench.draft
    pieces = [
        *(Piece("car", seat) for seat in range(len(bench.names))),
        *([Piece("gator")] if bench.has_gator else []),
        Piece("gum", len(draft.gum)),
        Piece("obstacle", len(draft.obstacles)),
        new_wall(draft),
    ]
    buttons = (_piece(bench, piece) for piece in pieces if piece != draft.mover)
    return div("scene-tray", buttons, role="group", aria_label="Pieces to set down")


def new_wall(draft: Draft) -> Piece:
    return Piece("wall", len(draft.walls))


def hand(bench: Bench) -> Html:
    """Always one line, so that the patch never jumps."""
    return div("scene-hand", _in_hand(bench), aria_live="polite")


def _piece(bench: Bench, piece: Piece) -> Html:
    draft = bench.draft
    if piece.kind == "car":
        name = bench.names[piece.number]
        car = art.car(bench.cast.look(name).symbol)
        label = [art.swatch(car, "-148 -42 200 84", bench.cast.style(name)), tag("bdi", "", name)]
    else:
        label = [_SWATCHES[piece.kind], span("", bench.called(piece))]
    held = piece == draft.held
    key = f"piece:{piece.number if piece.kind == 'car' else piece.kind}"
    on = bench.edit(edits.hold, None if held else piece)
    return bench.screen.button(label, key, on, "tray-piece", chosen=held)


def _in_hand(bench: Bench) -> Child:
    screen, draft = bench.screen, bench.draft
    if piece := draft.held:
        end = "rear" if draft.front else "front"
        words = _WHERE.get(piece.kind) or [
            "Tap ",
            bench.called(piece),
            "'s ",
            tag("b", "", end),
            ".",
        ]
        placed = bool(draft.spaces_of(piece))
        remove = screen.button("Remove", "remove", bench.edit(edits.removed, piece))
        cancel = screen.button("Cancel", "cancel", bench.edit(edits.hold, None), "quiet")
        return [p("prompt-line", words), placed and piece != draft.mover and remove, cancel]
    if draft.picked and draft.picked != draft.mover:
        return [p("prompt-line", bench.called(draft.picked)), _tools(bench, draft.picked)]
    if hidden := patch.out_of_sight(bench):
        words = f"{count(len(hidden), 'piece')} out of sight."
        clear = screen.button("Remove", "remove-hidden", bench.edit(_without, hidden))
        return [p("prompt-line", words), clear]
    if len(draft.pieces()) > 1:
        return p("hint", "Tap a piece to turn, move or remove it.")
    return p("hint", "Pick each piece that matters, and tap where it is.")


def _tools(bench: Bench, piece: Piece) -> Iterator[Html]:
    button = bench.screen.button
    if piece.kind in ("car", "wall"):
        yield button("Turn", "turn", bench.edit(edits.turn, bench.names), repeats=True)
    if piece.kind == "car":
        yield button("Flip", "flip", bench.edit(edits.swap_ends))
    yield join(
        button("Move", "move", bench.edit(edits.hold, piece)),
        button("Remove", "remove", bench.edit(edits.removed, piece)),
    )


def _without(draft: Draft, pieces: list[Piece]) -> Draft:
    for piece in reversed(pieces):  # From the end of each list, so that the numbers hold.
        draft = edits.removed(draft, piece)
    return draft
