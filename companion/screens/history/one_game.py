"""One saved game: its result, its replay, and ways to share it."""

from functools import partial
from typing import Any

from companion.core import clock
from companion.core.words import count, listed
from companion.history import listing
from companion.screens.history import parts, replay
from companion.screens.kit import charts, details, share, widgets
from companion.screens.kit.cast import Cast, cast_of
from companion.screens.kit.markup import Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.taps import Fields
from companion.screens.kit.widgets import card, row
from companion.screens.registry import PAGES
from companion.table import people
from companion.table.saved import Saved, Unreadable
from companion.transfer import summary

_LONGEST_SITTING_MINUTES = 12 * 60


def view(screen: Screen) -> Html:
    game_id = screen.get("game")
    screen.back = ("History", partial(screen.set, game=None, tool=None, step=None))
    try:
        saved = screen.table.open(game_id)
    except Unreadable as problem:
        deleted = listing.is_deleted(screen.table, game_id)
        way = _restore(screen, game_id) if deleted else _delete(screen, game_id)
        body = card("We can't open this game", p("lead", str(problem)), row(way))
        return widgets.page(parts.bar(screen, "History"), body, classes="history narrow")
    views = {
        "": ("🏆", "Result", _result),
        "replay": ("🎞️", "Replay", replay.view),
        "share": ("📤", "Share", _share),
    }
    chosen = screen.get("tool") if screen.get("tool") in views else ""
    buttons = [
        screen.button(
            parts.tab(symbol, label),
            f"tool:{key}",
            partial(screen.set, tool=key or None),
            chosen=key == chosen,
        )
        for key, (symbol, label, _) in views.items()
    ]
    title = [widgets.short_title(saved.game.title), bool(saved.row.sample) and parts.pill("Sample")]
    when = clock.in_words(saved.row.started_at, parts.zone(screen))
    top = parts.bar(screen, title, when, tag("nav", "tabs", buttons, aria_label="Views"))
    gone = saved.row.deleted_at and div(
        "banner sampled",
        span("grow", tag("b", "", "This game is deleted,"), " and counts for nothing."),
        _restore(screen, game_id),
    )
    return widgets.page(top, gone, views[chosen][2](screen, saved), classes="history")


def _result(screen: Screen, saved: Saved[Any]) -> Html:
    game_id, live = saved.row.id, not saved.row.deleted_at
    cast, page = cast_of(screen, saved.names), PAGES[saved.game.key]
    correct = partial(screen.go, saved.game.page, game=game_id, view="log")
    # A rematch of a sample would be a real game between made-up people.
    again = live and saved.state.finished and not saved.row.sample
    scores = card(
        "Score sheet",
        widgets.sheet(saved.game.sheet(saved.replay), cast),
        row(
            live and screen.button([emoji("✏️"), "Correct"], "correct", correct, "big"),
            again
            and screen.button(
                "Play again", "again", partial(page.rematch, screen, saved), "primary big"
            ),
            classes="fill last",
        ),
    )
    facts = card(
        None,
        _notes(screen, saved),
        live and row(details.date_form(screen, saved), _delete(screen, game_id), classes="dated"),
        classes="occasion",
    )
    figures = page.figures(saved.replay, cast)
    return join(
        div("one-game", _outcome(screen, saved, cast), scores, facts),
        bool(figures) and charts.show(figures),
    )


def _notes(screen: Screen, saved: Saved[Any]) -> Html:
    def annotate(fields: Fields) -> None:
        was = fields.was.get("place", ""), fields.was.get("notes", "")
        typed = fields.get("place", ""), fields.get("notes", "")
        if screen.table.annotate(saved.row.id, *typed, was):
            screen.tell("warn", "Another screen saved notes meanwhile, so both are kept.")
        else:
            screen.tell("good", "The place and notes are saved.")

    return screen.form(
        f"annotate:{saved.row.id}",
        annotate,
        widgets.text_box("Place", "place", saved.row.location or ""),
        widgets.text_box("Notes", "notes", saved.row.notes or "", lines=2),
        widgets.submit("Save"),
        classes="notes",
        sent="any_tap",
    )


def _outcome(screen: Screen, saved: Saved[Any], cast: Cast) -> Html:
    row = saved.row
    if not saved.state.finished:
        resume = partial(screen.go, saved.game.page, game=row.id)
        return card(
            None,
            div("paddock", map(cast.car, saved.state.seats)),
            tag("h2", "", summary.outcome(saved)),
            not row.deleted_at and screen.button("Carry on", "resume", resume, "primary big"),
            classes="welcome",
        )
    minutes = clock.minutes_between(row.started_at, row.finished_at)
    lasted = minutes and minutes < _LONGEST_SITTING_MINUTES and count(minutes, "minute")
    detail = " · ".join(filter(None, (count(len(saved.state.seats), "player"), lasted or None)))
    return share.podium(saved, cast, detail)


def _share(screen: Screen, saved: Saved[Any]) -> Html:
    game_id = saved.row.id
    sheet = widgets.download(screen, [emoji("🖨️"), "Print the score sheet"], "sheet", game=game_id)
    file = widgets.download(screen, [emoji("💾"), "Download the game file"], "game", game=game_id)
    return card(None, share.panel(screen, saved, sheet, file), classes="sharing")


def _delete(screen: Screen, game_id: str) -> Html:
    def delete() -> None:
        screen.table.set_deleted(game_id, True)
        undo = ("Undo", partial(_bring_back, screen, game_id))
        screen.tell("good", "Deleted. It waits among the deleted games.", offer=undo)

    return screen.button("Delete this game", "delete", delete, "danger push")


def _restore(screen: Screen, game_id: str) -> Html:
    restore = partial(_bring_back, screen, game_id)
    return screen.button("Bring it back", "restore", restore, "primary")


def _bring_back(screen: Screen, game_id: str) -> None:
    def restore() -> None:
        if apart := people.bring_back(screen.table, game_id):
            screen.tell("good", f"The game is back, and the merge of {listed(apart)} is undone.")
        screen.set(deleted=None)

    if merged := people.merged_since(screen.table, game_id):
        question = f"{listed(merged)} played this game, and have been merged since. Separate them?"
        screen.confirm(question, "Separate them and bring it back", restore)
    else:
        restore()
