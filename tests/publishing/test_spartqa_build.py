import json
import runpy

import pytest

from spatialboard import SpatialboardError
from spatialboard.publishing.spartqa import build_spartqa
from spatialboard.suites.spartqa import import_rows

QUESTION = {"q_type": "YN", "question": "Is the cone left of the ball?", "answer": ["No"]}


@pytest.fixture
def source(tmp_path):
    (folder := tmp_path / "source").mkdir()
    for count, split in enumerate(("test", "train"), 1):
        story = {"story": ["A ball is left of a cone."], "questions": [QUESTION] * count}
        (folder / f"human_{split}.json").write_text(json.dumps({"data": [story]}))
    return folder


def test_the_builder_imports_each_file_as_a_split_and_pushes(hub, source, tmp_path, load):
    runpy.run_module("builders.spartqa_human")["main"]([source], tmp_path / "out", "org/name")
    for split in ("test", "train"):
        expected = import_rows(source / f"human_{split}.json", split)
        assert load(tmp_path / "out", "spartqa_human", split).to_list() == expected
    repo = hub.repo("org/name")
    assert repo.tags == {"spartqa_human-v1": repo.branches["main"]}
    assert b"cone" not in repo.files()["README.md"]


@pytest.mark.parametrize(
    ("name", "message"), [("latest.json", "named for their split"), ("Test.json", "are both")]
)
def test_a_file_of_no_clear_split_is_refused(source, tmp_path, name, message):
    (source / name).write_text("{}")
    with pytest.raises(SpatialboardError, match=message):
        build_spartqa(tmp_path / "out", [source])
