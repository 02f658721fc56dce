"""Where does accuracy give out?"""

from typing import Any

from spatialboard.board.standings import Standings
from spatialboard.board.tables.baselines import BEST, CHANCE
from spatialboard.board.tables.difficulty import curves, leaders
from spatialboard.board.tables.methods import models
from spatialboard.board.tables.parts import main_kind
from spatialboard.board.tabs.controls import Controls, menu, scope, switch, titled
from spatialboard.board.view import View


def controls() -> Controls:
    return scope() | {"by": switch("By"), "model": menu("Model", wide=True)}


def show(standings: Standings, view: View) -> dict[str, Any]:
    division = standings.division(view)
    kind = view.pick("by", titled([main_kind(division.suite), "setting"]))
    model = view.pick("model", titled(models(division), everything="The leading entries"))
    titles = leaders(division, model)
    return {
        "kind": kind,
        "titles": titles,
        "curves": curves(division, list(titles), kind),
        "chance": CHANCE,
        "blind": BEST,
    }
