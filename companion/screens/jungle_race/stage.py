"""The Play view: a stage is dealt, perhaps followed card by card, counted, and has its result."""

from collections.abc import Iterable
from functools import partial

from companion.core.events import Event, Note
from companion.core.replay import Why, why
from companion.core.text import Joined, Text
from companion.games.jungle_race import count as counts
from companion.games.jungle_race import events as e
from companion.games.jungle_race import report
from companion.games.jungle_race.count import Count
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import Track
from companion.screens.jungle_race import pieces, result, scoreboard
from companion.screens.jungle_race.count import CountPad, Finish
from companion.screens.kit import proof
from companion.screens.kit.avatars import longest_word
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Handler
from companion.screens.kit.widgets import card

_OWNER, _EVERYONE = "jungle-race:player", "\n"
"""Remembered on a device: a player's name, or what no name can be."""
_MODES = {"deal": "deal", "live": "live", "score": "count", "medals": "count", "results": "result"}
_BACK_TO = {
    "results": Text("Back to the last result"),
    "deal": Text("Back to the deal"),
    "live": Text("Back to the cards"),
}
_SET_UP = why(Text("The pilots are lined up at random, and everyone is dealt 7 cards."), "JR-2")
_NEXT_DEAL = why(Text("All the cards are shuffled and dealt again. The pilots stay put."), "JR-11")
_A_TURN = why(Text("A turn is one card face up, or a pass."), "JR-4", "JR-7")
_WORTH_NOW = why(
    Text("“Now” is what the face-up cards would earn if the stage ended here."), "JR-9"
)


def view(opened: OpenedGame[Race]) -> Html:
    match _step(opened):
        case "deal":
            return _deal(opened)
        case "live":
            return _card_by_card(opened)
        case "count":
            return _count(opened)
        case _:
            return result.view(opened, _to(opened, "deal"))


def _step(opened: OpenedGame[Race]) -> str:
    """The one that this device chose for this stage, or else the one that the table is at."""
    race = opened.state
    mode, _, stage = opened.screen.get("mode").partition(".")
    chosen = _MODES.get(mode) if stage == str(race.stage) else None
    if race.to_play is None:
        return "result" if race.finished else "count"
    if race.live.begun and chosen in ("deal", "result"):
        return "live"
    if chosen and (race.stages or chosen != "result"):
        return chosen
    if count_of(opened).under_way:
        return "count"
    events = (each for each in reversed(opened.saved.replay.events) if not isinstance(each, Note))
    if race.live.begun or isinstance(next(events, None), e.SetTrack):
        return "live"
    return "result" if race.stages else "deal"


def count_of(opened: OpenedGame[Race]) -> Count:
    return counts.read(counts.of_table(opened.state), opened, opened.saved.names)


def count_parts(opened: OpenedGame[Race]) -> Iterable[str]:
    return counts.parts(opened.state.stage, len(opened.saved.names))


def television(opened: OpenedGame[Race]) -> Html:
    """The table as it stands, down to a stage half counted and the coins to take."""
    race, avatars, swaps = opened.state, opened.avatars, result.swaps_to_make(opened, on_tv=True)
    body: Child
    if race.finished:
        body = div("jr-finale", scoreboard.podium(race, avatars), result.rows(opened))
    elif (step := _step(opened)) == "result":
        body = (
            pieces.track(race.track, "low"),
            scoreboard.whose_go(race, avatars),
            result.rows(opened),
        )
    elif step == "count":
        body = scoreboard.counting(count_of(opened), avatars)
    else:
        return join(swaps, scoreboard.board(race, avatars))
    return div("jr jr-board", swaps, body)


def _to(opened: OpenedGame[Race], mode: str) -> partial[None]:
    return partial(opened.to, mode=f"{mode}.{opened.state.stage}")


def _to_count(opened: OpenedGame[Race], classes: str = "") -> Html:
    return opened.screen.button(
        Text("Count the medals"), "mode:score", _to(opened, "score"), classes
    )


def _back(opened: OpenedGame[Race], mode: str) -> Html:
    go, name = _to(opened, mode), _BACK_TO[mode]
    return opened.screen.button(icon("chevron-left"), f"mode:{mode}", go, "jr-back", name=name)


def _steps(now: int) -> Html:
    items = [
        tag("li", "", tag("b", "", n), label, aria_current="step" if n == now else None)
        for n, label in enumerate((Text("Deal"), Text("Count"), Text("Result")), 1)
    ]
    return tag("ol", "jr-steps", items)


def _name(player: str) -> Html:
    """With no face beside it, for where the face is drawn large."""
    return span("who", tag("bdi", "", player, style=f"--letters:{longest_word(player)}"))


def _frame(opened: OpenedGame[Race], lines: Iterable[Why], body: Child, *tools: Child) -> Html:
    return div("jr fills", div("jr-top", tools, proof.why(opened.screen, lines)), body)


