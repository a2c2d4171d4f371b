"""Whose cards this device is entering, so that phones round a table keep to their own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.screens.kit.screen import Screen


@dataclass(frozen=True)
class Claims:
    """Kept in the address: `who` is the hand on show, `me` a stage and the seats entered in it."""

    screen: Screen
    names: Sequence[str]
    stage: int
    shared: bool = True
    """False for drafts that no other device can see."""

    def pick(self, player: str) -> str:
        return f"{self.stage}.{self.names.index(player)}"

    @cached_property
    def mine(self) -> list[str]:
        """A device that entered just one hand is that player's phone, in later stages too."""
        stage, *seats = self.screen.get("me").split(".")
        players = [name for seat, name in enumerate(self.names) if str(seat) in seats]
        return players if self.shared and (stage == str(self.stage) or len(players) == 1) else []

    def on_show(self, players: Sequence[str]) -> str:
        chosen = (player for player in players if self.pick(player) == self.screen.get("who"))
        own = (player for player in self.mine if player in players and len(self.mine) == 1)
        return next(chosen, None) or next(own, players[0])

    def elsewhere(self, player: str, begun: Callable[[str], bool]) -> bool:
        return self.shared and begun(player) and player not in self.mine

    def show(self, player: str) -> None:
        self.screen.set(who=self.pick(player))

    def claim(self, player: str, begun: Callable[[str], bool]) -> None:
        """Earlier claims lapse unless something was entered for them."""
        self.show(player)
        if self.shared:
            players = dict.fromkeys([*filter(begun, self.mine), player])
            seats = (str(self.names.index(name)) for name in players)
            self.screen.set(me=".".join([str(self.stage), *seats]))

    def turn_to(self, player: str, begun: Callable[[str], bool]) -> None:
        """A tap on a name. A hand that another device has begun is only looked at."""
        if self.elsewhere(player, begun):
            self.show(player)
        else:
            self.claim(player, begun)
