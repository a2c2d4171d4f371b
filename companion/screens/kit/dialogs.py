"""What floats over a page: a question, the reasons that were asked for, and the latest message."""

from companion.core.text import Text, Words
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Screen


def overlay(title: Words, *body: Child, classes: str = "") -> Html:
    """Its body needs a button with the class `close`, which a tap outside it also presses."""
    box = div(f"dialog {classes}", *body, role="dialog", aria_modal="true", aria_label=title)
    return div("overlay", box)


def dialog(screen: Screen) -> Html:
    if (asked := screen.question) is not None:
        no = screen.button(Text("No, go back"), "confirm-no", lambda: None, "big close")
        yes = screen.button(asked.yes, "confirm-yes", asked.on, "big danger")
        body = tag("h2", "", asked.text), div("row fill", no, yes)
        return overlay(asked.text, body, classes="question")
    if screen.reasons is None:
        screen.set(why=None)  # What was asked about has gone, and must not come back unasked.
        return join()
    close = screen.link(Text("Close"), "close-why", "primary close", why=None)
    heading = tag("h2", "", Text("Why?"))
    return overlay(Text("Why?"), close, heading, div("stack reasons", screen.reasons))


def notice(screen: Screen) -> Html:
    """Always there, so that a screen reader hears it fill."""
    if (told := screen.notice) is None:
        return div("notices", role="alert")
    rule = next((rule for line in told.lines for rule in line.rules), None)
    message = div(
        f"notice {told.tone}" + " offering" * bool(told.offer),
        div("lines", (p("", span("words", line.text)) for line in told.lines)),
        told.offer and screen.button(told.offer[0], "offer", told.offer[1]),
        rule and screen.link(Text("The rule"), "notice-rule", "quiet", rule=rule),
        screen.button(icon("x"), "dismiss", lambda: None, "quiet", name=Text("Dismiss")),
    )
    return div("notices", message, role="alert")
