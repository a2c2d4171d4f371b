"""The list of games, and its filters."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from functools import partial
from itertools import groupby

from companion.core import clock
from companion.core.errors import Problem
from companion.core.words import count
from companion.games.registry import GAMES
from companion.history import listing, roster
from companion.history.listing import Filters, Listed
from companion.screens.history import parts
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, emoji, join, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row


def view(screen: Screen) -> Html:
    player = roster.find(screen.table, screen.get("player"))
    filters = Filters(
        screen.get("kind") if screen.get("kind") in GAMES else None,
        player.id if player else None,
        _day(screen.get("since")),
        _day(screen.get("until")),
        bool(screen.get("deleted")),
    )
    page = listing.page(screen.table, filters, parts.zone(screen), screen.number("panel", 1))
    filtered = filters != Filters(deleted=filters.deleted)
    clear = partial(screen.go, screen.page, deleted=screen.address.get("deleted"))
    kinds = [
        (None, "All"),
        *((key, widgets.short_title(game.title)) for key, game in GAMES.items()),
    ]
    kind_buttons = [
        screen.button(
            label, f"kind:{key}", partial(_filter, screen, kind=key), chosen=key == filters.kind
        )
        for key, label in kinds
    ]
    controls = row(
        div("tabs", kind_buttons, role="group", aria_label="Which game"),
        _opens(
            screen, "player", "👤", parts.name(player.name) if player else "Anyone", bool(player)
        ),
        _opens(
            screen,
            "dates",
            "📅",
            _dates_in_words(filters),
            bool(filters.first_day or filters.last_day),
        ),
        filtered and screen.button("Clear filters", "clear", clear, "quiet"),
        filtered and span("hint push", count(page.total, "game"), role="status"),
        classes="filters",
    )
    by_day = [(day, [*games]) for day, games in groupby(page.games, partial(_day_of, screen))]
    days = [
        tag(
            "section",
            "stack",
            tag("h2", "day", day),
            div("game-tiles", (parts.game_tile(screen, g) for g in games)),
            data_key=day,
            style=f"--games:{len(games)}",
        )
        for day, games in by_day
    ]
    return join(
        filters.deleted and _bin_heading(screen),
        controls,
        screen.get("pick") == "player" and _pick_player(screen, filters),
        screen.get("pick") == "dates" and _pick_dates(screen, filters),
        div("days", days)
        if days
        else parts.nothing("No games match." if filtered else "There are no games here."),
        # The page is kept in `panel` because a change of panel scrolls back to the top.
        parts.pager(screen, "panel", page.number, page.pages, "Newer", "Older"),
        not filters.deleted and _bin_link(screen),
    )


def _filter(screen: Screen, **changes: str | None) -> None:
    screen.set(**changes, panel=None, pick=None, find=None, people=None)


def _opens(screen: Screen, pick: str, symbol: str, label: Child, active: bool) -> Html:
    is_open = screen.get("pick") == pick
    words = [emoji(symbol), label, emoji("▴" if is_open else "▾")]
    return screen.link(
        words, f"pick:{pick}", "active" if active else "", pick=None if is_open else pick
    )


def _pick_player(screen: Screen, filters: Filters) -> Html:
    def choice(label: Child, player: str | None) -> Html:
        choose = partial(_filter, screen, player=player)
        return screen.button(label, f"player:{player}", choose, chosen=player == filters.player)

    everyone = [each for each in roster.people(screen.table) if each.games or not each.hidden]
    buttons = parts.people(screen, everyone, lambda p, cast: choice(cast(p.name), p.id), "options")
    return card("Whose games?", buttons, filters.player and row(choice("Anyone's", None)))


def _pick_dates(screen: Screen, filters: Filters) -> Html:
    today = datetime.now(parts.zone(screen)).date()

    def choose(fields: Mapping[str, str]) -> None:
        texts = {part: fields.get(part, "").strip() for part in ("since", "until")}
        since, until = map(_day, texts.values())
        if any(text and _day(text) is None for text in texts.values()):
            raise Problem(f"That is not a date. Write it like {today}.")
        if since and until and since > until:
            raise Problem("The first day comes after the last day.")
        _filter(screen, **{part: text or None for part, text in texts.items()})

    def box(label: str, part: str, day: date | None) -> Html:
        return widgets.text_box(label, part, str(day or ""), kind="date")

    spans = [
        screen.button(
            label,
            f"dates:{label}",
            partial(_filter, screen, since=str(since) if since else None, until=None),
            chosen=(since, None) == (filters.first_day, filters.last_day),
        )
        for label, since in (
            ("Any time", None),
            ("Today", today),
            ("Last 7 days", today - timedelta(days=6)),
            ("Last 30 days", today - timedelta(days=29)),
            ("This year", today.replace(month=1, day=1)),
        )
    ]
    boxes = box("First day", "since", filters.first_day), box("Last day", "until", filters.last_day)
    form = screen.form("dates", choose, boxes, widgets.submit("Show these days"), sent="asked")
    return card("Played when?", div("options", spans), form)


def _dates_in_words(filters: Filters) -> str:
    first, last = (
        day and f"{day.day} {day:%b %Y}" for day in (filters.first_day, filters.last_day)
    )
    if first and last:
        return first if first == last else f"{first} to {last}"
    return f"Since {first}" if first else f"Up to {last}" if last else "Any time"


def _bin_heading(screen: Screen) -> Html:
    words = tag("b", "", "Deleted games"), " count for nothing. Open one to bring it back."
    screen.back = ("All games", partial(screen.go, screen.page))
    return div("banner", span("grow", words))


def _bin_link(screen: Screen) -> Child:
    deleted = listing.counts(screen.table).deleted
    look = partial(screen.go, screen.page, deleted=1)
    label = [emoji("🗑️"), f"Deleted games ({deleted:,})"]
    return deleted > 0 and row(screen.button(label, "deleted", look, "quiet"), classes="pager")


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def _day_of(screen: Screen, game: Listed) -> str:
    return clock.day_in_words(clock.local(game.row.started_at, parts.zone(screen)))
