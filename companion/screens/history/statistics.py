"""Statistics for one of the games: who wins, rivalries and records."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from companion.core import clock, standing
from companion.core.text import Plural, Text, Words, all_of
from companion.games.registry import GAMES
from companion.history import listing, statistics
from companion.history.listing import Filters
from companion.history.statistics import Line, Rate, Statistics
from companion.screens.history import filters, parts
from companion.screens.kit import charts
from companion.screens.kit.cast import Cast, cast_of
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

_PEOPLE = 8
_RIVALS = 7
_PICKS = 6
_FEWEST_CHARTED = 3
_DASHES = ("solid", "dot", "dash", "dashdot", "longdash")


def view(screen: Screen) -> Html:
    sample, kind = listing.only_samples(screen.table), screen.get("kind")
    if kind not in GAMES:
        played = listing.finished_kinds(screen.table, sample)
        kind = next((key for key in GAMES if key in played), next(iter(GAMES)))
    days = filters.days(screen)
    stats = statistics.of(screen.table, kind, sample, *days, parts.zone(screen))
    behind = Plural("From {n} finished game", "From {n} finished games", stats.games)
    top = row(
        filters.kinds(screen, kind),
        filters.dates_button(screen),
        bool(stats.lines) and span("hint push", behind, sample and parts.pill(Text("Sample"))),
        classes="filters",
    )
    if stats.lines:
        body = _figures(screen, stats, kind, sample)
    elif any(days):
        body = parts.nothing(Text("No games match."))
    else:
        begin = Text("Finish a game of {game}, and its statistics begin.", game=GAMES[kind].title)
        body = parts.nothing(begin)
    return join(top, filters.pick_dates(screen), body)


def _figures(screen: Screen, stats: Statistics, kind: str, sample: bool) -> Html:
    tally = GAMES[kind].tally
    lines, turning = parts.paged(screen, "people", stats.lines, _PEOPLE)
    focus = next((line for line in lines if line.player == screen.get("who")), lines[0])
    rivals, more_rivals = parts.paged(screen, "rivals", stats.rivalries(focus.player), _RIVALS)
    names = {line.name for line in lines} | {rival.name for rival in rivals}
    cast = cast_of(screen, sorted(names), one_table=False)
    rates = div("figures", (_win_rate(line, cast) for line in lines))
    head_to_head = _whose(screen, lines, focus, cast), parts.rivals(focus.name, rivals, cast)
    return join(
        div(
            "abreast level",
            card(Text("Who wins"), rates, turning),
            card(Text("Head to head"), head_to_head, more_rivals),
        ),
        div("records", (_record(screen, e, stats.records.get(e.figure)) for e in tally.records)),
        div(
            "abreast level",
            (_sum(each, lines, cast) for each in tally.sums),
            (_average(each, lines, cast) for each in tally.averages),
            (_picks(each, stats.choices[each.figure]) for each in tally.choices),
        ),
        charts.show([_wins_game_by_game(screen, kind, sample, lines, cast)]),
    )


def _win_rate(line: Line, cast: Cast) -> Html:
    who, rate, words = cast(line.name), line.rate, parts.wins_in(line.wins, line.plays)
    if rate is None:
        return parts.meter(who, [words, " · ", Text("none played from start to end")], "–")
    whole = Plural("rated on {n} whole game", "rated on {n} whole games", rate.games)
    bar = parts.filled(rate.share, cast.style(line.name))
    return parts.meter(
        who, [words, rate.games < line.plays and [" · ", whole]], f"{rate.share:.0%}", bar
    )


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
    return div("options", buttons, role="group", aria_label=Text("Whose rivals"))


def _record(screen: Screen, of: standing.Record, record: statistics.Record | None) -> Child:
    if record is None:
        return None
    first = record.holders[0]
    holders: list[Words] = [holder.name for holder in record.holders]
    if record.others:
        holders.append(Plural("{n} other", "{n} others", record.others))
    again = Plural("Reached {n} time", "Reached {n} times", record.times)
    words = span(
        "two-lines grow",
        span("label", of.title),
        " ",
        tag("b", "value", of.amount(record.value)),
        " ",
        span("who", all_of(holders)),
        " ",
        span("hint", again if record.times > 1 else parts.day_of(screen, first.started_at)),
    )
    label = parts.badge(icon("award")), words, icon("chevron-right")
    return screen.button(label, f"record:{of.figure}", parts.opener(screen, first.game_id), "tile")


def _sum(of: standing.Sum, lines: Sequence[Line], cast: Cast) -> Child:
    totals = [(line.name, total) for line in lines if (total := line.totals[of.figure]).games]
    return _ranking(of.title, [(name, t.amount, t.games) for name, t in totals], cast, 0)


def _average(of: standing.Average, lines: Sequence[Line], cast: Cast) -> Child:
    means = [
        (line.name, line.totals[of.figure].amount / per.amount, per.games)
        for line in lines
        if (per := line.totals[of.per]).amount
    ]
    return _ranking(of.title, means, cast, 1)


def _ranking(
    title: Words, figures: Sequence[tuple[str, float, int]], cast: Cast, decimals: int
) -> Child:
    """Each player's figure and the games behind it, highest first."""
    most = max((value for _, value, _ in figures), default=0)
    rows = (
        parts.meter(
            cast(name),
            Plural("in {n} game", "in {n} games", games),
            _number(f"{value:.{decimals}f}"),
            parts.filled(value / most, cast.style(name)),
        )
        for name, value, games in sorted(figures, key=lambda figure: -figure[1])
    )
    return most > 0 and card(title, div("figures", rows))


