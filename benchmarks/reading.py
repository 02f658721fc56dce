"""Time the answer reader on hostile and on long outputs. Run: python benchmarks/reading.py"""

import time
from collections.abc import Iterator
from itertools import count
from typing import Any

import spatialboard as sb

SIZES = (25_000, 100_000, 1_000_000)
PIECES = (
    *(
        "\\boxed{",
        "\\boxed{A}",
        "so ",
        "1",
        "1. ",
        " ",
        "\n",
        "A",
        "A ",
        "A, ",
        "(",
        ",",
        "*",
        "**a",
    ),
    *("<think>", "</think>", "<answer>", "<a", '{"a":', '[["', '{"a":1}', "|a|\n|-|\n", "\\a", "→"),
    *(
        "Answer: ",
        "Answer:\n",
        "the route is ",
        "Wait, no. ",
        "not ",
        "or ",
        "Or A. ",
        "不",
        "from ",
    ),
    *("{answer} ", "{answer} or ", "{answer}\n", "- {answer}, step {n}\n", "Move {answer} {n}. "),
    *(
        "office is ",
        "moved ",
        "is is ",
        "middle ",
        "large blue ",
        "left box ",
        "the goal is ",
        "- ",
    ),
)


def repeated(piece: str, answer: str) -> Iterator[str]:
    for number in count():
        yield piece.replace("{answer}", answer).replace("{n}", str(number))


def hostile(piece: str, answer: str, size: int) -> str:
    pieces = repeated(piece, answer)
    return "".join(next(pieces) for _ in range(size // len(next(pieces))))[:size]


def seconds(row: dict[str, Any], output: str) -> float:
    start = time.process_time()
    sb.score(row, output)
    return time.process_time() - start


def main() -> None:
    print(
        "| Task | Slowest input | " + " | ".join(f"{size:,} characters" for size in SIZES), end=""
    )
    print(" | 30 KB of reasoning |\n|---|---|--:|--:|--:|--:|")
    for task in sb.task_names():
        row = sb.load(task, split="demo")[0]
        times = {
            piece: [seconds(row, hostile(piece, row["answer"], size)) for size in SIZES]
            for piece in PIECES
        }
        slowest = max(times, key=lambda piece: max(times[piece]))
        reasoning = hostile(
            "In step {n} I check whether {answer} still holds.\n", row["answer"], 30_000
        )
        long = min(seconds(row, f"{reasoning}\nAnswer: {row['answer']}") for _ in range(20))
        cells = " | ".join(f"{spent:.2f} s" for spent in times[slowest])
        print(f"| {task} | `{slowest!r}` | {cells} | {long * 1e6:.0f} µs |")


if __name__ == "__main__":
    main()
