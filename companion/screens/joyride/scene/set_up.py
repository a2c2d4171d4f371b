"""Set it up: the patch of track, the pieces to put on it, and the move."""

from collections.abc import Iterator
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.core.errors import Problem, Refusal
from companion.core.text import Text, Words, all_of
from companion.games.joyride.cars import SLOTH
from companion.games.joyride.events import MOST_SPACES
from companion.games.joyride.scene import hexes, layout
from companion.games.joyride.scene.hexes import Direction, Space
from companion.screens.joyride import art, buttons
from companion.screens.joyride.scene import draft as edits
from companion.screens.joyride.scene import drawing
from companion.screens.joyride.scene.dispute import Dispute
from companion.screens.joyride.scene.draft import Kind, Piece
from companion.screens.kit.appearance import car_drawing
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, p, span, tag
from companion.screens.kit.screen import Handler

_PATCH = "-3100 -1400 6200 2800"
_AT_ONCE = 15
_SPARES: tuple[Kind, ...] = ("wall", "gum", "obstacle")
_THINGS: dict[Kind, tuple[Text, Html]] = {
    "gator": (Text("Beetle-Gator"), art.GATOR_UPRIGHT),
    "wall": (Text("Wall"), art.WALL),
    "gum": (Text("Gum"), art.GUM_TRAP),
    "obstacle": (Text("Obstacle"), art.OBSTACLE),
}
_BOXES = {"car": "-148 -52 198 104", "wall": "20 -45 60 90"}


class _Touch(Struct, frozen=True):
    """Where the page's script says that a finger came down, or let go of a piece."""

    q: int
    r: int
    side: Direction | None = None
    piece: str = ""


def view(dispute: Dispute) -> Html:
    screen = dispute.screen
    go = screen.button(
        [icon("play"), Text("Go")], "go", partial(_go, dispute), "primary go", careful=True
    )
    move = _charge(dispute) if dispute.player is None else _drive(dispute)
    correcting = dispute.finish and (Text("Correcting:"), " ")
    return div(
        "scene setting-up fills",
        _patch(dispute),
        div(
            "scene-hand",
            p("grow", correcting, _hint(dispute), aria_live="polite"),
            _handles(dispute),
        ),
        div("scene-controls", _movers(dispute), _tray(dispute), move, go),
    )


def _go(dispute: Dispute) -> None:
    dispute.answer()
    dispute.put(replace(dispute.draft, going=True, picked=None))


def _looks(dispute: Dispute, piece: Piece) -> tuple[Words, Html]:
    if piece.kind != "car":
        return _THINGS[piece.kind]
    player = dispute.names[piece.number]
    return player, car_drawing(dispute.avatars.look(player))


def _patch(dispute: Dispute) -> Html:
    screen, draft = dispute.screen, dispute.draft
    svg = tag(
        "svg",
        "a-art",
        drawing.GROUND,
        tag("g", "a-marks", _marks(dispute)),
        tag("g", "a-pieces", (_lying(dispute, piece) for piece in draft.pieces()[::-1])),
        tag("g", "a-carried", data_own=True),
        tag("path", "a-cursor", d=f"M0 0{art.HEX}", data_own=True),
        viewBox=_PATCH,
        role="img",
        aria_label=all_of(_looks(dispute, piece)[0] for piece in draft.pieces()),
    )
    for key in ("space", "drop", "swing"):
        screen.on_tap(key, partial(_touched, dispute, key))
    return div(
        "scene-board patch",
        svg,
        tabindex=0,
        role="application",
        aria_label=Text("The board. The arrow keys choose a space, and Enter taps it."),
        data_key="patch",
        data_alone=len(draft.pieces()) == 1,
        data_mover="{},{}".format(*draft.spaces_of(draft.mover)[0]),
    )


def _touched(dispute: Dispute, how: str) -> None:
    draft, names = dispute.draft, dispute.names
    try:
        touch = msgspec.convert(dispute.screen.tap.fields, _Touch, strict=False)
    except msgspec.ValidationError:
        raise Problem(Text("That is not a space on the board.")) from None
    space, pieces = (touch.q, touch.r), (*draft.pieces(), *_in_tray(dispute))
    # The tray's gum, wall and obstacle go by their kind alone, and come last.
    piece = {name: x for x in pieces for name in (x.key, x.kind)}.get(touch.piece)
    if how == "space":
        dispute.put(edits.tapped(draft, space, touch.side, names))
    elif piece and how == "drop":
        dispute.put(edits.placed(draft, piece, space, touch.side, names))
    elif piece and piece.kind == "car" and draft.spaces_of(piece):
        dispute.put(edits.swung(draft, piece, space, names))
    else:
        raise Problem(Text("That piece is no longer on the board."))


