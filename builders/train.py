"""The published training set: paper-sized rows of every task, with worked solutions."""

from functools import partial
from pathlib import Path

from spatialboard.cli.builder import run_builder
from spatialboard.publishing.training import build_training

recipe = partial(build_training, n=5000, levels=[0], solutions=["cot", "cos", "vot"])

if __name__ == "__main__":
    run_builder(recipe, Path("data/train"))
