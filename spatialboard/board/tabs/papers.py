"""What the papers found, on their own questions."""

from typing import Any

from spatialboard.board.standings import Standings
from spatialboard.board.tables.papers import paper_metrics, paper_tables
from spatialboard.board.tables.parts import words
from spatialboard.board.tabs.controls import Controls, menu, titled
from spatialboard.board.view import View


def controls() -> Controls:
    return {"metric": menu("Metric")}


def show(standings: Standings, view: View) -> dict[str, Any]:
    metric = view.pick("metric", titled(paper_metrics(), words), "accuracy")
    return {"papers": paper_tables(metric)}
