"""Reading the answer that an output states.

The stages are `thinking`, `markup`, `sentences`, `ranking` and `vocabulary`; `reader` runs them.
A task supplies only a vocabulary, which knows the scene's terms and never its solution.
"""

from spatialboard.scoring.reading.reader import read_answer
from spatialboard.scoring.reading.thinking import drop_thinking
from spatialboard.scoring.reading.vocabularies.boxes import BoxMoves
from spatialboard.scoring.reading.vocabularies.bricks import BrickOrder
from spatialboard.scoring.reading.vocabularies.landmarks import LandmarkPath
from spatialboard.scoring.reading.vocabularies.next_move import NextMove
from spatialboard.scoring.reading.vocabularies.objects import ObjectName
from spatialboard.scoring.reading.vocabularies.options import OneOf, SomeOf
from spatialboard.scoring.reading.vocabularies.route import Route
from spatialboard.scoring.reading.vocabularies.variations import Variation
from spatialboard.scoring.reading.vocabulary import Vocabulary

__all__ = [
    "BoxMoves",
    "BrickOrder",
    "LandmarkPath",
    "NextMove",
    "ObjectName",
    "OneOf",
    "Route",
    "SomeOf",
    "Variation",
    "Vocabulary",
    "drop_thinking",
    "read_answer",
]
