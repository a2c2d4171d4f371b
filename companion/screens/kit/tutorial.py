"""Learning to play: one idea a step. It is offered, and never opens unasked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.core.replay import Game
from companion.core.text import Joined, Text, Words
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, p, span, tag
from companion.screens.kit.screen import Screen


@dataclass(frozen=True)
class Lesson:
    title: Words
    words: Words
    picture: Child
    """It may hold buttons. What they put in the address is dropped on the next step."""


def open_it(screen: Screen, game: Game[Any], resume: str | None = None) -> None:
    screen.go(game.page, tool="learn", resume=resume)


def view(screen: Screen, game: Game[Any], lessons: Sequence[Callable[[Screen], Lesson]]) -> Html:
    step, resume = min(screen.number("step"), len(lessons) - 1), screen.get("resume") or None
    lesson, last = lessons[step](screen), step == len(lessons) - 1
    screen.speak(Joined([lesson.title, lesson.words], ". "))

    def turn_to(to: int) -> None:
        screen.go(game.page, tool="learn", step=to, resume=resume)

    play = partial(screen.go, game.page, game=resume)
    earlier = partial(turn_to, step - 1) if step else None
    onward = play if last else partial(turn_to, step + 1)
    dots = [span("dot on" if n <= step else "dot") for n in range(len(lessons))]
    body = widgets.card(
        None,
        div("lesson-words", tag("h2", "", lesson.title), p("", lesson.words)),
        div("lesson-picture", lesson.picture),
        div(
            "lesson-steps",
            screen.button(Text("Previous"), "lesson-back", earlier, "big"),
            div(
                "dots",
                dots,
                role="img",
                aria_label=Text("Step {n} of {all}", n=step + 1, all=len(lessons)),
            ),
            screen.button(
                Text("Let's play!") if last else Text("Next"), "lesson-on", onward, "primary big"
            ),
        ),
        classes="lesson fills",
    )
    skip = screen.button(Text("Skip"), "lesson-skip", play)
    top = widgets.bar(screen, Text("How to play"), game.title, widgets.speaker(), skip)
    return widgets.page(top, body)
