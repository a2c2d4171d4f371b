"""The Result step: what a stage paid, card by card, the coins to move, and what comes next."""

from collections.abc import Iterable, Sequence
from functools import partial

from companion.core import clock
from companion.core.replay import Why
from companion.core.text import Joined, Plural, Text, Words, all_of, who_won
from companion.games.jungle_race import coins, report
from companion.games.jungle_race import events as e
from companion.games.jungle_race.standings import in_medals
from companion.games.jungle_race.state import Race, Stage, scored
from companion.saves.changes import changes
from companion.screens.jungle_race import corrections, pieces, scoreboard, setup
from companion.screens.kit import game_page, proof, share, widgets
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Handler
from companion.screens.kit.widgets import card, row

_COINS = "jungle-race:coins"
"""Whether the table pays in coins. The game keeps it, and so does the device, for the next game."""
_HIDDEN = "jungle-race:swap-hidden"


def view(opened: OpenedGame[Race], deal: Handler) -> Html:
    screen, over = opened.screen, opened.state.finished
    if screen.get("panel") != "share":
        return _finished(opened) if over else _between_stages(opened, deal)
    ways = share.panel(screen, opened.saved) if over else _standings_to_share(opened)
    return game_page.panel(opened, card(Text("Share the result"), ways, classes="jr-share"))


def _between_stages(opened: OpenedGame[Race], deal: Handler) -> Html:
    screen, race, avatars = opened.screen, opened.state, opened.avatars
    won = [
        Plural("{player} wins {n} medal.", "{player} wins {n} medals.", medals, player=player)
        for player, medals in race.stages[-1].medals.items()
    ]
    starts = Text("{player} starts stage {n}", player=race.starter, n=race.stage)
    screen.speak(Joined([*won, starts]))
    onward = screen.button(Text("Deal stage {n}", n=race.stage), "mode:deal", deal, "primary big")
    return div(
        "jr fills",
        _top(opened, [], [report.who_starts(race)]),
        race.stages[-1].track and pieces.track(race.stages[-1].track, "low"),
        rows(opened),
        div("jr-next", scoreboard.whose_go(race, avatars), onward),
    )


def _finished(opened: OpenedGame[Race]) -> Html:
    screen, race, saved = opened.screen, opened.state, opened.saved
    screen.speak(Joined([who_won(race.winners), in_medals(max(race.totals.values()))]))
    again = partial(setup.rematch, screen, saved)
    more = partial(opened.record, e.AddStage()) if opened.may(e.AddStage()) else None
    return div(
        "jr fills",
        _top(opened, report.who_won(race), []),
        div("jr-finale", share.podium(saved, opened.avatars, None, screen), rows(opened)),
        div(
            "jr-next",
            screen.button(Text("One more stage"), "add-stage", more, "big"),
            screen.button([icon("repeat"), Text("Rematch")], "rematch", again, "primary big"),
        ),
    )


def _top(opened: OpenedGame[Race], before: Iterable[Why], after: Iterable[Why]) -> Html:
    screen, race, replay = opened.screen, opened.state, opened.saved.replay
    latest, paying = scored(replay)[-1], _pays_in_coins(opened)

    def switch() -> None:
        opened.put(_COINS, not paying)
        screen.remember(_COINS, None if paying else "on")

    paid = report.coin_reasons(race) if paying else ()
    lines = *before, *report.stage_reasons(race, latest), *paid, *after
    # The deck cannot add up while a hand is missing.
    warnings = () if latest.stage.uncounted else replay.steps[latest.index + 1].warnings
    top = div(
        "jr-top",
        tag("h2", "grow", Text("Result of stage {n}", n=latest.number)),
        screen.button([icon("coins"), Text("Pay in coins")], "coins", switch, chosen=paying),
        corrections.stage_button(opened, latest, Text("Correct")),
        screen.button([icon("share-2"), Text("Share")], "share", partial(opened.to, panel="share")),
        proof.why(screen, lines, otherwise=report.otherwise(race)),
    )
    return join(top, widgets.reasons(warnings, "warning"))


def rows(opened: OpenedGame[Race]) -> Html:
    """The latest stage, in order of standing."""
    race, paying = opened.state, _pays_in_coins(opened)
    stage, due = race.stages[-1], _due(opened) if paying else None
    swaps = due.swaps if due and not due.puts_right else {}
    purses = coins.pay(race.totals) if paying else {}
    lines = [
        scoreboard.standing(
            race,
            opened.avatars,
            player,
            rank,
            _hand(stage, player),
            None if player in stage.uncounted else stage.medals.get(player),
            paying and _bank(swaps.get(player), purses[player]),
        )
        for player, rank in report.ranks(race).items()
    ]
    label = Text("Stage {n}, and the standings in medals", n=len(race.stages))
    key = f"coins-{due.action}" if due and swaps else None
    return scoreboard.table(lines, label, "paying" if paying else "", key)


