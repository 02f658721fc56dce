"""The registry. A task is one module and one line here."""

from typing import Any

from spatialboard.errors import require_known
from spatialboard.tasks.base import Judged, Task
from spatialboard.tasks.bricks import Brick1D, Brick1DChinese, Brick2D
from spatialboard.tasks.grid import GridNavigation
from spatialboard.tasks.landmarks import LandmarkNavigation
from spatialboard.tasks.next_step import NextStep
from spatialboard.tasks.nlvr import NlvrManipulation
from spatialboard.tasks.ring import RingNavigation
from spatialboard.tasks.route_planning import RoutePlanning
from spatialboard.tasks.spartqa_human import SpartQAHuman
from spatialboard.tasks.spatial_qa import SpatialQA
from spatialboard.tasks.tiling import Tiling

_GENERATED: list[Task[Any, Any]] = [
    Brick1D(),
    Brick2D(),
    Brick1DChinese(),
    NlvrManipulation(),
    LandmarkNavigation(),
    SpatialQA(),
    GridNavigation(),
    RingNavigation(),
    RoutePlanning(),
    NextStep(),
    Tiling(),
]
TASKS = {task.name: task for task in _GENERATED}
IMPORTED: dict[str, Judged[Any, Any]] = {SpartQAHuman.name: SpartQAHuman()}


def task_names() -> list[str]:
    """The generated tasks."""
    return list(TASKS)


def get_task(name: str) -> Task[Any, Any]:
    require_known("task", name, TASKS)
    return TASKS[name]


def judged_task(name: str) -> Judged[Any, Any]:
    """Any task that can be scored, generated or imported."""
    if task := TASKS.get(name):
        return task
    require_known("task", name, [*TASKS, *IMPORTED])
    return IMPORTED[name]
