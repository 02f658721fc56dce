"""The `test`, `mini` and `demo` splits of the two test suites."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from spatialboard.errors import SpatialboardError, require_known
from spatialboard.suites import catalog
from spatialboard.suites.ids import RowId
from spatialboard.suites.pools import draw
from spatialboard.suites.rows import Item
from spatialboard.tasks import TASKS
from spatialboard.tasks.base import Task
from spatialboard.tasks.dice import Dice


def _prefix(task: Task[Any, Any], suite: str, seed: int, part: str = "") -> str:
    return str(RowId(suite, catalog.VERSIONS[suite], seed, task.name, part, 0)).removesuffix("0")


def _sampled(task: Task[Any, Any], prefix: str, levels: list[int], test: bool) -> list[Item]:
    taken: set[Any] = set()
    return [
        Item(key := f"{prefix}{index}", task, level, draw(task, key, level, index, test, taken))
        for index, level in enumerate(levels)
    ]


def _test(task: Task[Any, Any], suite: str, seed: int) -> list[Item]:
    prefix = _prefix(task, suite, seed)
    if suite == "hard":
        return _sampled(task, prefix, sorted(catalog.HARD_LEVELS * catalog.ROWS_PER_LEVEL), True)
    if scenes := task.enumerate(Dice(prefix)):
        return [Item(f"{prefix}{index}", task, 0, scene) for index, scene in enumerate(scenes)]
    return _sampled(task, prefix, [0] * task.paper_rows, True)


def _demo(task: Task[Any, Any], suite: str, seed: int) -> list[Item]:
    # `hard` demonstrates at its first level, so that five shots leave room for the question.
    levels = [int(suite == "hard")] * (task.shots * catalog.DEMO_SETS)
    return _sampled(task, _prefix(task, suite, seed, "demo"), levels, False)


def _mini(task: Task[Any, Any], suite: str, seed: int) -> list[Item]:
    """Evenly spaced rows of `test` once sorted by level, setting and answer."""
    test = _split(task.name, suite, "test", seed)
    dice = Dice(f"mini of {task.name} in {suite}")
    strata = defaultdict(list)
    for index in dice.shuffled(range(len(test))):
        _, _, level, scene = test[index]
        answer = task.solve(scene)
        label = answer if isinstance(answer, str) else ""
        strata[level, task.setting(scene), label].append(index)
    ranked = [index for stratum in sorted(strata) for index in strata[stratum]]
    count = min(catalog.MINI_ROWS, len(test))
    picks = [ranked[(2 * pick + 1) * len(test) // (2 * count)] for pick in range(count)]
    return [test[index] for index in sorted(picks)]


@lru_cache(maxsize=128)
def _split(name: str, suite: str, split: str, seed: int) -> Sequence[Item]:
    make = {"test": _test, "mini": _mini, "demo": _demo}[split]
    return tuple(make(TASKS[name], suite, seed))


def items(task: str, suite: str = "paper", split: str = "test", seed: int = 0) -> Sequence[Item]:
    """A split's scenes with their ids, made once per process."""
    if suite == "train":
        raise SpatialboardError("The train suite has no splits. Use generate(task, n, level).")
    require_known("suite", suite, catalog.TEST_SUITES)
    require_known("task" if suite == "paper" else f"{suite} task", task, catalog.suite_tasks(suite))
    require_known("split", split, catalog.SPLITS)
    return _split(task, suite, split, catalog.check_seed(seed))


def load(
    task: str, suite: str = "paper", split: str = "test", seed: int = 0
) -> list[dict[str, Any]]:
    """The rows of one task's split, as `load_dataset` gives them but for the pictures."""
    return [item.row() for item in items(task, suite, split, seed)]
