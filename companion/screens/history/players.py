"""The people: each one's page, with their results first, and their name and face behind it."""

from functools import partial

from companion.core import standing
from companion.core.text import Joined, Plural, Text, nth
from companion.games.registry import GAMES
from companion.history import roster, statistics
from companion.history.roster import Person
from companion.history.statistics import Career, Played, Profile, Rivalry
from companion.saves import appearance, people
from companion.screens.history import parts
from companion.screens.kit import widgets
from companion.screens.kit.appearance import car, picker
from companion.screens.kit.avatars import Avatars, avatars_of, emblem, fitted
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Fields, Screen
from companion.screens.kit.widgets import card, row

_RIVALS = 6


def view(screen: Screen) -> Html:
    everyone = roster.people(screen.saves)
    # Another device may have merged the entry that this one has open.
    wanted = roster.find(screen.saves, screen.get("panel"))
    chosen = next((person for person in everyone if wanted and person.id == wanted.id), None)
    if chosen is not None:
        return _person(screen, chosen, everyone)
    hidden = [person for person in everyone if person.hidden]
    if screen.get("hidden"):
        screen.back = Text("Players"), partial(_open, screen, None)
        note = div("banner", Text("Hidden players are not offered for new games."))
        return join(note, parts.people(screen, hidden, partial(_tile, screen), "portraits"))
    shown = [person for person in everyone if not person.hidden]
    look = partial(screen.go, screen.page, view="players", hidden=1)
    more = screen.button(Text("Hidden ({n})", n=len(hidden)), "hidden", look, "quiet")
    return join(
        parts.people(screen, shown, partial(_tile, screen), "portraits"),
        bool(hidden) and row(more, classes="pager"),
    )


def _open(screen: Screen, player: str | None) -> None:
    screen.go(screen.page, view="players", panel=player)


def _tile(screen: Screen, person: Person, avatars: Avatars) -> Html:
    games = Plural("{n} game", "{n} games", person.finished)
    if person.made_up:
        games = Plural("{n} sample game", "{n} sample games", person.samples)
    names = Joined((entry.name for entry in person.merged), ", ")
    also = bool(person.merged) and (" · ", Text("also {names}", names=names))
    label = avatars.piece(person.name), fitted(person.name), " ", span("hint", games, also)
    return screen.button(label, f"person:{person.id}", partial(_open, screen, person.id))


def _person(screen: Screen, person: Person, everyone: list[Person]) -> Html:
    screen.back = Text("Players"), partial(_open, screen, None)
    profile = statistics.profile(screen.saves, person.id, person.made_up)
    avatars = avatars_of(screen, [person.name])
    results: Child
    if screen.get("tool") == "look":
        results = _picking(screen, person, avatars)
    elif not profile.plays:
        results = parts.nothing(Text("Their wins and bests begin with their first finished game."))
    else:
        careers = (_career(screen, *each) for each in profile.careers.items())
        results = div("abreast level", careers), _rivals(screen, person.name, profile, avatars)
    manage = widgets.fold(
        f"manage:{person.id}",
        Text("Rename, merge or hide"),
        row(_rename(screen, person), not person.made_up and _hide(screen, person)),
        (_merged(screen, entry.id, entry.name) for entry in person.merged),
        _merging(screen, person, everyone),
    )
    return join(
        div("person", _portrait(screen, person, profile, avatars), div("stack", results)),
        card(None, manage, classes="manage"),
    )


def _portrait(screen: Screen, person: Person, profile: Profile, avatars: Avatars) -> Html:
    def figure(number: int, label: Text) -> Html:
        return p("", tag("b", "", number), " ", span("label", label))

    face = avatars.look_button(screen, person.name, "look", partial(screen.set, tool="look"))
    recent = [_result(screen, game) for game in profile.recent]
    their_games = partial(screen.go, screen.page, player=person.id)
    return card(
        None,
        face,
        tag("h2", "", fitted(person.name), parts.sample_pill(person.made_up)),
        div(
            "totals",
            figure(profile.plays, Plural("game", "games", profile.plays)),
            figure(profile.wins, Plural("win", "wins", profile.wins)),
        ),
        bool(recent) and [tag("h3", "", Text("Recent form")), div("recent", recent)],
        bool(person.games or person.samples)
        and screen.button([icon("flag"), Text("See their games")], "their-games", their_games),
        classes="portrait",
    )


def _result(screen: Screen, game: Played) -> Html:
    """A game that knows only its winner gives the others no place."""
    ranked = game.kind in GAMES and GAMES[game.kind].tally.ranked
    result = Text("Won") if game.won else nth(game.rank) if ranked else Text("Did not win")
    label = icon("trophy") if game.won else result if ranked else icon("minus")
    name = Joined([parts.day_of(screen, game.started_at), result], ": ")
    opens = parts.opener(screen, game.game_id)
    return screen.button(label, f"recent:{game.game_id}", opens, "won" * game.won, name=name)


