"""Worked examples, written by the solvers and so always right."""

from functools import lru_cache
from typing import Any

from spatialboard.errors import require_known
from spatialboard.suites import OFFICIAL_SEED, items, parse_id, suite_tasks
from spatialboard.suites.catalog import DEMO_SETS
from spatialboard.tasks.base import Row, Task

STYLES = ("cot", "cos", "vot")


def worked_solution(
    task: Task[Any, Any], scene: Any, style: str, symbol: str | None = None
) -> str | None:
    """Steps and an answer line, or `None` where the task's state cannot be drawn."""
    require_known("style", style, STYLES)
    if style == "cos":
        steps: str | None = task.in_symbols(scene, task.symbol if symbol is None else symbol)
    else:
        steps = task.in_prose(scene) if style == "cot" else task.in_drawings(scene)
    return steps and f"{steps}\nAnswer: {task.write(task.solve(scene))}"


def demo_pool(row: Row, task: str) -> tuple[str, int]:
    """The suite and seed whose `demo` split goes with a row."""
    row_id = parse_id(str(row.get("id")))
    hard = row_id and (row_id.suite == "hard" or (row_id.suite == "train" and row_id.part != "L0"))
    suite = "hard" if hard and task in suite_tasks("hard") else "paper"
    return suite, row_id.seed if row_id else OFFICIAL_SEED


@lru_cache(maxsize=256)
def demonstrations(
    task: Task[Any, Any],
    pool: tuple[str, int],
    style: str,
    demo_set: int,
    shots: int | None,
    symbol: str | None,
) -> tuple[tuple[str, str], ...]:
    """Questions with their worked solutions. More shots than a set holds run on into the next."""
    suite, seed = pool
    examples = items(task.name, suite, "demo", seed)
    shots = task.shots if shots is None else shots
    require_known("demonstration set", demo_set, range(DEMO_SETS))
    require_known(f"number of {task.name} shots", shots, range(1, len(examples) + 1))
    scenes = [examples[(demo_set * task.shots + n) % len(examples)].scene for n in range(shots)]
    return tuple((task.describe(s), worked_solution(task, s, style, symbol) or "") for s in scenes)
