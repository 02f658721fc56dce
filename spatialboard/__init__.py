"""A spatial-reasoning benchmark for language models and prompting methods."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spatialboard.entries.running.runner import run
    from spatialboard.errors import SpatialboardError
    from spatialboard.grading import reward, score, trace
    from spatialboard.prompting import messages
    from spatialboard.suites import generate, load
    from spatialboard.tasks import task_names

__version__ = "0.1.0"
__all__ = [
    "SpatialboardError",
    "generate",
    "load",
    "messages",
    "reward",
    "run",
    "score",
    "task_names",
    "trace",
]

_HOMES = {
    "SpatialboardError": "errors",
    "generate": "suites",
    "load": "suites",
    "messages": "prompting",
    "reward": "grading",
    "run": "entries.running.runner",
    "score": "grading",
    "task_names": "tasks",
    "trace": "grading",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `--help` does not pay for compiling the reader's patterns.
    if name not in _HOMES:
        raise AttributeError(f"module 'spatialboard' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"spatialboard.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
