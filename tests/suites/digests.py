"""Prints the digests that pin each split's text: `python -m tests.suites.digests`."""

import hashlib
import json
import sys

import spatialboard as sb
from spatialboard.suites import SPLITS, VERSIONS, suite_tasks
from spatialboard.tasks import TASKS


def rows(suite, name):
    if suite == "train":
        levels = range(len(TASKS[name].levels))
        return [row for level in levels for row in sb.generate(name, 4, level)]
    return [row for split in SPLITS for row in sb.load(name, suite, split)]


def digests(suites):
    return {
        f"{suite}-v{VERSIONS[suite]} {name}": hashlib.sha256(
            json.dumps(rows(suite, name)).encode()
        ).hexdigest()[:16]
        for suite in suites
        for name in suite_tasks(suite)
    }


if __name__ == "__main__":
    print(json.dumps(digests(sys.argv[1:] or VERSIONS), indent=2))
