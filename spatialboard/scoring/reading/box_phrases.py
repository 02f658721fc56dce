"""What one sentence says about objects and boxes."""

import re
from typing import NamedTuple

Move = list[str | None]  # size, shape, colour, from, to
SIZE, SHAPE, COLOR, SOURCE, TARGET = range(5)
NOTHING = "∅"

_PARTS = {
    (SIZE, "small"): "little",
    (SIZE, "middle"): "medium mid",
    (SIZE, "large"): "big",
    (SHAPE, "round"): "rounds circle circles circular ball balls",
    (SHAPE, "square"): "squares",
    (SHAPE, "triangle"): "triangles triangular",
    (COLOR, "blue"): "",
    (COLOR, "black"): "",
    (COLOR, "yellow"): "",
}
_PART = {word: part for part, words in _PARTS.items() for word in (part[1], *words.split())}
_BOX = {
    "left": "left",
    "right": "right",
    "middle": "middle",
    "center": "middle",
    "centre": "middle",
}
_COUNT = {"two": 2, "both": 2, "three": 3, "four": 4, "twice": 2} | {
    str(n): n for n in range(2, 10)
}
_ROLE = dict.fromkeys(("from", "src", "source", "origin", "out"), SOURCE) | dict.fromkeys(
    ("to", "into", "onto", "→", "dst", "dest", "destination", "target"), TARGET
)
_PLACING = frozenset(("put", "place", "drop", "set", "add"))
_MOVING = _PLACING | {
    "move",
    "moving",
    "transfer",
    "take",
    "shift",
    "pick",
    "bring",
    "carry",
    "relocate",
    "send",
    "moved",
    "moves",
    "go",
    "goes",
    "grab",
    "remove",
}
_DESCRIBING = frozenset(
    (
        "has",
        "have",
        "contains",
        "contain",
        "holds",
        "already",
        "now",
        "is",
        "are",
        "identify",
        "find",
        "join",
        "were",
        "was",
    )
)
_PRONOUNS = frozenset(("it", "them", "these", "those", "both", "each", "they"))
_TOKEN = re.compile(r"[a-z]+|\d+|[→×,;()]")
_NO_MOVES = re.compile(
    r"\bno (?:\w+ )?(?:moves?|movements?|actions?|steps)\b|\bnothing (?:needs |has )?to (?:be )?(?:move|do)"
    r"|\bnothing needs|\bno need to move any|n(?:o|')t (?:need|have) to move any|\bno objects? (?:needs?|to)"
    r"|\bthere (?:are|is) no (?:\w+ )?(?:object|square|round|triangle|item)|\b(?:zero|0) moves"
    r"|\ball (?:of )?(?:the )?\w+ (?:\w+ )?are already in|^\[ ?\]$",
    re.IGNORECASE,
)


class Statement(NamedTuple):
    things: list[Move]
    source: str | None  # boxes named apart from any object
    to: str | None
    moving: bool
    describes: bool
    refers_back: bool = False


def respell(sentence: str) -> str:
    lower = sentence.lower()
    if "no" in lower or "n't" in lower or "already" in lower or "[" in lower or "0" in lower:
        return _NO_MOVES.sub(NOTHING, sentence)
    return sentence


def _is_size(words: list[str], at: int, thing: Move | None, role: int | None) -> bool:
    """Whether this "middle" is a size, and not the box."""
    following = words[at + 1]
    if following in ("box", "boxes", "to", "→") or words[at - 1] == "box" and role:
        return False
    if following in _PART or following in ("size", "sized") or words[at - 1] == "size":
        return True
    if role:
        return False
    opens_tuple = following == "," and words[at + 2] in _PART and words[at - 1] in ("(", "", ";")
    return opens_tuple or bool(thing and thing[SIZE] is None and following in ",)")


def parse(sentence: str) -> Statement:
    words = [*_TOKEN.findall(sentence.lower()), "", ""]
    things: list[Move] = []
    counts: list[int] = []
    thing: Move | None = None  # the object still being described
    role: int | None = None
    lead: Move = [None] * 5  # boxes named before their objects
    count, placing, general, retold, bracket = 1, False, False, False, False
    open_from = {SOURCE: 0, TARGET: 0}  # the first object that the next box applies to
    for at, word in enumerate(words):
        if word in _PART and (word != "middle" or _is_size(words, at, thing, role)):
            slot, value = _PART[word]
            if thing is None or thing[slot]:
                # "(blue, round, small, left) → (blue, round, small, right)" is one object.
                retold = role == TARGET and words[at - 1] == "(" and bool(things)
                thing = [None, None, None, lead[SOURCE], lead[TARGET]]
                if not retold:
                    things.append(thing)
                    counts.append(0 if general else count)
                    role = None
                count, general = 1, False
            thing[slot] = value
        elif word in _BOX:
            if role is None and not (
                bracket or words[at + 1] in ("box", "to", "→", "has", "", ",", ";", "(", "and")
            ):
                continue
            if (
                word == "right"
                and words[at + 1] in ("move", "place", "answer")
                or words[at - 1] == "all"
            ):
                continue
            slot = role or SOURCE
            waiting = things[open_from[slot] :]
            if words[at - 1] == "and" or words[at - 2 : at] == ["and", "the"]:
                if "box" in words[at - 3 : at] or words[at - 2] in _BOX:
                    for move in things:
                        move[SOURCE] = None if slot == SOURCE else move[SOURCE]
                    continue
            if not waiting or (slot == SOURCE and lead[SOURCE] and words[at - 1] != "("):
                lead[slot] = _BOX[word]
            for move in waiting:
                move[slot] = move[slot] or _BOX[word]
            open_from[slot] = len(things)
            if slot == TARGET:
                open_from[SOURCE] = min(open_from[SOURCE], len(things) - len(waiting))
            thing, role = None, None
        elif word in _ROLE:
            role = _ROLE[word] if words[at + 1] not in _MOVING or word != "to" else None
        elif word == "in":
            if words[at + 1] not in _PART or words[at + 1] == "middle":
                role = TARGET if placing else SOURCE
        elif word in _COUNT:
            if things and (
                words[at - 1] in ("x", "×", "count", "quantity", "qty") or word == "twice"
            ):
                counts[-1] = _COUNT[word]
            elif not {"step", "move"} & {words[at - 1]} or not word.isdigit():
                count = _COUNT[word] if any(w in _PART for w in words[at + 1 : at + 4]) else 1
        elif word in ("all", "every", "any"):
            general = True
        elif word in _MOVING:
            placing, thing, role = word in _PLACING, None, None
        elif word in "()":
            bracket = word == "("
        elif word in ("and", ";", "one", "a", "or") or (
            word == "," and thing and thing[SHAPE] and words[at - 2] in _PART and not bracket
        ):
            thing = None
    moves = [
        move[:]
        for move, times in zip(things, counts, strict=True)
        if move[:3].count(None) < (1 if times == 0 else 3 if move[SHAPE] and move[SOURCE] else 2)
        for _ in range(times or 1)
    ]
    present = set(words)
    directed = bool(lead[TARGET]) or any(move[TARGET] for move in things)
    describes = not _DESCRIBING.isdisjoint(present)
    moving = directed or (not _MOVING.isdisjoint(present) and "identify" not in present)
    return Statement(
        moves,
        lead[SOURCE],
        lead[TARGET] or (things[-1][TARGET] if things else None),
        moving,
        describes,
        not _PRONOUNS.isdisjoint(present),
    )
