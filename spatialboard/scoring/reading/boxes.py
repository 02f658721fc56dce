"""Moves of objects between three boxes."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from spatialboard.scoring.reading.box_phrases import NOTHING, Move, Statement, parse, respell
from spatialboard.scoring.reading.sentences import Sentence
from spatialboard.scoring.reading.vocabulary import Vocabulary


def _fits(part: Sequence[str | None], whole: Sequence[str | None]) -> bool:
    return all(a is None or b is None or a == b for a, b in zip(part, whole, strict=False))


class BoxMoves(Vocabulary[list[Move]]):
    cue = re.compile(
        r"\b(?:sequence|moves|steps|solution|summary|plan|in short)\b[^:.]{0,70}?(?::|\b(?:is|are)\b:?|$)"
    )

    def __init__(self, boxes: Mapping[str, Sequence[tuple[str, str, str]]]) -> None:
        self._boxes = boxes

    def respell(self, sentence: str) -> str:
        return respell(sentence)

    def mentions(self, text: str) -> list[Move]:
        return parse(text).things

    def is_bare(self, text: str) -> bool:
        return False

    def read(self, span: Sequence[Sentence]) -> list[Move] | None:
        first = parse(span[0].text)
        if not first.things:
            return (
                []
                if NOTHING in span[0].text or span[0].text.lower().strip(". ") == "none"
                else None
            )
        return self._moves(span, listing=True) or None

    def narrate(self, sentences: Sequence[Sentence]) -> list[Move] | None:
        moves = self._moves(sentences, listing=False)
        if moves or not any(NOTHING in sentence.text for sentence in sentences):
            return moves or None
        return []

    def _moves(self, sentences: Sequence[Sentence], listing: bool) -> list[Move]:
        """The moves told. A passage that tells a move again does not make it twice."""
        passages: list[list[Move]] = [[]]
        heading = Statement([], None, None, listing, False)
        seen: list[Move] = []
        waiting: list[Move] = []
        source = None
        previous = sentences[0] if sentences else Sentence("")
        for sentence in sentences:
            said = parse(sentence.text)
            if not sentence.step and (previous.step or sentence.line > previous.line + 1):
                heading = Statement([], None, None, False, False)
                passages.append([])
            elif sentence.step == 1 and previous.line != sentence.line:
                passages.append([])
            previous = sentence
            if not said.things:
                if said.to and said.refers_back and waiting:
                    passages[-1] += [[*m[:3], m[3] or said.source, said.to] for m in waiting]
                    waiting = []
                elif said.to and passages[-1] and passages[-1][-1][4] is None and said.refers_back:
                    for move in passages[-1]:
                        move[4] = move[4] or said.to
                elif sentence.text.endswith(":") or said.source or said.to:
                    only_box = said.source and not said.to and not said.describes
                    to = said.to or (heading.to if only_box else None)
                    moving = said.moving or bool(only_box and heading.moving)
                    heading = Statement([], said.source, to, moving, False)
                    source = said.source or source
                continue
            things = [[*m[:3], m[3] or heading.source, m[4]] for m in said.things]
            if said.moving or (heading.moving and not said.describes):
                self.refuse_hedge(sentence.text)
                for move in things:
                    move[4] = move[4] or heading.to
                    move[3] = move[3] or self._source(move, seen, source)
                passages[-1] += things
                waiting = []
            else:
                seen = (seen + things)[-200:]
                waiting = (waiting + things)[-200:] if sentence.step else things
        return self._merged(passages)

    def _source(self, move: Move, seen: list[Move], last_box: str | None) -> str | None:
        """The box that earlier sentences put the object in."""
        boxes = {thing[3] for thing in seen if _fits(move[:3], thing)} - {move[4]}
        if len(boxes) == 1:
            return boxes.pop()
        holds = last_box and last_box != move[4] and tuple(move[:3]) in self._boxes[last_box]
        return last_box if holds and not boxes else None

    @staticmethod
    def _merged(passages: list[list[Move]]) -> list[Move]:
        moves: list[Move] = []
        told: Counter[tuple[str | None, ...]] = Counter()
        for passage in passages:
            earlier = told.copy() if passage else told
            for move in passage:
                same = next((key for key, n in earlier.items() if n and _fits(move, key)), None)
                if same:
                    earlier[same] -= 1
                else:
                    moves.append(move)
                    told[tuple(move)] += 1
        return moves

    def is_partial(self, answer: list[Move]) -> bool:
        return any(None in move for move in answer)

    def complete(
        self, answer: list[Move], before: Callable[[], list[Move] | None], after: Sequence[Sentence]
    ) -> list[Move]:
        """A closing list of objects takes its boxes from the steps that it sums up."""
        steps = (before() or [])[-200:]
        completed = []
        for move in answer:
            if step := next(
                (step for step in steps if _fits(move[:3], step) and _fits(move, step)), None
            ):
                steps.remove(step)
                move = [part or told for part, told in zip(move, step, strict=True)]
            completed.append(move)
        return completed

    def replaces(self, new: list[Move], old: list[Move]) -> bool:
        return len(new) >= len(old) - 1
