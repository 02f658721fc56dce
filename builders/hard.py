"""The `hard` suite: five levels of each task, out of reach of cheap tricks."""

from functools import partial
from pathlib import Path

from spatialboard.cli.builder import run_builder
from spatialboard.publishing.suite import build_suite

recipe = partial(build_suite, suite="hard")

if __name__ == "__main__":
    run_builder(recipe, Path("data/hard"))