def _lying(dispute: Dispute, piece: Piece) -> Html:
    space, *other = dispute.draft.spaces_of(piece)
    degrees = drawing.angle(space, other[0]) + 180 * (piece.kind == "car") if other else 0
    grip = piece.kind == "wall" and tag("path", "a-grip", d="M50-30v60")
    return tag(
        "g",
        "a-piece a-lit" if piece == dispute.draft.picked else "a-piece",
        drawing.on(space, [grip, _looks(dispute, piece)[1]], degrees),
        data_key=piece.key,
        data_piece=piece.key,
        data_at="{},{},{}".format(*space, degrees),
    )


def _marks(dispute: Dispute) -> Iterator[Html]:
    """Under the pieces: the way ahead, and the spaces where a tap does something."""
    draft, names = dispute.draft, dispute.names
    taken = {x for piece in draft.pieces() if piece.kind != "wall" for x in draft.spaces_of(piece)}
    lead, heading = layout.line_of_travel(dispute.scene)
    heading = hexes.turned(heading, layout.LEFTS[draft.steer or "straight"])
    lane = [hexes.beyond(lead, heading, n + 1) for n in range(MOST_SPACES)]
    if draft.path is not None or draft.attacking:
        lane = edits.path_spaces(draft, names)
    chosen = lane if draft.path else lane[: draft.spaces or 0] if dispute.player else []
    yield drawing.outline(lane, "a-lane")
    yield drawing.outline(chosen, "a-chosen")
    yield drawing.outline(draft.gum, "a-sticky")
    if draft.attacking:
        yield drawing.outline(hexes.neighbours(lead), "a-chosen")
    if draft.picked and draft.picked.kind != "wall":
        yield drawing.outline(draft.spaces_of(draft.picked), "a-picked")

    signs: dict[Space, Html] = {
        space: drawing.on(space, tag("text", "a-count", n)) for n, space in enumerate(lane, 1)
    }
    if not draft.picked or draft.spaces_of(draft.picked):
        tip = (lead, *lane)[-1] if dispute.player else lead
        ways = edits.next_paths(draft, names)
        yield drawing.outline(ways, "a-offered")
        for space in (*edits.aims(draft), *ways):
            lit = space in ways or space in lane
            pointer = tag("path", "a-pointer a-lit" if lit else "a-pointer", d="M-9-18L9 0-9 18")
            signs[space] = drawing.on(space, pointer, drawing.angle(tip, space))
    for space in edits.rears(draft, names):
        signs[space] = drawing.on(space, tag("circle", "a-dot", r=13))
    yield from (sign for space, sign in signs.items() if space not in taken)


def _hint(dispute: Dispute) -> Child:
    draft, picked = dispute.draft, dispute.draft.picked
    if picked and not draft.spaces_of(picked):
        if picked.kind == "car":
            owner = dispute.avatars(dispute.names[picked.number])
            return Text("Tap the space where the front of {player}'s car is.", player=owner)
        if picked.kind == "wall":
            return Text("Tap the edge that the wall is on, or the space that it shuts off.")
        return Text("Tap the space where it is.")
    if picked and picked.kind == "car":
        return Text("To turn it, tap the dot where its rear is, or drag the rear.")
    if edits.next_paths(draft, dispute.names):
        return Text("Tap each space that it drives to, three at most.")
    if _gum_in_doubt(dispute):
        player = dispute.avatars(dispute.player or "")
        return Text("{player} stopped on gum earlier. Is the car still on it?", player=player)
    try:
        dispute.answer()
    except Problem as problem:
        if isinstance(problem, Refusal):  # What is only missing is said at Go.
            return span("flag", problem.words)
    if picked:
        return Text("To move it, drag it or tap another space.")
    return Text("Set it up as it is on your table: tap a piece and then its space, or drag it.")


def _gum_in_doubt(dispute: Dispute) -> Space | None:
    """Where the mover's trap would be. The car may have left it without the race being told."""
    race, player = dispute.race, dispute.player
    if not (race and player and (end := race.cars[player].on_gum)) or dispute.draft.gum:
        return None
    car = dispute.scene.cars[player]
    return car.front if end == "front" else car.rear


