"""One saved game: its result, its replay, and ways to share it."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.core import clock
from companion.core.text import Joined, Plural, Text, all_of
from companion.history import listing
from companion.saves import copies, people
from companion.saves.saved import Saved, Unreadable
from companion.screens.history import parts
from companion.screens.kit import charts, details, proof, share, widgets
from companion.screens.kit.avatars import Avatars, avatars_of
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Fields, Screen
from companion.screens.kit.widgets import card, row
from companion.screens.registry import PAGES
from companion.transfer import importing, summary

_DIFFERENCES = 2


def view(screen: Screen) -> Html:
    game_id = screen.get("game")
    screen.back = Text("History"), partial(screen.set, game=None, tool=None, step=None)
    try:
        saved = screen.saves.open(game_id)
    except Unreadable as problem:
        deleted = listing.is_deleted(screen.saves, game_id)
        way = _restore(screen, game_id) if deleted else _delete(screen, game_id)
        body = card(Text("We can't open this game"), p("lead", problem.words), row(way))
        return widgets.page(parts.bar(screen, Text("History")), body, classes="history narrow")
    views = {
        "": (icon("trophy"), Text("Result"), _result),
        "replay": (icon("film"), Text("Replay"), _replay),
        "share": (icon("share-2"), Text("Share"), _share),
    }
    chosen = screen.get("tool") if screen.get("tool") in views else ""
    title = widgets.short_title(saved.game.title), parts.sample_pill(saved.row.sample)
    began = clock.in_words(saved.row.started_at, screen.zone)
    top = parts.bar(
        screen, title, began, widgets.tabs(screen, views, chosen, screen.address, "tool")
    )
    gone = saved.row.deleted_at and div(
        "banner caution",
        span("grow", Text("This game is deleted, and counts for nothing.")),
        _restore(screen, game_id),
    )
    body = views[chosen][2](screen, saved, avatars_of(screen, saved.names, game=saved.game))
    theme = span("", hidden=True, data_theme=saved.game.key)
    return join(widgets.page(top, gone, body, classes="history"), theme)


def _result(screen: Screen, saved: Saved[Any], avatars: Avatars) -> Html:
    game_id, live, page = saved.row.id, not saved.row.deleted_at, PAGES[saved.game.key]
    all_copies = copies.of(screen.saves, game_id)
    if saved.row.marked and (rivals := [copy for copy in all_copies if copy.row.marked])[1:]:
        # Changing the date or deleting would reach one copy only, so they wait for the choice.
        return join(_choice(screen, rivals), card(None, _notes(screen, saved)))
    correct = partial(screen.go, saved.game.page, game=game_id, view="log")
    # A rematch of a sample would be a real game between made-up people.
    again = live and saved.state.finished and not saved.row.sample
    rematch = partial(page.rematch, screen, saved)
    scores = card(
        Text("Score sheet"),
        widgets.sheet(saved.game.sheet(saved.replay), avatars),
        row(
            live and screen.button([icon("pencil"), Text("Correct")], "correct", correct, "big"),
            again and screen.button(Text("Play again"), "again", rematch, "primary big"),
            classes="fill last",
        ),
    )
    # The copy in use is this one, unless an old link has led to one that was set aside.
    others = [_copy(screen, copy, saved) for copy in all_copies if copy.row.id != game_id]
    other = widgets.fold("copies", Text("Another copy of this game"), div("abreast", others))
    changes = row(details.date_form(screen, saved), _delete(screen, game_id), classes="dated")
    more = other if others else _update(screen, saved)
    return join(
        saved.row.set_aside and _set_aside(screen, saved),
        div("side-by-side", _outcome(screen, saved, avatars), scores),
        charts.show(page.figures(saved.replay, avatars)),
        card(None, _notes(screen, saved), live and [changes, more]),
    )


def _update(screen: Screen, saved: Saved[Any]) -> Child:
    """The import's own notice is gone after a reload, so its Undo is here too."""
    if (done := saved.log.done) is None or done.action.kind != "update":
        return None
    when = clock.in_words(done.action.at, screen.zone)
    words = Text("An import brought this game up to date: {when}.", when=when)
    return parts.update_line(screen, importing.Update(saved.row.id, done.number, words))


def _choice(screen: Screen, both: list[Saved[Any]]) -> Html:
    words = Text("This game was changed on two devices. Which copy is right? Nothing is deleted.")
    cards = [_copy(screen, copy, both[n - 1]) for n, copy in enumerate(both)]
    return join(
        div("banner caution lead", icon("copy"), span("grow", words)),
        div("abreast level copies", cards),
    )


def _copy(screen: Screen, copy: Saved[Any], other: Saved[Any]) -> Html:
    theirs = [replace(event, at=None) for event in other.replay.events]
    own = [
        copy.replay.steps[n + 1].headline.text
        for n, event in enumerate(copy.replay.events)
        if theirs[n : n + 1] != [replace(event, at=None)]
    ]
    differs = Text("Only in this copy: {entries}", entries=Joined(own[:_DIFFERENCES]))
    changed, start = clock.in_words(copy.row.touched_at, screen.zone), copy.row.started_at
    dated = Text("In this copy it was played on {day}.", day=parts.day_of(screen, start))
    return card(
        summary.outcome(copy),
        p("hint", Text("Last changed: {when}", when=changed)),
        widgets.sheet(copy.game.sheet(copy.replay), avatars_of(screen, copy.names, game=copy.game)),
        bool(own) and p("why warning", differs, len(own) > _DIFFERENCES and " …"),
        start != other.row.started_at and p("why warning", dated),
        _keep(screen, copy),
    )