def _career(screen: Screen, kind: str, career: Career) -> Html:
    def best(of: standing.Record) -> Html:
        record = career.bests[of.figure]
        amount = tag("b", "", of.amount(record.value))
        label = span("grow", of.title), " ", amount, icon("chevron-right")
        opens = parts.opener(screen, record.holders[0].game_id)
        return screen.button(label, f"best:{kind}:{of.figure}", opens, "listing")

    game = GAMES[kind]
    title = tag("h2", "", widgets.short_title(game.title))
    head = div("", title, " ", p("hint", parts.wins_in(career.wins, career.plays)))
    bests = [best(of) for of in game.tally.records if of.figure in career.bests]
    heading = bool(bests) and tag("h3", "", Text("Personal bests"))
    body = div("career-head deep", emblem(game), head), heading, bests
    return tag("section", "card career", body, data_theme=kind)


def _rivals(screen: Screen, player: str, profile: Profile, own: Avatars) -> Html:
    def against(rival: Rivalry) -> Html:
        games, level = rival.games, rival.level
        met = Plural("{n} game", "{n} games", games)
        return parts.meter(
            theirs(rival.name),
            Text("{games}, {n} with neither ahead", games=met, n=level) if level else met,
            f"{rival.ahead} – {rival.behind}",
            parts.filled(rival.ahead / games, own.style(player)),
            parts.filled(level / games, classes="level"),
            parts.filled(rival.behind / games, theirs.style(rival.name), "rival"),
        )

    rivals, turning = parts.paged(screen, "rivals", profile.rivalries, _RIVALS)
    theirs = avatars_of(screen, [rival.name for rival in rivals], one_table=False)
    key = Text("How often {player} finished ahead, and how often behind.", player=player)
    hint = p("hint", key if rivals else Text("No whole game against anyone yet."))
    figures = div("figures", map(against, rivals))
    return card(Text("Rivals"), figures, hint, turning, classes="fills")


def _picking(screen: Screen, person: Person, avatars: Avatars) -> Html:
    worn, pick = avatars.look(person.name), partial(appearance.pick, screen.saves, person.name)
    screen.back = Text("Done"), partial(screen.set, tool=None)
    return card(None, car(worn), picker(screen, person.id, worn, pick), classes="picking fills")


def _rename(screen: Screen, person: Person) -> Html:
    def rename(fields: Fields) -> None:
        people.rename(screen.saves, person.id, fields.get("name", ""), fields.was.get("name"))
        screen.tell("good", Text("Renamed, in every game old and new."))

    box = widgets.text_box(Text("Name"), "name", person.name)
    submit = widgets.submit(Text("Rename"))
    return screen.form(f"rename:{person.id}", rename, box, submit, classes="grow", sent="asked")


def _hide(screen: Screen, person: Person) -> Html:
    show = partial(people.set_hidden, screen.saves, person.id, False)

    def hide() -> None:
        people.set_hidden(screen.saves, person.id, True)
        _open(screen, None)
        said = Text("{player} is hidden until their next game.", player=person.name)
        screen.tell("good", said, offer=(Text("Undo"), show))

    if person.hidden:
        return screen.button([icon("eye"), Text("Show again")], f"show:{person.id}", show)
    return screen.button([icon("eye-off"), Text("Hide")], f"hide:{person.id}", hide)


def _separate(screen: Screen, entry: str, name: str) -> None:
    people.unmerge(screen.saves, entry)
    screen.tell("good", Text("{player} is a separate player again.", player=name))


def _merged(screen: Screen, entry: str, name: str) -> Html:
    undo, spoken = Text("Undo the merge"), Text("Undo the merge of {name}", name=name)
    separate = partial(_separate, screen, entry, name)
    button = screen.button(undo, f"separate:{entry}", separate, name=spoken)
    return row(span("grow", Text("Also played as {name}", name=name)), button)


def _merging(screen: Screen, person: Person, everyone: list[Person]) -> Child:
    def merge(into: Person) -> None:
        people.merge(screen.saves, person.id, into.id)
        _open(screen, into.id)
        said = Text("The games of {name} now count for {into}.", name=person.name, into=into.name)
        undo = partial(_separate, screen, person.id, person.name)
        screen.tell("good", said, offer=(Text("Undo"), undo))

    def candidate(other: Person, avatars: Avatars) -> Html:
        key = f"merge:{person.id}:{other.id}"
        return screen.button(avatars(other.name), key, partial(merge, other))

    others = [other for other in everyone if other is not person and not other.made_up]
    if person.made_up or not others:
        return None
    ask = Text("The same person as someone else? Tap the name to keep. You can undo it.")
    return p("label", ask), parts.people(screen, others, candidate, "options")
