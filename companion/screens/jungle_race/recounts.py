"""Counting a passer's face-down cards again: because they were wrong, or the podium has changed."""

from collections.abc import Sequence
from functools import partial

from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring, stages
from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import Pilot, Track
from companion.screens.jungle_race import entry, hand_pad, pieces
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Child, Html, join
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card

SAVE = "Save the correction"


def reveal(sitting: Sitting[Race], index: int, track: Track, event: e.Reveal) -> Html:
    face_up = sitting.saved.replay.steps[index].state.live.face_up(event.player)
    fixed = _drafted(sitting, event.player, track, event.cards)
    save = sitting.screen.button(
        SAVE, "save-fix", partial(sitting.correct, index, fixed), "primary big"
    )
    return _pad(sitting, fixed, track, face_up, (), save)


def after_change(sitting: Sitting[Race], index: int, fixed: e.Play | e.SetTrack) -> Html:
    """One passer at a time, and then the whole correction is saved at once."""
    screen = sitting.screen
    if (change := stages.after_change(sitting.saved.replay, index, fixed)) is None:
        save = partial(sitting.correct, index, fixed)
        return card(None, screen.button(SAVE, "save-fix", save, "primary big"))
    track, live, missed = change
    reveals = [_drafted(sitting, player, track, live.revealed[player]) for player in missed]
    place = min(screen.number("asked"), len(reveals) - 1)
    player = reveals[place].player
    if place + 1 < len(reveals):
        label = ["Next: ", sitting.cast(reveals[place + 1].player)]
        last = screen.link(label, f"asked:{place}", "primary big", asked=place + 1)
    else:
        save = partial(sitting.correct, index, fixed, *reveals)
        last = screen.button(SAVE, "save-fix", save, "primary big")
    return _pad(sitting, reveals[place], track, live.face_up(player), missed[player], last)


def _part(sitting: Sitting[Race], player: str) -> str:
    return f"cards:{sitting.cast.names.index(player)}"


def _tapped(sitting: Sitting[Race], player: str) -> e.Cards:
    return AddressDrafts(sitting.screen).get(_part(sitting, player), e.Cards) or {}


def _drafted(sitting: Sitting[Race], player: str, track: Track, shown: Hand) -> e.Reveal:
    cards = {**shown, **_tapped(sitting, player)}
    return e.Reveal(player, scoring.as_counted(track, cards))


def _pad(
    sitting: Sitting[Race],
    shown: e.Reveal,
    track: Track,
    face_up: Hand,
    missed: Sequence[Pilot],
    last: Child,
) -> Html:
    screen, part, tapped = (
        sitting.screen,
        _part(sitting, shown.player),
        _tapped(sitting, shown.player),
    )

    def put(pilot: Pilot, n: int) -> None:
        AddressDrafts(screen).put(part, {**tapped, pilot: n})

    missing = [pilot for pilot in missed if pilot not in tapped]
    pad = hand_pad.view(
        [sitting.cast(shown.player), "'s face-down cards"],
        entry.new_on_podium(missed) if missed else "The face-up ones are counted already.",
        track,
        scoring.together(face_up, shown.cards),
        hand_pad.rows(screen, part, track, shown.cards, put, face_up, missing),
        last,
    )
    return join(pieces.track(track, "low"), pad)
