"""Until the desk has its new import."""

from companion.screens.jungle_race.pieces import earnings as earnings
