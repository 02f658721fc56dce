"""Geometry for the plots, which the templates draw as SVG: links, in the page's own colours."""

from collections.abc import Callable, Sequence
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple


class Axis(NamedTuple):
    ticks: dict[float, str]  # labels by value
    place: Callable[[float], float]  # from a value to a percentage of the axis


def _between(low: float, high: float, margin: float = 0) -> Callable[[float], float]:
    return lambda value: round(margin + (100 - 2 * margin) * (value - low) / (high - low), 2)


def percent_axis(values: Sequence[float]) -> Axis:
    """Round percentages on either side of some shares, which must not all be the same."""
    low, high = 100 * min(values), 100 * max(values)
    step = next(step for step in (1, 2, 5, 10, 25) if high - low <= 4 * step)
    marks = range(floor(low / step) * step, ceil(high / step) * step + 1, step)
    ticks = {mark / 100: f"{mark}%" for mark in marks}
    return Axis(ticks, _between(marks[0] / 100, marks[-1] / 100))


def length_axis(values: Sequence[float]) -> Axis:
    """Logarithmic, since outputs run from a word to a book."""
    marks = (digit * 10**power for power in count() for digit in (1, 3))
    ticks = [next(marks), next(marks)]
    while ticks[-1] < max(values, default=0):
        ticks.append(next(marks))
    while len(ticks) > 2 and ticks[1] <= min(values, default=0):
        ticks.pop(0)
    place = _between(log10(ticks[0]), log10(ticks[-1]), margin=4)
    return Axis({tick: f"{tick:,}" for tick in ticks}, lambda value: place(log10(max(value, 1))))


def category_axis(labels: Sequence[str]) -> Axis:
    """A band for each label, placed by its position."""
    return Axis(dict(enumerate(labels)), _between(-0.5, len(labels) - 0.5))
