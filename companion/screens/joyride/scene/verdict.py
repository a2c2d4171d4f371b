"""Go: the move played out, what became of each car, and what the table can do about it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from companion.core.replay import why
from companion.core.text import Joined, Text
from companion.games.joyride import events as e
from companion.games.joyride.effects import Choice
from companion.games.joyride.scene import report
from companion.games.joyride.scene.board import GATOR
from companion.games.joyride.scene.outcome import UNKNOWN_HOLDER, Ask, Outcome, overrule
from companion.screens.joyride import art, buttons, saving
from companion.screens.joyride.scene.dispute import Dispute
from companion.screens.joyride.scene.draft import before_go
from companion.screens.joyride.scene.drawing import Replay
from companion.screens.kit import proof, widgets
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, p, span, tag

_ROOM_FOR_REASONS = 3
_BEFORE, _AFTER = Text("Before"), Text("After")
_LOG_AS: dict[e.MoveStep, Text] = {"lock": Text("Log as Lock"), "roll": Text("Log as Roll")}


def view(dispute: Dispute, ours: Outcome | Ask) -> Html:
    screen, scene = dispute.screen, dispute.scene
    if isinstance(ours, Ask):
        cards = [_head_on(dispute, ours), _steps(dispute, ours)]
        return div("scene going fills", _board(dispute, ours), div("scene-cards", cards))
    decided = overrule(scene, ours, dispute.draft.overruled)
    overruling = screen.get("overrule") and ours.contacts
    cards = [
        _sentences(dispute, ours, decided),
        _overruling(dispute, ours, decided) if overruling else _steps(dispute, ours),
        div("scene-actions", _actions(dispute, decided)),
    ]
    return div("scene going fills", _board(dispute, decided), div("scene-cards", cards))


def _shown(dispute: Dispute, answer: Outcome | Ask) -> int | None:
    """The step that is being looked at."""
    step = dispute.screen.number("show", len(answer.steps))
    return step if step < len(answer.steps) else None


def _board(dispute: Dispute, answer: Outcome | Ask) -> Html:
    screen, replay = dispute.screen, Replay(dispute.scene, answer, dispute.avatars)
    step, before = _shown(dispute, answer), screen.get("show") == "before"
    caption: Text
    if step is not None:
        moment, mark = answer.steps[step]
        caption = Joined(line.text for line in mark.said)
    elif before:
        moment, caption = 0, report.intent(dispute.scene, answer)
    else:
        moment, caption = replay.last, report.in_brief(answer)
    flip = partial(screen.set, show=None if before or step is not None else "before")
    sides = (
        span("on" * lit, side)
        for side, lit in ((_BEFORE, before), (_AFTER, not before and step is None))
    )
    name = Text("Show it after the move") if before else Text("Show it before the move")
    return div(
        "scene-board deep",
        div(
            "picture",
            replay.svg(moment, caption, step, True),
            data_tap=screen.on_tap("turn-over", flip),
        ),
        div(
            "scene-caption",
            screen.button(sides, "flip", flip, "flip", repeats=True, name=name),
            p("whole" * (step is None), caption, aria_live="polite"),
        ),
        data_key="replay",
    )


def _head_on(dispute: Dispute, ask: Ask) -> Html:
    screen, owner = dispute.screen, dispute.avatars(ask.player)
    screen.speak(report.headline(ask))

    def option(way: Choice, label: Text) -> Html:
        choices = {**dispute.draft.choices, dispute.names.index(ask.player): way}
        return screen.button(label, f"choice:{way}", dispute.setter(choices=choices), "primary big")

    options = option("pushed", Text("Be pushed back")), option("smash", Text("Refuse, and Smash"))
    return widgets.card(
        Text("Head-On! {player}, what do you choose?", player=owner),
        widgets.row(options, classes="fill"),
        div("scene-proof", proof.why(screen, report.story(ask))),
        classes="scene-verdict",
    )


def _sentences(dispute: Dispute, ours: Outcome, decided: Outcome) -> Html:
    screen, scene, avatars, race = dispute.screen, dispute.scene, dispute.avatars, dispute.race
    garage = race.cars if race and race.follows_turns else None
    screen.speak(Joined(report.sentences(scene, decided, garage).values()))
    pictures: dict[str | None, Html] = {GATOR: art.GATOR, None: art.TOKEN}
    bold = partial(tag, "bdi", "who")
    lines = [
        tag("li", "", pictures.get(piece) or avatars.piece(piece or ""), span("", sentence))
        for piece, sentence in report.sentences(scene, decided, garage, bold).items()
    ]
    story = report.story(ours) or [why(Text("It meets nothing, so it goes all the way."), "JB-12")]
    if decided is ours:
        reasons = proof.why(screen, story, otherwise=report.otherwise(scene, ours))
    else:
        theirs = Text("The table decided this. The picture and the steps are our reading.")
        reasons = widgets.row(p("grow flag", theirs), proof.why(screen, [why(theirs), *story]))
    return widgets.card(
        None,
        tag("ul", "scene-sentences", lines, tabindex=0, aria_live="polite"),
        race is not None and saving.gear_warning(race, decided.event),
        div("scene-proof", reasons),
        classes="scene-verdict",
    )


def _steps(dispute: Dispute, answer: Outcome | Ask) -> Child:
    screen, shown = dispute.screen, _shown(dispute, answer)
    roomy = len(answer.steps) <= _ROOM_FOR_REASONS
    steps = []
    for n, (_, mark) in enumerate(answer.steps):
        reason = roomy and span("more", mark.said[-1].text)
        face = span("number", n + 1), " ", span("two-lines", tag("b", "", mark.title), " ", reason)
        show = partial(screen.set, show=None if n == shown else n)
        steps.append(tag("li", "", screen.button(face, f"step:{n}", show, chosen=n == shown)))
    drove = isinstance(answer, Outcome) and isinstance(answer.event, e.Move)
    # Any other single step would only repeat the verdict.
    return len(steps) >= (1 if drove else 2) and tag(
        "ol", "card scene-steps", steps, aria_label=Text("Step by step")
    )


def _overruling(dispute: Dispute, ours: Outcome, decided: Outcome) -> Html:
    screen, avatars, scene = dispute.screen, dispute.avatars, dispute.scene

    def decide(**change: object) -> None:
        """Only what differs from our verdict is the table's."""
        now = replace(e.Overruled(decided.distance, decided.damaged, decided.token), **change)
        theirs = e.Overruled(
            None if now.spaces == ours.distance else now.spaces,
            None if now.damaged == ours.damaged else now.damaged,
            None if now.token == ours.token else now.token,
        )
        dispute.put(replace(dispute.draft, overruled=None if theirs == e.Overruled() else theirs))

    hurt = (
        screen.button(
            avatars(player),
            f"damaged:{seat}",
            partial(decide, damaged=tuple(sorted({*decided.damaged} ^ {player}))),
            chosen=player in decided.damaged,
        )
        for seat, player in enumerate(dispute.names)
        if player in scene.cars
    )
    holders: list[tuple[str, Child]] = [
        *avatars.options(dispute.names if dispute.race else scene.cars)
    ]
    if not dispute.race:
        holders.append((UNKNOWN_HOLDER, Text("It stays put")))
    return widgets.card(
        None,
        widgets.stepper(
            screen,
            Text("Spaces gone"),
            decided.distance,
            range(e.MOST_SPACES + 1),
            lambda n: decide(spaces=n),
            key="gone",
        ),
        buttons.group(Text("Who is damaged?"), hurt),
        scene.gator is not None
        and screen.choices(
            Text("Who has the token?"), "token", holders, decided.token, lambda x: decide(token=x)
        ),
        classes="scene-overrule",
    )


