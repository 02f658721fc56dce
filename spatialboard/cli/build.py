"""`spatialboard build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from spatialboard.errors import SpatialboardError, require_known

if TYPE_CHECKING:
    from spatialboard.publishing.folder import Manifest

Out = Annotated[
    Path, Option(metavar="DIR", help="The folder to write. An earlier build is replaced.")
]
Seed = Annotated[str, Option(metavar="N", help="The official seed is 0.")]


def build(
    out: Out,
    suite: Annotated[str, Option(help="paper, hard or train.")] = "paper",
    seed: Seed = "0",
    task: Annotated[list[str] | None, Option(help="Only this task. Repeat for more.")] = None,
    workers: Annotated[int | None, Option(min=1, help="Processes.  [default: all cores]")] = None,
    n: Annotated[
        int | None, Option("--n", help="train: rows of each task at each level.  [default: 1000]")
    ] = None,
    level: Annotated[
        list[int] | None, Option(help="train: 0 to 5. Repeat for more.  [default: 0]")
    ] = None,
    solutions: Annotated[
        list[str] | None,
        Option(
            metavar="STYLE", help="train: add worked solutions: cot, cos or vot. Repeat for more."
        ),
    ] = None,
    pictures: Annotated[
        bool | None, Option("--pictures", help="train: add pictures to the visual tasks.")
    ] = None,
    shard_rows: Annotated[
        int | None, Option(help="train: rows in a file.  [default: 10000]")
    ] = None,
    ray: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="train: build on a Ray cluster: local, auto or HOST:PORT."),
    ] = None,
) -> None:
    """Write a suite as Parquet files with a card, ready for load_dataset and push."""
    from spatialboard.suites import SUITES

    require_known("suite", suite, SUITES)
    options = {
        "n": n,
        "levels": level,
        "solutions": solutions,
        "pictures": pictures,
        "shard_rows": shard_rows,
        "ray": ray,
    }
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if suite == "train":
        from spatialboard.publishing.training import build_training

        report(build_training(out, seed=seed, tasks=task or (), workers=workers, **given), out)
    elif given:
        raise SpatialboardError(
            f"The {suite} suite has a fixed content. --n, --level, --solutions, --pictures, "
            "--shard-rows and --ray go with --suite train."
        )
    else:
        from spatialboard.publishing.suite import build_suite

        report(build_suite(out, suite, seed, task or (), workers), out)


def report(manifest: "Manifest", out: Path) -> None:
    typer.echo(f"Built {manifest.tag} in {out}: {manifest.rows:,} rows.")
