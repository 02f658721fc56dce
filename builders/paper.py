"""The `paper` suite: every task of both papers, at the papers' sizes."""

from functools import partial
from pathlib import Path

from spatialboard.cli.builder import run_builder
from spatialboard.publishing.suite import build_suite

recipe = partial(build_suite, suite="paper")

if __name__ == "__main__":
    run_builder(recipe, Path("data/paper"))
