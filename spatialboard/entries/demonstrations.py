"""How long a run's demonstrations were, which CoS weighs against accuracy."""

from spatialboard.entries.model import RunSettings
from spatialboard.errors import SpatialboardError
from spatialboard.prompting import METHODS
from spatialboard.prompting.demonstrations import demonstrations
from spatialboard.tasks import TASKS


def demonstration_words(settings: RunSettings, task: str) -> int | None:
    """Words in the worked steps of all shots, split at spaces as in CoS section 4.2.

    `None` unless the settings name a built-in few-shot method and demonstrations that it has.
    """
    method = METHODS.get(settings.method)
    if not (method and method.few_shot and task in TASKS):
        return None
    pool = settings.suite, settings.seed
    try:
        shown = demonstrations(
            TASKS[task], pool, method.name, settings.demo_set, settings.shots, settings.symbol
        )
    except SpatialboardError:
        return None
    return sum(len(work.rpartition("\nAnswer:")[0].split()) for _, work in shown)
