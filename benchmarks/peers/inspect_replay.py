"""An Inspect task that logs stored outputs, for `inspect score` to score with its own `match`."""

from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import match
from inspect_ai.solver import Generate, Solver, TaskState, solver


@solver
def stored_output() -> Solver:
    async def replay(state: TaskState, generate: Generate) -> TaskState:
        state.output = ModelOutput.from_content("stored", state.metadata["output"])
        return state

    return replay


@task
def replay(path: str) -> Task:
    fields = FieldSpec(input="question", target="answer", metadata=["output"])
    return Task(dataset=json_dataset(path, fields), solver=stored_output(), scorer=match())
