"""The Joyride page: which of its screens this moment calls for."""

from functools import partial

from companion.core.events import Event
from companion.core.replay import why
from companion.games.joyride import cars
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.joyride import changes, gator_pad, move_view, pieces, setup, tools, turn
from companion.screens.joyride.figures import figures
from companion.screens.joyride.gator_pad import GatorDraft, GatorPad
from companion.screens.joyride.house import HOUSE_RULES
from companion.screens.joyride.move_pad import MoveDraft, MovePad
from companion.screens.joyride.pad import Pad
from companion.screens.joyride.rematch import rematch
from companion.screens.kit import game_page, log, widgets
from companion.screens.kit.game_page import GamePage, Shortcut
from companion.screens.kit.markup import Child, Html, div, icon, join, p, span
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row

_BLANK_MOVES = {
    "lock": MoveDraft("lock"),
    "roll": MoveDraft("roll"),
    "sloth": MoveDraft(sloth=True),
}
_GATOR_MOVE = "gator-move"


def _play(sitting: Sitting[Race]) -> Html:
    race, panel, player = sitting.state, sitting.screen.get("panel"), turn.picked(sitting)
    if race.finished:
        return _finish(sitting)
    if panel in _BLANK_MOVES:
        return _move(sitting, player, panel) if player else _whose_move(sitting)
    for ability, (name, _) in cars.ABILITIES.items():
        if player and panel == ability:
            title = [sitting.cast(player), f": {name}"]
            body = card(None, turn.ability(sitting, player, ability))
            return game_page.panel(sitting, title, body)
    if race.token and panel in ("gator", "attack", _GATOR_MOVE):
        return _gator(sitting, panel)
    if race.token and panel == "token":
        return _token(sitting)
    # The set-up is the first thing to do, and afterwards the latest entry is only a reminder.
    latest, fresh = _latest(sitting), not sitting.saved.replay.events
    above, below = [_half_entered(sitting), fresh and latest], not fresh and latest
    return (turn.view if race.follows_turns else _disputes)(sitting, above, below)


def _latest(sitting: Sitting[Race]) -> Html:
    screen, replay = sitting.screen, sitting.saved.replay
    step = replay.steps[-1]
    said = widgets.reasons(screen, step.said)
    if not replay.events:
        return card("On the board", said, classes="latest")
    return card(
        None,
        row(div("grow", said), log.fix_button(sitting, len(replay.events) - 1, "Correct", "quiet")),
        classes="latest",
    )


def _half_entered(sitting: Sitting[Race]) -> Html:
    screen, banners = sitting.screen, []
    for part in sitting.saved.drafts:
        panel, _, seat = part.partition(":")
        whose = f"{sitting.state.seats[int(seat)]}'s" if seat else "The Beetle-Gator's"
        carry_on = screen.button(
            "Carry on", f"carry-on:{part}", partial(sitting.to, panel=panel, who=seat or None)
        )
        drop = screen.button(
            "Discard", f"discard:{part}", partial(sitting.put, part, None), "quiet"
        )
        banners.append(
            div("banner", span("grow", f"{whose} move is half entered."), carry_on, drop)
        )
    return join(banners)


def _disputes(sitting: Sitting[Race], above: Child, below: Child) -> Html:
    screen, race = sitting.screen, sitting.state
    buttons = [
        screen.button(
            [icon(symbol), label],
            panel,
            partial(sitting.to, panel=panel) if race.token or panel == "roll" else None,
            "huge",
        )
        for panel, symbol, label in (
            ("roll", "📏", "How far?"),
            ("gator", "🐊", "Beetle-Gator"),
            ("token", "🪙", "Token"),
        )
    ]
    holder = pieces.token(race, sitting.cast) or p("hint", "This race has no Beetle-Gator.")
    return join(
        holder,
        div("huge-grid", buttons),
        above,
        below,
        widgets.fold("finish", "Finish the race", changes.winner(sitting)),
    )


def _whose_move(sitting: Sitting[Race]) -> Html:
    screen, seats = sitting.screen, sitting.state.seats
    who = screen.choices(
        "Who is driving?",
        "who",
        sitting.cast.options(seats),
        None,
        lambda name: screen.set(who=seats.index(name)),
        classes="large",
    )
    return game_page.panel(sitting, "How far?", card(None, who))


