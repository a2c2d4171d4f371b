"""Scenes as plain values: written briefly, or crowded at random."""

import json
import random

from companion.formats import scene_file

STEPS = {"e": (1, 0), "ne": (1, -1), "nw": (0, -1), "w": (-1, 0), "sw": (-1, 1), "se": (0, 1)}
NAMES = ["Ana", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]


def resolved(file):
    return scene_file.result(json.dumps(file).encode())


def car(front, rear):
    return {"front": list(front), "rear": list(rear)}


def drive(spaces, **more):
    return {"type": "drive", "player": "Ana", "spaces": spaces, **more}


def sloth(*path, **more):
    return {"type": "drive", "player": "Ana", "path": [*path], **more}


def charge(direction="e", **more):
    return {"type": "charge", "direction": direction, **more}


def scene(action, **more):
    """Capitalised arguments are cars. Ana heads east from the origin unless she is given."""
    cars = {name: car(*more.pop(name)) for name in NAMES if name in more}
    cars = {"Ana": car((0, 0), (-1, 0)), **cars}
    return {"format": 1, "game": "joyride", "cars": cars, "action": action, **more}


def crowded(seed):
    rng = random.Random(seed)
    size = rng.choice((2, 2, 3, 4))
    spaces = [(q, r) for q in range(-size, size + 1) for r in range(-size, size + 1)]
    free = set(spaces)

    def beside(space):
        q, r = rng.choice([*STEPS.values()])
        return space[0] + q, space[1] + r

    # Half of the movers start outside the crowd and head into it.
    aimed, charges = seed % 2, seed % 3 == 0
    cars = {"Ana": car((-size - 1, 0), (-size - 2, 0))} if aimed and not charges else {}
    while len(cars) < rng.choice((4, 6, 8, 8)):
        front = rng.choice(sorted(free))
        if (rear := beside(front)) in free:
            cars[NAMES[len(cars)]] = car(front, rear)
            free -= {front, rear}
    gator, *obstacles = rng.sample(sorted(free), rng.randint(1, 3))
    bodies = [{tuple(end) for end in ends.values()} for ends in cars.values()]
    walls = [(space, beside(space)) for space in rng.sample(spaces, rng.randint(0, 5))]
    choices = {name: rng.choice(("pushed", "pushed", "smash")) for name in cars}
    action = drive(
        rng.choice((0, 1, 2, 3, 5, 8, 15, 30)),
        steer=rng.choice((None, "left", "right")),
        reverse=rng.random() < 0.3,
        anchor=rng.random() < 0.2,
        choices=choices,
    )
    if charges:
        gator = (-size - 1, 0) if aimed else gator
        action = charge("e" if aimed else rng.choice([*STEPS]), choices=choices)
    elif aimed:
        action |= {"steer": None, "reverse": False}
    if not charges and seed % 5 < 2:
        path = rng.choices(("left", "straight", "straight", "right"), k=rng.choice((1, 2, 3, 3, 3)))
        action |= {"spaces": None, "steer": None, "path": path}
    return {
        "format": 1,
        "game": "joyride",
        "cars": cars,
        "gator": list(gator),
        "token": rng.choice([*cars]),
        "gum": [list(x) for x in rng.sample(spaces, rng.randint(0, 9)) if x not in obstacles],
        "obstacles": [*map(list, obstacles)],
        "walls": [[*map(list, wall)] for wall in walls if set(wall) not in bodies],
        "house": {
            "rounding": rng.choice(("up", "down")),
            "gum_step": rng.choice(("before", "after")),
        },
        "action": action,
    }
