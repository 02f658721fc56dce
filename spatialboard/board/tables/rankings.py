"""Who leads, overall or on one task, and what blind answers score beside them."""

import csv
from typing import NamedTuple

import pandas as pd

from spatialboard.board.tables.baselines import BEST, GENERAL, baseline_scores
from spatialboard.board.tables.division import FIGURES, METRICS, Division, parts_of
from spatialboard.board.tables.parts import ALL, main_kind


class Ranking(NamedTuple):
    """`cells` name the columns of `metric`: tasks in the overall table, else a task's parts."""

    entries: pd.DataFrame
    baselines: pd.DataFrame
    metric: str
    cells: list[str]


def metrics_of(division: Division, task: str) -> list[str]:
    """The metrics that an entry or a baseline has a figure for."""
    known = {
        metric
        for scores in (division.scores, baseline_scores(division.suite, division.split))
        for metric, count in (scores[scores["task"] == task] if task else scores).count().items()
        if count
    }
    return ["accuracy", *(metric for metric in METRICS if metric in known)]


def _cells(scores: pd.DataFrame, task: str, metric: str) -> pd.DataFrame:
    rows = scores[scores["task"] == task] if task else scores[scores["part"] == ALL]
    rows = rows.reindex(columns=["entry", "task", "part", metric]).dropna()
    return rows.pivot(index="entry", columns="part" if task else "task", values=metric)


def ranking(division: Division, task: str = ALL, metric: str = "accuracy") -> Ranking:
    """Accuracy ranks, whichever metric fills the cells."""
    blind = baseline_scores(division.suite, division.split)
    ours, theirs = _cells(division.scores, task, metric), _cells(blind, task, metric)
    if task:
        parts = parts_of(blind, task, main_kind(division.suite))
        cells = [ALL] * (metric != "accuracy") + parts
    else:
        cells = [name for name in division.tasks if name in ours or name in theirs]

    ranks = division.ranks(task)
    ranges = pd.DataFrame(ranks.values(), list(ranks), ["best_rank", "worst_rank"], "Int64")
    entries = division.summary(task)[[*division.entries.columns, *FIGURES]]
    entries = entries.join(ranges).join(ours.reindex(columns=cells))

    rows = blind[(blind["task"] == task) & (blind["part"] == ALL)].set_index("entry")
    rows = rows.drop(index=BEST) if task else rows  # a task's own tricks are listed instead
    baselines = rows[["accuracy"]].assign(
        model=rows.index,
        notes=[GENERAL.get(name, "a cheap trick") for name in rows.index],
        label="baseline",
    )
    baselines = baselines.join(theirs.reindex(columns=cells))
    return Ranking(entries, baselines.sort_values("accuracy", ascending=False), metric, cells)


def narrowed(table: Ranking, model: str = "", method: str = "") -> Ranking:
    """Only one model or method. Ranks stay those among all entries."""
    entries = table.entries
    for column, wanted in (("model", model), ("method", method)):
        if wanted:
            entries = entries[entries[column] == wanted]
    return table._replace(entries=entries)


def ordered(table: Ranking, column: str, ascending: bool) -> Ranking:
    """Sorted by one column. Blanks go last, and other seeds stay below the official one."""
    entries = table.entries.sort_values(
        column,
        ascending=ascending,
        kind="stable",
        key=lambda values: values.map(str.casefold) if column == "model" else values,
    )
    return table._replace(entries=entries.sort_values("official", ascending=False, kind="stable"))


def as_csv(table: Ranking) -> str:
    rows = pd.concat([table.entries.reset_index(), table.baselines])
    first = ["best_rank", "worst_rank", "model", "method", "notes", "label"]
    rows = rows[[*first, *FIGURES, *table.cells, "entry"]].astype({"n": "Int64"}).round(4)
    for column in ("model", "method", "notes"):
        # Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first.
        rows[column] = rows[column].fillna("").replace(r"^(?=[=+\-@])", "'", regex=True)
    rows = rows.rename(columns={cell: f"{cell or 'all'} {table.metric}" for cell in table.cells})
    return rows.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC)
