"""Figures from the two papers: as printed, and from rescoring the CoS authors' outputs."""

import csv
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
REPORTED, RESCORED = "reported.csv", "rescored.csv"


class Figure(NamedTuple):
    paper: str  # "CoS" or "VoT"
    source: str  # the table or section that prints it, or which runs were rescored
    task: str
    setting: str  # empty for a whole task
    model: str
    method: str
    metric: str
    value: float  # per cent, but for the counts `demo_tokens` and `questions`
    sd: float | None  # over runs with different demonstrations
    note: str


def read_figures(path: Path) -> list[Figure]:
    with path.open(encoding="utf-8", newline="") as file:
        return [
            Figure(
                **row
                | {"value": float(row["value"]), "sd": float(row["sd"]) if row["sd"] else None}
            )
            for row in csv.DictReader(file)
        ]


def reported() -> list[Figure]:
    """The figures that the papers print, under our names for tasks, methods and metrics."""
    return read_figures(FOLDER / REPORTED)


def rescored() -> list[Figure]:
    """Our scores for the outputs behind the CoS paper's figures."""
    return read_figures(FOLDER / RESCORED)
