"""Which suites there are, and what they hold."""

from spatialboard.errors import SpatialboardError, require_known
from spatialboard.tasks import TASKS

VERSIONS = {"paper": 1, "hard": 1, "train": 1}
SUITES = tuple(VERSIONS)
TEST_SUITES = ("paper", "hard")
SPLITS = ("test", "mini", "demo")
OFFICIAL_SEED = 0
HARD_LEVELS = (1, 2, 3, 4, 5)
ROWS_PER_LEVEL = 100
MINI_ROWS = 20
DEMO_SETS = 3


def suite_tasks(suite: str) -> list[str]:
    require_known("suite", suite, SUITES)
    return [name for name, task in TASKS.items() if suite != "hard" or len(task.levels) > 1]


def check_seed(seed: object) -> int:
    """The seed as a plain int, given as any kind of integer or as its digits."""
    digits = str(seed)
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 20 and int(digits) < 2**64):
        raise SpatialboardError(f"Unknown seed {seed!r}. Choose a whole number, 0 to {2**64 - 1}.")
    return int(digits)
