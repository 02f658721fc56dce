"""A run's progress bar, running accuracy and failures."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from spatialboard.entries.logs import Record
from spatialboard.grading import score
from spatialboard.tasks.base import Row

_FAILURES_SHOWN = 3


class Tally:
    def __init__(self, total: int) -> None:
        self.total, self.answered, self.correct, self.failed = total, 0, 0, 0
        self._last_failure = ""
        self._progress = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(elapsed_when_finished=True),
            "{task.description}",
            console=Console(stderr=True),
            refresh_per_second=4,
        )
        self._bar = self._progress.add_task("", total=total)

    @contextmanager
    def shown(self) -> Iterator[None]:
        self._progress.reset(self._bar, completed=self.answered)  # resumed rows are no speed
        with self._progress:
            yield

    def add(self, row: Row, record: Record) -> None:
        self.answered += 1
        self.correct += (
            record.get("finish_reason") != "length" and score(row, record["output"]).correct
        )
        self._update()

    def fail(self, row: Row, cause: Exception) -> None:
        self.failed += 1
        self._last_failure = f"{row['id']}: {cause}"
        if self.failed <= _FAILURES_SHOWN:
            self._progress.console.out(self._last_failure, highlight=False)
        self._update()

    def _update(self) -> None:
        status = f"accuracy {self.correct / max(self.answered, 1):.1%}"
        status += f", {self.failed:,} failed" if self.failed else ""
        self._progress.update(self._bar, completed=self.answered + self.failed, description=status)

    def failure_summary(self, out: Path) -> str:
        return (
            f"{self.total - self.answered:,} of {self.total:,} rows have no reply yet. "
            f"The last failure was {self._last_failure}\n"
            f"Run the same command again to retry them; {out} keeps what has arrived."
        )
