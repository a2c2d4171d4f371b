"""Correcting one entry, with the same pieces that made it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from companion.core.events import Event
from companion.core.text import Text, Words
from companion.games.jungle_race import corrections
from companion.games.jungle_race import events as e
from companion.games.jungle_race.count import Count
from companion.games.jungle_race.state import Race, Scored
from companion.games.jungle_race.track import PILOTS, Track
from companion.screens.jungle_race import pieces
from companion.screens.jungle_race.count import CountPad, Finish
from companion.screens.kit import log
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.widgets import card, row

_SAVE = Text("Save the correction")


def stage_button(opened: OpenedGame[Race], stage: Scored, label: Words, key: str = "fix") -> Html:
    """Whatever entry ended a stage, the whole of its count can be put right."""
    start = partial(log.open_fix, opened, stage.index, whole=1)
    return opened.screen.button([icon("pencil"), label], f"{key}:{stage.index}", start)


def view(opened: OpenedGame[Race], index: int, event: Event) -> Child:
    screen, replay = opened.screen, opened.saved.replay
    stage = corrections.stage_of(replay, index)
    if stage and (screen.get("whole") or isinstance(event, e.Reveal | e.Score)):
        start = corrections.reopened(stage)

        def save(count: Count) -> None:
            if count != start and (events := count.events()):
                opened.correct(corrections.count_starts(replay, stage), *events)
            else:
                opened.to(view=screen.address.get("view"))

        if isinstance(event, e.Reveal) and not (screen.get("who") or screen.get("whole")):
            screen.set(who=f"{stage.number}.{opened.saved.names.index(event.player)}")
        return div("jr fills", _count(opened, start, save))
    editor = _entry(opened, index, event)
    return editor and div("jr fills", editor)


def _count(opened: OpenedGame[Race], start: Count, save: Callable[[Count], object]) -> Html:
    pad = CountPad(opened.screen, AddressDrafts(opened.screen), opened.avatars, start)
    top = div("jr-top", tag("h2", "grow", Text("Stage {n}", n=start.race.stage)), pad.reorder())
    return join(top, pad.view(Finish(_SAVE, "save-fix", save)))


def _entry(opened: OpenedGame[Race], index: int, event: Event) -> Child:
    screen, avatars, drafts = opened.screen, opened.avatars, AddressDrafts(opened.screen)
    replay = opened.saved.replay
    before = replay.steps[index].state

    def save(fixed: Event, count: Count | None) -> None:
        opened.correct(index, fixed, *(count.events() if count else ()))

    def instead(fixed: e.Play | e.SetTrack) -> None:
        """If another pilot then reaches the podium, their cards are asked for first."""
        if (count := corrections.reopened_with(replay, index, fixed)) and count.waiting():
            drafts.put("instead", fixed.pilot if isinstance(fixed, e.Play) else fixed.track)
        else:
            save(fixed, count)

    def recount(fixed: Event) -> Child:
        count = corrections.reopened_with(replay, index, fixed)
        return _count(opened, count, partial(save, fixed)) if count else None

    def pick(label: Words, chosen: str | None, fixed: Callable[[str], Event]) -> Html:
        options = avatars.options(before.playing)
        choices = screen.choices(
            label, "who", options, chosen, lambda name: save(fixed(name), None), classes="large"
        )
        return card(None, choices)

    match event:
        case e.Play() | e.Pass():
            pilot = next((x for x in PILOTS if x == drafts.get("instead", str)), None)
            if pad := pilot and recount(e.Play(event.player, pilot)):
                return pad
            deck = pieces.deck(
                screen,
                "instead",
                lambda name: instead(e.Play(event.player, name)),
                partial(save, e.Pass(event.player), None),
            )
            ask = Text("What did {player} really do?", player=avatars(event.player))
            prompt = pieces.prompt(ask, Text("The track stood like this."))
            return join(pieces.track(before.track), card(None, prompt, deck, classes="jr-main"))
        case e.SetTrack():
            if pad := (track := drafts.get("instead", Track)) and recount(e.SetTrack(track)):
                return pad
            return pieces.lay_out(screen, drafts, lambda laid: instead(e.SetTrack(laid)))
        case e.Reveal():
            return card(None, screen.button(Text("Count the medals"), "to-count", opened.to, "big"))
        case e.AdjustMedals():
            editor = miscount(opened, before.seats, event, partial(opened.correct, index))
            return card(Text("A miscount"), editor, classes="jr-miscount")
        case e.Leave():
            return pick(Text("Who left?"), event.player, e.Leave)
        case e.Join():
            back = event.player in before.away
            after = event.after if event.new_seat or not back else None
            return pick(Text("Sits after"), after, lambda x: replace(event, after=x, new_seat=back))
        case _:
            return None


def miscount(
    opened: OpenedGame[Race],
    players: Sequence[str],
    earlier: e.AdjustMedals | None,
    save: Callable[[e.AdjustMedals], object],
) -> Html:
    """Whose medals, and how many more or fewer (JR-18)."""
    screen, drafts = opened.screen, AddressDrafts(opened.screen)
    player = drafts.get("whose", str) or (earlier.player if earlier else None)
    if (by := drafts.get("by", int)) is None:
        by = earlier.by if earlier else 0
    label, on = Text("Pick a player and an amount"), None
    if player and player in players and by:
        label = Text("{player} takes {n} more", player=player, n=by)
        if by < 0:
            label = Text("{player} hands back {n}", player=player, n=-by)
        on = partial(save, e.AdjustMedals(player, by, earlier.reason if earlier else None))
    steps = [
        screen.button(
            _signed(step), f"by:{step}", partial(drafts.put, "by", by + step), repeats=True
        )
        for step in (-3, -2, -1, 1, 2, 3)
    ]
    amount = tag("b", "amount", _signed(by) if by else "0")
    options, whose = opened.avatars.options(players), partial(drafts.put, "whose")
    return join(
        screen.choices(Text("Whose medals?"), "whose", options, player, whose),
        row(steps[:3], amount, steps[3:], classes="fill tight"),
        screen.button(_SAVE if earlier else label, "miscount", on, "primary"),
    )


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
