"""The command line that the scripts in `builders/` share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from spatialboard.cli import run_app
from spatialboard.cli.build import Out, Seed, report
from spatialboard.cli.push import push
from spatialboard.publishing.folder import Manifest
from spatialboard.publishing.hub import check_repo, signed_in

Repo = Annotated[
    str | None, typer.Option("--push", metavar="REPO", help="Then push to this Hub repo, ORG/NAME.")
]


def build_and_push(build: Callable[[], Manifest], out: Path, repo: str | None) -> None:
    if repo is not None:  # fail now, not after a long build
        check_repo(repo)
        signed_in()
    report(build(), out)
    if repo is not None:
        push(out, repo)


def run_script(command: Callable[..., None]) -> None:
    script = typer.Typer(
        add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    script.command()(command)
    run_app(script)


def run_builder(recipe: Callable[..., Manifest], default_out: Path) -> None:
    """Run the script of a generated dataset."""

    def main(out: Out = default_out, seed: Seed = "0", repo: Repo = None) -> None:
        """Build this dataset with its card, and push it if asked."""
        build_and_push(lambda: recipe(out, seed=seed), out, repo)

    run_script(main)
