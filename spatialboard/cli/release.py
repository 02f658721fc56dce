"""`spatialboard release`."""

import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from spatialboard.cli.deploy import Clone, deploy


def release(
    org: Annotated[str, typer.Argument(metavar="ORG", help="A Hub user or organisation.")],
    clone: Clone = Path(),
) -> None:
    """Publish the datasets, the entries and the Space. Running it again is safe."""
    from spatialboard.entries.hub_store import mirror
    from spatialboard.publishing.hub import check_repo, signed_in
    from spatialboard.publishing.space import check_clone
    from spatialboard.suites import SUITES

    space = check_repo(f"{org}/spatialboard")
    check_clone(clone)
    signed_in()
    for suite in SUITES:
        script, out = clone / "builders" / f"{suite}.py", clone / "data" / suite
        built = subprocess.run([sys.executable, script, "--out", out, "--push", f"{space}-{suite}"])
        if built.returncode:
            raise typer.Exit(built.returncode)
    results = f"{space}-results"
    typer.echo(f"Sent {len(mirror(clone / 'submissions', results))} files to {results}.")
    deploy(space, results, clone)