def _number(digits: str) -> Words:
    whole, _, tenths = digits.partition(".")
    return Text("{whole}.{tenths}", whole=whole, tenths=tenths) if tenths else whole


def _picks(of: standing.Choice, picks: dict[str, Rate]) -> Child:
    best = list(picks.items())[:_PICKS]
    most = max((rate.wins for _, rate in best), default=0)
    rows = (
        parts.meter(
            tag("bdi", "who", name),
            Plural("in {n} game", "in {n} games", rate.games),
            rate.wins,
            parts.filled(rate.wins / most),
        )
        for name, rate in best
    )
    return most > 0 and card(of.title, div("figures", rows))


def _wins_game_by_game(
    screen: Screen, kind: str, sample: bool, lines: Sequence[Line], cast: Cast
) -> charts.Chart:
    """Who is on a run. The games are evenly spaced, so that a long break takes no room."""
    where = parts.zone(screen)
    newest = listing.page(screen.table, Filters(kind, None, *filters.days(screen)), where).games
    games = [g for g in newest[::-1] if g.winners and g.row.sample == sample and not g.row.spare]
    traces = []
    colours: Counter[str] = Counter()
    for name in (line.name for line in lines if len(games) >= _FEWEST_CHARTED):
        wins = [*accumulate(int(name in game.winners) for game in games)]
        if played := [n for n, g in enumerate(games) if any(p.name == name for p in g.places)]:
            trace = charts.line(cast, name, played, [wins[n] for n in played])
            # People who seldom meet may have picked the same colour.
            trace["line"]["dash"] = _DASHES[colours[cast.look(name).colour] % len(_DASHES)]
            colours[cast.look(name).colour] += 1
            traces.append(trace)
    days: dict[Text, int] = {}
    for n, game in enumerate(games):
        if day := clock.local(game.row.started_at, where):
            days.setdefault(clock.short_day(day), n)
    ticks = [*days.items()][:: max(1, -(-len(days) // 4))]
    across = {"tickvals": [n for _, n in ticks], "ticktext": [day for day, _ in ticks]}
    title = Plural("Wins over the last {n} game", "Wins over the last {n} games", len(games))
    return charts.Chart(
        title, traces, {"xaxis": across | {"range": [-0.4, len(games) - 0.6], "zeroline": False}}
    )
