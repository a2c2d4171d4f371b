"""Reading a scene: a patch of the Joyride board, and one move on it."""

from typing import Any

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.text import all_of
from companion.core.words import clean_names, fold, quoted
from companion.formats import game_file, text
from companion.formats.fields import check_extra_field, check_plain, convert
from companion.games.joyride.events import House
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.scene import layout, report, travel
from companion.games.joyride.scene.layout import Charge, Drive, Placed, Scene

_NOT_A_SCENE = (
    'This is not a scene, which is one JSON object, starting like {"format": 1, "game": "joyride".'
)
_FIELDS = ("format", "game", *Scene.__struct_fields__)
_INNER_FIELDS = {*Drive.__struct_fields__, *Charge.__struct_fields__, *House.__struct_fields__}
_WORD_FIELDS = {"type", "step", "steer", "path", "direction", *House.__struct_fields__}
_MOST_FIELDS = 200
_SPACES = (2 * layout.FURTHEST + 1) ** 2
# More than could fit, refused before each one is looked at. A space has three edges of its own.
_MOST = {"cars": _SPACES // 2, "gum": _SPACES, "obstacles": _SPACES, "walls": 6 * _SPACES}


def read(data: bytes) -> Scene:
    text.check_size(len(data), text.GAME_BYTES)
    return from_json(text.parse(text.decode(data, _NOT_A_SCENE), _NOT_A_SCENE))


def result(data: bytes) -> dict[str, Any]:
    """What `resolve --json` prints for this file."""
    return report.result(travel.resolve(read(data)))


def from_json(value: Any) -> Scene:
    if not isinstance(value, dict):
        raise Refusal(_NOT_A_SCENE)
    game_file.check_format(value.get("format"))
    if "action" not in value and ("events" in value or "games" in value):
        raise Refusal("This holds whole games, not a scene. Use replay or import to read it.")
    _check_top(value)
    given = {field: value[field] for field in _FIELDS if value.get(field) is not None}
    check_plain(given)
    if "game" not in given:
        raise Refusal('Missing field "game".')
    if not isinstance(given["game"], str) or fold(given["game"]) != JOYRIDE.key:
        raise Refusal(f'Only Joyride has scenes: "game" should be "{JOYRIDE.key}".')
    for field in {"action", "house"} & given.keys():
        given[field] = _with_plain_words(given[field])
    if isinstance(given.get("cars"), dict):
        _check_cars(given["cars"])
    return _with_known_names(convert(given, Scene))


def _check_top(value: dict[Any, Any]) -> None:
    """Other programs may add fields at the top, but nothing meant for the board may be lost."""
    if isinstance(value, text.Repeated):
        check_plain(value)
    if len(value) > _MOST_FIELDS:
        raise Refusal(f"A scene may have {_MOST_FIELDS} fields at the top at most.")
    absent = [field for field in _FIELDS if field not in value]
    for field, item in value.items():
        if field in _FIELDS:
            if field in _MOST and isinstance(item, list | dict) and len(item) > _MOST[field]:
                raise Refusal(f'"{field}" has {len(item):,} pieces: more than fit in a scene.')
            continue
        check_extra_field(name := str(field), absent)
        if name in _INNER_FIELDS:
            home = "house" if name in House.__struct_fields__ else "action"
            raise Refusal(f'{quoted(name)} belongs inside "{home}".')
        if isinstance(item, list):
            raise Refusal(f"Unknown field {quoted(name)}: the lists are gum, obstacles and walls.")


def _check_cars(cars: dict[Any, Any]) -> None:
    """One at a time, so that a refusal can say whose."""
    for player, car in cars.items():
        try:
            convert(car, Placed)
        except Refusal as refusal:
            raise Refusal(f"In the car of {quoted(str(player))}: {refusal}") from None


def _with_plain_words(part: Any) -> Any:
    if not isinstance(part, dict):
        return part
    plain = {field: _word(item) if field in _WORD_FIELDS else item for field, item in part.items()}
    if isinstance(choices := part.get("choices"), dict):
        plain["choices"] = {player: _word(choice) for player, choice in choices.items()}
    return plain


def _word(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_word, value)]
    return fold(value) if isinstance(value, str) else value


def _with_known_names(scene: Scene) -> Scene:
    players = clean_names(scene.cars)
    known = {fold(player): player for player in players}

    def name(given: str) -> str:
        if (player := known.get(fold(given))) is None:
            cars = f"the cars belong to {all_of(players[:10])}" if players else "there are no cars"
            raise Refusal(f"Unknown player {quoted(given)}: {cars}.")
        return player

    choices = {}
    for given, choice in scene.action.choices.items():
        if name(given) in choices:
            raise Refusal(f"The choice of {quoted(name(given))} is given twice.")
        choices[name(given)] = choice
    action = replace(scene.action, choices=choices)
    return replace(
        scene,
        cars=dict(zip(players, scene.cars.values(), strict=True)),
        action=replace(action, player=name(action.player)) if isinstance(action, Drive) else action,
        token=None if scene.token is None else name(scene.token),
    )
