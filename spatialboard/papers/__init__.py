"""Figures from the two papers: as printed, and from rescoring the CoS authors' outputs."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).parent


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


def _figure(row: dict[str, Any]) -> Figure:
    row |= {"value": float(row["value"]), "sd": float(row["sd"]) if row["sd"] else None}
    return Figure(**row)


def _read(path: Path) -> list[Figure]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(map(_figure, csv.DictReader(file)))


def as_csv(figures: Iterable[Figure]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([Figure._fields, *figures])
    return text.getvalue()


def reported() -> list[Figure]:
    """The figures that the papers print, under our names for tasks, methods and metrics."""
    return _read(FOLDER / "reported.csv")


def rescored() -> list[Figure]:
    """Our scores for the outputs behind the CoS paper's figures."""
    return _read(FOLDER / "rescored.csv")
