"""Statistics for one of the games: who wins, rivalries and records."""

from collections.abc import Sequence
from functools import partial

from companion.core import clock, standing
from companion.core.words import count, listed
from companion.games.registry import GAMES
from companion.history import listing, statistics
from companion.history.statistics import Line, Rivalry
from companion.screens.history import figures, parts
from companion.screens.kit import charts, widgets
from companion.screens.kit.cast import Cast, cast_of
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

_PEOPLE = 8
_RIVALS = 7


def view(screen: Screen) -> Html:
    sample = listing.only_samples(screen.table)
    played = listing.finished_kinds(screen.table, sample)
    kind = screen.get("kind")
    if kind not in GAMES:
        kind = next((key for key in GAMES if key in played), next(iter(GAMES)))
    buttons = [
        screen.button(
            [emoji(game.icon), widgets.short_title(game.title)],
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
    body = _body(screen, kind, sample) if kind in played else _no_figures(kind)
    return div("statistics stack", top, body)


def _no_figures(kind: str) -> Html:
    return parts.nothing(f"Finish a game of {GAMES[kind].title}, and its statistics begin here.")


def _body(screen: Screen, kind: str, sample: bool) -> Html:
    stats, tally = statistics.of(screen.table, kind, sample), GAMES[kind].tally
    if not stats.lines:
        return _no_figures(kind)
    lines, turning = parts.paged(screen, "people", stats.lines, _PEOPLE)
    focus = next((line for line in lines if line.player == screen.get("who")), lines[0])
    rivals, more_rivals = parts.paged(screen, "rivals", stats.rivalries(focus.player), _RIVALS)
    names = {line.name for line in lines} | {rival.name for rival in rivals}
    cast = cast_of(screen, sorted(names), one_table=False)
    winning = card(
        "Who wins",
        div("figures", (_win_rate(line, cast) for line in lines)),
        p("hint", span("luck"), " marks what chance alone would give, at those table sizes."),
        turning,
    )
    head_to_head = card(
        "Head to head",
        _whose(screen, lines, focus, cast),
        div("figures", (_against(focus, rival, cast, "level") for rival in rivals))
        if rivals
        else p("hint", "No whole game against anyone yet."),
        p("hint", "How often ", parts.name(focus.name), " finished ahead, and how often behind."),
        more_rivals,
    )
    records = [_record(screen, each, stats.records.get(each.figure)) for each in tally.records]
    sums = [_sum(each, lines, cast, tally.noun) for each in tally.sums]
    return join(
        div("split alike", winning, head_to_head),
        any(records) and div("records", records),
        any(sums) and div("sums", sums),
        charts.show(figures.figures(screen, tally, stats, lines, focus, cast)),
    )


def _figure(who: Child, value: Child, meter: Child, words: Child, style: str = "") -> Html:
    head = span("subject", who), " ", span("hint", words), " ", tag("b", "value", value)
    return div("figure", head, div("meter", meter, aria_hidden="true"), style=style)


def _fill(share: float, classes: str = "", style: str = "") -> Html:
    if share <= 0:
        return join()
    return span(f"part {classes}".strip(), style=f"width:{share:.1%};{style}")


def _win_rate(line: Line, cast: Cast) -> Html:
    rate, words = line.rate, f"{count(line.wins, 'win')} in {count(line.plays, 'game')}"
    if rate is None:
        return _figure(cast(line.name), "–", None, f"{words} · none played from start to end")
    words += f" · chance {rate.chance:.0%}"
    if rate.games < line.plays:
        words += f" · rated on {count(rate.games, 'whole game')}"
    meter = [_fill(rate.share), span("luck", style=f"left:{rate.chance:.1%}")]
    return _figure(cast(line.name), f"{rate.share:.0%}", meter, words, cast.style(line.name))


def _whose(screen: Screen, lines: Sequence[Line], focus: Line, cast: Cast) -> Html:
    buttons = [
        screen.button(
            cast(line.name),
            f"who:{line.player}",
            partial(screen.set, who=line.player, rivals=None),
            "chip",
            chosen=line is focus,
        )
        for line in lines
    ]
    return div("options", buttons, role="group", aria_label="Whose rivals")


def _against(focus: Line, rival: Rivalry, cast: Cast, level: str) -> Html:
    games = rival.games
    meter = [
        _fill(rival.ahead / games),
        _fill(rival.level / games, "level"),
        _fill(rival.behind / games, "rival", cast.style(rival.name)),
    ]
    words = count(games, "game") + (f", {rival.level} {level}" if rival.level else "")
    score = f"{rival.ahead} – {rival.behind}"
    return _figure(["against ", cast(rival.name)], score, meter, words, cast.style(focus.name))


def _record(screen: Screen, of: standing.Record, record: statistics.Record | None) -> Html:
    title, symbol, unit = of.title, of.icon, "x"
    if record is None:
        words = span("two-lines", span("label", title), " ", span("hint", "None yet"))
        return div("record", emoji(symbol, "icon box"), words)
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
    label = [emoji(symbol, "icon box"), words, emoji("›", "onward")]
    return screen.button(
        label, f"record:{title}", parts.opener(screen, first.game_id), "tile record"
    )


def _sum(of: standing.Sum, lines: Sequence[Line], cast: Cast, noun: str) -> Html | None:
    totals = [(line.name, total) for line in lines if (total := line.totals[of.figure]).games]
    if (most := max((total.amount for _, total in totals), default=0)) <= 0:
        return None
    rows = [
        _figure(
            cast(name),
            total.amount,
            _fill(total.amount / most),
            f"in {count(total.games, noun)} · {total.amount / total.games:.1f} a {noun}",
            cast.style(name),
        )
        for name, total in sorted(totals, key=lambda pair: -pair[1].amount)
    ]
    return card(of.title, div("figures", rows))
