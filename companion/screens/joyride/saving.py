"""Logging a turn: once only, and saying who it would skip, before the tap and after it."""

from collections.abc import Iterable
from functools import partial

from companion.core.replay import why
from companion.core.text import Joined, Plural, Text, Words, all_of
from companion.games.joyride import entries, turns
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.kit import game_page
from companion.screens.kit.markup import Child, Html, div, p, span, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.widgets import card, row

GATOR_DRAFT = "gator-move"
MOVE_DRAFTS = ("roll", "lock", "sloth")
_NAMES_FIT = 24  # Letters, on a button. The warning beside it has every name.


def move_draft(race: Race, player: str, kind: str) -> str:
    """Where a driver's half-entered move is kept."""
    return f"{kind}:{race.seats.index(player)}"


def warning(race: Race, player: str | None) -> Child:
    """`player` is None for the Beetle-Gator."""
    if (cost := turns.skipping(race, player)) is None:
        return None
    lines = [Text("Playing now starts round {n}.", n=n) for n in cost.starts]
    if cost.now:
        lines.append(
            Plural(
                "{players} has not played yet, and would be skipped.",
                "{players} have not played yet, and would be skipped.",
                len(cost.now),
                players=all_of(cost.now),
            )
        )
    if cost.then:
        missing = all_of(cost.then)
        lines.append(Text("{players} would miss round {n}.", players=missing, n=race.round + 1))
    return div("out-of-turn", tag("b", "", lines[0]), " ", Joined(lines[1:]), role="status")


def gear_warning(race: Race, entry: e.Verdict) -> Child:
    if not (isinstance(entry, e.Move) and entries.gear_for(race, entry)):
        return None
    gear = race.cars[entry.player].gear
    return p("hint", Text("The log has gear {n}. Saving puts the car in gear 1.", n=gear))


def button(
    opened: OpenedGame[Race],
    entry: e.Verdict | e.TurnEvent,
    label: Words,
    key: str,
    classes: str = "primary big",
    also: Iterable[str] = (),
) -> Html:
    """It keeps its name, and says underneath what else it does. `also` are drafts that it uses."""
    on = partial(record, opened, entry, also=tuple(also))
    careful = isinstance(entry, e.EndTurn)  # The same spot then ends the next player's turn.
    cost = turns.skipping(opened.state, entries.mover(entry), isinstance(entry, e.EndTurn))
    if cost is None:
        return opened.screen.button(label, key, on, classes, careful=careful)
    does = [Text("starts round {n}", n=all_of(cost.starts))] if cost.starts else []
    missed = [*dict.fromkeys((*cost.now, *cost.then))]
    if sum(map(len, missed)) > _NAMES_FIT:
        does.append(Plural("skips {n} player", "skips {n} players", len(missed)))
    elif missed:
        does.append(Text("skips {players}", players=all_of(missed)))
    face = [label, " ", span("also", Joined(does, ", "))]
    return opened.screen.button(face, key, on, f"{classes} skips", name=label, careful=careful)


def record(
    opened: OpenedGame[Race],
    entry: e.Verdict | e.TurnEvent,
    *,
    first: Iterable[e.Action] = (),
    also: Iterable[str] = (),
) -> None:
    """Log part of a turn. If that cost anyone theirs, say who, and offer the way back."""
    race, screen, player = opened.state, opened.screen, entries.mover(entry)
    drafts = [*also]
    if isinstance(entry, e.Verdict):
        drafts += [move_draft(race, player, x) for x in MOVE_DRAFTS] if player else [GATOR_DRAFT]
    events = (*entries.before(race, entry), *first, entry)
    after = opened.record_and_close(*events, consume=set(drafts) & set(opened.saved.drafts))
    if (cost := turns.skipping(race, player)) is None or (done := after.log.done) is None:
        return
    lines: list[Text] = [
        Plural(
            "{players} was skipped in round {round}.",
            "{players} were skipped in round {round}.",
            len(missed),
            players=all_of(missed),
            round=number,
        )
        for number, missed in enumerate((cost.now, cost.then), race.round)
        if missed
    ]
    if after.state.round != race.round:
        lines.append(Text("It is now round {n}.", n=after.state.round))
    warned = screen.notice.lines if screen.notice else ()
    undo = partial(OpenedGame(screen, after).undo, done.number)
    screen.tell("warn", why(Joined(lines)), *warned, offer=(Text("Undo that"), undo))


def saved_elsewhere(opened: OpenedGame[Race], player: str | None) -> Html | None:
    """Takes a tool's place if this player's move was logged since the tool was opened.

    A move does not end a turn, so the tool would otherwise stay open, to log it a second time.
    """
    screen, replay = opened.screen, opened.saved.replay
    since = min(screen.number("since", len(replay.events)), len(replay.events))
    screen.set(since=since)
    new = range(since, len(replay.events))
    moves = [n for n in new if isinstance(x := replay.events[n], e.Move) and x.player == player]
    if not (player and moves):
        return None
    # It asks first, since a finger on its way to the tool could land here.
    question = Text("Enter a second move for {player}?", player=player)
    ask = partial(screen.confirm, question, Text("Yes, enter it"), partial(screen.set, since=None))
    said = card(
        Text("This move has been saved on another screen"),
        p("lead", replay.steps[moves[-1] + 1].headline.text),
        row(screen.button(Text("Enter a different move"), "another", ask)),
        classes="welcome",
    )
    return game_page.panel(opened, said)
