"""Training rows, each made from its index alone."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

from spatialboard.errors import SpatialboardError, require_known
from spatialboard.suites import catalog
from spatialboard.suites.ids import RowId
from spatialboard.suites.pools import draw
from spatialboard.suites.rows import Item
from spatialboard.tasks import get_task


def training_items(task: str, level: int, seed: int, start: int, stop: int) -> Iterator[Item]:
    """Training scenes `start` to `stop` - 1. A bad request fails here, not on the first row."""
    sampler = get_task(task)
    require_known(f"{task} level", level, range(len(sampler.levels)))
    level = int(level)
    if not (isinstance(stop, Integral) and 0 <= start <= stop):
        raise SpatialboardError("Give the row count and the first index as whole numbers from 0.")
    if stop > (space := sampler.space(level)):
        raise SpatialboardError(
            f"{task} has room for {space:,} training rows at level {level}, fewer than the "
            f"{stop:,} asked for. Ask for fewer rows, or for another level."
        )
    first = RowId(
        "train", catalog.VERSIONS["train"], catalog.check_seed(seed), task, f"L{level}", 0
    )
    prefix = str(first).removesuffix("0")
    return (
        Item(key := f"{prefix}{at}", sampler, level, draw(sampler, key, level, at, False, None))
        for at in range(start, stop)
    )


def generate(
    task: str, n: int = 1000, level: int = 0, seed: int = 0, start: int = 0
) -> Iterator[dict[str, Any]]:
    """`n` training rows from index `start`. None is a test scene of any suite at any seed."""
    return map(Item.row, training_items(task, level, seed, start, start + n))
