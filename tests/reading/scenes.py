"""The scenes that the outputs in `cases/` answer, and the format of those files.

Each case opens with `=== ANSWER`, where `-` is no answer. The labels are model-labelled.
"""

import re

from spatialboard.scoring import reading

RELATIONS = ["left", "right", "above", "below", "near to", "far from", "touching"]
DONT_KNOW = ["DK", "unknown", "do not know", "cannot be determined", "not enough information"]
KINDS = ["store", "bank", "house", "school", "garden", "cinema", "store", "bank", "school"]
OBJECTS = "lemon, otter, kayak, toy store, red wine, wine bottle, St. Bernard, bear, polar bear"

VOCABULARIES = {
    "bricks": reading.BrickOrder("ABCDEFI", target="B"),
    "landmarks": reading.LandmarkPath(
        dict(zip("ABCDEFGHI", KINDS, strict=True)), start="G", wanted="school"
    ),
    "route": reading.Route(),
    "next_step": reading.NextMove({"A": "up", "B": "left", "C": "down", "D": "right"}),
    "tiling": reading.Variation("T", {"A": 1, "B": 3, "C": None}),
    "objects": reading.ObjectName(OBJECTS.split(", ")),
    "boxes": reading.BoxMoves(
        {
            "left": [("large", "square", "blue"), ("small", "round", "black")],
            "middle": [("middle", "triangle", "blue")] * 2 + [("large", "round", "yellow")],
            "right": [("small", "square", "blue"), ("middle", "round", "yellow")],
        }
    ),
    "yes_no": reading.OneOf({"Yes": [], "No": [], "Don't know": DONT_KNOW}),
    "relations": reading.SomeOf({name: name.split()[:1] for name in RELATIONS}, nothing=[]),
    "blocks": reading.SomeOf({name: [] for name in "ABC"}, nothing=["none", "no block"]),
}


def _label(kind, text):
    if text == "-":
        return None
    if kind in ("next_step", "tiling", "objects", "yes_no"):
        return text
    if text == "nothing":
        return []
    if kind == "boxes":
        return [[None if p == "?" else p for p in move.split()] for move in text.split("; ")]
    return text.split(", ") if kind == "relations" else text.split()


def read_cases(path):
    """Each output in a file, with its label."""
    parts = re.split(r"^=== (.*)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    for label, output in zip(parts[1::2], parts[2::2], strict=True):
        yield output.removesuffix("\n"), _label(path.stem, label)