def _handles(dispute: Dispute) -> Iterator[Html]:
    """What can be done with the picked piece."""
    screen, draft, names, piece = dispute.screen, dispute.draft, dispute.names, dispute.draft.picked

    def handle(
        picture: Html, label: Text, key: str, on: Handler | None, twice: bool = True
    ) -> Html:
        face = [picture, span("name", label)]
        return screen.button(face, key, on, "chip", repeats=twice, name=label)

    if piece is None:
        if trap := _gum_in_doubt(dispute):
            yield screen.button(
                [art.GUM, Text("Still on it")], "on-gum", dispute.setter(gum=(trap,))
            )
        if dispute.race:  # The one-off tool has it in the bar.
            yield handle(icon("eraser"), Text("Start again"), "again", dispute.start_again, False)
        return
    if draft.spaces_of(piece):
        if piece.kind in ("car", "wall"):
            turn = dispute.edit(edits.turned, piece, names)
            yield handle(icon("rotate-cw"), Text("Turn it"), "turn", turn)
        remove = None if piece == draft.mover else dispute.edit(edits.removed, piece)
        yield handle(icon("trash-2"), Text("Take off"), "remove", remove, False)
    yield handle(icon("check"), Text("Done"), "let-go", dispute.setter(picked=None), False)


def _in_tray(dispute: Dispute) -> list[Piece]:
    cars = (Piece("car", seat) for seat in range(len(dispute.names)))
    pieces = [*cars, *[Piece("gator")] * dispute.has_gator, *map(dispute.draft.spare, _SPARES)]
    return [piece for piece in pieces if piece != dispute.draft.mover]


def _tray(dispute: Dispute) -> Html:
    def button(piece: Piece) -> Html:
        label, picture = _looks(dispute, piece)
        key = piece.key if piece.kind == "car" else piece.kind
        swatch = art.alone(picture, _BOXES.get(piece.kind, "-52 -52 104 104"))
        chosen = piece == dispute.draft.picked
        pick = dispute.setter(picked=None if chosen else piece)
        face = [swatch, tag("bdi", "", label)]
        return dispute.screen.button(face, f"piece:{key}", pick, piece.kind, chosen=chosen)

    return buttons.group(Text("What is near?"), map(button, _in_tray(dispute)), classes="tray")


def _movers(dispute: Dispute) -> Html:
    options: list[tuple[int | None, Child]] = [*enumerate(map(dispute.avatars, dispute.names))]
    if dispute.has_gator:
        options.append((None, [art.GATOR, _THINGS["gator"][0]]))
    return dispute.screen.choices(
        Text("Who moves?"),
        "mover",
        options,
        dispute.draft.driver,
        dispute.choose_mover,
        enabled=lambda driver: driver is None or not dispute.finish,
    )


def _toggle(dispute: Dispute, label: Child, key: str, chosen: bool, **changes: object) -> Html:
    return dispute.screen.button(label, key, dispute.setter(picked=None, **changes), chosen=chosen)


def _drive(dispute: Dispute) -> Child:
    screen, draft, toggle = dispute.screen, dispute.draft, partial(_toggle, dispute)
    far = bool(screen.number("far", (draft.spaces or 0) > _AT_ONCE))
    numbers = (
        toggle(n, f"spaces:{n}", n == draft.spaces, spaces=n, path=None)
        for n in range(_AT_ONCE * far + 1, _AT_ONCE * (far + 1) + 1)
    )
    others = screen.link("1…" if far else f"{_AT_ONCE + 1}+", "far", far=int(not far))
    steers = (
        toggle(
            [picture, label],
            f"steer:{way}",
            draft.steer == way,
            steer=None if draft.steer == way else way,
            path=None,
        )
        for way, picture, label in (
            ("left", icon("corner-up-left"), Text("Steer left")),
            ("right", icon("corner-up-right"), Text("Steer right")),
        )
    )
    sloth = draft.path is not None
    ways = [
        steers,
        toggle(Text("Reverse"), "reverse", draft.reverse, reverse=not draft.reverse),
        toggle([icon("anchor"), Text("Anchor")], "anchor", draft.anchor, anchor=not draft.anchor),
        dispute.may_sloth
        and toggle(
            [icon("route"), Text("Safari: {ability}", ability=SLOTH)],
            "sloth",
            sloth,
            path=None if sloth else (),
            spaces=None,
            steer=None,
        ),
    ]
    return [
        buttons.group(Text("Spaces to go"), numbers, others, classes="spaces"),
        buttons.group(Text("How?"), ways),
    ]


def _charge(dispute: Dispute) -> Child:
    draft, toggle = dispute.draft, partial(_toggle, dispute)
    what = buttons.group(
        Text("What does it do?"),
        toggle(Text("It moves"), "charge", not draft.attack, attack=False),
        toggle(Text("It attacks"), "attack", draft.attack, attack=True),
    )
    if draft.attack:
        seats = map(dispute.names.index, layout.in_reach(dispute.scene))
        targets = [
            toggle(dispute.avatars(dispute.names[n]), f"target:{n}", n == draft.target, target=n)
            for n in seats
        ]
        nobody = p("hint", Text("No car is next to it yet."))
        return [what, buttons.group(Text("Which car?"), targets or nobody)]
    return [what, buttons.group(Text("Which way?"), p("hint", Text("Tap an arrow beside it.")))]
