"""What each tap does to a draft. Whether pieces may lie so is for the rules to say."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.core.errors import Problem
from companion.games.joyride.scene import hexes, layout
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.layout import Placed
from companion.screens.joyride.scene.draft import Draft, Piece

Names = Sequence[str]
_LISTS = {"gum": "gum", "obstacle": "obstacles", "wall": "walls"}
_MOST_PIECES = 40


def changed(draft: Draft, **changes: object) -> Draft:
    """Any change to the scene shows its new ending."""
    return replace(draft, moment=None, **changes)


def hold(draft: Draft, piece: Piece | None) -> Draft:
    return changed(draft, held=piece, front=None, picked=None)


def put_down(draft: Draft, space: Space, names: Names) -> Draft:
    """A car takes two taps, front then rear. A second tap further off moves the front."""
    piece, front = draft.held, draft.front
    assert piece is not None
    if piece.kind == "car":
        if front and hexes.distance(front, space) == 1:
            return _checked(_with(draft, piece, Placed(front, space)), names)
        if not rears(draft, space, names):
            _checked(_with(draft, piece, Placed(space, hexes.neighbours(space)[0])), names)
        return replace(draft, front=space)
    if len(draft.pieces()) >= _MOST_PIECES and not draft.spaces_of(piece):
        raise Problem("The patch is full. Keep only the pieces that this move could touch.")
    if piece.kind != "wall":
        return _checked(_with(draft, piece, space), names)
    wall = _wall_at(draft, space, names)
    if _has_wall(removed(draft, piece), wall):
        # A corner is two walls of one space, so the second takes the next free edge.
        return turn(_with(draft, piece, wall), names)
    return _checked(_with(draft, piece, wall), names)


def rears(draft: Draft, front: Space, names: Names) -> list[Space]:
    """Where the rear of the car in hand could go."""
    piece = draft.held
    assert piece is not None
    around = hexes.neighbours(front)
    return [rear for rear in around if _with(draft, piece, Placed(front, rear)).fits(names)]


def turn(draft: Draft, names: Names) -> Draft:
    """Clockwise to the next place that is free."""
    for turned in _turns(draft):
        if turned.fits(names):
            return turned
    raise Problem("There is no room to turn it.")


def swap_ends(draft: Draft) -> Draft:
    assert draft.picked is not None
    car = draft.cars[draft.picked.number]
    return _with(draft, draft.picked, Placed(car.rear, car.front))


def removed(draft: Draft, piece: Piece) -> Draft:
    draft = hold(draft, None)
    if piece.kind == "gator":
        return replace(draft, gator=None)
    if piece.kind == "car":
        cars = {seat: car for seat, car in draft.cars.items() if seat != piece.number}
        choices = {seat: choice for seat, choice in draft.choices.items() if seat in cars}
        return replace(draft, cars=cars, choices=choices)
    old = getattr(draft, _LISTS[piece.kind])
    return replace(draft, **{_LISTS[piece.kind]: old[: piece.number] + old[piece.number + 1 :]})


def with_mover(draft: Draft, driver: int | None, names: Names) -> Draft:
    """A piece that is not on the patch yet takes the place of the one that was to move."""
    new = changed(hold(draft, None), driver=driver, choices={}, target=None)
    if new.spaces_of(new.mover):
        return new if driver == draft.driver else replace(new, steer=None, reverse=False)
    lead, heading = layout.line_of_travel(draft.scene(names))
    place: Placed | Space = lead
    if driver is not None and draft.driver is not None:
        place = draft.cars[draft.driver]
    elif driver is not None:
        place = Placed(lead, hexes.beyond(lead, heading, -1))
        new = replace(new, steer=None, reverse=False)
    new = _with(removed(new, draft.mover), new.mover, place)
    return _checked(replace(new, picked=None, direction=heading), names)


def _turns(draft: Draft) -> Iterator[Draft]:
    piece = draft.picked
    assert piece is not None
    is_car = piece.kind == "car"
    pivot, end = draft.cars[piece.number].ends if is_car else draft.walls[piece.number]
    for rights in range(1, 6):
        to = hexes.beyond(pivot, hexes.turned(hexes.towards(pivot, end), -rights))
        if is_car:
            yield _with(draft, piece, Placed(pivot, to))
        elif not _has_wall(draft, (pivot, to)):
            yield _with(draft, piece, (pivot, to))


def _wall_at(draft: Draft, space: Space, names: Names) -> layout.Wall:
    """On the near edge, unless that is through a car or behind the mover."""
    lead, heading = layout.line_of_travel(draft.scene(names))
    near = hexes.beyond(space, heading, -1)
    cuts = any({space, near} == set(car.ends) for car in draft.cars.values())
    return space, hexes.beyond(space, heading) if cuts or space == lead else near


def _has_wall(draft: Draft, wall: layout.Wall) -> bool:
    return wall in draft.walls or wall[::-1] in draft.walls


def _with(draft: Draft, piece: Piece, place: Placed | Space | layout.Wall) -> Draft:
    """Set a piece down, new or moved, and leave it picked."""
    if piece.kind == "gator":
        where: dict[str, object] = {"gator": place}
    elif piece.kind == "car":
        where = {"cars": {**draft.cars, piece.number: place}}
    else:
        old = getattr(draft, _LISTS[piece.kind])
        piece = Piece(piece.kind, min(piece.number, len(old)))
        where = {_LISTS[piece.kind]: (*old[: piece.number], place, *old[piece.number + 1 :])}
    return changed(draft, held=None, front=None, picked=piece, **where)


def _checked(draft: Draft, names: Names) -> Draft:
    try:
        layout.check(draft.scene(names))
    except layout.Clash as clash:
        raise Problem(clash.plainly) from None
    except Problem:
        raise Problem("That is too far from where the scene began.") from None
    return draft
