"""Statistics for one of the games: who wins, rivalries and records."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core import clock
from companion.core.words import count, fold, listed
from companion.games.registry import GAMES
from companion.history import listing
from companion.screens.history import figures, parts
from companion.screens.kit import charts, widgets
from companion.screens.kit.cast import LOOKS, Cast
from companion.screens.kit.markup import Child, Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

if TYPE_CHECKING:
    from companion.history.statistics import Line, Record, Rivalry, Statistics, Total

_RIVALS = 6
# For each game, the field of `Standing` that a record is kept of: its picture, title and unit.
_RECORDS = {
    "jungle-race": {
        "best": ("⚡", "Best stage", "medal"),
        "score": ("🏅", "Best game", "medal"),
        "comeback": ("🚀", "Biggest comeback", "medal"),
    },
    "joyride": {
        "best": ("⚡", "Longest move", "space"),
        "token_rounds": ("🐊", "Most rounds with the token", "round"),
        "comeback": ("🚀", "Biggest comeback", "checkpoint"),
    },
}


def view(screen: Screen) -> Html:
    sample = listing.only_samples(screen.table)
    played = listing.finished_kinds(screen.table, sample)
    kind = screen.get("kind")
    if kind not in GAMES:
        kind = next((key for key in GAMES if key in played), next(iter(GAMES)))
    buttons = [
        screen.button(
            [icon(game.icon), widgets.short_title(game.title)],
            f"kind:{key}",
            partial(screen.go, screen.page, view="statistics", kind=key),
            chosen=key == kind,
        )
        for key, game in GAMES.items()
    ]
    behind = (
        f"From {count(played.get(kind, 0), 'finished sample game' if sample else 'finished game')}"
    )
    top = row(
        div("tabs", buttons, role="group", aria_label="Which game"),
        span("hint", behind),
        classes="filters",
    )
    return join(top, _body(screen, kind, sample) if kind in played else _no_figures(kind))


def _no_figures(kind: str) -> Html:
    return parts.nothing(f"Finish a game of {GAMES[kind].title}, and its statistics begin here.")


def _body(screen: Screen, kind: str, sample: bool) -> Html:
    from companion.history import statistics  # This is where pandas is first needed.

    stats = statistics.of(screen.table, kind, sample)
    if not stats.lines:
        return _no_figures(kind)
    # As many people at once as there are looks to tell them apart.
    lines, turning = parts.paged(screen, "people", stats.lines, len(LOOKS))
    cast = Cast(sorted((line.name for line in lines), key=fold))
    focus = next((line for line in lines if line.player == screen.get("who")), lines[0])
    winning = card(
        "Who wins",
        div("figures", (_win_rate(line, cast) for line in lines)),
        p("hint", span("luck"), " marks what chance alone would give, at those table sizes."),
        turning,
    )
    sums = [
        _sums("Rounds holding the token", [(x.name, x.token_rounds) for x in lines], cast),
        _sums("Spaces lost to gum", [(x.name, x.gum_lost) for x in lines], cast),
    ]
    kept = _RECORDS.get(kind, {})
    records = [_record(screen, stats.records.get(field), *words) for field, words in kept.items()]
    return join(
        div("split", winning, _head_to_head(screen, stats, lines, focus, cast, kind)),
        div("records", records),
        any(sums) and div("cards", sums),
        charts.show(screen, figures.figures(screen, stats, lines, focus, cast)),
    )


def _figure(who: Child, value: Child, meter: Child, words: Child, style: str = "") -> Html:
    head = span("subject", who), " ", span("hint", words), " ", tag("b", "value", value)
    return div("figure", head, div("meter", meter, aria_hidden="true"), style=style)


def _fill(share: float, classes: str = "") -> Html:
    return span(f"part {classes}".strip(), style=f"width:{share:.1%}") if share else join()


def _win_rate(line: "Line", cast: Cast) -> Html:
    rate, words = line.rate, f"{count(line.wins, 'win')} in {count(line.plays, 'game')}"
    if rate is None:
        return _figure(cast(line.name), "–", None, f"{words} · none played from start to end")
    words += f" · chance {rate.chance:.0%}"
    if rate.games < line.plays:
        words += f" · rated on {count(rate.games, 'whole game')}"
    meter = [_fill(rate.share), span("luck", style=f"left:{rate.chance:.1%}")]
    return _figure(cast(line.name), f"{rate.share:.0%}", meter, words, cast.style(line.name))


def _head_to_head(
    screen: Screen,
    stats: "Statistics",
    lines: Sequence["Line"],
    focus: "Line",
    cast: Cast,
    kind: str,
) -> Html:
    # A race ends with its winner, so two who lost it are not ranked.
    level = "won by neither" if kind == "joyride" else "level"

    def against(rivalry: "Rivalry") -> Html:
        known, games = rivalry.name in cast.names, rivalry.games
        who = cast(rivalry.name) if known else span("who", parts.name(rivalry.name))
        meter = [
            _fill(rivalry.ahead / games),
            _fill(rivalry.level / games, "level"),
            _fill(rivalry.behind / games, "rival"),
        ]
        words = count(games, "game") + (f", {rivalry.level} {level}" if rivalry.level else "")
        style = cast.style(focus.name) + (f";--rival:{cast.look(rivalry.name)[0]}" if known else "")
        score = f"{rivalry.ahead} – {rivalry.behind}"
        return _figure(["against ", who], score, meter, words, style)

    choose = [
        screen.button(
            cast(line.name),
            f"who:{line.player}",
            partial(screen.set, who=line.player, rivals=None),
            "chip",
            chosen=line is focus,
        )
        for line in lines
    ]
    rivalries, turning = parts.paged(screen, "rivals", stats.rivalries(focus.player), _RIVALS)
    return card(
        "Head to head",
        div("options", choose, role="group", aria_label="Whose rivals"),
        div("figures", map(against, rivalries))
        if rivalries
        else p("hint", "No whole game against anyone yet."),
        p("hint", "How often ", parts.name(focus.name), " finished ahead, and how often behind."),
        turning,
    )


def _record(screen: Screen, record: "Record | None", symbol: str, title: str, unit: str) -> Html:
    if record is None:
        words = span("two-lines", span("label", title), " ", span("hint", "None yet"))
        return div("record", icon(symbol, "icon box"), words)
    first = record.holders[0]
    others = [count(record.others, "other")] if record.others else []
    holders = listed([*(holder.name for holder in record.holders), *others])
    day = clock.day_in_words(clock.local(first.started_at, parts.zone(screen)))
    when = day if record.times == 1 else f"Reached {record.times:,} times"
    words = span(
        "two-lines grow",
        span("label", title),
        " ",
        tag("b", "value", count(record.value, unit)),
        " ",
        span("who", parts.name(holders)),
        " ",
        span("hint", f"{when} · from {count(record.games, 'game')}"),
    )
    label = [icon(symbol, "icon box"), words, icon("›", "onward")]
    return screen.button(
        label, f"record:{title}", parts.opener(screen, first.game_id), "tile record"
    )


def _sums(title: str, totals: list[tuple[str, "Total"]], cast: Cast) -> Html | None:
    totals = sorted((pair for pair in totals if pair[1].games), key=lambda pair: -pair[1].amount)
    if not totals:
        return None
    most = max(1, totals[0][1].amount)
    rows = [
        _figure(
            cast(name),
            total.amount,
            _fill(total.amount / most),
            f"in {count(total.games, 'race')} · {total.amount / total.games:.1f} a race",
            cast.style(name),
        )
        for name, total in totals
    ]
    return card(title, div("figures", rows))
