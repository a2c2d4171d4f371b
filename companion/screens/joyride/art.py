"""Small pictures of what can happen on a row of spaces, for buttons to show what they mean."""

from companion.screens.joyride.scene import art as pieces
from companion.screens.kit.markup import Html

_MIDDLE = 30
_HEX = "l16 9v19l-16 9l-16 -9v-19z"
_BLOB = (
    "c7 -1 8 6 12 8c7 3 3 9 4 14c2 6 2 12 -4 14c-4 2 -5 8 -12 7c-7 1 -8 -5 -12 -7"
    "c-6 -2 -6 -9 -4 -14c1 -5 -3 -11 4 -14c4 -2 5 -9 12 -8z"
)


def _x(space: float) -> float:
    return 18 + 33 * space


def _at(space: float, shapes: str, turn: int = 0, down: float = 0) -> str:
    return f'<g transform="translate({_x(space)} {_MIDDLE + down}) rotate({turn})">{shapes}</g>'


def _car(space: float, whose: str = "ours", turn: int = 0, down: float = 0) -> str:
    """Two spaces long, and placed by its middle."""
    shapes = (
        '<path class="tyres" d="M-23 -13h11v26h-11zM8 -13h11v26h-11z"/>'
        f'<path class="{whose}" d="M-26 -10h42q14 2 14 10t-14 10h-42q-3 0 -3 -3v-14q0 -3 3 -3z"/>'
        '<path class="glass" d="M4 -7l8 2q2 5 0 10l-8 2z"/>'
        '<path class="lamps" d="M21 -7l5 2v3h-5zM21 7l5 -2v-3h-5z"/>'
    )
    return _at(space, shapes, turn, down)


def _gum(space: float) -> str:
    return _at(space, f'<path class="goo" d="M0 -22{_BLOB}"/>')


def _arrow(space: float, length: int = 26) -> str:
    return _at(space, f'<path class="way" d="M-12 0h{length}m-8 -8l8 8l-8 8"/>')


def _wall(space: float) -> str:
    return _at(space, '<path class="barrier" d="M0 -25v50"/><path class="stripes" d="M0 -25v50"/>')


def _sign(space: float, symbol: str) -> str:
    return _at(space, f'<text y="10">{symbol}</text>')


def _gator(space: float, lying: bool = True) -> str:
    """Lying down, it is placed by its head."""
    drawing, scale = (pieces.GATOR_LYING, 0.33) if lying else (pieces.GATOR_UPRIGHT, 0.42)
    return _at(space, f'<g transform="scale({scale})">{drawing}</g>')


_HALF = _at(3, '<circle class="half" r="13"/><text class="half" y="6">½</text>')


def _picture(*shapes: str) -> Html:
    road = "".join(f"M{_x(space)} 11.5{_HEX}" for space in range(4))
    return Html(
        '<svg class="sketch" viewBox="0 0 135 60" aria-hidden="true">'
        f'<path class="road" d="{road}"/>{"".join(shapes)}</svg>'
    )


GUM = Html(
    '<svg class="sketch blob" viewBox="-24 -24 48 48" aria-hidden="true">'
    f'<path class="goo" d="M0 -22{_BLOB}"/></svg>'
)
GATOR = pieces.swatch(pieces.GATOR_UPRIGHT)
# By whether the car is reversing: it always travels to the right.
GUM_LEADING = {
    False: _picture(_gum(1), _car(0.5), _arrow(2.1, 14), _HALF),
    True: _picture(_gum(1), _car(0.5, turn=180), _arrow(2.1, 14), _HALF),
}
GUM_TRAILING = {
    False: _picture(_gum(0), _car(0.5), _arrow(2, 52)),
    True: _picture(_gum(0), _car(0.5, turn=180), _arrow(2, 52)),
}
GUM_PUSHED = _picture(_gum(3), _car(0.55, "theirs"), _car(2.45), _sign(1.5, "💥"))
REAR_END = _picture(_car(0.6), _car(2.4, "theirs"))
HEAD_ON = _picture(_car(0.6), _car(2.4, "theirs", 180))
SIDE_SWIPE = _picture(_car(0.7), _car(2.1, "theirs", -60))
BARRIER = _picture(_car(1.5), _wall(2.55))
PILE_UP = _picture(_car(0.5), _car(2.3, "theirs"), _wall(3.35))
INTO_GATOR = _picture(_car(0.7), _gator(2.2, lying=False))
BONUS = _picture(_car(0.5), _sign(2, "🎁"), _arrow(3, 20))
ANCHOR = _picture(_sign(0, "⚓"), _car(1.5), _arrow(3, 18))
CAME_FREE = _picture(_car(0.5), _arrow(2, 52))
DICE = _picture(_car(0.5), _sign(2, "🎲"), _arrow(3, 20))
LINE = _picture(_car(0.7), _arrow(3, 20), _sign(2.1, "🚩"))
FINISH = _picture(_car(0.7), _arrow(3, 20), _sign(2.1, "🏁"))
SCENE = _picture(_car(0.5), _car(1.9, "theirs", -60), _gator(3, lying=False))
ATTACK = _picture(_gator(0.4, lying=False), _car(2.3, "theirs"), _sign(1.35, "💥"))
CHARGE = _picture(_gator(1), _arrow(2.1, 48))
GATOR_HITS = {
    "rear_end": _picture(_gator(0.95), _car(2.3, "theirs")),
    "head_on": _picture(_gator(0.95), _car(2.3, "theirs", 180)),
    "side_swipe": _picture(_gator(1.15), _car(2.1, "theirs", -60)),
    "pile_up": _picture(_gator(0.95), _car(2.3, "theirs"), _wall(3.35)),
    "barrier": _picture(_gator(2), _wall(2.55)),
}
