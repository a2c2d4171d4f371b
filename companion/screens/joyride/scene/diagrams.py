"""A before and after for each clause: `diagrams.toml` sets it up, and the rules play it out."""

from collections.abc import Mapping
from functools import cache, partial
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from companion.core.text import Joined, Text
from companion.games.joyride.events import House
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.scene import report
from companion.games.joyride.scene.outcome import Outcome
from companion.screens.joyride import one_off
from companion.screens.joyride.scene.draft import Draft, encode
from companion.screens.joyride.scene.drawing import Replay
from companion.screens.kit import drafts
from companion.screens.kit.game_page import here
from companion.screens.kit.markup import Html, div, tag
from companion.screens.kit.screen import Screen


class Diagram(msgspec.Struct, frozen=True):
    text: str
    board: Draft


@cache
def by_clause() -> dict[str, Diagram]:
    source = files(__package__) / "diagrams.toml"
    return msgspec.toml.decode(source.read_bytes(), type=dict[str, Diagram])


def picture(screen: Screen, clause_id: str, house: Mapping[str, str]) -> Html | None:
    if (diagram := by_clause().get(clause_id)) is None:
        return None
    draft, avatars = diagram.board, one_off.stand_ins()
    scene = draft.scene(avatars.names, house=msgspec.convert(house, House))
    outcome = draft.answer(scene, avatars.names)
    assert isinstance(outcome, Outcome)
    replay = Replay(scene, outcome, avatars, numbered=False)
    after = Joined(report.sentences(scene, outcome).values())

    def half(moment: int, title: Text, words: Text) -> Html:
        caption = tag("figcaption", "", tag("b", "", title), ": ", words)
        return tag("figure", "", replay.svg(moment, title), caption)

    open_it = partial(
        screen.go,
        JOYRIDE.page,
        tool="scene",
        scene=encode(replace(draft, stand_ins=True)),
        draft=drafts.encode({"house": scene.house}),
        back=here(screen),
    )
    return div(
        "scene-diagram",
        half(0, Text("Before"), Text(diagram.text)),
        half(replay.last, Text("After"), after),
        screen.button(Text("Try it"), f"try:{clause_id}", open_it),
    )
