"""One saved game: its result, its replay, and ways to share it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from companion.core import clock
from companion.core.words import count
from companion.history import listing
from companion.screens.history import parts, replay
from companion.screens.kit import charts, widgets
from companion.screens.kit.cast import cast_of
from companion.screens.kit.markup import Child, Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row
from companion.screens.registry import PAGES
from companion.table.saved import Saved, Unreadable
from companion.transfer import bg_stats, summary


def view(screen: Screen) -> Html:
    game_id = screen.get("game")
    back = screen.link("‹ History", "back", game=None, tool=None, step=None)
    try:
        saved = screen.table.open(game_id)
    except Unreadable as problem:
        deleted = listing.is_deleted(screen.table, game_id)
        ways = row(back, _restore(screen, game_id) if deleted else _delete(screen, game_id))
        body = card("We can't open this game", p("lead", str(problem)), ways)
        return widgets.page(widgets.bar(screen, "History"), body, classes="narrow")
    views = {"": ("Result", _result), "replay": ("Replay", replay.view), "share": ("Share", _share)}
    chosen = screen.get("tool") if screen.get("tool") in views else ""
    buttons = [
        screen.button(
            label, f"tool:{key}", partial(screen.set, tool=key or None), chosen=key == chosen
        )
        for key, (label, _) in views.items()
    ]
    title = [saved.game.title, bool(saved.row.sample) and parts.pill("Sample")]
    when = clock.in_words(saved.row.started_at, parts.zone(screen))
    top = widgets.bar(screen, title, when, back, tag("nav", "tabs", buttons, aria_label="Views"))
    gone = saved.row.deleted_at and div(
        "banner sampled",
        span("grow", tag("b", "", "This game is deleted,"), " and counts for nothing."),
        _restore(screen, game_id),
    )
    return widgets.page(top, gone, views[chosen][1](screen, saved))


def _result(screen: Screen, saved: Saved[Any]) -> Html:
    game_id, live = saved.row.id, not saved.row.deleted_at

    def annotate(fields: Mapping[str, str]) -> None:
        screen.table.annotate(game_id, fields.get("place", ""), fields.get("notes", ""))
        screen.tell("good", "The place and notes are saved.")

    correct = partial(screen.go, saved.game.page, game=game_id, view="log")
    scores = card(
        "Score sheet",
        widgets.sheet(saved.game.sheet(saved.replay), cast_of(screen, saved.names)),
        live
        and row(
            screen.button([icon("✏️"), "Correct"], "correct", correct),
            _delete(screen, game_id),
        ),
    )
    notes = screen.form(
        f"annotate:{game_id}",
        annotate,
        widgets.text_box("Place", "place", saved.row.location or ""),
        widgets.text_box("Notes", "notes", saved.row.notes or "", lines=3),
        widgets.submit("Save"),
        classes="notes",
    )
    return join(
        _outcome(screen, saved),
        div("split aside-right", scores, card("Place and notes", notes)),
        charts.show(
            screen, PAGES[saved.game.key].figures(saved.replay, cast_of(screen, saved.names))
        ),
    )


def _outcome(screen: Screen, saved: Saved[Any]) -> Html:
    row = saved.row
    if not saved.state.finished:
        resume = partial(screen.go, saved.game.page, game=row.id)
        return div(
            "banner",
            tag("h2", "grow", summary.outcome(saved)),
            not row.deleted_at and screen.button("Carry on", "resume", resume, "primary big"),
        )
    minutes = clock.minutes_between(row.started_at, row.finished_at)
    lasted = count(minutes, "minute") if minutes and minutes < 12 * 60 else None
    detail = " · ".join(filter(None, (count(len(saved.state.seats), "player"), lasted)))
    again = partial(PAGES[saved.game.key].rematch, screen, saved)
    return div(
        "banner gold",
        div("grow", widgets.winners(saved.state.winners, cast_of(screen, saved.names), detail)),
        # A rematch of a sample would be a real game between made-up people.
        not row.sample and screen.button("Play again", "again", again, "primary big"),
    )


def _share(screen: Screen, saved: Saved[Any]) -> Html:
    def way(button: Html, words: str) -> Child:
        return div("way", button, p("hint", words))

    game_id, link = saved.row.id, bg_stats.link(saved)
    chat = card("For a chat", parts.to_copy(summary.of_game(saved, parts.zone(screen))))
    sheet = widgets.download(screen, [icon("🖨️"), "Print the score sheet"], "sheet", game=game_id)
    file = widgets.download(screen, [icon("💾"), "Download the game file"], "game", game=game_id)
    keep = card(
        "To keep",
        way(sheet, "Opens a clean page for the printer."),
        way(file, "Another Race Companion can import it, move for move."),
        link
        and way(
            widgets.outside([icon("📊"), "Log in BG Stats"], link),
            "Sends the names, result, place and notes to the BG Stats app.",
        ),
    )
    return div("cards", chat, keep)


def _delete(screen: Screen, game_id: str) -> Html:
    delete = partial(screen.table.set_deleted, game_id, True)
    return screen.button("Delete this game", "delete", delete, "danger push")


def _restore(screen: Screen, game_id: str) -> Html:
    def restore() -> None:
        screen.table.set_deleted(game_id, False)
        screen.set(deleted=None)

    return screen.button("Bring it back", "restore", restore, "primary")
