"""The people: renaming them, and merging two entries for one person."""

from collections.abc import Mapping
from functools import partial

from companion.core.words import count
from companion.history import roster
from companion.history.roster import Person
from companion.screens.history import parts
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, div, icon, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row
from companion.store.players import Player
from companion.table import people


def view(screen: Screen) -> Html:
    everyone = roster.people(screen.table)
    chosen = next((person for person in everyone if person.id == screen.get("panel")), None)
    if chosen is not None:
        return _person(screen, chosen, everyone)
    return join(
        p("hint", "Tap someone to rename them, or to merge two entries for one person."),
        parts.people(screen, everyone, partial(_tile, screen), "tiles"),
    )


def _open(screen: Screen, player: str | None) -> None:
    screen.go(screen.page, view="players", panel=player)


def _games(person: Person) -> str:
    if person.made_up:
        return count(person.samples, "sample game")
    return count(person.games, "game")


def _tile(screen: Screen, person: Person) -> Html:
    also = ", ".join(entry.name for entry in person.merged)
    words = span(
        "two-lines grow",
        span("headline", parts.name(person.name)),
        " ",
        span("small hint", _games(person), also and f" · also {also}"),
    )
    label = [icon(person.name[0].upper(), "icon box initial"), words, icon("›", "onward")]
    return screen.button(label, f"person:{person.id}", partial(_open, screen, person.id), "tile")


def _person(screen: Screen, person: Person, everyone: list[Person]) -> Html:
    def rename(fields: Mapping[str, str]) -> None:
        people.rename(screen.table, person.id, fields.get("name", ""))
        screen.tell("good", "Renamed, in every game old and new.")

    def merge(into: Person) -> None:
        people.merge(screen.table, person.id, into.id)
        _open(screen, into.id)
        screen.tell("good", f"{person.name}'s games now count as {into.name}'s.")

    def separate(entry: Player) -> None:
        people.unmerge(screen.table, entry.id)
        screen.tell("good", f"{entry.name} is a player of their own again.")

    def candidate(other: Person) -> Html:
        return screen.button(parts.name(other.name), f"merge:{other.id}", partial(merge, other))

    head = row(
        screen.button("‹ Players", "back", partial(_open, screen, None)),
        div("grow", tag("h2", "", parts.name(person.name)), p("hint", _games(person))),
        screen.button(
            "See their games", "their-games", partial(screen.go, screen.page, player=person.id)
        ),
        classes="person-head",
    )
    naming = card(
        "Rename",
        screen.form(
            f"rename:{person.id}",
            rename,
            widgets.text_box("Name", "name", person.name),
            widgets.submit("Rename"),
        ),
        p("hint", "The new name shows in every game, old ones too."),
    )
    merged = bool(person.merged) and card(
        "Also played as",
        (
            row(
                span("who grow", parts.name(entry.name)),
                screen.button(
                    "Undo the merge",
                    f"separate:{entry.id}",
                    partial(separate, entry),
                    name=f"Undo the merge of {entry.name}",
                ),
            )
            for entry in person.merged
        ),
    )
    others = [other for other in everyone if other is not person and not other.made_up]
    merging = not person.made_up and card(
        "The same person as someone else?",
        p(
            "hint",
            "Tap the name to keep. ",
            parts.name(person.name),
            "'s games go to them. You can undo it.",
        ),
        parts.people(screen, others, candidate, "options"),
    )
    return join(head, div("cards", div("stack", naming, merged), merging))
