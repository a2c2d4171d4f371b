"""A question worked out at the desk: what was read, each part a way to change it, and the sum."""

from collections.abc import Sequence
from functools import partial

from companion.core.replay import Why
from companion.core.text import Joined, Text, Words
from companion.rulebook.worked import Worked
from companion.screens.kit import game_page, proof
from companion.screens.kit.cover import Shortcut
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, p, span, tag
from companion.screens.kit.screen import Screen


def view(
    screen: Screen,
    page: str,
    worked: Worked,
    *,
    parts: Sequence[Shortcut],
    calculator: Shortcut,
    missing: Words = "",
    picture: Child = None,
    otherwise: Sequence[Why] = (),
) -> Html:
    """With no amount, it asks for what is `missing`, and the calculator is the next tap."""

    def way_in(way: Shortcut, key: str, classes: str, *more: Child) -> Html:
        go = partial(screen.go, page, **way.address, back=game_page.here(screen))
        return screen.button([way.symbol, span("grow", way.label), *more], key, go, classes)

    result = missing if worked.amount is None else worked.result
    facts = [way_in(x, f"read:{n}", "read-part", icon("pencil")) for n, x in enumerate(parts)]
    read = div("read-parts", p("label", Text("We read your question like this")), facts)
    screen.speak(Joined([Joined((x.label for x in parts), ", "), result], ": "))
    if worked.amount is None:
        ask = tag("h2", "verdict-line", result), way_in(calculator, "calculator", "primary big")
        return div("as-read", bool(parts) and read, div("read-result unsure", ask), picture)
    why = proof.why(screen, worked.steps, otherwise=otherwise)
    more = div("read-foot", why, way_in(calculator, "calculator", "push"))
    return div(
        "as-read", read, div("read-result", tag("h2", "verdict-line", result), picture), more
    )
