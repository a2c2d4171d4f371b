"""Following a stage card by card."""

import random
from collections.abc import Callable
from functools import partial

from companion.core.replay import Why, why
from companion.core.words import count, ordinal
from companion.games.jungle_race import events as e
from companion.games.jungle_race import scoring
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import PILOTS, Pilot, Track
from companion.screens.jungle_race import entry, pieces
from companion.screens.kit import widgets
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.markup import Child, Html, div, join, p
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row

_LAYOUT = "layout"


def view(sitting: Sitting[Race], top: Child) -> Html:
    screen, race = sitting.screen, sitting.state
    if race.track is None or screen.get("panel") == "track":

        def lay_out(track: Track) -> None:
            sitting.record(e.SetTrack(track), consume=[_LAYOUT])
            screen.set(panel=None)

        back = race.track and screen.link("Keep the track as it is", "keep-track", panel=None)
        return join(row(top, row(back, classes="push")), track_pad(screen, sitting, lay_out))
    fix = screen.link("Set the track", "set-track", panel="track")
    head = row(top, row(fix, classes="push"))
    if race.to_play is None:
        return join(head, pieces.track(race.track, "low"), _reveal(sitting, race.track))
    return join(
        head,
        pieces.track(race.track),
        _turn(sitting, race.to_play),
        pieces.hands(race, sitting.cast),
    )


def track_pad(screen: Screen, drafts: Drafts, done: Callable[[Track], object]) -> Html:
    order: Track = tuple(dict.fromkeys(drafts.get(_LAYOUT, list[Pilot]) or ()))
    put = partial(drafts.put, _LAYOUT)
    whole = len(order) == len(PILOTS)
    buttons = row(
        screen.button("Shuffle", "shuffle", lambda: put(random.sample(PILOTS, len(PILOTS)))),
        entry.take_back(screen, order, put),
        screen.button(
            "That's the track",
            "lay-out",
            partial(done, order) if whole else None,
            "primary big push",
        ),
    )
    ask = "Does this match the table?" if whole else f"Who stands {ordinal(len(order) + 1)}?"
    hint = widgets.reason(
        screen, why("Tap the pilots above, leader first, or shuffle them.", "JR-2"), "hint"
    )
    return join(
        entry.order_pad(screen, order, put),
        card(ask, hint, pieces.track(order), buttons, classes="prompt"),
    )


def _turn(sitting: Sitting[Race], player: str) -> Html:
    screen = sitting.screen
    # A finishing order tapped in earlier no longer holds once another card is played.
    record = partial(sitting.record, consume=[entry.order_part(sitting.state.stage)])
    buttons = [
        screen.button(
            pieces.pilot(name),
            f"play:{name}",
            partial(record, e.Play(player, name)),
            f"pilot-button {name}",
        )
        for name in PILOTS
    ]
    passing = screen.button("Pass", "pass", partial(record, e.Pass(player)), "pilot-button pass")
    return card(
        [sitting.cast(player), " to play"],
        div("news", widgets.reason(screen, _news(sitting)), aria_live="polite"),
        div("pilots six", buttons, passing),
        classes="turn",
    )


def _news(sitting: Sitting[Race]) -> Why:
    if sitting.state.live.begun:
        return sitting.saved.replay.steps[-1].said[0]
    return why("Tap each card as it is played.", "JR-4")


def _reveal(sitting: Sitting[Race], track: Track) -> Html:
    screen, race, cast = sitting.screen, sitting.state, sitting.cast
    picks = {f"{race.stage}.{cast.names.index(player)}": player for player in race.to_reveal}
    pick = screen.get("who") if screen.get("who") in picks else next(iter(picks))
    player, part = picks[pick], f"reveal:{pick}"
    cards = dict(entry.on_podium(track, sitting.get(part, e.Cards) or {}))
    face_up = race.live.face_up(player)
    reveal = e.Reveal(player, cards)
    last = len(picks) == 1
    warnings = sitting.saved.replay.then([reveal]).steps[-1].warnings if sitting.may(reveal) else ()
    label = ("Score anyway" if warnings else f"Score stage {race.stage}") if last else "Done"

    def put(hand: scoring.Hand) -> None:
        sitting.put(part, hand)
        screen.set(who=pick)

    tallies = [
        screen.button(
            cast(name), f"who:{key}", partial(screen.set, who=key), "tally", chosen=key == pick
        )
        for key, name in picks.items()
    ]
    hidden = count(race.live.in_hand(player), "face-down card")
    pad = card(
        [cast(player), f", turn over your {hidden}"],
        widgets.reason(
            screen, why("Enter only those: the face-up ones are counted.", "JR-10"), "hint"
        ),
        entry.count_rows(screen, part, player, track, cards, put, face_up),
        row(
            p("sum grow", scoring.spelled_out(track, scoring.together(face_up, cards))),
            screen.button(
                label, part, partial(sitting.record, reveal, consume=[part]), "primary big"
            ),
            classes="finish",
        ),
        widgets.reasons(screen, warnings, "warning"),
        classes="hand-pad",
    )
    return div("split aside-left", div("tallies", tallies, role="group", aria_label="Passers"), pad)
