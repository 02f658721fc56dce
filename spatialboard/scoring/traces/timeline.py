"""An output as passages of prose with drawings between them, up to its final answer."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from spatialboard.scoring.reading import Vocabulary, drop_thinking, read_answer
from spatialboard.scoring.reading.markup import strip_markup
from spatialboard.scoring.reading.ranking import MARK
from spatialboard.scoring.reading.sentences import Sentence, split_sentences
from spatialboard.scoring.results import Trace

Drawing = list[list[str]]  # rows of cells
RowReader = Callable[[str], list[str] | None]  # a line's cells; none for a border, None for prose
Framer = Callable[[Drawing], Drawing | None]  # the rows without labels, if they show a whole state


class Timeline(NamedTuple):
    passages: list[list[Sentence]]  # one before each drawing, and one after the last
    drawings: list[Drawing]
    answer: Any


def undrawn(steps: int) -> Trace:
    return Trace(drawings=0, steps=steps, partial=False)


def _part(text: str, read_row: RowReader, frame: Framer) -> tuple[list[str], list[Drawing]]:
    passages: list[list[str]] = [[]]
    drawings = []
    lines = ((line, read_row(line)) for line in text.splitlines())
    for is_prose, group in groupby(lines, key=lambda line: line[1] is None):
        run = list(group)
        rows = [] if is_prose else [cells for _, cells in run if cells]
        if rows and (drawing := frame(rows)):
            drawings.append(drawing)
            passages.append([])
        else:
            passages[-1] += [line for line, _ in run]
    return list(map("\n".join, passages)), drawings


def _answering(passages: list[str], answer: Any, vocabulary: Vocabulary[Any]) -> int:
    """The last passage that states the answer by itself, a marked one first; else the last."""
    backwards = range(len(passages) - 1, -1, -1)
    marked = (place for place in backwards if MARK.search(strip_markup(passages[place]).lower()))
    for places in (marked, backwards) if answer is not None else ():
        for place in places:
            if read_answer(passages[place], vocabulary, "") == answer:
                return place
    return backwards[0]


def _sentences(passages: list[str], vocabulary: Vocabulary[Any]) -> Iterator[list[Sentence]]:
    """Each passage's sentences, with their lines numbered through the whole output."""
    lines_before = 0
    for text in map(strip_markup, passages):
        sentences = split_sentences(text, "", vocabulary.respell)
        for sentence in sentences:
            sentence.line += lines_before
        lines_before += text.count("\n") + 2
        yield sentences


def timeline(
    output: str, vocabulary: Vocabulary[Any], read_row: RowReader, frame: Framer
) -> Timeline | None:
    """`None` if nothing is drawn before the answer. Thinking is no part of the output."""
    passages, drawings = _part(drop_thinking(output), read_row, frame)
    if not drawings:
        return None
    answer = read_answer("\n".join(passages), vocabulary, "")
    if not (end := _answering(passages, answer, vocabulary)):
        return None
    return Timeline(list(_sentences(passages[: end + 1], vocabulary)), drawings[:end], answer)
