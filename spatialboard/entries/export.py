"""Results for other programs: JSON, rows as JSON Lines, and the Hub's `.eval_results` YAML."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import orjson

from spatialboard.entries.cache import scorer_version
from spatialboard.entries.comparison import Comparison
from spatialboard.entries.report import Report, Result
from spatialboard.entries.stored import Stored
from spatialboard.files import replacing
from spatialboard.suites import OFFICIAL_SEED


def report_json(report: Report, demonstration_words: Mapping[str, int | None]) -> dict[str, Any]:
    tasks = {
        name: task.figures._asdict()
        | {
            "demonstration_words": demonstration_words[name],
            "rankable": task.whole,
            "levels": {str(level): figures._asdict() for level, figures in task.levels.items()},
            "settings": {setting: figures._asdict() for setting, figures in task.settings.items()},
        }
        for name, task in report.tasks.items()
    }
    return {
        "suite": report.suite,
        "split": report.split,
        "seed": report.seed,
        "scorer": scorer_version(),
        "digest": report.digest,
        "rankable": report.rankable,
        "overall": report.overall and report.overall._asdict(),
        "tasks": tasks,
    }


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    return comparison._asdict() | {
        "tasks": {name: gap._asdict() for name, gap in comparison.tasks.items()},
        "overall": comparison.overall and comparison.overall._asdict(),
    }


def write_results(results: Iterable[Result], path: Path) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        for result in results:
            row = result._asdict()
            del row["cluster"]
            trace = result.trace
            row["trace"] = trace and trace._asdict() | {"complete": trace.complete}
            row["correct"] = result.status == "correct"
            file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))


def eval_results(stored: Stored, dataset: str) -> str:
    """An entry's accuracies in percent, for `.eval_results/` in its model's repo.

    The Hub ranks by task id alone, so other splits and seeds get ids of their own.
    """
    import yaml
    from huggingface_hub import EvalResultEntry, eval_result_entries_to_yaml

    from spatialboard.publishing.hub import check_repo

    entry, report = stored.entry, stored.report
    scores = {name: task.figures.accuracy for name, task in report.tasks.items()}
    if report.overall:
        scores["overall"] = report.overall.accuracy
    suffix = "" if entry.split == "test" else f"_{entry.split}"
    suffix += "" if entry.seed == OFFICIAL_SEED else f"_seed_{entry.seed}"
    notes = {
        "method": entry.method,
        "shots": entry.shots,
        "quantisation": entry.quantisation,
        "tools": ", ".join(entry.tools) or "none",
        "suite": entry.suite,
    }
    results = [
        EvalResultEntry(
            dataset_id=check_repo(dataset),
            task_id=name + suffix,
            value=round(100 * accuracy, 2),
            date=entry.submitted.isoformat() if entry.submitted else None,
            source_url=entry.link,
            notes="; ".join(f"{key}: {value}" for key, value in notes.items() if value is not None),
        )
        for name, accuracy in scores.items()
    ]
    return yaml.safe_dump(eval_result_entries_to_yaml(results), sort_keys=False, allow_unicode=True)
