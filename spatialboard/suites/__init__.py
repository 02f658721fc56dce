"""Seeded rows of the `paper`, `hard` and `train` suites. No network and no files."""

from spatialboard.suites.catalog import (
    OFFICIAL_SEED,
    SPLITS,
    SUITES,
    TEST_SUITES,
    VERSIONS,
    check_seed,
    suite_tasks,
)
from spatialboard.suites.ids import RowId, parse_id
from spatialboard.suites.rows import COLUMNS, Item
from spatialboard.suites.splits import items, load
from spatialboard.suites.training import generate, training_items

__all__ = [
    "COLUMNS",
    "OFFICIAL_SEED",
    "SPLITS",
    "SUITES",
    "TEST_SUITES",
    "VERSIONS",
    "Item",
    "RowId",
    "check_seed",
    "generate",
    "items",
    "load",
    "parse_id",
    "suite_tasks",
    "training_items",
]
