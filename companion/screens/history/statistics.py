"""Statistics for one of the games: who wins, the records, and what the game itself counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from companion.core import clock, standing
from companion.core.text import Plural, Text, Words, all_of
from companion.games.registry import GAMES
from companion.history import listing, statistics
from companion.history.listing import Filters
from companion.history.statistics import Line, Rate, Statistics
from companion.screens.history import filters, parts
from companion.screens.kit import charts
from companion.screens.kit.avatars import Avatars, avatars_of
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

_PEOPLE = 8
_PICKS = 6
_FEWEST_CHARTED = 3
_DASHES = ("solid", "dot", "dash", "dashdot", "longdash")


class _Bar(NamedTuple):
    subject: Html
    value: int | float
    games: int
    style: str = ""


def view(screen: Screen) -> Html:
    sample, kind = listing.only_samples(screen.saves), screen.get("kind")
    if kind not in GAMES:
        played = listing.finished_kinds(screen.saves, sample)
        kind = next((key for key in GAMES if key in played), next(iter(GAMES)))
    days = filters.days(screen)
    stats = statistics.of(screen.saves, kind, sample, *days, screen.zone)
    behind = Plural("From {n} finished game", "From {n} finished games", stats.games)
    top = row(
        filters.kinds(screen, kind),
        filters.dates_button(screen),
        bool(stats.lines) and span("hint push", behind, parts.sample_pill(sample)),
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
    avatars = avatars_of(screen, [line.name for line in lines], one_table=False)
    rates = div("figures", (_win_rate(line, avatars) for line in lines))
    records = (_record(screen, each, stats.records.get(each.figure)) for each in tally.records)
    return join(
        div("abreast level", card(Text("Who wins"), rates, turning), div("records", records)),
        div(
            "abreast level",
            (_ranking(each.title, _sums(each, lines, avatars)) for each in tally.sums),
            (_ranking(each.title, _averages(each, lines, avatars)) for each in tally.averages),
            (_ranking(each.title, _picks(stats.choices[each.figure])) for each in tally.choices),
        ),
        charts.show([_wins_game_by_game(screen, kind, sample, lines, avatars)]),
    )


def _win_rate(line: Line, avatars: Avatars) -> Html:
    who, rate, words = avatars(line.name), line.rate, parts.wins_in(line.wins, line.plays)
    if rate is None:
        return parts.meter(who, [words, " · ", Text("none played from start to end")], "–")
    whole = Plural("rated on {n} whole game", "rated on {n} whole games", rate.games)
    bar = parts.filled(rate.share, avatars.style(line.name))
    return parts.meter(
        who, [words, rate.games < line.plays and [" · ", whole]], f"{rate.share:.0%}", bar
    )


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


def _sums(of: standing.Sum, lines: Sequence[Line], avatars: Avatars) -> Iterator[_Bar]:
    for line in lines:
        if (total := line.totals[of.figure]).games:
            yield _Bar(avatars(line.name), total.amount, total.games, avatars.style(line.name))


def _averages(of: standing.Average, lines: Sequence[Line], avatars: Avatars) -> Iterator[_Bar]:
    for line in lines:
        if (per := line.totals[of.per]).amount:
            mean = line.totals[of.figure].amount / per.amount
            yield _Bar(avatars(line.name), mean, per.games, avatars.style(line.name))


def _picks(picks: dict[str, Rate]) -> Iterator[_Bar]:
    for name, rate in [*picks.items()][:_PICKS]:
        yield _Bar(tag("bdi", "who", name), rate.wins, rate.games)


def _ranking(title: Words, bars: Iterable[_Bar]) -> Child:
    def figure(bar: _Bar) -> Html:
        whole, tenths = f"{bar.value:.1f}".split(".")
        decimal = Text("{whole}.{tenths}", whole=whole, tenths=tenths)
        games = Plural("in {n} game", "in {n} games", bar.games)
        value = whole if isinstance(bar.value, int) else decimal
        return parts.meter(bar.subject, games, value, parts.filled(bar.value / most, bar.style))

    ranked = sorted(bars, key=lambda bar: -bar.value)
    most = ranked[0].value if ranked else 0
    return most > 0 and card(title, div("figures", map(figure, ranked)))


def _wins_game_by_game(
    screen: Screen, kind: str, sample: bool, lines: Sequence[Line], avatars: Avatars
) -> charts.Chart:
    """Who is on a run. The games are evenly spaced, so that a long break takes no room."""
    where = screen.zone
    newest = listing.page(screen.saves, Filters(kind, None, *filters.days(screen)), where).games
    games = [g for g in newest[::-1] if g.winners and g.row.sample == sample and not g.row.spare]
    traces = []
    colours: Counter[str] = Counter()
    for name in (line.name for line in lines if len(games) >= _FEWEST_CHARTED):
        wins = [*accumulate(int(name in game.winners) for game in games)]
        if played := [n for n, g in enumerate(games) if any(p.name == name for p in g.places)]:
            trace = charts.line(avatars, name, played, [wins[n] for n in played])
            # People who seldom meet may have picked the same colour.
            trace["line"]["dash"] = _DASHES[colours[avatars.look(name).colour] % len(_DASHES)]
            colours[avatars.look(name).colour] += 1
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
