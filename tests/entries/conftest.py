import pytest

from tests.fake_hub.fixture import hub  # noqa: F401


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
