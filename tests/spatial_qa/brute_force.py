"""A solver that knows no rule of inference: it asks whether rectangles can be placed."""

import re
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

RELATION = "to the left of|to the right of|above|below"
OPPOSITES = {"left": "right", "right": "left", "above": "below", "below": "above"}


def word(phrase):
    return next(relation for relation in OPPOSITES if relation in phrase)


def order(one, relation, other):
    """Two edges of rectangles, the first of which has the lesser coordinate."""
    axis = "x" if relation in ("left", "right") else "y"
    if relation in ("right", "below"):
        one, other = other, one
    return (one, axis, "end"), (other, axis, "start")


def parse(question):
    """Each block's objects, and all that the story demands of the rectangles' edges."""
    blocks, demands = {}, []
    for line in question.split("\nQuestion: ")[0].splitlines()[1:]:
        opening, *facts = line.lower().removesuffix(".").split(". ")
        if found := re.fullmatch(r"in block (\w+), there is (.*)", opening):
            things = re.split(", | and ", found[2])
            blocks[found[1]] = [thing.split(" ", 1)[1] for thing in things]
        for fact in facts:
            one, phrase, other = re.fullmatch(rf"\w+ (.+) is ({RELATION}) \w+ (.+)", fact).groups()
            demands.append(order(one, word(phrase), other))
    objects = [thing for things in blocks.values() for thing in things]
    assert len(set(objects)) == len(objects), "'the' needs one referent"
    for block, things in blocks.items():
        for thing in things:
            for axis in "xy":
                edges = [(block, "start"), (thing, "start"), (thing, "end"), (block, "end")]
                edges = [(name, axis, side) for name, side in edges]
                demands += pairwise(edges)
    return blocks, demands


def can_place(demands):
    sorter = TopologicalSorter()
    for lesser, greater in demands:
        sorter.add(greater, lesser)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def holds(demands, one, relation, other):
    """True in every placement, False in every placement, or else None."""
    claim = order(one, relation, other)
    possible, deniable = can_place([*demands, claim]), can_place([*demands, claim[::-1]])
    assert possible or deniable, "the story contradicts itself"
    return None if possible and deniable else possible


def solve(question):
    """Every right answer, as written. A question with an undecided candidate has none."""
    blocks, demands = parse(question)
    asked = re.search(r"Question: (.*)\?", question)[1]
    if found := re.fullmatch(rf"Is the (.+) ({RELATION}) the (.+)", asked):
        truth = holds(demands, found[1], word(found[2]), found[3])
        return [{True: "Yes", False: "No", None: "Don't know"}[truth]]
    if found := re.fullmatch("Where is the (.+) relative to the (.+)", asked):
        claims = {relation: (found[1], relation, found[2]) for relation in OPPOSITES}
    elif found := re.fullmatch(rf"Which blocks have their (\w+) ({RELATION}) their (\w+)", asked):
        claims = {}
        for block, things in blocks.items():
            (one,), (other,) = ([t for t in things if t.endswith(found[n])] for n in (1, 3))
            claims[block.upper()] = (one, word(found[2]), other)
    else:
        found = re.fullmatch(rf"Which object is ({RELATION}) the (.+): the (.+) or the (.+)", asked)
        claims = {f"the {found[n]}": (found[n], word(found[1]), found[2]) for n in (3, 4)}
    truths = {candidate: holds(demands, *claim) for candidate, claim in claims.items()}
    if None in truths.values():
        return []
    held = [candidate for candidate, true in truths.items() if true]
    if asked.startswith("Which object"):
        return [{0: "none of them", 2: "both of them"}.get(len(held)) or held[0]]
    return [", ".join(held) or "none"]
