"""The one "Why?": each step of a verdict with who says so, and what might change it."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from companion.core.replay import Why
from companion.core.text import Joined, Text, Words, all_of
from companion.games import books
from companion.rulebook.clauses import Clause, Statement
from companion.saves import rulings
from companion.saves.rulings import Ruling
from companion.screens.kit.house_rules import InForce, in_force, switch
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Screen


class Source(NamedTuple):
    """Who says so, and what they say."""

    basis: str
    picture: Html
    who: Text
    says: Text

    def drawn(self, in_full: bool) -> tuple[str, Html]:
        """Its classes, and what is inside."""
        words = span("two-lines", tag("b", "", self.who), " ", in_full and span("", self.says))
        return f"source {self.basis}" + " full" * in_full, join(self.picture, words)


def source(clause: Clause, statement: Statement, house: InForce) -> Source:
    says = Text(statement.text)
    if statement is clause.statements[-1] and (chosen := clause.reading(house.settings)):
        return Source("house", icon("house"), Text("Your house rule"), Text(chosen.text))
    if statement.section and statement.place:
        section, place = Text(statement.section), Text(statement.place)
        who = Text("On your sheet: {section}, {place}", section=section, place=place)
        return Source("printed", icon("file-check"), who, says)
    if statement.basis == "reading":
        who = Text("The sheet does not say: this is our reading")
        return Source("reading", icon("lightbulb"), who, says)
    who = Text("Not on your sheet: a second-hand report")
    if books.books()[clause.game].elsewhere:
        who = Text("Not on your sheet: a second-hand report of the base game")
    return Source("reported", icon("message-circle"), who, says)


def origin(said: Source, *, in_full: bool = False) -> Html:
    return div(*said.drawn(in_full))


def why(screen: Screen, lines: Iterable[Why], otherwise: Iterable[Why] = (), key: str = "") -> Html:
    """The button, and beside it the table's rulings and what another rule would change.

    `otherwise` is the verdict under each house rule that would change it, and `key` tells apart
    several verdicts on one screen.
    """
    proof = _Proof(screen, tuple(lines), tuple(otherwise), key)
    if screen.get("why") == (key or "1"):
        screen.reasons = join(proof.steps(), proof.alternatives())
    tap = f"why:{key}" if key else "why"
    button = screen.link(Text("Why?"), tap, "why-button", why=key or 1)
    beside = join(proof.caveat(), proof.rulings())
    return div("proof", div("beside", beside), button) if beside else button


def ruling(agreed: Ruling, *more: Child, about: Words | None = None, classes: str = "") -> Html:
    """What it is about comes first, so that it cannot pass for the answer to something else."""
    about = about or Text("Your table's ruling on “{subject}”", subject=subject(agreed))
    heading = p("about words", icon("handshake"), span("", about))
    said = div("grow", heading, p("agreed words", agreed.text))
    return div(f"theirs {classes}".strip(), said, more, data_key=agreed.id)


def subject(agreed: Ruling) -> Words:
    clause = clause_of(agreed)
    return agreed.question or (Text(clause.title) if clause else Text("the rules"))


def clause_of(agreed: Ruling) -> Clause | None:
    """An imported ruling may name one that we do not have."""
    return next((each for each in books.clauses() if each.id == agreed.clause), None)


class _Proof:
    def __init__(self, screen: Screen, lines: Sequence[Why], otherwise: Sequence[Why], key: str):
        self.screen, self.lines, self.otherwise, self.key = screen, lines, otherwise, key
        cited = (rule for line in (*lines, *otherwise) for rule in line.rules)
        self.clauses = {rule: books.clause(rule) for rule in cited}

    @cached_property
    def house(self) -> InForce:
        return in_force(self.screen, next(iter(self.clauses.values())).game)

    def steps(self) -> Html:
        """A statement is spelled out once, and neighbours with the same sources share them."""
        told: set[str] = set()
        items = []
        for cited, lines in groupby(self.lines, lambda line: line.cited):
            said = div("", (p("step words", line.text) for line in lines))
            sources = [self._source(each, each not in told) for each in cited]
            items.append(tag("li", "", said, div("sources", sources)))
            told.update(cited)
        return tag("ol", "steps", items)

    def alternatives(self) -> Html:
        changes = [p("", line.text) for line in self.otherwise]
        ruled = (each for each in self.clauses.values() if each.house_rule)
        switches = join(switch(self.screen, each, self.house, "why:") for each in ruled)
        heading = tag("h3", "", Text("House rules"))
        return switches and div("alternatives", heading, changes, div("row", switches))

    def caveat(self) -> Html:
        said = [line.text for line in self.otherwise]
        cited = (books.statement(each) for line in self.lines for each in line.cited)
        titles = dict.fromkeys(clause.title for clause, each in cited if each.decides)
        if (n := len(titles)) > 2:
            said.append(Text("Another reading of {n} of its rules could change this.", n=n))
        elif titles:
            rules = all_of(Text("“{title}”", title=Text(title)) for title in titles)
            said.append(Text("Another reading of {rules} could change this.", rules=rules))
        return p("caveat", icon("split"), span("", Joined(said))) if said else join()

    def rulings(self) -> Html:
        """Only a clause's latest has the switch."""
        theirs = rulings.standing(self.screen.saves) if self.clauses else []
        notes = []
        for clause in self.clauses.values():
            for age, each in enumerate(x for x in reversed(theirs) if x.clause == clause.id):
                offer = not age and switch(self.screen, clause, self.house, self.key)
                notes.append(ruling(each, offer))
        return join(notes)

    def _source(self, cited: str, in_full: bool) -> Html:
        clause, statement = books.statement(cited)
        classes, label = source(clause, statement, self.house).drawn(in_full)
        rule = clause.id if statement is clause.headline else f"{clause.id}.{statement.key}"
        look_up = partial(self.screen.set, rule=rule)
        return self.screen.button(label, f"rule:{cited}", look_up, classes)
