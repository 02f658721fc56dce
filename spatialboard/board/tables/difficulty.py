"""How accuracy changes with a task's level or setting."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from spatialboard.board.tables.baselines import BEST, CHANCE, baseline_scores
from spatialboard.board.tables.division import Division, parts_of
from spatialboard.board.tables.methods import runs
from spatialboard.board.tables.parts import part_count

_LEADERS, _RUNS = 5, 8  # more lines than these cannot be told apart


class Curves(NamedTuple):
    task: str
    parts: list[str]
    ordered: bool  # the parts are counts, so a line may join them
    points: dict[str, list[tuple[int, Any]]]  # by entry, each score after its place in `parts`


def leaders(division: Division, model: str = "") -> dict[str, str]:
    """The titles of the best few entries, or of one model's, by name."""
    if model:
        return runs(division.entries, model)["title"].head(_RUNS).to_dict()
    return division.entries.query("official")["title"].head(_LEADERS).to_dict()


def curves(division: Division, entries: Sequence[str], kind: str) -> list[Curves]:
    """For each task, the points of some entries, of chance and of the best blind strategy."""
    blind = baseline_scores(division.suite, division.split)
    ours = division.scores[division.scores["entry"].isin(entries)]
    scores = pd.concat([ours, blind[blind["entry"].isin([CHANCE, BEST])]])
    scores = scores[["entry", "task", "part", "accuracy", "low", "high", "n"]]
    found = []
    for task in division.tasks:
        rows = scores[scores["task"] == task]
        parts = parts_of(rows, task, kind)
        points: dict[str, list[tuple[int, Any]]] = {name: [] for name in (*entries, CHANCE, BEST)}
        for place, part in enumerate(parts):
            for row in rows[rows["part"] == part].itertuples():
                points[row.entry].append((place, row))
        found.append(Curves(task, parts, all(map(part_count, parts)), points))
    return found
