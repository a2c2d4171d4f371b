"""Beside the turn: what just happened and why, and anything that is waiting on the table."""

from collections.abc import Iterable
from functools import partial

from companion.core.replay import Why, why
from companion.games.joyride import cars, turns
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride.gator_pad import ONE_OR_THE_OTHER, GatorDraft
from companion.screens.joyride.move_pad import MoveDraft
from companion.screens.kit import game_page, log, widgets
from companion.screens.kit.markup import Child, Html, div, p, span
from companion.screens.kit.sitting import Sitting

GATOR_MOVE = "gator-move"
_FOR_THE_TABLE = {"JB-5", "JB-8", "JB-9", "BG-4", "BG-9", "BG-11"}
"""Clauses after which something is to be moved by hand: the order, a gear stick, the token."""
_TO_PLACE = {"BG-1", "OB-1"}


def latest(sitting: Sitting[Race]) -> Html:
    screen, replay, race = sitting.screen, sitting.saved.replay, sitting.state
    step = replay.steps[-1]
    lines = list(step.said) if replay.events else []
    if replay.events:
        lines[1:] = [line for line in lines[1:] if _FOR_THE_TABLE.intersection(line.rules)]
        if not isinstance(replay.events[-1], e.EndTurn):
            screen.speech.insert(0, " ".join(str(line.text) for line in lines))
    return div(
        "latest",
        div("grow", " ".join(str(line.text) for line in lines)),
        bool(replay.events) and log.fix_button(sitting, len(replay.events) - 1, "Correct", "quiet"),
        game_page.television_link(sitting, "quiet"),
        widgets.why(screen, [*step.said, *step.warnings, *_standing(race)]),
    )


def set_up(sitting: Sitting[Race]) -> Child:
    """What to put on the table, until the first entry. A picked car's turn needs the room."""
    replay = sitting.saved.replay
    if replay.events or sitting.screen.get("who"):
        return None
    lines = [line for line in replay.steps[0].said if "BG-12" not in line.rules]
    placing = [line for line in lines if _TO_PLACE.intersection(line.rules)]
    rest = " ".join(str(line.text) for line in lines if line not in placing)
    return div("set-up", (p("to-place", line.text) for line in placing), p("", rest))


def waiting(sitting: Sitting[Race]) -> Child:
    return _recharges(sitting), _half_entered(sitting), _re_sort(sitting)


def _standing(race: Race) -> Iterable[Why]:
    """The rules behind what the screen is asking for now."""
    if race.gator_first:
        yield ONE_OR_THE_OTHER
    elif race.to_play:
        yield why("Turns run from the top. After each round, the highest gear goes first.", "JB-5")
        yield why("Shift one gear up or down, or two down for one damage.", "JB-3")
    if any(car.recharges for car in race.cars.values()):
        yield why("A lap earns one recharge for each car that finished it earlier.", "JB-10")


def _banner(words: Child, *buttons: Child) -> Html:
    return div("banner", span("grow", words), buttons)


def _recharges(sitting: Sitting[Race]) -> Iterable[Html]:
    for player, car in sitting.state.cars.items():
        if car.recharges:
            yield _banner(
                [sitting.cast(player), f" may recharge {car.recharges}."],
                (
                    sitting.screen.button(
                        f"Recharge {name}",
                        f"recharge:{player}:{ability}",
                        partial(sitting.record, e.Recharge(player, (ability,))),
                    )
                    for ability, (name, _) in cars.ABILITIES.items()
                    if ability in car.spent
                ),
            )


def _half_entered(sitting: Sitting[Race]) -> Iterable[Html]:
    """Only while its turn lasts: after that it could not be saved where it belongs."""
    screen, race = sitting.screen, sitting.state
    for part in sitting.saved.drafts:
        panel, _, seat = part.partition(":")
        player = race.seats[int(seat)] if seat.isdecimal() and int(seat) < len(race.seats) else None
        if not player and part != GATOR_MOVE:
            continue
        draft = sitting.get(part, MoveDraft) if player else sitting.get(part, GatorDraft)
        if draft and draft.round in (None, turns.round_for(race, player)):
            carry_on = partial(sitting.to, panel=panel, who=seat or None)
            yield _banner(
                f"{player or 'The Beetle-Gator'}'s move is half entered.",
                screen.button("Carry on", f"carry-on:{part}", carry_on),
                screen.button("Discard", f"discard:{part}", partial(sitting.put, part, None)),
            )


def _re_sort(sitting: Sitting[Race]) -> Child:
    """A correction holds the order. If nobody has played yet, the table may want the new one."""
    race, done = sitting.state, sitting.saved.log.done
    corrected = done is not None and done.action.kind == "correct"
    if not corrected or race.turns or race.gator_acted or race.round == 1:
        return None
    if (order := turns.by_gear(race)) == race.initiative:
        return None
    sort = partial(sitting.record, e.SetInitiative(order))
    return _banner("The order is as it was.", sitting.screen.button("Sort by gear", "sort", sort))