def _saver(
    sitting: Sitting[Race], label: str, first: tuple[Event, ...], part: str, entry: Event | None
) -> Html:
    on = None if entry is None else partial(sitting.record_and_close, *first, entry, consume=[part])
    return sitting.screen.button(label, "save", on, "primary big")


def _move(sitting: Sitting[Race], player: str, panel: str) -> Html:
    screen, race = sitting.screen, sitting.state
    first, label, stale = turn.lead_in(race, player), "Save the move", None
    if panel == "sloth" and race.follows_turns and (gear := race.cars[player].gear) != 1:
        first, label = (*first, e.SetCar(player, gear=1)), "Set gear 1 and save"
        stale = widgets.reason(
            screen, why(f"This needs gear 1, and the log still has gear {gear}.", "SF-1"), "warning"
        )
    part = f"{panel}:{race.seats.index(player)}"
    before = sitting.saved.replay.then(first).state
    pad = MovePad(screen, sitting, part, before, sitting.cast, player, _BLANK_MOVES[panel])
    title = [sitting.cast(player), ": Sloth & Steady" if panel == "sloth" else "'s move"]
    body = move_view.view(pad, partial(_saver, sitting, label, first, part))
    return game_page.panel(sitting, title, turn.next_round_note(sitting, player), stale, body)


def _gator(sitting: Sitting[Race], panel: str) -> Html:
    screen, cast, first = sitting.screen, sitting.cast, turn.lead_in(sitting.state, None)
    before = sitting.saved.replay.then(first).state
    attack = partial(sitting.record_and_close, *first, consume=[_GATOR_MOVE])
    if panel == _GATOR_MOVE:
        pad = GatorPad(screen, sitting, _GATOR_MOVE, before, cast, GatorDraft())
        body = pad.view(partial(_saver, sitting, "It has stopped", first, _GATOR_MOVE))
    elif panel == "attack":
        body = card(None, gator_pad.attack(Pad(screen, sitting, "", before, cast), attack))
    else:
        body = card(None, turn.gator_choice(sitting))
    return game_page.panel(
        sitting, "The Beetle-Gator's turn", turn.next_round_note(sitting, None), body
    )


def _token(sitting: Sitting[Race]) -> Html:
    screen, options = sitting.screen, sitting.cast.options(sitting.state.seats)

    def record(kind: type[e.GatorDamaged | e.SetToken], player: str) -> None:
        sitting.record_and_close(kind(player))

    difference = why("Only damage takes the token. Driving into it does not.", "BG-10", "BG-11")
    damaged = screen.choices(
        "On whose turn?", "damaged", options, None, partial(record, e.GatorDamaged), classes="large"
    )
    matched = screen.choices(
        "It is really with", "holder", options, sitting.state.token, partial(record, e.SetToken)
    )
    return game_page.panel(
        sitting,
        "The control token",
        card("The Beetle-Gator was damaged", damaged, widgets.reason(screen, difference, "hint")),
        card("Or match the table", matched),
    )


def _finish(sitting: Sitting[Race]) -> Html:
    screen, saved, race = sitting.screen, sitting.saved, sitting.state
    detail = f"In round {race.round}" if race.follows_turns else None
    again = screen.button("Rematch", "rematch", partial(rematch, screen, saved), "primary big")
    banner = div(
        "banner gold",
        div("grow", widgets.winners(race.winners, sitting.cast, detail)),
        widgets.cite(screen, "JB-1"),
        again,
    )
    return join(
        banner, card("Score sheet", widgets.sheet(JOYRIDE.sheet(saved.replay), sitting.cast))
    )


view = GamePage(
    JOYRIDE,
    setup.view,
    _play,
    tools={"move": tools.move, "gator": tools.gator},
    more=changes.more,
    fix=changes.fix,
    board=pieces.board,
    figures=figures,
    rematch=rematch,
    house_rules=HOUSE_RULES,
    cover="🏎️🚙🐊",
    shortcuts=[
        Shortcut("📏", "How far?", {"tool": "move"}),
        Shortcut("🐊", "Beetle-Gator", {"tool": "gator"}),
    ],
)
