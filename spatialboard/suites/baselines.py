"""What answers made without reasoning score: chance, a constant, guesses and cheap tricks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Any

from spatialboard.suites.catalog import suite_tasks
from spatialboard.suites.rows import Item
from spatialboard.suites.splits import items
from spatialboard.tasks.dice import Dice

Answerer = Callable[[Any, Dice], Any]


def _answerers(rows: Sequence[Item]) -> Iterator[tuple[str, str, Answerer]]:
    task = rows[0].task
    answers = [task.solve(item.scene) for item in rows]
    written = list(map(task.write, answers))
    # The best constant in hindsight, which no constant chosen beforehand can beat.
    commonest = answers[written.index(Counter(written).most_common(1)[0][0])]
    yield "constant", "constant", lambda scene, dice: commonest
    yield "random", "random", task.guess
    for name, trick in task.tricks().items():
        yield name, "trick", trick


def _task_cells(rows: Sequence[Item]) -> Iterator[dict[str, Any]]:
    task, groups = rows[0].task, defaultdict(list)
    for item in rows:
        groups[item.level, task.setting(item.scene)].append(item)
    answerers = list(_answerers(rows))
    for (level, setting), group in sorted(groups.items()):
        cell = {"task": task.name, "level": level, "setting": setting, "n": len(group)}
        chance = fmean(task.chance(item.scene) for item in group)
        yield cell | {"baseline": "chance", "kind": "chance", "accuracy": chance}
        for name, kind, answer in answerers:
            verdicts = [task.judge(i.scene, answer(i.scene, Dice(f"{name} {i.id}"))) for i in group]
            scores = {metric: fmean(v.metrics[metric] for v in verdicts) for metric in task.metrics}
            scores["accuracy"] = fmean(not verdict.fault for verdict in verdicts)
            yield cell | {"baseline": name, "kind": kind} | scores


def baseline_cells(
    suite: str, split: str = "test", seed: int = 0, tasks: Sequence[str] | None = None
) -> list[dict[str, Any]]:
    """Mean scores for each task, baseline, level and setting, with the `n` rows behind them."""
    splits = (items(name, suite, split, seed) for name in tasks or suite_tasks(suite))
    return [cell for rows in splits for cell in _task_cells(rows)]
