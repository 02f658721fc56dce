"""Which prompt helps a model?"""

from typing import Any

from spatialboard.board.standings import Standings
from spatialboard.board.tables.division import TRACE_METRICS
from spatialboard.board.tables.methods import PLAIN_METHOD, gains, models, runs, tracking
from spatialboard.board.tables.parts import task_title
from spatialboard.board.tables.rankings import ranking
from spatialboard.board.tabs.controls import Controls, menu, scope, titled
from spatialboard.board.view import View


def controls() -> Controls:
    return scope() | {
        "model": menu("Model", wide=True),
        "task": menu("Task"),
        "against": menu("Gain over"),
    }


def show(standings: Standings, view: View) -> dict[str, Any]:
    division = standings.division(view)
    model = view.pick("model", titled(models(division)))
    task = view.pick("task", titled(division.tasks, task_title, "Overall"))
    everyone = ranking(division)
    mine = runs(everyone.entries, model)
    plain = mine.index[mine["method"] == PLAIN_METHOD]
    labels = mine["title"].str.removeprefix(f"{model} · ").to_dict()
    against = view.pick("against", labels, next(iter(plain), None))
    if not model:
        return {"model": model}
    return {
        "model": model,
        "task": task,
        "against": against,
        "labels": labels,
        "heat": mine,
        "tasks": everyone.cells,
        "gains": gains(division, against, task),
        "lengths": runs(division.summary(task), model).dropna(subset=["accuracy", "characters"]),
        "tracking": tracking(division, model, task),
        "rates": TRACE_METRICS,
    }
