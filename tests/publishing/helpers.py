from typer.testing import CliRunner

from spatialboard.cli import app


def run(*arguments):
    """What a command prints. Its errors are raised."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def contents(folder):
    """Every file that a user sees, by its path in the folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and ".spatialboard" not in path.parts
    }
