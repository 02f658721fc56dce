import pytest

import spatialboard as sb

ROW = sb.load("ring_navigation")[0]
RIGHT = f"Answer: {ROW['answer']}"


def reward(completions, **others):
    columns = {name: [value] * len(completions) for name, value in ROW.items()}
    return sb.reward(completions, **columns | others)


def test_plain_completions():
    assert reward([RIGHT, "Answer: none", ""], prompts=["", "", ""], trainer_state=None) == [
        1,
        0,
        0,
    ]


def test_only_the_assistants_last_turn_counts():
    said = {"role": "assistant", "content": RIGHT}
    parts = {"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}
    tool = {"role": "tool", "content": RIGHT}
    silent = {"role": "assistant", "content": None}
    assert reward([[said], [parts], [silent, tool], [said, silent], []]) == [1, 1, 0, 0, 0]


def test_gold_comes_from_the_question():
    other = next(name for name in ROW["scene"].split('"')[3:12:2] if name != ROW["answer"])
    assert reward([f"Answer: {other}"], answer=[other]) == [0]


def test_a_missing_column_is_named():
    with pytest.raises(sb.SpatialboardError, match="question="):
        sb.reward([RIGHT], task=[ROW["task"]])
