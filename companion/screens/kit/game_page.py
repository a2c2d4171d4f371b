"""What surrounds either game: the bar with undo, the tabs, and the views that both have."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic
from urllib.parse import urlencode

from msgspec.structs import replace

from companion.core.errors import Problem
from companion.core.events import Event, Note
from companion.core.replay import Game, S
from companion.screens import boards
from companion.screens.kit import charts, log, widgets
from companion.screens.kit.markup import Child, Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row

_OPEN_SHEET_ROWS = 4

# Each house rule: its clause, its question, and its settings in players' words.
HOUSE_RULES: dict[str, tuple[str, str, dict[str, str]]] = {
    "starter": (
        "JR-12",
        "Who starts later stages",
        {"rotate": "One seat on each stage", "fixed": "Always left of the first starter"},
    ),
    "ties": ("JR-15", "Ties", {"shared": "Share the win", "last_stage": "Best last stage wins"}),
    "rounding": ("GT-7", "Halves round", {"up": "Up", "down": "Down"}),
    "gum_step": (
        "GT-1",
        "The step out of the gum",
        {"before": "Is halved with the rest", "after": "Is exempt"},
    ),
}


@dataclass(frozen=True)
class GamePage(Generic[S]):
    game: Game[S]
    setup: Callable[[Screen], Html]
    tools: dict[str, Callable[[Screen], Html]]
    play: Callable[[Sitting[S]], Html]
    more: Callable[[Sitting[S]], Html]
    fix: Callable[[Sitting[S], int, Event], Html]

    def __call__(self, screen: Screen) -> Html:
        if not screen.get("game"):
            return self.tools.get(screen.get("tool"), self.setup)(screen)
        saved = screen.table.open(screen.get("game"))
        if saved.game is not self.game:
            there = partial(screen.go, saved.game.page, game=saved.row.id)
            return _detour(screen, f"This is a game of {saved.game.title}.", "Open it", there)
        if saved.row.deleted_at:
            back = partial(screen.table.set_deleted, saved.row.id, False)
            return _detour(screen, "This game has been deleted.", "Bring it back", back)
        screen.revision, screen.keep_awake = saved.row.revision, not saved.state.finished
        sitting: Sitting[S] = Sitting(screen, saved)
        if screen.get("view") == "tv":
            screen.keep_awake = True
            return _television(sitting)
        return widgets.page(_bar(sitting), self._body(sitting))

    def _body(self, sitting: Sitting[S]) -> Html:
        if (index := log.being_fixed(sitting)) is not None:
            event = sitting.saved.replay.events[index]
            editor = None if isinstance(event, Note) else self.fix(sitting, index, event)
            return log.fix_frame(sitting, index, editor)
        match sitting.screen.get("view"):
            case "log":
                return log.view(sitting)
            case "charts":
                return _charts(sitting)
            case "more":
                return div("cards", self.more(sitting), _extras(sitting))
            case _:
                return self.play(sitting)


def house_rules(screen: Screen, house: Any, on: Callable[[Any], object]) -> Html:
    def choose(name: str, value: str) -> None:
        if value != getattr(house, name):
            on(replace(house, **{name: value}))

    rows = []
    for name in house.__struct_fields__:
        rule, question, settings = HOUSE_RULES[name]
        heading = [question, widgets.cite(screen, rule)]
        chosen = getattr(house, name)
        pick = partial(choose, name)
        rows.append(screen.choices(question, name, settings.items(), chosen, pick, heading=heading))
    return join(rows)


def panel(sitting: Sitting[Any], title: Child, *body: Child) -> Html:
    """One task on its own, with a way back."""
    close = sitting.screen.button("‹ Back", "back", sitting.to, "quiet")
    return join(div("panel-head", close, tag("h2", "", title)), *body)


def tool(screen: Screen, title: str, *body: Child) -> Html:
    """A one-off tool, outside any game."""
    again = screen.link("Start again", "again", draft=None, who=None)
    top = widgets.bar(screen, title, "One-off: nothing is saved", row(again, classes="push"))
    return widgets.page(top, *body)


def _detour(screen: Screen, message: str, label: str, on: Callable[[], object]) -> Html:
    body = card(message, screen.button(label, "detour", on, "primary"))
    return widgets.page(widgets.bar(screen, "Race Companion"), body, classes="narrow")


def _bar(sitting: Sitting[Any]) -> Html:
    screen, saved = sitting.screen, sitting.saved
    views = [("", "Play"), ("charts", "Charts"), ("log", "Log"), ("more", "More")]
    steps = []
    for verb, arrow, words, top, act in (
        ("Undo", "↶", saved.undoes, saved.log.done, sitting.undo),
        ("Redo", "↷", saved.redoes, saved.log.undone, sitting.redo),
    ):
        label = [icon(arrow), span("two-lines", tag("b", "", verb), " ", span("small", words))]
        # The key names the action, so two quick taps cannot take back two.
        key, on = f"{verb}:{top and top.number}", top and partial(act, top.number)
        steps.append(screen.button(label, key, on or None, f"step {verb.lower()}"))
    desk = partial(screen.go, "rules", game=saved.row.id)
    return widgets.bar(
        screen,
        saved.game.title,
        "Finished" if saved.state.finished else saved.game.progress(saved.state),
        widgets.tabs(screen, views, screen.get("view"), "game", "mode"),
        screen.button([icon("📖"), span("wide", "Rules")], "desk", desk, "desk", name="Rules"),
        div("steps", steps),
    )


def _charts(sitting: Sitting[Any]) -> Html:
    scores = sitting.saved.game.sheet(sitting.saved.replay)
    sheet = widgets.sheet(scores, sitting.cast)
    # A long sheet folds away, or it would push the charts off the screen.
    long = len(scores.rows) > _OPEN_SHEET_ROWS
    top = widgets.fold("sheet", "Score sheet", sheet) if long else card("Score sheet", sheet)
    return join(top, charts.show(sitting.screen, boards.figures(sitting.saved)))


def _television(sitting: Sitting[Any]) -> Html:
    saved = sitting.saved
    heading = tag("h1", "", saved.game.title, span("sub", saved.game.progress(saved.state)))
    return div("tv", heading, boards.board(saved.state, sitting.cast))


def _extras(sitting: Sitting[Any]) -> Iterable[Html]:
    screen, saved = sitting.screen, sitting.saved
    setup = saved.replay.setup

    def note(fields: Any) -> None:
        if not (text := fields.get("text", "").strip()):
            raise Problem("Type the note first.")
        sitting.record_and_tell(Note(text))

    yield card(
        "House rules",
        house_rules(screen, setup.house, lambda h: sitting.change_setup(replace(setup, house=h))),
        p("hint", "A change applies to the whole game, from its start."),
    )
    query = urlencode({"game": saved.row.id})
    yield card(
        "Keep and share",
        screen.form(
            "note", note, widgets.text_box("A note", "text"), widgets.submit("Add"), clear=True
        ),
        row(
            widgets.outside("Scoreboard for a TV", f"?{query}&view=tv"),
            widgets.download(screen, "Download this game", "game", game=saved.row.id),
            screen.button(
                "See it in History", "history", partial(screen.go, "history", game=saved.row.id)
            ),
        ),
        widgets.sleep_hint(),
    )
