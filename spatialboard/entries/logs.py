"""Other tools' logs as plain output records: OpenAI Batch, lm-eval and Inspect."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spatialboard.errors import SpatialboardError

Record = dict[str, Any]
_CUT_SHORT_BY_THE_SERVER = ("error", "abort", "insufficient_system_resource")


def completion_record(completion: Any) -> Record | None:
    """What to keep of a chat completion, or `None` if it holds no reply from the model."""
    match completion:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            if choice.get("finish_reason") in _CUT_SHORT_BY_THE_SERVER:
                return None
        case _:
            return None
    content, usage = message.get("content"), completion.get("usage") or {}
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    details = {
        "finish_reason": choice.get("finish_reason"),
        "prompt_tokens": usage.get("prompt_tokens"),
        "completion_tokens": usage.get("completion_tokens"),
        "reasoning": message.get("reasoning_content") or message.get("reasoning"),
    }
    return {"output": content} | {key: value for key, value in details.items() if value is not None}
