"""Choosing who plays, in order: picked from those seen before, typed in, or the same again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from companion.core.errors import Problem, Refusal
from companion.core.replay import Game, why_not
from companion.core.text import Text, Words, all_of
from companion.core.words import clean_name, clean_names, fold, now
from companion.history import roster
from companion.saves import appearance as stored
from companion.saves import dates, people
from companion.saves.saved import Saved
from companion.screens.kit import appearance, drafts, widgets
from companion.screens.kit.avatars import Avatars, avatars_of, fitted, game_of, waiting
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Handler, Screen

_SUGGESTED = 200
_ROW = 4
_LATEST_GAMES = 4
_PLAIN_LETTERS = msgspec.json.encode(roster.PLAIN_LETTERS).decode()


def chosen(screen: Screen) -> tuple[str, ...]:
    with suppress(Refusal):
        return clean_names(AddressDrafts(screen).get("players", list[str]) or ())
    return ()


def last_players(screen: Screen, game: Game[Any] | None = None) -> tuple[str, ...]:
    """Who last played this game, or else the game that the page belongs to."""
    game = game or game_of(screen)
    players = people.last_players(screen.saves, game.key) if game else ()
    return players if len(players) > 1 else ()


def same_players(screen: Screen, key: str, players: tuple[str, ...], on: Handler) -> Html:
    title = tag("b", "", Text("Same players again"))
    words = span("two-lines", title, " ", span("small", all_of(players)))
    return screen.button([icon("repeat"), words], key, on)


def start_button(screen: Screen, game: Game[Any], setup: object) -> Html:
    """With any warning of the rules. Never disabled, since a name may still be in the box."""

    def start(another: bool = False) -> None:
        players = chosen(screen)
        if len(players) < 2:
            raise Problem(Text("Add at least 2 players."))
        if not another and _running(screen, game, players):
            return  # The screen now offers that game, and a way to start another.
        shown = {name: look for name, look in waiting(screen).items() if _new(screen, name)}
        game_id = screen.saves.start(game, players, setup, screen.get("after") or None)
        screen.go(screen.page, game=game_id)
        if shown:
            stored.keep(screen.saves, shown)

    warnings: Child = None
    if len(players := chosen(screen)) > 1:
        try:
            lines = game.begin(players, setup).steps[0].warnings
        except Refusal as refusal:
            lines = (why_not(refusal),)
        warnings = widgets.reasons(lines, "warning")
        if running := _running(screen, game, players):
            resume = partial(screen.go, screen.page, game=running)
            return join(
                p("why warning", Text("These players have a game going already.")),
                screen.button(Text("Carry on"), "carry-on", resume, "primary big"),
                screen.button(Text("Start another"), "start-another", partial(start, True)),
                warnings,
            )
    return join(screen.button(Text("Start the race"), "start", start, "primary big"), warnings)


def _running(screen: Screen, game: Game[Any], players: Sequence[str]) -> str | None:
    """Their unfinished game of today, as when Back has led from it to its line-up."""
    if screen.get("after"):
        return None  # The table joins a rematch that has begun.
    for game_id in screen.saves.unfinished(_LATEST_GAMES):
        with suppress(Problem):
            saved = screen.saves.open(game_id)
            same = saved.game is game and {*map(fold, saved.starters)} == {*map(fold, players)}
            if same and dates.between(saved.row.touched_at, now()) < dates.ONE_SITTING:
                return game_id
    return None


def picker(
    screen: Screen,
    most: int,
    empty: Words,
    beside: Mapping[str, Child] | None = None,
    under: Mapping[str, Child] | None = None,
) -> Html:
    """The line-up so far, and the ways to add to it. `empty` says in what order."""
    players = chosen(screen)
    known = [player.name for player in people.regulars(screen.saves, _SUGGESTED)]

    def add(name: str) -> None:
        if len(players) >= most:
            raise Problem(Text("This game takes {n} players at most.", n=most))
        _seat(screen, [*players, name])

    def add_typed(fields: Mapping[str, str]) -> None:
        name = clean_name(fields.get("name", ""))
        person = people.called(screen.saves, name)
        add(person.name if person else name)
        alike = [n for n in known if roster.plain(n) == roster.plain(name) and n not in players]
        if alike and not person:
            instead = partial(_seat, screen, [*players, alike[0]])
            offer = Text("It is {player}", player=alike[0]), instead
            screen.tell("warn", Text("{player} is a new player.", player=name), offer=offer)

    own, avatars = avatars_of(screen, known, one_table=False), avatars_of(screen, players)
    offers = [
        screen.button(
            own(name),
            f"pick:{name}",
            partial(add, name) if name not in players and len(players) < most else None,
            chosen=name in players,
        )
        for name in known
    ]
    form = screen.form(
        "add-player",
        add_typed,
        widgets.text_box(Text("Player's name"), "name", hint=Text("Type a name")),
        widgets.submit(Text("Add")),
        clear=True,
    )
    extras = {name: [(under or {}).get(name), (beside or {}).get(name)] for name in players}
    again = () if players else last_players(screen)[:most]
    return div(
        "entrants",
        form,
        bool(offers) and div("offers", offers, data_letters=_PLAIN_LETTERS),
        tag("ol", "starting-grid", _seats(screen, avatars, extras), _vacant(avatars, most)),
        bool(again) and same_players(screen, "same-players", again, partial(_seat, screen, again)),
        p("hint centre", empty),
    )


def _seats(screen: Screen, avatars: Avatars, extras: Mapping[str, Child]) -> Iterator[Html]:
    for seat, player in enumerate(avatars.names):
        others = [other for other in avatars.names if other != player]
        forward = partial(_seat, screen, [*others[: seat - 1], player, *others[seat - 1 :]])
        out, picking = partial(_seat, screen, others), screen.get("look") == player
        up, remove = Text("Move {player} up", player=player), Text("Remove {player}", player=player)
        head = div(
            "seat-head",
            screen.button(
                icon("arrow-left"), f"up:{player}", forward if seat else None, "quiet", name=up
            ),
            span("number", seat + 1),
            screen.button(icon("x"), f"out:{player}", out, "quiet", name=remove),
        )
        toggle = partial(screen.set, look=None if picking else player)
        piece = avatars.look_button(screen, player, f"look:{player}", toggle)
        parts = head, piece, fitted(player), extras[player]
        kind = "grid-seat picking" if picking else "grid-seat"
        yield tag("li", kind, parts, style=avatars.style(player), data_move=f"seat:{player}")
        if picking:
            yield _picking(screen, avatars, player)


def _vacant(avatars: Avatars, most: int) -> Iterator[Html]:
    """Empty seats, to the end of the row."""
    taken = len(avatars.names)
    ghost = (
        appearance.car(appearance.look("white", "circle")) if avatars.cars else span("face piece")
    )
    for seat in range(taken, min(most, max(_ROW, taken + -taken % _ROW))):
        yield tag("li", "grid-seat vacant", span("number", seat + 1), ghost, aria_hidden="true")


def _picking(screen: Screen, avatars: Avatars, player: str) -> Html:
    worn = avatars.look(player)

    def pick(**part: str) -> None:
        saves, unsaved = screen.saves, waiting(screen)
        # Some of what they wear here may be borrowed. A pick keeps all of it as shown.
        whole = worn.parts | part
        if not stored.pick(saves, player, **whole):
            look = stored.picked(stored.own(saves, [player], unsaved)[player], **whole)
            AddressDrafts(screen).put("looks", {**unsaved, player: look})

    done = screen.link(Text("Done"), "look-done", "look-done", look=None)
    return tag(
        "li", "seat-picker", appearance.picker(screen, player, worn, pick, avatars.cars), done
    )


def _seat(screen: Screen, names: Sequence[str]) -> None:
    """A newcomer's look is noted at once, so that it stays theirs when the order changes."""
    drafts, names = AddressDrafts(screen), clean_names(names)
    own = stored.own(screen.saves, names, waiting(screen))
    drafts.put("players", names)
    drafts.put("looks", {name: own[name] for name in names if _new(screen, name)})
    screen.set(look=None)


def _new(screen: Screen, name: str) -> bool:
    return people.called(screen.saves, name) is None


def rematch(screen: Screen, saved: Saved[Any], players: Sequence[str], setup: object) -> None:
    game_id = screen.saves.start(saved.game, players, setup, after=saved.row.id)
    screen.go(saved.game.page, game=game_id)


def rematch_setup(screen: Screen, saved: Saved[Any], players: Sequence[str], setup: object) -> None:
    """Stop at the set-up, filled in, unless another device has already begun."""
    if begun := screen.saves.rematch_of(saved.row.id):
        screen.go(saved.game.page, game=begun)
    else:
        draft = drafts.encode({"players": players, "setup": setup})
        screen.go(saved.game.page, draft=draft, after=saved.row.id)
