"""A third game, as small as a game can be: first to two heads."""

from functools import partial

from msgspec import Struct

from companion.core.errors import Refusal
from companion.core.events import Event, Note
from companion.core.replay import Game, Sheet, Step, why
from companion.core.standing import Standing, Tally
from companion.screens.kit import line_up, widgets
from companion.screens.kit.game_page import GamePage


class Setup(Struct, frozen=True):
    target: int = 2


class Heads(Event, frozen=True):
    player: str


class Toss(Struct, frozen=True):
    target: int
    heads: dict[str, int]

    @property
    def seats(self):
        return tuple(self.heads)

    @property
    def winners(self):
        return tuple(player for player, heads in self.heads.items() if heads >= self.target)

    @property
    def finished(self):
        return bool(self.winners)


def _apply(toss, event):
    if toss.finished:
        raise Refusal("The tossing is over.", "CT-1")
    heads = {**toss.heads, event.player: toss.heads[event.player] + 1}
    return Step(Toss(toss.target, heads), why(f"{event.player} throws heads."))


def _standings(replay):
    toss = replay.state
    return [
        Standing(player, player in toss.winners, 1 if player in toss.winners else 2, score=heads)
        for player, heads in toss.heads.items()
    ]


class CoinToss(Game):
    key = "coin-toss"
    title = "Coin Toss"
    page = "coin_toss"
    setup_type = Setup
    event_type = Heads | Note
    name_fields = frozenset({"player"})
    word_fields = frozenset({"type"})
    tally = Tally(_standings)

    apply = staticmethod(_apply)

    def start(self, players, setup):
        return Step(Toss(setup.target, dict.fromkeys(players, 0)), why("Find a coin."))

    def describe(self, toss, event):
        return f"{event.player}'s heads"

    def progress(self, toss):
        return "Tossing"

    def result(self, replay):
        return {"heads": replay.state.heads}

    def sheet(self, replay):
        heads = ("Heads", *map(str, replay.state.heads.values()))
        return Sheet(("Toss", *replay.state.seats), (heads,))


COIN_TOSS = CoinToss()


def _setup(screen):
    start = line_up.start_button(screen, COIN_TOSS, Setup())
    return widgets.page(widgets.bar(screen, "Coin Toss"), line_up.picker(screen, 4, ""), start)


def _play(opened):
    return widgets.row(
        opened.screen.button(f"Heads for {name}", name, partial(opened.record, Heads(name)))
        for name in opened.state.seats
    )


class CoinTossPage(GamePage):
    game = COIN_TOSS

    play = staticmethod(_play)
    setup = staticmethod(_setup)


PAGE = CoinTossPage()
