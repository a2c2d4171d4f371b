"""Until the desk has its new import."""

from companion.games.jungle_race.count import Entry

Draft = Entry
