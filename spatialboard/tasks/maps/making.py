"""The paper's maps, all of them, and random maps of any size."""

from collections.abc import Iterator
from functools import cache

from spatialboard.tasks.dice import Dice
from spatialboard.tasks.maps import STEPS, TURNS, Leg, Map
from spatialboard.tasks.maps.canvas import Canvas

PAPER_LEGS = range(2, 8)
HARD_MAPS = ((8, 13), (14, 19), (20, 25), (30, 33), (40, 41))  # legs, and the longest side
LEVELS = ("2–7 legs", *(f"{legs} legs among decoy roads" for legs, _ in HARD_MAPS))
# Each further leg doubles the number of maps, in the paper and in training rows alike.
_LEG_COUNTS = [count for count in PAPER_LEGS for _ in range(2 ** (count - 2))]
_ROOM = 31


def _laid(legs: list[Leg]) -> Canvas | None:
    canvas = Canvas(_ROOM, _ROOM // 2, _ROOM // 2)
    return canvas if all(map(canvas.extend, legs)) else None


def _turned(legs: list[Leg], move: str) -> list[Leg] | None:
    """Add a leg of two cells, lengthening the leg before it until there is room (VoT B.1)."""
    while not _laid([*legs, (move, 2)]):
        legs = [*legs[:-1], (legs[-1][0], legs[-1][1] + 1)]
        if not _laid(legs):
            return None
    return [*legs, (move, 2)]


def _paper_roads() -> Iterator[list[Leg]]:
    roads = [[(move, 2)] for move in STEPS]
    for _ in PAPER_LEGS:
        turned = (_turned(legs, move) for legs in roads for move in TURNS[legs[-1][0]])
        roads = list(filter(None, turned))
        yield from roads


@cache
def paper_maps() -> tuple[Map, ...]:
    return tuple(canvas.cropped() for legs in _paper_roads() if (canvas := _laid(legs)))


def random_road(dice: Dice, level: int) -> Canvas:
    count, side = HARD_MAPS[level - 1] if level else (dice.choice(_LEG_COUNTS), _ROOM)
    canvas = Canvas(side, dice.between(1, side - 2), dice.between(1, side - 2))
    canvas.wander(dice, count)
    while len(canvas.legs) < count:
        # Mostly a short retreat; now and then a long one, to get out of a closed pocket.
        for _ in range(dice.between(0, len(canvas.legs)) if dice.chance(0.2) else 2):
            if canvas.legs:
                canvas.retract()
        canvas.wander(dice, count)
    return canvas
