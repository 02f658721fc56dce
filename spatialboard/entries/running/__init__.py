"""From an endpoint and a prompting method to a file of outputs."""

from spatialboard.entries.running.prompter import Prompter
from spatialboard.entries.running.runner import Unfinished, run

__all__ = ["Prompter", "Unfinished", "run"]
