"""What a whole process costs. Linux only."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float  # of the largest process, and never less than the caller's own


def program(name: str) -> Path:
    return Path(sys.executable).with_name(name)


def cost(*command: object, repeats: int = 1, cwd: Path | None = None, **variables: str) -> Cost:
    """The quickest of some runs."""
    costs = []
    for _ in range(repeats):
        start = time.perf_counter()
        words, quiet = list(map(str, command)), subprocess.DEVNULL
        child = subprocess.Popen(
            words, cwd=cwd, env=os.environ | variables, stdout=quiet, stderr=quiet
        )
        _, child.returncode, used = os.wait4(child.pid, 0)
        if child.returncode:
            sys.exit(f"Failed: {' '.join(words)}")
        cpu = used.ru_utime + used.ru_stime
        costs.append(Cost(time.perf_counter() - start, cpu, used.ru_maxrss / 1024))
    return min(costs)
