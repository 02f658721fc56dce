"""The tasks, the methods and the rules."""

from typing import Any

from spatialboard.board.standings import Standings
from spatialboard.board.tabs.controls import Controls
from spatialboard.board.view import View
from spatialboard.prompting import METHODS
from spatialboard.suites import Item, items, suite_tasks
from spatialboard.tasks import TASKS


def controls() -> Controls:
    return {}


def examples() -> list[Item]:
    """A short question of each task. Demonstrations give away no test answer."""
    return [
        min(items(name, split="demo")[:5], key=lambda item: len(item.row()["question"]))
        for name in TASKS
    ]


def show(standings: Standings, view: View) -> dict[str, Any]:
    return {"examples": examples(), "hard": suite_tasks("hard"), "methods": METHODS.values()}
