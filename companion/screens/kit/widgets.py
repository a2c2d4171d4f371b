"""Small parts that every page shares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from companion.core.replay import Sheet, Why
from companion.core.text import Text, Words
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Handler, Screen

Views = Mapping[str, tuple[Html, Text, *tuple[object, ...]]]


def bar(
    screen: Screen, title: Child, subtitle: Child = None, *parts: Child, classes: str = ""
) -> Html:
    """The top of every page but Home. Set `screen.back` first, for a way back other than Home."""
    if screen.back:
        way = screen.button([icon("chevron-left"), screen.back[0]], "back", screen.back[1], "back")
    else:
        way = screen.button(
            icon("house"), "home", partial(screen.go, ""), "home", name=Text("Home")
        )
    heading = div("title", tag("h1", "", title), " ", subtitle and span("sub", subtitle))
    return tag("header", f"bar {classes}".strip(), way, heading, parts)


def speaker(classes: str = "") -> Html:
    """Shown only where the browser has a voice of its own."""
    return tag(
        "button",
        f"btn speaker {classes}".strip(),
        icon("volume-2"),
        type="button",
        aria_label=Text("Read aloud"),
        aria_pressed="false",
        data_own=True,
    )


def undo(screen: Screen, key: str, what: Words | None, on: Handler | None) -> Html:
    """The game's Undo, unless the view has one of its own."""
    if own := screen.undo:
        key, (what, on) = "undo-here", own
    label = span("two-lines", tag("b", "name", Text("Undo")), " ", span("small", what))
    return screen.button([icon("undo-2"), label], key, on, "tool undo", repeats=bool(own))


def tabs(
    screen: Screen, views: Views, chosen: str, keep: Iterable[str] = (), part: str = "view"
) -> Html:
    """Switch one part of the address, dropping all the others but those in `keep`."""
    kept = {name: screen.address.get(name) for name in keep}
    buttons = [
        screen.button(
            [picture, span("name", label)],
            f"{part}:{view}",
            partial(screen.go, screen.page, **{**kept, part: view or None}),
            chosen=view == chosen,
        )
        for view, (picture, label, *_) in views.items()
    ]
    return tag("nav", "tabs", buttons, aria_label=Text("Views"))


def page(top: Child, *body: Child, classes: str = "") -> Html:
    return join(top, div(f"body {classes}".strip(), *body))


def card(title: Child, *body: Child, classes: str = "") -> Html:
    return tag("section", f"card {classes}".strip(), title and tag("h2", "", title), *body)


def row(*parts: Child, classes: str = "") -> Html:
    return div(f"row {classes}".strip(), *parts)


def fold(key: str, summary: Child, *body: Child) -> Html:
    """Details that open in the browser, and stay open while the screen around them changes."""
    return tag("details", "fold", tag("summary", "", summary), div("inside", *body), data_key=key)


def stepper(
    screen: Screen,
    label: Words,
    value: int,
    span_of: range,
    on: Callable[[int], object],
    *,
    key: str,
) -> Html:
    def step(sign: str, name: Words, to: int) -> Html:
        change = partial(on, to) if to in span_of else None
        return screen.button(sign, f"{key}{sign}", change, repeats=True, name=name)

    amount = tag("b", "amount", value)
    return row(
        span("label grow", label),
        step("−", Text("{what}: one fewer", what=label), value - 1),
        amount,
        step("+", Text("{what}: one more", what=label), value + 1),
    )


def text_box(
    label: Words,
    name: str,
    value: str = "",
    *,
    hint: Words = "",
    lines: int = 1,
    kind: str | None = None,
) -> Html:
    if lines > 1:
        box = tag("textarea", "", value, name=name, rows=lines, placeholder=hint)
    else:
        box = tag(
            "input", "", type=kind, name=name, value=value, placeholder=hint, autocomplete="off"
        )
    return tag("label", "text-box", span("label", label), box)


def submit(label: Words, classes: str = "") -> Html:
    return tag("button", f"btn {classes}".strip(), label, type="submit")


def short_title(title: str) -> str:
    return title.partition(":")[0]


def outside(label: Child, address: str, classes: str = "") -> Html:
    """A link in a new tab: the game stays open, and a download that fails can say why."""
    kind = f"btn {classes}".strip()
    return tag("a", kind, label, href=address, target="_blank", rel="noopener noreferrer")


def download(screen: Screen, label: Child, file: str, classes: str = "", **query: str) -> Html:
    """Nothing, where the host cannot make this file."""
    if file not in screen.host.downloads:
        return join()
    address = screen.href(f"_download/{file}", **query, tz=screen.host.timezone)
    kind = f"btn {classes}".strip()
    return tag("a", kind, label, href=address, target="_blank", rel="noopener", data_download=True)


def reason(line: Why, classes: str = "") -> Html:
    """The words alone. Their sources wait behind `proof.why`."""
    return p(f"why {classes}".strip(), span("words", line.text))


def reasons(lines: Iterable[Why], classes: str = "") -> Html:
    return join(reason(line, classes) for line in lines)


def sheet(scores: Sheet, avatars: Avatars) -> Html:
    def line(cells: Sequence[Words]) -> Html:
        return tag(
            "tr", "", tag("th", "", cells[0], scope="row"), (tag("td", "", c) for c in cells[1:])
        )

    heads = [scores.header[0], *(avatars(str(name)) for name in scores.header[1:])]
    table = tag(
        "table",
        "sheet crowded" if len(heads) > 4 else "sheet",
        tag("thead", "", tag("tr", "", (tag("th", "", head, scope="col") for head in heads))),
        tag("tbody", "", map(line, scores.rows)),
        bool(scores.footer) and tag("tfoot", "", line(scores.footer)),
    )
    return div("sheet-frame", table, style=f"--columns:{len(heads)}")


def sleep_hint() -> Html:
    """Shown only by browsers that refuse the Wake Lock, as all do over plain HTTP."""
    return p(
        "why warning sleep-hint",
        Text(
            "This browser will not keep the screen on. While you play, set Auto-Lock or Screen "
            "timeout to its longest in the device's settings."
        ),
    )


def dead_end(screen: Screen, message: Words) -> Html:
    """A page that cannot be shown: why, and the way out."""
    ways = row(
        screen.button(Text("Back to Home"), "way-home", partial(screen.go, ""), "primary"),
        screen.button(Text("Look in History"), "way-history", partial(screen.go, "history")),
    )
    body = card(Text("We can't open this"), p("lead", message), ways)
    return page(bar(screen, "Race Companion"), body, classes="narrow")
