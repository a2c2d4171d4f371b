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
from companion.games.joyride.worked import Facts
from companion.rulebook.examples import House, own_rules
from companion.rulebook.worked import Worked
from companion.screens.joyride import art, one_off, saving
from companion.screens.joyride.how_far import answer, questions
from companion.screens.joyride.how_far.answer import Finish
from companion.screens.joyride.how_far.draft import MoveDraft, Pad
from companion.screens.kit import game_page
from companion.screens.kit.cover import Shortcut
from companion.screens.kit.drafts import AddressDrafts, encode
from companion.screens.kit.house_rules import in_force
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Screen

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


def resolver(wanted: str | Worked, house: House) -> Shortcut:
    """For the desk: the way into this tool, or into the board for a clause that needs it."""
    if wanted == "gator":
        return Shortcut(art.GATOR, Text("Work out a Beetle-Gator turn"), {"tool": "gator"})
    rules = own_rules(house, e.House)
    if isinstance(wanted, str):
        return Shortcut(icon("ruler"), Text("Work out a move"), address(None, rules))
    filled = address(wanted.facts.move, rules, unsure=wanted.amount is None)
    return Shortcut(icon("ruler"), Text("Work out this move"), filled)


def working(screen: Screen, worked: Worked) -> Html:
    """On the desk, filled in from a question. It asks where the car met anything left unplaced."""
    facts: Facts = worked.facts
    meeting = facts.unplaced and questions.key_of(facts.unplaced)
    unsure = worked.amount is None or bool(meeting)
    draft = replace(MoveDraft.of(facts.move), unsure=unsure, meeting=meeting)
    pad = _one_off(screen, worked.key, draft)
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
    return game_page.panel(opened, _view(pad, partial(_save, opened), note))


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
