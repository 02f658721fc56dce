"""Moves of objects between three boxes."""

from collections.abc import Mapping, Sequence

from spatialboard.scoring.reading.box_phrases import SOURCE, TARGET, Part, Statement, parse
from spatialboard.scoring.reading.sentences import NEW_PARAGRAPH, SAME_LINE, Lexicon, Sentence
from spatialboard.scoring.reading.terms import pattern
from spatialboard.scoring.reading.vocabulary import Vocabulary

Move = list[Part]  # size, shape, colour, from, to

_NOTHING = "∅"
_NO_MOVES = pattern(
    r"\bno (?:\w+ )?(?:moves?|movements?|actions?|steps)\b|\bnothing (?:needs|has to|to (?:be )?(?:move|do))"
    r"|\bno need to move any|n(?:o|')t (?:need|have) to (?:move|do) any|\bno (?:\w+ )?objects? (?:needs?|to)"
    r"|\bthere (?:are|is) no (?:\w+ )?(?:object|square|round|triangle|item)|\b(?:zero|0) moves"
    r"|\ball (?:of )?(?:the )?\w+ (?:\w+ )?are already in|(?:^|(?<=moves: )|(?<=answer: ))(?:\[ ?\]|none|nothing)\W*$"
)
_CUE = pattern(
    r"\b(?:sequence|moves|steps|solution|summary|plan|in short)\b[^:.]{0,90}?(?::|\b(?:is|are)\b:?|$)"
)
_OUTCOME = pattern(
    r"\bafter\b|(?:final|resulting|initial|current|end) (?:state|contents|config|arrang)"
)
_NO_HEADING = Statement((), None, None, False, False, False)
_MOST_REMEMBERED = 200  # more objects than any scene moves; bounds the matching below


def _fits(one: Sequence[Part], other: Sequence[Part]) -> bool:
    return all(a == b or a is None or b is None for a, b in zip(one, other, strict=False))


def _take_fitting(move: Move, moves: list[Move]) -> Move | None:
    for place, other in enumerate(moves):
        if _fits(move, other):
            return moves.pop(place)
    return None


class _Telling:
    """The moves of a text so far, and what later sentences may refer back to."""

    def __init__(self, listing: bool, boxes: Mapping[str, Sequence[tuple[str, str, str]]]) -> None:
        self.moves: list[Move] = []
        self._boxes = boxes
        self._heading = _NO_HEADING._replace(moving=listing)
        self._earlier: list[Move] = []  # moves of past passages, which a recap does not add again
        self._described: list[Sequence[Part]] = []
        self._subject: list[Sequence[Part]] = []  # what "it" or "them" would mean
        self._last_box: Part = None

    def begin_passage(self, keep_heading: bool) -> None:
        self._earlier = self.moves[-_MOST_REMEMBERED:]
        if not keep_heading:
            self._heading = _NO_HEADING

    def hear(self, said: Statement, sentence: Sentence) -> None:
        if said.things and (said.moving or (self._heading.moving and not said.describing)):
            self._add(said.things, self._heading)
        elif said.things:
            things = [(*t[:SOURCE], t[SOURCE] or self._heading.source, None) for t in said.things]
            self._described = self._described[-_MOST_REMEMBERED:] + things
            self._subject = (self._subject[-_MOST_REMEMBERED:] if sentence.step else []) + things
        elif said.target and said.refers_back and not sentence.text.endswith(":"):
            for move in self.moves[-_MOST_REMEMBERED:]:
                move[TARGET] = move[TARGET] or said.target
            self._add([t for t in self._subject if t[SOURCE] != said.target], said)
        elif sentence.cue is not None or sentence.text.endswith(":") or said.source or said.target:
            self._head(said, sentence)

    def _head(self, said: Statement, sentence: Sentence) -> None:
        """A sentence with no objects says where those that follow come from or go."""
        names_a_box = bool(said.source and not said.target and not said.describing)
        lists = sentence.text.endswith(":") or not sentence.text.endswith(".")
        moving = said.moving or sentence.cue is not None or (names_a_box and self._heading.moving)
        target = said.target or (self._heading.target if moving else None)
        moving = moving and lists and not (said.describing and "identify" in sentence.text)
        self._heading = said._replace(
            target=target, moving=moving and not _OUTCOME.search(sentence.text)
        )
        self._last_box = said.source or self._last_box

    def _add(self, things: Sequence[Sequence[Part]], context: Statement) -> None:
        self._subject = []
        for thing in things:
            move = [
                *thing[:SOURCE],
                thing[SOURCE] or context.source,
                thing[TARGET] or context.target,
            ]
            move[SOURCE] = move[SOURCE] or self._source(move)
            if not (self._earlier and _take_fitting(move, self._earlier)):
                self.moves.append(move)

    def _source(self, move: Move) -> Part:
        """The box that earlier sentences put the object in."""
        boxes = {t[SOURCE] for t in self._described if _fits(move[:SOURCE], t)} - {move[TARGET]}
        if not boxes and tuple(move[:SOURCE]) in self._boxes.get(self._last_box or "", ()):
            boxes = {self._last_box} - {move[TARGET]}
        return boxes.pop() if len(boxes) == 1 else None


class BoxMoves(Vocabulary[list[Move]]):
    lexicon = Lexicon(lambda sentence: _NO_MOVES.sub(_NOTHING, sentence.lower()), _CUE)

    def __init__(self, boxes: Mapping[str, Sequence[tuple[str, str, str]]]) -> None:
        self._boxes = boxes

    def mentions(self, text: str) -> Sequence[Sequence[Part]]:
        return parse(text).things

    def is_background(self, text: str) -> bool:
        return bool(_OUTCOME.search(text))

    def read(self, span: Sequence[Sentence]) -> list[Move] | None:
        if self.mentions(span[0].text):
            return self._told(span, listing=True) or None
        return [] if _NOTHING in span[0].text and not self._told(span, listing=False) else None

    def narrate(self, sentences: Sequence[Sentence]) -> list[Move] | None:
        if moves := self._told(sentences, listing=False):
            return moves
        return [] if any(_NOTHING in sentence.text for sentence in sentences) else None

    def _told(self, sentences: Sequence[Sentence], listing: bool) -> list[Move]:
        telling = _Telling(listing, self._boxes)
        in_list = False
        for place, sentence in enumerate(sentences):
            if place and sentence.gap != SAME_LINE:
                if not sentence.step and (in_list or sentence.gap == NEW_PARAGRAPH):
                    telling.begin_passage(keep_heading=sentence.text.endswith("box:"))
                elif sentence.step == 1:
                    telling.begin_passage(keep_heading=True)
            in_list = bool(sentence.step)
            said = parse(sentence.text)
            if len(said.things) > 1 or " or " in sentence.text:
                self.refuse_hedge(sentence.text)
            telling.hear(said, sentence)
            if sentence.corrects:
                for withdrawn in self.mentions(sentence.denied)[:_MOST_REMEMBERED]:
                    _take_fitting(list(withdrawn[:SOURCE]), telling.moves)
        return telling.moves

    def is_partial(self, answer: list[Move]) -> bool:
        return any(None in move for move in answer)

    def complete(
        self, answer: list[Move], before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> list[Move]:
        """A closing list of objects takes its boxes from the steps that it sums up."""
        steps = self._told(before, listing=False)[-_MOST_REMEMBERED:]
        target = next(
            filter(None, (parse(sentence.text).target for sentence in before[::-1])), None
        )
        unmatched = [None, None, None, None, target]
        return [
            [a or b for a, b in zip(move, _take_fitting(move, steps) or unmatched, strict=True)]
            for move in answer
        ]
