"""The people: their looks and names, hiding a guest, and merging two entries for one person."""

from functools import partial

from companion.core.words import count
from companion.history import roster
from companion.history.roster import Person
from companion.screens.history import parts
from companion.screens.kit import widgets
from companion.screens.kit.appearance import picker
from companion.screens.kit.cast import Cast, cast_of, fitted
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.taps import Fields
from companion.screens.kit.widgets import card, row
from companion.table import appearance, people


def view(screen: Screen) -> Html:
    everyone = roster.people(screen.table)
    # Another device may have merged the entry that this one has open.
    wanted = roster.find(screen.table, screen.get("panel"))
    chosen = next((person for person in everyone if wanted and person.id == wanted.id), None)
    if chosen is not None:
        return _person(screen, chosen, everyone)
    hidden = [person for person in everyone if person.hidden]
    if screen.get("hidden"):
        screen.back = ("Players", partial(_open, screen, None))
        note = div(
            "banner",
            span("grow", tag("b", "", "Hidden players"), " are not offered for new games."),
        )
        return join(note, parts.people(screen, hidden, partial(_tile, screen), "garage"))
    shown = [person for person in everyone if not person.hidden]
    look = partial(screen.go, screen.page, view="players", hidden=1)
    return join(
        parts.people(screen, shown, partial(_tile, screen), "garage"),
        p("hint centre", "Tap someone to change their colour or name, or to merge or hide them."),
        bool(hidden)
        and row(
            screen.button(f"Hidden ({len(hidden):,})", "hidden", look, "quiet"), classes="pager"
        ),
    )


def _open(screen: Screen, player: str | None) -> None:
    screen.go(screen.page, view="players", panel=player)


def _games(person: Person) -> str:
    if person.made_up:
        return count(person.samples, "sample game")
    return count(person.games, "game") if person.games else "No games"


def _tile(screen: Screen, person: Person, cast: Cast) -> Html:
    also = ", ".join(entry.name for entry in person.merged)
    about = span("small hint", _games(person), also and f" · also {also}")
    label = [cast.car(person.name), fitted(person.name), " ", about]
    return screen.button(label, f"person:{person.id}", partial(_open, screen, person.id), "bay")


def _person(screen: Screen, person: Person, everyone: list[Person]) -> Html:
    def rename(fields: Fields) -> None:
        people.rename(screen.table, person.id, fields.get("name", ""), fields.was.get("name"))
        screen.tell("good", "Renamed, in every game old and new.")

    screen.back = ("Players", partial(_open, screen, None))
    cast = cast_of(screen, [person.name])
    their_games = partial(screen.go, screen.page, player=person.id)
    head = div(
        "person-head",
        cast.car(person.name),
        div("grow", tag("h2", "", fitted(person.name)), p("hint", _games(person))),
    )
    pick = partial(appearance.pick, screen.table, person.name)
    look = card(None, head, picker(screen, person.id, cast.look(person.name), pick))
    naming = card(
        None,
        screen.form(
            f"rename:{person.id}",
            rename,
            widgets.text_box("Name", "name", person.name),
            widgets.submit("Rename"),
        ),
        row(
            bool(person.games or person.samples)
            and screen.button([emoji("🏁"), "See their games"], "their-games", their_games),
            not person.made_up and _hide(screen, person),
            classes="fill",
        ),
    )
    more = div("stack", naming, _merged(screen, person), _merging(screen, person, everyone))
    return div("person", look, more)


def _hide(screen: Screen, person: Person) -> Html:
    show = partial(people.set_hidden, screen.table, person.id, False)

    def hide() -> None:
        people.set_hidden(screen.table, person.id, True)
        _open(screen, None)
        kept = " Their games stay." if person.games else ""
        said = f"{person.name} is hidden until they next play.{kept}"
        screen.tell("good", said, offer=("Undo", show))

    if person.hidden:
        return screen.button("Show again", f"show:{person.id}", show)
    return screen.button([emoji("🙈"), "Hide"], f"hide:{person.id}", hide)


def _separate(screen: Screen, entry: str, name: str) -> None:
    people.unmerge(screen.table, entry)
    screen.tell("good", f"{name} is a player of their own again.")


def _merged(screen: Screen, person: Person) -> Child:
    def line(entry: str, name: str) -> Html:
        undo = screen.button(
            "Undo the merge",
            f"separate:{entry}",
            partial(_separate, screen, entry, name),
            name=f"Undo the merge of {name}",
        )
        return row(span("who alias", parts.name(name)), undo)

    lines = [line(entry.id, entry.name) for entry in person.merged]
    return bool(lines) and card("Also played as", lines)


def _merging(screen: Screen, person: Person, everyone: list[Person]) -> Child:
    def merge(into: Person) -> None:
        people.merge(screen.table, person.id, into.id)
        _open(screen, into.id)
        said = f"{person.name}'s games now count as {into.name}'s."
        screen.tell(
            "good", said, offer=("Undo", partial(_separate, screen, person.id, person.name))
        )

    def candidate(other: Person, cast: Cast) -> Html:
        return screen.button(
            cast(other.name), f"merge:{person.id}:{other.id}", partial(merge, other)
        )

    others = [other for other in everyone if other is not person and not other.made_up]
    if person.made_up or not others:
        return None
    return card(
        "The same person as someone else?",
        p("hint", "Tap the name to keep. You can undo it."),
        parts.people(screen, others, candidate, "options"),
    )
