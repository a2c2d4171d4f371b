"""What an import did, in words."""

from dataclasses import dataclass, field

from companion.core.words import count, listed


@dataclass
class Report:
    added: int = 0
    skipped: int = 0
    rulings: int = 0
    rulings_skipped: int = 0
    players: int = 0
    notes: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    """The ids that the added games are saved under, in the file's order."""

    @property
    def summary(self) -> str:
        rulings = [count(self.rulings, "ruling")] if self.rulings else []
        if self.added or self.skipped:
            added = listed([count(self.added, "game"), *rulings])
            noun = count(self.skipped, "game") if rulings else str(self.skipped)
            return f"Added {added}{_already(self.skipped, noun)}."
        players = [count(self.players, "player")] if self.players else []
        if not (rulings or players or self.rulings_skipped):
            return "Added nothing: this file holds no games."
        already = _already(self.rulings_skipped, count(self.rulings_skipped, "ruling"))
        return f"Added {listed([*rulings, *players]) or 'nothing'}{already}."


def _already(number: int, what: str) -> str:
    return f"; {what} {'was' if number == 1 else 'were'} already saved" if number else ""
