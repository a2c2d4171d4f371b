"""Who moves, and how: the distance, a steer, reverse or an Anchor; or a charge or an attack."""

from functools import partial

from msgspec.structs import replace

from companion.games.joyride.events import MOST_SPACES
from companion.games.joyride.scene import hexes, layout
from companion.screens.joyride.scene import edits
from companion.screens.joyride.scene.bench import Bench
from companion.screens.kit.markup import Child, Html, div, emoji, p, span

_AT_ONCE = 15


def movers(bench: Bench) -> Html:
    options: list[tuple[int | None, Child]] = [*enumerate(map(bench.cast, bench.names))]
    if bench.has_gator:
        options.append((None, [emoji("🐊"), span("gator-name", "Beetle-Gator")]))
    return bench.screen.choices(
        "Who moves?",
        "mover",
        options,
        bench.draft.driver,
        partial(_move, bench),
        classes="scene-movers",
    )


def view(bench: Bench) -> Html:
    parts = _gator(bench) if bench.draft.driver is None else _drive(bench)
    return div("card move-controls", parts)


def _move(bench: Bench, driver: int | None) -> None:
    draft, new = bench.draft, bench.opening(driver)
    old = bench.opening(draft.driver)
    if (draft.cars, draft.gum, draft.pieces()) == (old.cars, old.gum, old.pieces()):
        bench.put(replace(new, spaces=draft.spaces))
    else:
        bench.put(edits.with_mover(draft, driver, bench.names))


def _set(bench: Bench, label: Child, key: str, chosen: bool | None, **changes: object) -> Html:
    on = bench.edit(edits.changed, **changes)
    return bench.screen.button(label, key, on, chosen=chosen)


def _drive(bench: Bench) -> Child:
    draft = bench.draft
    first = _AT_ONCE + 1 if draft.far else 1
    numbers = range(first, min(first + _AT_ONCE, MOST_SPACES + 1))
    distance = bench.screen.choices(
        "Spaces to go",
        "spaces",
        ((number, number) for number in numbers),
        draft.spaces,
        lambda spaces: bench.put(edits.changed(draft, spaces=spaces)),
        classes="scene-spaces",
        extra=_set(bench, "1…" if draft.far else "16+", "far", None, far=not draft.far),
    )
    steers = (
        _set(
            bench,
            label,
            f"steer:{way}",
            draft.steer == way,
            steer=None if draft.steer == way else way,
        )
        for way, label in (("left", "Steer left"), ("right", "Steer right"))
    )
    reverse = _set(bench, "Reverse", "reverse", draft.reverse, reverse=not draft.reverse)
    anchor = _set(bench, "Anchor", "anchor", draft.anchor, anchor=not draft.anchor)
    return [distance, div("scene-ways", steers, reverse, anchor)]


def _gator(bench: Bench) -> Child:
    screen, draft, reach = bench.screen, bench.draft, layout.in_reach(bench.scene)
    ways = div(
        "scene-ways",
        screen.button(
            "Move",
            "charge",
            bench.edit(edits.changed, attack=False),
            chosen=not draft.attack,
            name="Move (charge)",  # A picked piece has a Move too.
        ),
        _set(bench, "Attack", "attack", draft.attack, attack=True),
    )
    if draft.attack and not reach:
        return [ways, p("hint", "No car is in reach. Set down any that are next to it.")]
    if draft.attack:
        seats = [(bench.names.index(player), bench.cast(player)) for player in reach]

        def bite(seat: int) -> None:
            bench.put(edits.changed(draft, target=seat))

        return [ways, screen.choices("Cars in reach", "target", seats, draft.target, bite)]
    turns = (
        screen.button(
            label,
            f"direction:{lefts}",
            bench.edit(edits.changed, direction=hexes.turned(draft.direction, lefts)),
            repeats=True,
        )
        for label, lefts in (("Aim left", 1), ("Aim right", -1))
    )
    further = _set(bench, "More spaces", "far", draft.far, far=not draft.far)
    return [
        ways,
        span("label", "Aim it here, or tap a space next to it"),
        div("scene-ways", turns, further),
    ]