def _actions(dispute: Dispute, outcome: Outcome) -> Iterator[Child]:
    screen, draft = dispute.screen, dispute.draft
    if outcome.stop == "open":
        wall = partial(dispute.put, replace(before_go(draft), picked=draft.spare("wall")))
        yield screen.button(Text("Add the wall"), "add-wall", wall)
    if outcome.contacts:
        now = bool(screen.get("overrule"))
        toggle = partial(screen.set, overrule=None if now else 1, show=None)
        yield screen.button([icon("gavel"), Text("Overrule")], "overrule", toggle, chosen=now)
    yield _logging(dispute, outcome.event)


def _logging(dispute: Dispute, event: e.Verdict) -> Iterator[Child]:
    screen, opened = dispute.screen, dispute.opened
    if dispute.finish:
        yield dispute.finish(event)
        return
    if opened is None:
        yield screen.button(Text("Change something"), "change", dispute.set_up_again, "big")
        return
    entries: list[tuple[e.Verdict, Text, str]] = [(event, Text("Log it"), "log")]
    if isinstance(event, e.Move) and not event.using and opened.state.follows_turns:
        order: list[e.MoveStep] = ["roll", "lock"] if screen.get("step") == "lock" else [*_LOG_AS]
        entries = [(replace(event, step=step), _LOG_AS[step], f"log:{step}") for step in order]
    for entry, label, key in entries:
        usual = key == entries[-1][2]
        yield saving.button(opened, entry, label, key, "primary big" if usual else "")
