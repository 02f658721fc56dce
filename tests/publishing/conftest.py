import subprocess
import sys

import pytest

from tests.fake_hub.fixture import hub  # noqa: F401


@pytest.fixture
def load(tmp_path):
    """`load_dataset` for a local folder, with one cache for the whole test."""
    from datasets import load_dataset

    return lambda folder, task, split: load_dataset(
        str(folder), task, split=split, cache_dir=tmp_path / "cache"
    )


@pytest.fixture(scope="session")
def paper(tmp_path_factory):
    """The whole paper suite, built by the command as a user would."""
    folder = tmp_path_factory.mktemp("paper")
    subprocess.run([sys.executable, "-m", "spatialboard", "build", "--out", folder], check=True)
    return folder