def _deal(opened: OpenedGame[Race]) -> Html:
    screen, race, avatars = opened.screen, opened.state, opened.avatars
    deal, starts = Text("Deal 7 cards each"), Text("{player} starts", player=race.starter)
    pilots = Text("Line up the pilots in any order.")
    if race.stages:
        pilots = Text("Shuffle all the cards. The pilots stay where they are.")
    elif race.track:
        pilots = Text("Line up the pilots like this.")
    screen.speak(Joined([pilots, Joined([deal, starts], ". ")]))
    starter = Text("{player} starts", player=_name(race.starter))
    dealt = div("", pieces.cards((), "down"), tag("h2", "jr-ask", deal))
    first = div("", avatars.piece(race.starter), tag("h2", "jr-ask", starter))
    by_card = icon("eye"), Text("Follow it card by card")
    live: Handler = _to(opened, "live")
    if count_of(opened).entries:
        question = Text("Stage {n} is being counted. Has it still to be played?", n=race.stage)
        live = partial(screen.confirm, question, Text("Follow it card by card"), live)
    follow = screen.button(by_card, "mode:live", live, "big")
    onward = div("jr-go", span("jr-news", Text("Stage over?")), _to_count(opened, "primary big"))
    parts = p("lead centre", pilots), div("jr-deal", dealt, first), div("jr-foot", follow, onward)
    body = card(None, parts, classes="jr-main")
    lines = _NEXT_DEAL if race.stages else _SET_UP, report.who_starts(race)
    back = bool(race.stages) and _back(opened, "results")
    track = pieces.track(race.track, "low")
    return _frame(opened, lines, [track, body], back, _steps(1))


def _card_by_card(opened: OpenedGame[Race]) -> Html:
    screen, race, avatars = opened.screen, opened.state, opened.avatars
    # A finishing order tapped in earlier no longer holds once the pilots move.
    finish = counts.order_part(race.stage)
    back = not race.live.begun and _back(opened, "deal")
    if race.track is None or screen.get("panel") == "track":

        def lay_out(track: Track) -> None:
            opened.record_and_close(e.SetTrack(track), consume=[pieces.LAYOUT, finish])

        keep = race.track and screen.button(
            Text("Keep the track as it is"), "keep-track", opened.to
        )
        return _frame(opened, [_SET_UP], pieces.lay_out(screen, opened, lay_out, keep), back)

    def record(event: Event) -> None:
        if opened.saved.replay.then([event]).state.stage > race.stage:
            _score(opened, event)
        else:
            opened.record(event, consume=[finish])

    player = race.to_play or race.starter
    said = [opened.saved.replay.steps[-1].headline] if race.live.begun else []
    news = said[0].text if said else Text("Tap each card as it is played.")
    screen.speak(Joined([news, Text("{player} to play", player=player)]))
    deck = pieces.deck(
        screen, "play", lambda name: record(e.Play(player, name)), partial(record, e.Pass(player))
    )
    ask = pieces.prompt(Text("{player} to play", player=avatars(player)), news)
    track = pieces.track(race.track, played=race.live.last_card)
    body = track, card(None, ask, deck, classes="jr-main jr-turn"), scoreboard.seats(race, avatars)
    set_track = screen.button(Text("Set the track"), "set-track", partial(opened.to, panel="track"))
    lines = *said, _A_TURN, _WORTH_NOW
    return _frame(opened, lines, body, back, set_track, _to_count(opened))


def _count(opened: OpenedGame[Race]) -> Html:
    screen, race = opened.screen, opened.state
    back: Child = None
    if race.to_play is not None:
        screen.set(mode=f"score.{race.stage}")  # It stays here, whatever another device takes back.
        back = _back(opened, "live" if race.live.begun else "deal")
    shared = screen.host.second_screens
    owner = screen.remembered.get(_OWNER) if shared else _EVERYONE
    if owner not in (_EVERYONE, *race.playing):
        return div("jr fills", div("jr-top", back, _steps(2)), _whose_device(opened))
    owner = None if owner == _EVERYONE else owner
    pad = CountPad(screen, opened, opened.avatars, counts.of_table(race), owner)
    finish = Finish(
        Text("Score stage {n}", n=race.stage),
        "score",
        lambda count: _score(opened, *count.events()),
    )
    whose = Text("Only {player}", player=owner) if owner else Text("Everyone")
    device = shared and screen.button(
        [icon("smartphone") if owner else icon("users"), span("jr-whose", whose)],
        "device",
        partial(screen.remember, _OWNER, None),
        name=Text("Counted on this device: {whose}", whose=whose),
    )
    tools = back, _steps(2), device, pad.reorder()
    return _frame(opened, pad.count.reasons(), pad.view(finish), tools)


def _whose_device(opened: OpenedGame[Race]) -> Html:
    """Asked once. A shared tablet moves on from hand to hand, and a phone stays on its own."""
    screen, avatars = opened.screen, opened.avatars

    def choose(owner: str) -> None:
        screen.remember(_OWNER, owner)
        screen.set(who=None)

    players = [
        screen.button(
            [avatars.piece(player), _name(player)],
            f"device:{avatars.names.index(player)}",
            partial(choose, player),
            name=Text("Only {player}", player=player),
        )
        for player in opened.state.playing
    ]
    ask = Text("Who counts on this device?")
    screen.speak(ask)
    everyone = icon("users"), Text("Everyone")
    return card(
        None,
        tag("h2", "jr-ask centre", ask),
        screen.button(everyone, "device:all", partial(choose, _EVERYONE), "primary huge"),
        p("lead centre", Text("Or is it your own phone? Tap yourself.")),
        div("jr-owners", players),
        classes="jr-main jr-device",
    )


def _score(opened: OpenedGame[Race], *events: Event) -> None:
    """It leads to the result, even if an undo has left the next stage half counted."""
    after = opened.record(*events, consume=count_parts(opened))
    stage = after.state.stage
    left = any(part in after.drafts for part in counts.parts(stage, len(after.names)))
    opened.to(mode=f"results.{stage}" if left else None)
    opened.screen.tell("good")  # The result shows any warning again, beside the sums.
    result.tell_other_screens(opened)
