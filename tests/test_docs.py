"""The manual's examples run as typed, its links lead somewhere, and its gallery is current."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from builders import gallery

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "submissions/README.md"])
BLOCK = re.compile(r"(<!-- not run: .*-->\n)?^```(python|sh)\n((?s:.*?))^```", re.MULTILINE)


def blocks(page, run):
    found = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(language, code) for excuse, language, code in found if run != bool(excuse)]


def pages(chosen):
    return pytest.mark.parametrize("page", chosen, ids=lambda page: str(page.relative_to(ROOT)))


@pages([page for page in PAGES if blocks(page, run=True)])
def test_examples_run(page, tmp_path):
    script = "import subprocess\n" + "".join(
        code if language == "python" else f"subprocess.run(['sh', '-ec', {code!r}], check=True)\n"
        for language, code in blocks(page, run=True)
    )
    (tmp_path / "examples.py").write_text(script, encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "HF_HOME": str(tmp_path / "hf"), "HF_HUB_OFFLINE": "1"}
    done = subprocess.run(
        [sys.executable, "examples.py"], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]


@pages([page for page in PAGES if blocks(page, run=False)])
def test_commands_that_cannot_run_here_have_real_options(page):
    from typer.main import get_command

    from spatialboard.cli import app

    commands = get_command(app).commands
    for _, code in blocks(page, run=False):
        for line in re.findall(r"^spatialboard (.*)", code.replace("\\\n", ""), re.MULTILINE):
            name, *words = shlex.split(line, comments=True)
            options = {option for parameter in commands[name].params for option in parameter.opts}
            assert {word.split("=")[0] for word in words if word.startswith("--")} <= options


@pages(PAGES)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_gallery_is_current():
    assert (ROOT / "docs/tasks.md").read_text("utf-8") == gallery.page(), "Run `make generated`."
