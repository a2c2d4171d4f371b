"""What a game brings to the screens, and the views that every game has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Generic
from urllib.parse import parse_qsl, urlencode

from companion.core.errors import Problem
from companion.core.events import Event, Note
from companion.core.replay import Game, Replay, S
from companion.core.text import Text, Words
from companion.rulebook.worked import Worked
from companion.saves.saved import Saved
from companion.screens.kit import charts, details, line_up, log, tutorial, widgets
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.cover import Shortcut
from companion.screens.kit.house_rules import in_force, switches
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.opened_game import KEPT, OpenedGame
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

_OPEN_SHEET_ROWS = 4
_VIEWS = {
    "": (icon("flag"), Text("Play")),
    "charts": (icon("chart-line"), Text("Charts")),
    "log": (icon("scroll-text"), Text("Log")),
    "more": (icon("settings"), Text("More")),
}


class GamePage(ABC, Generic[S]):
    """Each game is one subclass, which needs only `game`, `setup` and `play`."""

    game: Game[S]
    tools: ClassVar[Mapping[str, Callable[[Screen], Html]]] = {}
    """The one-off tools, by the `tool` part of their address."""
    lessons: Sequence[Callable[[Screen], tutorial.Lesson]] = ()

    @abstractmethod
    def setup(self, screen: Screen, /) -> Html: ...

    @abstractmethod
    def play(self, opened: OpenedGame[S], /) -> Html: ...

    def more(self, opened: OpenedGame[S], /) -> Child:
        return None

    def fix(self, opened: OpenedGame[S], index: int, event: Event, /) -> Child:
        """The editor of the entry at this place."""
        return None

    def board(self, state: S, avatars: Avatars, /) -> Child:
        """The table at one moment, with nothing to tap."""
        return None

    def television(self, opened: OpenedGame[S], /) -> Child:
        return self.board(opened.state, opened.avatars)

    def to_do(self, opened: OpenedGame[S], /) -> Child:
        """What the table has still to do, above every view but a panel or a correction."""
        return None

    def has_charts(self, state: S, /) -> bool:
        return True

    def figures(self, replay: Replay[S], avatars: Avatars, /) -> Sequence[charts.Chart]:
        return ()

    def rematch(self, screen: Screen, saved: Saved[S], /) -> None:
        line_up.rematch(screen, saved, self.game.playing(saved.state), saved.replay.setup)

    def picture(self, screen: Screen, clause: str, house: Mapping[str, str], /) -> Child:
        """For the desk: a clause as a picture, under these house rules."""
        return None

    def resolver(self, wanted: str | Worked, house: Mapping[str, str], /) -> Shortcut | None:
        """For the desk: the way into a tool that a clause names, or that a question fills in."""
        return None

    def working(self, screen: Screen, worked: Worked, /) -> Child:
        """For the desk: a question with numbers, as it was read and worked out."""
        return None

    def __call__(self, screen: Screen) -> Html:
        return join(self._page(screen), span("", hidden=True, data_theme=self.game.key))

    def _page(self, screen: Screen) -> Html:
        if screen.get("tool") == "learn" and self.lessons:
            return tutorial.view(screen, self.game, self.lessons)
        if not screen.get("game"):
            return self.tools.get(screen.get("tool"), self.setup)(screen)
        saved = screen.saves.open(screen.get("game"))
        if saved.game is not self.game:
            there = partial(screen.go, saved.game.page, game=saved.row.id)
            other = Text("This is a game of {game}.", game=saved.game.title)
            return _detour(screen, other, Text("Open it"), there)
        if saved.row.deleted_at:
            back = partial(screen.saves.set_deleted, saved.row.id, False)
            return _detour(screen, Text("This game has been deleted."), Text("Bring it back"), back)
        if screen.get("view") == "tv":
            return self._television(screen, saved)
        screen.revision, screen.keep_awake = saved.row.revision, not saved.state.finished
        opened: OpenedGame[S] = OpenedGame(screen, saved)
        body = self._body(opened)
        to_do = not (screen.get("fix") or screen.get("panel")) and self.to_do(opened)
        bar = _bar(opened, bool(self.lessons), self.has_charts(saved.state))
        return widgets.page(bar, to_do, body)

    def _body(self, opened: OpenedGame[S]) -> Html:
        screen = opened.screen
        if screen.get("fix"):
            if (index := log.being_fixed(opened)) is None:
                return _overtaken(
                    opened, Text("That entry has just been removed on another screen")
                )
            event = opened.saved.replay.events[index]
            editor = None if isinstance(event, Note) else self.fix(opened, index, event)
            return log.fix_frame(opened, index, editor)
        if not opened.hold_panel():
            return _overtaken(opened, Text("Play has moved on since you opened this"))
        match screen.get("view"):
            case "log":
                return log.view(opened)
            case "charts":
                return self._charts(opened)
            case "more":
                return div("columns", self.more(opened), self._extras(opened))
            case _:
                return self.play(opened)

    def _charts(self, opened: OpenedGame[S]) -> Html:
        replay = opened.saved.replay
        scores = self.game.sheet(replay)
        sheet = widgets.sheet(scores, opened.avatars)
        drawn = charts.show(self.figures(replay, opened.avatars))
        # A long sheet folds away, or it would push the charts off the screen.
        if drawn and len(scores.rows) > _OPEN_SHEET_ROWS:
            return join(widgets.fold("sheet", Text("Score sheet"), sheet), drawn)
        return join(card(Text("Score sheet"), sheet), drawn)

    def _television(self, screen: Screen, saved: Saved[S]) -> Html:
        if saved.state.finished and (following := screen.saves.rematch_of(saved.row.id)):
            saved = screen.saves.open(following)
            screen.set(game=following)
        screen.keep_awake = True
        progress = Text("Finished") if saved.state.finished else self.game.progress(saved.state)
        heading = tag("h1", "", self.game.title, " ", span("sub", progress))
        return div("tv", heading, self.television(OpenedGame(screen, saved)))

    def _extras(self, opened: OpenedGame[S]) -> Iterable[Html]:
        screen, saved = opened.screen, opened.saved

        def note(fields: Mapping[str, str]) -> None:
            if not (text := fields.get("text", "").strip()):
                raise Problem(Text("Type the note first."))
            opened.record_and_tell(Note(text))

        yield details.players_card(opened)
        if rules := switches(screen, self.game.key, in_force(screen, self.game.key)):
            yield card(
                Text("House rules"),
                rules,
                p("hint", Text("A change applies to the whole game, from its start.")),
            )
        box = widgets.text_box(Text("A note"), "text")
        history = partial(screen.go, "history", game=saved.row.id)
        learn = partial(tutorial.open_it, screen, self.game, saved.row.id)
        yield card(
            Text("Keep and share"),
            screen.form("note", note, box, widgets.submit(Text("Add")), clear=True, sent="asked"),
            row(
                television_link(opened),
                widgets.download(screen, Text("Download this game"), "game", game=saved.row.id),
                screen.button(Text("See it in History"), "history", history),
                bool(self.lessons) and screen.button(Text("How to play"), "learn-again", learn),
                widgets.speaker("in-page"),
            ),
            widgets.sleep_hint(),
        )


def television_link(opened: OpenedGame[Any], classes: str = "") -> Html:
    screen, saved = opened.screen, opened.saved
    if not screen.host.second_screens:
        return join()
    address = screen.href(saved.game.page, game=saved.row.id, view="tv")
    return widgets.outside([icon("tv"), Text("TV view")], address, classes)


def panel(opened: OpenedGame[Any], body: Html) -> Html:
    """One task on its own. The bar then holds the one way back."""
    opened.screen.back = opened.screen.back or (Text("Back"), opened.to)
    return body


def tool(
    screen: Screen, title: Words, *body: Child, again: Callable[[], object] | None = None
) -> Html:
    """A one-off tool, outside any game. `again` clears it, keeping what is a setting."""
    if screen.get("back") and not screen.back:
        page, _, query = screen.get("back").partition("?")
        screen.back = (Text("Back"), partial(screen.go, page, **dict(parse_qsl(query))))
    restart = screen.button(
        Text("Start again"), "again", again or partial(screen.set, draft=None, who=None)
    )
    top = widgets.bar(
        screen,
        title,
        Text("Nothing is saved"),
        widgets.speaker(),
        restart,
        screen.undo and widgets.undo(screen, "", None, None),
    )
    return widgets.page(top, *body)


def here(screen: Screen) -> str:
    """For the `back` part of a tool's address, which gives the tool a way back to this view."""
    address = {name: value for name, value in screen.address.items() if name != "back"}
    return f"{screen.page}?{urlencode(address)}"


