"""The scene screen: by itself, or inside a race, where its result can be logged."""

from functools import partial

from msgspec.structs import replace

from companion.games.joyride import events as e
from companion.games.joyride import turns
from companion.games.joyride.scene.outcome import Entry
from companion.games.joyride.state import Race
from companion.screens.joyride import once, out_of_turn, prefill
from companion.screens.joyride.house import HOUSE_RULES
from companion.screens.joyride.scene import answer, controls, edits, patch, tray
from companion.screens.joyride.scene.bench import Bench
from companion.screens.joyride.scene.draft import STAND_INS, START, Draft, decode, encode, opening
from companion.screens.kit import game_page, line_up
from companion.screens.kit.cast import Cast, cast_of
from companion.screens.kit.house import house_rules
from companion.screens.kit.markup import Child, Html, div
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting

_USUAL = 4
_STEPS: tuple[e.MoveStep, ...] = ("lock", "roll")


def tool(screen: Screen) -> Html:
    given = decode(screen.get("scene")) or Draft()
    names = () if given.stand_ins else line_up.last_players(screen)
    cast = cast_of(screen, names) if names else Cast(STAND_INS)
    names = names or STAND_INS

    def fresh(driver: int | None) -> Draft:
        return replace(opening(driver), house=given.house, stand_ins=given.stand_ins)

    draft = given if given.fits(names) else fresh(None if screen.get("charge") else 0)
    bench = Bench(screen, draft, names, cast, fresh)

    def overrule(event: e.Move | e.GatorMove) -> None:
        prefill.one_off(
            screen, event, draft.house, players=tuple(names), back=game_page.here(screen)
        )

    settings = house_rules(
        screen, HOUSE_RULES, draft.house, lambda house: bench.put(edits.changed(draft, house=house))
    )
    body = _view(bench, answer.view(bench, lambda event: None, overrule, settings))
    again = partial(bench.put, fresh(draft.driver))
    return game_page.tool(screen, "Set the scene", body, again=again)


def panel(sitting: Sitting[Race]) -> Html:
    screen, race = sitting.screen, sitting.state
    names, has_gator = race.seats, race.token is not None
    fresh = partial(_opening, race)
    draft = decode(screen.get("scene"))
    if draft is None or not draft.fits(names) or not (has_gator or _without_gator(draft)):
        draft = fresh(_first_mover(screen, race))
    draft = replace(draft, house=race.setup.house)
    player = None if draft.driver is None else names[draft.driver]
    if player and (overtaken := once.saved_elsewhere(sitting, player)):
        return overtaken
    garage = race.cars if race.follows_turns else None
    bench = Bench(screen, draft, names, sitting.cast, fresh, has_gator, race.token, garage)
    step: e.MoveStep = "lock" if screen.get("step") == "lock" else "roll"

    def overrule(event: e.Move | e.GatorMove) -> None:
        move = replace(event, step=step) if isinstance(event, e.Move) else event
        prefill.overrule(sitting, move, encode(draft))

    again = screen.button("Start again", "again", partial(bench.put, fresh(draft.driver)), "quiet")
    warning = out_of_turn.warning(race, player, "This")
    said = answer.view(bench, partial(_log, sitting, player, step), overrule, warning=warning)
    return game_page.panel(sitting, None, _view(bench, said, again))


def _view(bench: Bench, said: Html, again: Child = None) -> Html:
    return div(
        f"scene fills {'few-cars' * (len(bench.names) <= _USUAL)}",
        div("scene-head", controls.movers(bench), again),
        div("scene-pieces", tray.view(bench), tray.hand(bench)),
        controls.view(bench),
        said,
        patch.view(bench),
    )


def _first_mover(screen: Screen, race: Race) -> int | None:
    if screen.get("charge") and race.token:
        return None
    if screen.get("who") and screen.number("who") < len(race.seats):
        return screen.number("who")
    if race.gator_due and not race.turns:
        return None
    return race.seats.index(race.to_play or race.seats[0])


def _opening(race: Race, driver: int | None) -> Draft:
    """A car that is known to have stopped on gum begins on it."""
    if driver is None:
        return opening(None)
    player = race.seats[driver]
    end = race.cars[player].on_gum
    return replace(opening(driver), gum=(getattr(START, end),) if end else ())


def _without_gator(draft: Draft) -> bool:
    return draft.gator is None and (draft.held is None or draft.held.kind != "gator")


def _log(sitting: Sitting[Race], player: str | None, usual: e.MoveStep, event: Entry) -> Child:
    first = turns.lead_in(sitting.state, player)

    def log(entry: Entry) -> None:
        out_of_turn.record(sitting, player, *first, entry, consume=once.drafts_of(sitting, entry))

    def button(label: str, key: str, entry: Entry, classes: str) -> Html:
        on = partial(log, entry)
        return out_of_turn.button(sitting, player, label, key, on, classes, brief=True)

    if not isinstance(event, e.Move):
        return button("Log it", "log", event, "primary")
    return [
        button(
            f"Log as {step.title()}",
            f"log:{step}",
            replace(event, step=step),
            "primary" * (step == usual),
        )
        for step in _STEPS
    ]
