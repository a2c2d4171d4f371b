"""The Count step: one screen for a stage's cards and totals, in play and in a correction.

Nothing is locked. A device shows one hand, named by `who` in its address, and every key names that
seat. A finished hand, or another player's on a phone, takes no tap until "Change" sets `open`.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from companion.core.text import Plural, Text, Words, all_of, nth
from companion.games.jungle_race import count as counts
from companion.games.jungle_race import scoring
from companion.games.jungle_race.count import Count, Entry
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, Track
from companion.screens.jungle_race import pieces
from companion.screens.kit import widgets
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.drafts import Drafts, checksum
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card

_USUAL_WAY = "jungle-race:count-by"


class Finish(NamedTuple):
    """The button that ends a count, once every hand is in."""

    label: Words
    key: str
    on: Callable[[Count], object]


class CountPad:
    def __init__(
        self,
        screen: Screen,
        drafts: Drafts,
        avatars: Avatars,
        start: Count,
        owner: str | None = None,
    ) -> None:
        """`owner` is the player whose phone this is."""
        self.screen, self.drafts, self.avatars, self.owner = screen, drafts, avatars, owner
        self.count, self.stage = counts.read(start, drafts, avatars.names), start.race.stage
        # A new order waits in the address until it is whole, so that others can go on counting.
        self._reorder = self.count.order and f"{self.stage}.{_digits(start.placed)}"
        self.reordering = screen.get("pick") == self._reorder
        if self.reordering:
            placed = (PILOTS[int(n)] for n in screen.get("order") if n in _digits(PILOTS))
            self.count = replace(self.count, placed=tuple(dict.fromkeys(placed)))
        self.lines = self.count.lines()
        self.player = self._on_show()
        self.line = self.lines[self.player]

    def _on_show(self) -> str:
        """Once chosen it is in the address, so that no other device can change it."""
        for player in self.lines:
            if self._pick(player) == self.screen.get("who"):
                return player
        waiting = (player for player, line in self.lines.items() if not line.done)
        player = self.owner or next(waiting, self.count.race.playing[0])
        self.show(player)
        return player

    def _pick(self, player: str) -> str:
        return f"{self.stage}.{self.avatars.names.index(player)}"

    def show(self, player: str) -> None:
        self.screen.set(who=self._pick(player), open=None, by=None)

    @property
    def is_open(self) -> bool:
        opened = self.screen.get("open")
        if self.line.done:
            return opened == checksum(self.line.entry)
        return bool(opened) or self.owner in (None, self.player)

    @property
    def way(self) -> str:
        """By `cards` or by `total`."""
        entry, chosen = self.line.entry, self.screen.get("by")
        if chosen in ("cards", "total") and self.is_open:
            return chosen
        if entry.total is not None:
            return "total"
        if entry.cards or entry.asked or self.count.race.to_play is None:
            return "cards"
        return "total" if self.screen.remembered.get(_USUAL_WAY) == "total" else "cards"

    def reorder(self) -> Child:
        return self.count.order and pieces.take_back(self.screen, self.count.order, self._place)

    def view(self, finish: Finish) -> Html:
        if self.reordering:
            pad = self.finishing_order(None)
        elif not self.is_open:
            pad = self._closed(finish)
        elif self.way == "total":
            pad = self._total(finish)
        else:
            pad = self.cards(self._ways(), self._onward(finish))
        return self.around(pad)

    def around(self, pad: Html) -> Html:
        """The track above a pad, and the players beside it."""
        placed = self.count.placed
        placing = self.reordering or (self.count.order is None and self.way == "cards")
        # The last two pilots arrive with the first hand. After that, nothing needs measuring.
        arriving = placing or not self.count.entries
        track = pieces.track(placed if placed or placing else None, "low", placing=arriving)
        names = div(
            f"jr-tallies jr-of-{len(self.lines)}",
            map(self._tally, self.lines),
            role="group",
            aria_label=Text("Players"),
        )
        return join(track, div("jr-desk", names, pad))

    def _tally(self, player: str) -> Html:
        line = self.lines[player]
        tick = line.done and span("jr-tick", icon("check"), role="img", aria_label=Text("counted"))
        won = tag("b", "jr-total", "–" if line.medals is None else line.medals)
        return self.screen.button(
            [self.avatars(player), " ", tick, won],
            f"who:{self._pick(player)}",
            partial(self.show, player),
            "tally",
            chosen=player == self.player,
        )

    def cards(self, ways: Child, onward: Child) -> Html:
        """The finishing order first, if nobody has given it yet."""
        if (finished := self.count.order) is None:
            return self.finishing_order(ways)
        line = self.line
        hint: Words = Text("Count the face-down cards too.")
        if line.missing:
            hint = Plural(
                "{pilots} is on the podium now: count those cards.",
                "{pilots} are on the podium now: count those cards.",
                len(line.missing),
                pilots=all_of(NAMES[pilot] for pilot in line.missing),
            )
        elif self.count.race.live.face_up(self.player):
            hint = Text("Count the face-up and face-down cards together.")
        self.screen.speak(Text("{player}, tap your cards", player=self.player))
        ask = Text("{player}, tap your cards", player=self.avatars(self.player))
        counted = line.medals is not None and line.entry.total is None
        earned = pieces.earnings(finished, line.cards) if counted else div("jr-earnings")
        return _pad(ask, hint, ways, self.rows(finished), earned, onward)

    def finishing_order(self, ways: Child) -> Html:
        screen, placed, race = self.screen, self.count.placed, self.count.race
        ask = Text("Who finished {place}?", place=nth(len(placed) + 1))
        screen.speak(ask)
        short_cut: Child = None
        if self.reordering:
            short_cut = screen.link(Text("Keep the order"), "keep-order", "big", pick=None)
        elif race.live.begun and race.track:
            follow = partial(self._place, race.track)
            short_cut = screen.button(Text("As last followed"), "as-followed", follow, "big")
        pilots = pieces.pilots_to_place(screen, placed, self._place)
        back = pieces.take_back(screen, placed, self._place)
        return _pad(ask, Text("Tap the pilots, leader first."), ways, pilots, back, short_cut)

    def rows(self, finished: Track) -> Html:
        """A tap on the third card takes three. Cards that cannot be are off."""
        line, possible, rows = self.line, self.count.possible(self.player), []
        for pilot, worth in scoring.podium(finished):
            held, key = line.cards.get(pilot, 0), f"cards:{self._pick(self.player)}:{pilot}"
            said = held > 0 or pilot in (*line.entry.cards, *line.entry.asked)
            buttons = [
                self.screen.button(
                    _card_face(pilot, n),
                    f"{key}:{n}",
                    partial(self._give_cards, pilot, n) if n in possible[pilot] else None,
                    "held" if 0 < n <= held else "",
                    chosen=said and n == held,
                )
                for n in range(scoring.HAND_SIZE + 1)
            ]
            label = Text("{pilot} cards", pilot=NAMES[pilot])
            rows.append(
                div(
                    f"counts {pilot} missing" if pilot in line.missing else f"counts {pilot}",
                    span("jr-each", pieces.pilot(pilot), pieces.coin(worth)),
                    div("jr-options", buttons, role="group", aria_label=label),
                )
            )
        return div("jr-rows", rows)

    def _total(self, finish: Finish) -> Html:
        numbers = [
            self.screen.button(
                pieces.coin(n),
                f"medals:{self._pick(self.player)}:{n}",
                partial(self._give_total, n),
                chosen=n == self.line.entry.total,
                careful=True,
            )
            for n in scoring.STAGE_MEDALS
        ]
        self.screen.speak(Text("{player}, how many medals?", player=self.player))
        return _pad(
            Text("{player}, how many medals?", player=self.avatars(self.player)),
            Text("In this stage alone."),
            self._ways(),
            div("jr-numbers", numbers, role="group", aria_label=Text("Medals")),
            None,
            self._onward(finish),
        )

    def _closed(self, finish: Finish) -> Html:
        line, who, shown = self.line, self.avatars(self.player), None
        if line.entry.total is not None:
            shown = div("jr-earnings", pieces.coin(line.entry.total))
        elif line.medals is not None:
            shown = pieces.earnings(self.count.placed, line.cards)
        ask = Text("{player} is not counted yet.", player=who)
        if line.done:
            ask = Plural(
                "{player} wins {n} medal.",
                "{player} wins {n} medals.",
                line.medals or 0,
                player=who,
            )
        change = self.screen.button(
            [icon("pencil"), Text("Change") if line.done else Text("Count it here")],
            f"change:{self._pick(self.player)}:{checksum(line.entry)}",
            partial(self._open, self.way),
        )
        body = div("jr-closed", shown or pieces.cards((), "down"))
        return _pad(ask, None, change, body, None, self._onward(finish))

    def _ways(self) -> Html:
        def switch(way: str) -> None:
            self._open(way)
            self.screen.remember(_USUAL_WAY, way)

        now = self.way
        buttons = [
            self.screen.button(label, f"by:{way}", partial(switch, way), chosen=way == now)
            for way, label in (("cards", Text("Cards")), ("total", Text("Total")))
        ]
        return div("tabs", buttons, role="group", aria_label=Text("Count by"))

    def _onward(self, finish: Finish) -> Child:
        """A hand is finished only by a button that says what it comes to."""
        screen, line, player = self.screen, self.line, self.player
        total = line.entry.total
        if total is not None and not line.done and self.is_open and self.way == "total":
            key, same = f"still:{self._pick(player)}:{total}", partial(self._give_total, total)
            return screen.button(Text("That's right"), key, same, "primary big", careful=True)
        if line.done or not self.is_open or self.way == "total" or total is not None:
            return self._next_step(self.count, finish)
        entry = self.count.finished(player)
        # The podium is in the key, since "that is all" holds only for the pilots on show.
        seat = f"{self._pick(player)}:{_digits(entry.asked)}"
        done = partial(self._finish_hand, entry)
        if not line.entry.cards or line.missing:
            none = Text("Nothing to add") if line.medals else Text("No podium cards")
            nothing = screen.button(none, f"none:{seat}", done, "big", careful=True)
            return [nothing, self._next_step(self.count, finish)]
        # Cards tapped elsewhere may be only the first of a hand, so those take a tap of their own.
        tapped_here = screen.get("open") == checksum(line.entry)
        if tapped_here and not (counted := self.count.given(player, entry)).waiting():
            return self._next_step(counted, finish)
        words: Words = Text("Done")
        if not self.owner and (following := self.count.next_after(player)):
            words = Text("Done. Next: {player}", player=self.avatars(following))
        label = icon("check"), span("", words)
        button = screen.button(label, f"next:{seat}", done, "primary big", careful=True)
        return [not tapped_here and p("jr-news", Text("Is that all?")), button]

    def _next_step(self, count: Count, finish: Finish) -> Child:
        screen, waiting = self.screen, count.waiting()
        if not waiting:
            warnings = count.warnings()
            button = screen.button(
                finish.label, finish.key, partial(finish.on, count), "primary big", careful=True
            )
            return [widgets.reasons(warnings, "warning"), button]
        if self.owner == self.player:
            names = all_of(map(self.avatars, waiting))
            return self.line.done and p("jr-news", Text("Waiting for {players}.", players=names))
        if (following := self.owner or count.next_after(self.player)) is None:
            return None
        who, classes = self.avatars(following), "primary big"
        if self.owner:
            label = Text("Back to {player}", player=who)
        elif self.line.done:
            label = Text("Next: {player}", player=who)
        else:
            label, classes = Text("Skip to {player}", player=who), "big"
        key = f"skip:{self._pick(following)}"
        return screen.button(
            span("", label), key, partial(self.show, following), classes, careful=True
        )

    def _open(self, way: str) -> None:
        self.screen.set(open=checksum(self.line.entry), by=way)

    def _place(self, placed: Track) -> None:
        if self._reorder and len(placed) < len(PILOTS):
            self.screen.set(pick=self._reorder, order=_digits(placed))
        else:
            self.drafts.put(counts.order_part(self.stage), placed)
            self.screen.set(pick=None, order=None)

    def _put(self, entry: Entry) -> None:
        self.drafts.put(counts.part(self.stage, self.avatars.names.index(self.player)), entry)

    def _give_cards(self, pilot: Pilot, number: int) -> None:
        self._put(entry := self.count.with_cards(self.player, pilot, number))
        self.screen.set(open=checksum(entry))

    def _give_total(self, total: int) -> None:
        entry = self.count.with_total(self.player, total)
        self._finish_hand(entry)
        if self.screen.get("who") == self._pick(self.player):
            self.screen.set(open=checksum(entry))  # A slip is mended with one more tap.

    def _finish_hand(self, entry: Entry) -> None:
        self._put(entry)
        self.show(self.owner or self.count.next_after(self.player) or self.player)


def _pad(ask: Child, hint: Child, tool: Child, body: Child, earned: Child, onward: Child) -> Html:
    head = div("jr-head", pieces.prompt(ask, hint), tool)
    return card(None, head, body, div("jr-foot", earned, div("jr-go", onward)), classes="jr-main")


@cache
def _card_face(pilot: Pilot, number: int) -> Html:
    return join(number > 0 and emoji(pieces.FACES[pilot]), tag("b", "", number))


def _digits(pilots: Track) -> str:
    return "".join(str(PILOTS.index(pilot)) for pilot in pilots)
