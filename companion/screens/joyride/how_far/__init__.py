"""How far?: the distance of a move, from its roll and what it met."""

from functools import partial

import msgspec
from msgspec.structs import replace

from companion.core.text import Text
from companion.games.joyride import cars, entries, turns
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.joyride import one_off, saving
from companion.screens.joyride.how_far import answer, questions
from companion.screens.joyride.how_far.answer import Finish, strip, told
from companion.screens.joyride.how_far.draft import MoveDraft, Pad
from companion.screens.kit import game_page
from companion.screens.kit.drafts import AddressDrafts, encode
from companion.screens.kit.house_rules import in_force
from companion.screens.kit.markup import Child, Html, div
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Screen

__all__ = ["PANELS", "TITLE", "address", "correction", "embedded", "panel", "strip", "told", "tool"]

TITLE = Text("How far?")
PANELS = ("roll", "lock", "sloth", "gum")
"""In a race, the address says what it opens with."""
_PART = "move"


def address(move: e.Move | None, house: e.House, *, unsure: bool = False) -> dict[str, str]:
    """Opens the tool filled in. If `unsure`, it gives no distance until the table has checked."""
    draft = replace(MoveDraft.of(move), unsure=unsure) if move else MoveDraft()
    return {"tool": "move", "draft": encode({"house": house, _PART: draft})}


def tool(screen: Screen) -> Html:
    pad = _one_off(screen, _PART, _blank(screen.get("tool")))

    def again() -> None:
        pad.drafts.put(_PART, None)
        screen.set(long=None)

    return game_page.tool(screen, TITLE, _view(pad, None), again=again)


def embedded(
    screen: Screen, move: e.Move, *, key: str, unsure: bool, asking: fx.Effect | None = None
) -> Html:
    """Filled in, inside another page. Its changes are kept in the address under `key`.

    `asking` is something that the car met, nobody has said where.
    """
    meeting = asking and questions.key_of(asking)
    draft = replace(MoveDraft.of(move), unsure=unsure or bool(meeting), meeting=meeting)
    pad = _one_off(screen, key, draft)
    both = questions.view(pad), answer.view(pad, None)
    return div("joy how-far embedded", both, data_theme=JOYRIDE.key)


def panel(opened: OpenedGame[Race], player: str | None) -> Html:
    """A driver's move is kept with the game. With no driver it is a look-up, and goes on Back."""
    screen, kind = opened.screen, opened.screen.get("panel")
    race, blank = opened.state, _blank(kind)
    if player:
        race = opened.saved.replay.then(turns.lead_in(race, player)).state
        known = entries.starts_on(race, player)
        blank = replace(blank, effects=known or blank.effects, gum_checked=bool(known))
        part = saving.move_draft(race, player, "roll" if kind == "gum" else kind)
        pad = Pad(screen, opened.avatars, race, opened, part, blank, player)
    else:
        if blank.sloth and race.safaris:
            blank = replace(blank, player=race.safaris[0])
        pad = Pad(screen, opened.avatars, race, AddressDrafts(screen), _PART, blank)
    if overtaken := saving.saved_elsewhere(opened, pad.driver):
        return overtaken
    note = pad.driver and saving.warning(opened.state, pad.driver)
    return game_page.panel(opened, None, _view(pad, partial(_save, opened), note))


def correction(opened: OpenedGame[Race], before: Race, move: e.Move, finish: Finish) -> Html:
    blank = replace(MoveDraft.of(move), gum_checked=True, all_blocked=True)
    drafts = AddressDrafts(opened.screen)
    return _view(Pad(opened.screen, opened.avatars, before, drafts, _PART, blank), finish)


def _one_off(screen: Screen, part: str, blank: MoveDraft) -> Pad:
    """With no race, any car may be the Safari 4x4, and the token is with none of them."""
    avatars = one_off.cars(screen)
    house = msgspec.convert(in_force(screen, JOYRIDE.key).settings, e.House)
    names, setup = tuple(avatars.names), e.Setup(beetle_gator=True, house=house, follow="disputes")
    race = Race(setup, names, names, dict.fromkeys(names, cars.Car(cars.SAFARI)), token="")
    return Pad(screen, avatars, race, AddressDrafts(screen), part, blank)


def _blank(kind: str) -> MoveDraft:
    return MoveDraft(
        "lock" if kind == "lock" else "roll",
        sloth=kind == "sloth",
        effects=(fx.GumTrap(),) if kind == "gum" else (),
    )


def _save(opened: OpenedGame[Race], move: e.Move | None) -> Html:
    label = Text("Save the move")
    if move is None:
        return opened.screen.button(label, "save", None, "primary big")
    return saving.button(opened, move, label, "save")


def _view(pad: Pad, finish: Finish | None, note: Child = None) -> Html:
    return div("joy how-far fills", questions.view(pad), answer.view(pad, finish, note))
