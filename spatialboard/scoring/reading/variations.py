"""Which variation of a piece fills the board."""

import re
from collections.abc import Mapping, Sequence

from spatialboard.scoring.reading.sentences import Lexicon, Sentence
from spatialboard.scoring.reading.terms import TERM, in_passing, pattern, term, word_set
from spatialboard.scoring.reading.vocabulary import CHOOSES, Choice

_ASKED, _OTHER = "◆", "◇"  # stand for the names of pieces

_ARTICLE = pattern(
    r"(?:^|(?<=: ))A (?=[D-Z]\b|(?!is|and|or|fits|works|does|would|can|seems|looks|has|because|since)[a-z])"
    r"|\bI(?='| (?:think|believe|would|will|can|am|have|choose|pick|need|use|get|see|was|made|find"
    r"|place|tried|said|had|don't|do|misread|first)\b)"
)
_NEITHER = pattern(
    r"(?i)\b(?:neither|none)\b(?! [^.,]{1,20} nor)(?: of (?:the|these|them)(?: two| given| listed| above)?)?"
    r"|\bneither (?:variation |option )?(?:[AB]|\d+) nor (?:variation |option )?(?:[AB]|\d+)\b|都不"
)
_TOO_BIG = pattern(
    r"\b(?:too (?:tall|wide|long|big|short)|sticks? out|would (?:overlap|collide|leave))"
)
_NUMBER_WORD = pattern(r"(?<=ariation )(?:one|two|three|four|five|six|seven|eight)\b")
_BY_PLACE = pattern(r"\b[Tt]he (first|second)(?: option| choice| one| variation|(?= is| fits))")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_PIECE = pattern(
    r"(?<![\w'])[D-Z](?![\w'])|(?<=\bthe )[d-z]\b|(?<=omino )[d-z]\b|\b[d-z](?=[- ]piece)"
)
_OPTION = pattern(
    r"(?<![A-Za-z\d'])([ABC])(?![A-Za-z\d'])|(?:^|(?<=ption )|(?<=\()|(?<=: )|(?<=\bis )|(?<=\bits )|(?<=\bit's ))([abc])(?=[.):,]|$| §)"
    r"|(?:(?<=[Vv]ariation)|(?<=[Vv]ariant)|(?<=\b[Vv]ar)|(?<=\b[Vv])|(?<=变体)|(?<=[Aa]nswer)|(?<=\b[ABCabc][.):])"
    r"|(?<=\b[ABC] \()|^|(?<=\d or)|(?<=\d and)|(?<=\bbe)|(?<=\bis)|(?<=\bit's)|(?<=[◆◇]:))[:.]? *(?:is )?"
    r"(\d\d?)\b(?![,.]\d| (?:squares|cells|rows|columns|by|x|empty))"
)
_OF_ANOTHER = pattern(
    r"§\)? (?:of|for) (?:the )?(?:\w+omino |piece )?◇"
    r"|◇(?:[ -](?:piece|\w+omino))?(?: \(\W\))?(?:[ :,(=→-]|uses|using|as|is|in|takes|with|must|be|variation)*§"
)
_CUE = pattern(
    r"\b(?:correct|right|only|valid|required) (?:variation|option|choice|one)\b[^:.]{0,130}?"
    r"(?::|\b(?:is|be)\b:?|$)|\b(?:option|choice|conclusion|verdict):"
    r"|\bleaving|" + CHOOSES
)
_REJECTS_IT = pattern(r"(?i)\W*(?:but |so |however, )?(?:it|this|that)\b")


class Variation(Choice):
    filler = Choice.filler | word_set("variation variant var v tetromino pentomino piece of for")

    def __init__(self, piece: str, options: Mapping[str, int | None]) -> None:
        self._piece = piece
        self.lexicon = Lexicon(self._respell, _CUE)
        self.meaning = {term(n): letter for n, letter in enumerate(options)}
        self._terms = {
            str(spelling).upper(): spelled
            for spelled, letter in self.meaning.items()
            for spelling in (letter, options[letter])
        }

    def _option(self, found: re.Match[str]) -> str:
        spelled = self._terms.get((found[1] or found[2] or found[3]).upper())
        return (
            found[0][: found.start(found.lastindex or 0) - found.start()] + spelled
            if spelled
            else found[0]
        )

    def _respell(self, sentence: str) -> str:
        text = _NEITHER.sub(self._terms.get("NONE", ""), _ARTICLE.sub("", sentence))
        text = _NUMBER_WORD.sub(lambda word: str(_NUMBERS.index(word[0]) + 1), text)
        text = _BY_PLACE.sub(lambda place: "A" if place[1] == "first" else "B", text)
        text = _TOO_BIG.sub("wrong", text)
        text = _PIECE.sub(lambda name: _ASKED if name[0].upper() == self._piece else _OTHER, text)
        return _OF_ANOTHER.sub(in_passing, _OPTION.sub(self._option, text).lower())

    def is_background(self, text: str) -> bool:
        head = TERM.split(text, maxsplit=1)[0]
        return _OTHER in head and _ASKED not in head and "variation" in head.partition(_OTHER)[0]

    def narrate(self, sentences: Sequence[Sentence]) -> str | None:
        """The option put forward last, less those rejected and those of another piece."""
        kept: list[Sentence] = []
        about_another = False
        for sentence in sentences:
            named = set(self.mentions(sentence.text))
            if _ASKED in sentence.text or (_OTHER in sentence.text and not named):
                about_another = _ASKED not in sentence.text
            if named and not (about_another and "variation" in sentence.text and kept):
                kept.append(sentence)
            elif sentence.denied and kept:
                rejected = self.mentions(sentence.denied)
                if (
                    _REJECTS_IT.match(sentence.written)
                    or self.mentions(kept[-1].text)[-1] in rejected
                ):
                    kept.pop()
        return super().narrate(kept)

    def arrives_at(self, text: str) -> str | None:
        self.refuse_hedge(text)
        last = set(self.chains(text)[-1])
        return last.pop() if len(last) == 1 else None