def _hand(stage: Stage, player: str) -> Html:
    if player in stage.uncounted:
        return span("hint", Text("Not counted yet"))
    if stage.track and player in stage.hands:
        return pieces.counted_out(stage.track, stage.hands[player])
    if player not in stage.medals:
        return span("hint", Text("Sat out"))
    return span(
        "jr-bar", style=f"--part:{stage.medals[player] / max(1, *stage.medals.values()):.3f}"
    )


def _standings_to_share(opened: OpenedGame[Race]) -> Html:
    race, saved = opened.state, opened.saved
    places, number = scoreboard.places(race), len(race.stages)
    leaders = [place.name for place in places if place.won]
    headline = Plural(
        "{names} leads!", "{names} share the lead!", len(leaders), names=all_of(leaders)
    )
    after = Text("After stage {n} of {stages}", n=number, stages=race.planned)
    day = clock.in_words(saved.row.started_at, opened.screen.zone)
    lines = [
        Text(
            "{rank}. {player}: {medals} ({won} in this stage)",
            rank=each.rank,
            player=each.name,
            medals=each.note,
            won=f"+{race.stages[-1].medals.get(each.name, 0)}",
        )
        for each in places
    ]
    picture = share.picture(
        places,
        opened.avatars,
        True,
        title=saved.game.title,
        headline=headline,
        occasion=Joined([after, day], " · "),
        file=f"{saved.game.key}-stage-{number}.png",
    )
    return share.sharing(Joined([Joined([saved.game.title, after], " · "), *lines], "\n"), picture)


def _pays_in_coins(opened: OpenedGame[Race]) -> bool:
    agreed = opened.get(_COINS, bool)
    return _COINS in opened.screen.remembered if agreed is None else agreed


def tell_other_screens(opened: OpenedGame[Race]) -> None:
    """The TV has no buttons, so it learns from the game that this table pays in coins."""
    if _COINS in opened.screen.remembered and _COINS not in opened.saved.drafts:
        opened.put(_COINS, True)


def _due(opened: OpenedGame[Race]) -> coins.Due | None:
    actions = changes(opened.screen.saves, opened.saved)
    return coins.due(
        opened.state, ((x.number, x.action.kind == "record", x.before) for x in actions)
    )


def _pile(verb: Words, values: Sequence[int], classes: str) -> Child:
    return bool(values) and span(f"jr-move {classes}", span("jr-verb", verb), pieces.coins(values))


def _swap(swap: coins.Swap) -> Html:
    give = _pile(Text("give back"), swap.hand_back, "give")
    return div("jr-swap", give, _pile(Text("take"), swap.take, "take"))


def _bank(swap: coins.Swap | None, purse: coins.Purse) -> Html:
    owed = purse.owed > 0 and span("jr-owed", Text("owed {n}", n=purse.owed))
    held = span("jr-purse", _pile(Text("ends with"), purse.held, "has"), owed)
    return div("jr-bank", _swap(swap) if swap else None, held)


def swaps_to_make(opened: OpenedGame[Race], on_tv: bool = False) -> Child:
    """After a correction or an undo, until the table hides it, or the next entry."""
    due = _due(opened) if _pays_in_coins(opened) else None
    if due is None or not due.puts_right or opened.get(_HIDDEN, int) == due.action:
        return None
    swaps = [
        tag("li", "jr-errand", opened.avatars(player), _swap(swap))
        for player, swap in due.swaps.items()
    ]
    title = tag("h2", "", Text("Swap these coins with the bank"))
    key, hide = f"coins-{due.action}", partial(opened.put, _HIDDEN, due.action)
    done = not on_tv and opened.screen.button(Text("Hide"), key, hide, "push")
    return tag("section", "jr jr-to-do", title, tag("ul", "", swaps), done, data_coins=key)


def to_do(opened: OpenedGame[Race]) -> Html:
    """What a correction has left to do. It stays above every view until it is done."""
    return join(_uncounted(opened), swaps_to_make(opened))


def _uncounted(opened: OpenedGame[Race]) -> Child:
    players = list(dict.fromkeys(x for stage in opened.state.stages for x in stage.uncounted))
    if not players:
        return None
    buttons = [
        corrections.stage_button(opened, each, Text("Add stage {n}", n=each.number), "blank")
        for each in scored(opened.saved.replay)
        if each.stage.uncounted
    ]
    title = Plural(
        "{players} is not counted yet",
        "{players} are not counted yet",
        len(players),
        players=all_of(players),
    )
    return tag("section", "jr jr-to-do", tag("h2", "grow", title), row(buttons))
