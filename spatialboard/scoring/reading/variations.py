"""Which variation of a piece fills the board."""

import re
from collections.abc import Mapping, Sequence

from spatialboard.scoring.reading.clauses import split_clauses, word_set
from spatialboard.scoring.reading.labels import without_articles
from spatialboard.scoring.reading.sentences import Sentence
from spatialboard.scoring.reading.vocabulary import FILLER, Choice, only_filler

_NEITHER = re.compile(
    r"\b(?:neither|none)\b(?: of (?:the|these|them)(?: two| given| listed| above)?)?"
    r"(?: (?:variation|option)s?)?(?: \w+ nor (?:variation |option )?\w+)?(?! nor)",
    re.IGNORECASE,
)
_TERM = re.compile(
    r"(?<![\w'])([ABC])(?![\w'])|(?:^\W*|[Oo]ption |\()([abc])(?=[.):]|$)"
    r"|(?:(?i:variation|variant|var\.?|option|v):? ?|^\W*|(?<=[ABC][.):]) ?|(?<=[ABC] \()|\b(?:or|is|and) )"
    r"(\d\d?)\b(?![,.]\d| (?:squares|cells|rows|by|x))|(∅)"
)
_PIECE = re.compile(
    r"(?:omino|[Pp]iece:?|[Tt]he|[Ff]or|of|[Pp]lace|al) ([D-Z])\b|\b([D-Z])(?:[- ](?:piece|tetr|pent|shape)|:| Var)"
)
_FILLER = FILLER | word_set("variation variant var v tetromino pentomino piece of for choice")


class Variation(Choice):
    cue = re.compile(
        r"\b(?:correct|right|only|valid|required) (?:variation|option|choice|one)\b[^:.]{0,130}?"
        r"(?::|\b(?:is|be)\b:?|$)|\b(?:option|choice|conclusion|variation):"
        r"|\b(?:pick|choose|select|go with|that leaves|so it's|it must be)\b"
    )

    def __init__(self, piece: str, options: Mapping[str, int | None]) -> None:
        self._piece = piece
        self._letters = {"∅" if n is None else str(n): letter for letter, n in options.items()}

    def respell(self, sentence: str) -> str:
        return _NEITHER.sub("∅", sentence)

    def mentions(self, text: str) -> list[str]:
        terms = ("".join(groups) for groups in _TERM.findall(without_articles(text)))
        named = (term.upper() if term.isalpha() else self._letters.get(term) for term in terms)
        return [letter for letter in named if letter]

    def is_bare(self, text: str) -> bool:
        rest = _TERM.sub("", re.sub(rf"\b{self._piece}\b", "", text))
        return only_filler(rest, _FILLER) and bool(self.mentions(text))

    def _pieces(self, text: str) -> list[str]:
        return ["".join(groups) for groups in _PIECE.findall(text)]

    def is_background(self, text: str) -> bool:
        pieces = self._pieces(text)
        return bool(pieces) and self._piece not in pieces

    def pick(self, clause: str) -> list[str]:
        return [] if self.is_background(clause) else self.mentions(clause)

    def narrate(self, sentences: Sequence[Sentence]) -> str | None:
        """The last option put forward while the asked piece was the subject."""
        subject, chosen = self._piece, set()
        for sentence in sentences:
            for clause in split_clauses(sentence.text):
                if pieces := self._pieces(clause.text):
                    subject = self._piece if self._piece in pieces else pieces[-1]
                options = set(self.mentions(clause.text))
                if options and (subject == self._piece or re.search(r"\b[ABC]\b", clause.text)):
                    chosen = options | chosen if self.is_bare(sentence.text) else options
            chosen -= set(self.mentions(sentence.denied)) - set(self.mentions(sentence.text))
        return chosen.pop() if len(chosen) == 1 else None