def _overtaken(opened: OpenedGame[Any], title: Words) -> Html:
    """Stays until it is read, so that a finger already on its way saves nothing."""
    screen = opened.screen
    screen.back = (Text("Back"), partial(opened.to, view=screen.address.get("view")))
    latest = opened.saved.undoes
    return card(
        title,
        latest and p("lead", Text("The latest change: {what}.", what=latest)),
        p("lead", Text("Nothing more can be saved from here.")),
        screen.button(Text("See the Log"), "to-log", partial(opened.to, view="log"), "big"),
        classes="welcome",
    )


def _detour(screen: Screen, message: Words, label: Words, on: Callable[[], object]) -> Html:
    body = card(message, screen.button(label, "detour", on, "primary"))
    return widgets.page(widgets.bar(screen, "Race Companion"), body, classes="narrow")


def _bar(opened: OpenedGame[Any], teaches: bool, charts: bool) -> Html:
    screen, saved = opened.screen, opened.saved
    done, undone = saved.log.done, saved.redoable
    views = {key: face for key, face in _VIEWS.items() if charts or key != "charts"}
    kept = {name: screen.address.get(name) for name in KEPT}
    # A scene or a correction is half entered in the address, and must be there on the way back.
    rest = urlencode({name: part for name, part in screen.address.items() if name not in KEPT})
    desk = partial(screen.go, "rules", **kept, left=rest or None)
    learn = partial(tutorial.open_it, screen, saved.game, saved.row.id)
    # A key names its action, so a tap made from an older screen cannot take back another.
    return widgets.bar(
        screen,
        widgets.short_title(saved.game.title),
        Text("Finished") if saved.state.finished else saved.game.progress(saved.state),
        teaches
        and not screen.undo
        and not saved.log.length
        and screen.button(
            [icon("graduation-cap"), span("name", Text("Learn"))],
            "learn",
            learn,
            "tool learn",
            name=Text("Learn to play"),
        ),
        undone is not None
        and not screen.undo
        and screen.button(
            [icon("redo-2"), span("name", Text("Redo"))],
            f"Redo:{undone.number}",
            partial(opened.redo, undone.number),
            "tool redo",
            name=Text("Redo: {what}", what=saved.redoes or ""),
        ),
        screen.back is None and widgets.tabs(screen, views, screen.get("view"), KEPT),
        screen.button([icon("book-open"), span("name", Text("Rules"))], "desk", desk, "tool desk"),
        widgets.speaker(),
        widgets.undo(
            screen,
            f"Undo:{done and done.number}",
            saved.undoes,
            partial(opened.undo, done.number) if done else None,
        ),
        classes="game-bar",
    )