def _set_aside(screen: Screen, copy: Saved[Any]) -> Html:
    words = Text("Another copy of this game was chosen, so this one counts for nothing.")
    return div("banner caution", span("grow", words), _keep(screen, copy))


def _keep(screen: Screen, copy: Saved[Any]) -> Html:
    def choose() -> None:
        screen.set(game=copies.choose(screen.saves, copy.row.id, copy.row.revision))
        screen.tell("good", Text("This copy counts now. The other waits at the foot of this page."))

    key = f"keep:{copy.row.id}:{copy.row.revision}"
    return screen.button(Text("Keep this copy"), key, choose, "primary big", careful=True)


def _notes(screen: Screen, saved: Saved[Any]) -> Html:
    def annotate(fields: Fields) -> None:
        was = fields.was.get("place", ""), fields.was.get("notes", "")
        typed = fields.get("place", ""), fields.get("notes", "")
        if screen.saves.annotate(saved.row.id, *typed, was):
            screen.tell("warn", Text("Another screen saved notes meanwhile, so both are kept."))
        else:
            screen.tell("good", Text("The place and notes are saved."))

    return screen.form(
        f"annotate:{saved.row.id}",
        annotate,
        widgets.text_box(Text("Played at"), "place", saved.row.location or ""),
        widgets.text_box(Text("Notes"), "notes", saved.row.notes or "", lines=2),
        widgets.submit(Text("Save")),
        classes="notes",
        sent="any_tap",
    )


def _outcome(screen: Screen, saved: Saved[Any], avatars: Avatars) -> Html:
    row = saved.row
    if not saved.state.finished:
        resume = partial(screen.go, saved.game.page, game=row.id)
        return card(
            None,
            div("pieces", map(avatars.piece, saved.state.seats)),
            tag("h2", "", summary.outcome(saved)),
            not row.deleted_at and screen.button(Text("Carry on"), "resume", resume, "primary big"),
            classes="welcome",
        )
    minutes = clock.minutes_between(row.started_at, row.finished_at)
    lasted = minutes and Plural("{n} minute", "{n} minutes", minutes)
    return share.podium(saved, avatars, lasted, screen)


def _replay(screen: Screen, saved: Saved[Any], avatars: Avatars) -> Html:
    """The table as it stood after each entry, a step at a time."""
    steps, progress = saved.replay.steps, saved.game.progress
    last = len(steps) - 1
    at = min(screen.number("step"), last)
    step = steps[at]
    # Where each stage or round begins.
    marks = [n for n in range(1, last) if progress(steps[n].state) != progress(steps[n - 1].state)]
    before = max((n for n in marks if n < at), default=0)
    after = min((n for n in marks if n > at), default=last)

    def move(key: str, label: Child, name: Text, to: int, classes: str = "") -> Html:
        on = partial(screen.set, step=to) if 0 <= to <= last and to != at else None
        return screen.button(label, f"step:{key}", on, classes, repeats=True, name=name)

    where = span(
        "position",
        tag("b", "", progress(step.state) if at else Text("Set-up")),
        " ",
        span("hint", Text("Step {number} of {steps}", number=at, steps=last)),
        style=f"--share:{at / max(last, 1):.3f}",
    )
    controls = div(
        "transport",
        where,
        move("start", icon("skip-back"), Text("To the start"), 0),
        move("earlier", icon("rewind"), Text("Skip back"), before),
        move("back", icon("chevron-left"), Text("Back one step"), at - 1, "stride"),
        move("next", icon("chevron-right"), Text("Next step"), at + 1, "stride primary"),
        move("later", icon("fast-forward"), Text("Skip ahead"), after),
        move("end", icon("skip-forward"), Text("To the end"), last),
    )
    board = PAGES[saved.game.key].board(step.state, avatars)
    caption = div("grow", widgets.reason(step.headline), aria_live="polite")
    return join(
        controls,
        div("caption", caption, proof.why(screen, [*step.said, *step.warnings])),
        div("stack fills", board, widgets.reasons(step.warnings, "warning")),
    )


def _share(screen: Screen, saved: Saved[Any], avatars: Avatars) -> Html:
    printing = icon("printer"), Text("Print the score sheet")
    saving = icon("download"), Text("Download the game file")
    sheet = widgets.download(screen, printing, "sheet", game=saved.row.id)
    file = widgets.download(screen, saving, "game", game=saved.row.id)
    return card(None, share.panel(screen, saved, sheet, file), classes="sharing")


def _delete(screen: Screen, game_id: str) -> Html:
    def delete() -> None:
        screen.saves.set_deleted(game_id, True)
        undo = Text("Undo"), partial(_bring_back, screen, game_id)
        screen.tell("good", Text("Deleted. It waits among the deleted games."), offer=undo)

    label = icon("trash-2"), Text("Delete this game")
    return screen.button(label, "delete", delete, "danger push")


def _restore(screen: Screen, game_id: str) -> Html:
    restore = partial(_bring_back, screen, game_id)
    return screen.button(Text("Bring it back"), "restore", restore, "primary")


def _bring_back(screen: Screen, game_id: str) -> None:
    def restore() -> None:
        if apart := people.bring_back(screen.saves, game_id):
            said = Text(
                "The game is back, and the merge of {names} is undone.", names=all_of(apart)
            )
            screen.tell("good", said)
        screen.set(deleted=None)

    if merged := people.merged_since(screen.saves, game_id):
        question = Text(
            "{names} played this game, and have been merged since. Separate them?",
            names=all_of(merged),
        )
        screen.confirm(question, Text("Separate them and bring it back"), restore)
    else:
        restore()
