"""Just settling disputes: the tools, and what is known: the token, the abilities, the verdicts."""

from functools import partial

from companion.core.replay import Replay
from companion.core.text import Text
from companion.games.joyride import cars, entries, report
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride import art, dashboard, gator_turn, turn
from companion.screens.joyride.buttons import tile, tiles
from companion.screens.joyride.how_far.answer import told
from companion.screens.kit import game_page, log, proof
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, p, span, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Handler
from companion.screens.kit.widgets import card


def view(opened: OpenedGame[Race]) -> Html:
    screen, race = opened.screen, opened.state
    whose = Text("The Beetle-Gator's turn")
    turns = race.token and [
        tile(screen, panel, *face, whose, partial(opened.to, panel=panel), careful=True)
        for panel, face in gator_turn.WAYS.items()
    ]
    finish = partial(opened.to, panel="finish")
    tools = card(
        None,
        div("whose plain", tag("h2", "", Text("What needs settling?"))),
        tiles(turn.referees(opened), turns),
        div(
            "last-row",
            game_page.television_link(opened, "big"),
            screen.button([icon("flag"), Text("Finish the race")], "finish", finish, "big"),
        ),
        classes="turn",
    )
    holder = race.token and screen.button(
        [token(race.token, opened.avatars), icon("pencil")],
        "token",
        partial(opened.to, panel="token"),
        "token deep",
    )
    safaris = (div("safari deep", abilities(opened, player, True)) for player in race.safaris)
    known = dashboard.track(race), holder, safaris, turn.half_entered(opened)
    side = div("garage", known, turn.set_up(opened), verdicts(opened))
    return div("joy disputes fills", side, div("to-do", tools))


def token(holder: str, avatars: Avatars) -> Child:
    words = Text("{player} has the token", player=avatars(holder))
    return span("coin", art.TOKEN, data_move="token"), span("grow", words)


def abilities(opened: OpenedGame[Race], player: str, with_sloth: bool = False) -> Child:
    """A tap marks one spent, and another recharges it."""
    screen, race, car = opened.screen, opened.state, opened.state.cars[player]

    def button(animal: str, name: Text, state: Text, key: str, on: Handler, spent: bool) -> Html:
        face = [emoji(animal), span("two-lines", tag("b", "", name), " ", span("detail", state))]
        return screen.button(face, key, on, "ability-button spent" if spent else "ability-button")

    buttons = [
        button(
            dashboard.ANIMALS[ability],
            name,
            Text("Spent") if ability in car.spent else Text("Ready"),
            f"{'recharge' if ability in car.spent else 'spend'}:{player}:{ability}",
            partial(opened.record, entries.ability_marked(race, player, ability)),
            ability in car.spent,
        )
        for ability, (name, _) in cars.ABILITIES.items()
    ]
    if with_sloth:
        sloth = partial(opened.to, panel="sloth")
        buttons.append(button("🦥", cars.SLOTH, Text("In gear 1"), f"sloth:{player}", sloth, False))
    title = Text("{player} drives the Safari 4x4", player=opened.avatars(player))
    return p("", title), div("abilities", buttons)


def verdicts(opened: OpenedGame[Race]) -> Html:
    """Newest first. Each says why, and can be corrected."""
    screen, replay = opened.screen, opened.saved.replay

    def ways(index: int, newest: bool) -> Child:
        step, key = replay.steps[index + 1], f"v{index}"
        why = screen.link(Text("Why?"), f"why:{key}", "why-button", why=key)
        if newest or screen.get("why") == key:
            why = proof.why(screen, [*step.said, *step.warnings], key=key)
        fix = partial(log.open_fix, opened, index)
        pencil = screen.button(icon("pencil"), f"fix:{index}", fix, "quiet", name=Text("Correct"))
        return pencil, why

    places = report.verdicts(replay)[::-1]
    lines = [verdict(replay, index, ways(index, index == places[0])) for index in places]
    if places[:1] == [len(replay.events) - 1]:
        screen.speak(replay.steps[-1].headline.text)
    none = Text("Nothing had to be settled.") if replay.state.finished else Text("None so far.")
    body = tag("ol", "", lines) if lines else p("empty", none)
    return card(Text("Verdicts"), body, classes="verdicts")


def verdict(replay: Replay[Race], index: int, *more: Child) -> Html:
    event, words = replay.events[index], replay.steps[index + 1].headline.text
    if not isinstance(event, e.Move):
        return tag("li", "", art.GATOR, p("grow", words), more)
    met = (span("hint", told(effect, event.reverse), " ") for effect in event.effects)
    return tag("li", "", icon("ruler"), p("grow", words, " ", met), more)
