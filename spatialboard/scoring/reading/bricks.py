"""The order in which bricks are grabbed."""

import re
from collections.abc import Callable, Sequence

from spatialboard.scoring.reading.clauses import split_clauses, word_set
from spatialboard.scoring.reading.labels import Labels
from spatialboard.scoring.reading.sentences import Sentence
from spatialboard.scoring.reading.vocabulary import FILLER, Plan, only_filler

_FILLER = FILLER | word_set("brick bricks block blue yellow white red green black target top one")
_TAKE = re.compile(
    r"\b(?:remov(?:e|ing|al)|grab(?:bing)?|tak(?:e|ing)|lift(?:ing)?|pick(?:ing)?|pull|clear(?:ing)?"
    r"|mov(?:e|ing)|unstack|retrieve|get|access|obtain|collect|extract|pop|set aside"
    r"|(?:start|begin|finish|end)(?:ing)? with)\b|移除|移走|移开|拿|取|抓|搬",
    re.IGNORECASE,
)
_TAKEN = re.compile(
    r"\b(?:be|is|are|gets?) (?:\w+ )?(?:removed|grabbed|taken|lifted|picked|retrieved|accessed"
    r"|obtained|accessible|free|exposed|reachable)|\b(?:comes?|go|goes) (?:off|first|next|last)"
    r"|可以(?:被|直接)?(?:抓|拿|取)"
)
_GOAL = re.compile(
    r"(?:^\W*(?:\w+, )?(?:in order )?to|\bin order to|\bhow to|\bwants? to|\bgoal is to"
    r"|(?<!need)(?<!needs)(?<!have)(?<!has)(?<!able)(?<!free)(?<!is)(?<!ready) to"
    r"|\bbefore (?:\w+ can )?) ?(?:get(?:ting)?|reach(?:ing)?|access(?:ing)?|grab(?:bing)?|remov(?:e|ing)"
    r"|obtain|retrieve|expose|uncover|free|reveal)(?: to| at)?(?: the)?(?: \w+)??(?: brick)? (?-i:[A-Z]\d?|[\[\\])(?!\w)"
    r"|(?:为了|想要|^要)[^,]{1,12},",
    re.IGNORECASE,
)
_PLACE = re.compile(
    r"\b(?:(?:on )?(?:the )?(?:top|front) of|from|(?<!take )(?<!lift )(?<!taking )(?<!lifting )off(?: of)?"
    r"|above|below|under|underneath|beneath|behind|on|onto|covering|covers|blocking|blocks|exposing"
    r"|uncovering|revealing|freeing|leaving|exposes|reveals|uncovers)"
    r"(?: the)?(?: blue| yellow| white)?(?: bricks?)? (?-i:[A-Z]\d?|[\[\\])(?!\w)"
    r"|从[^,]{1,10}?(?:顶部|上面|上方|上)|[A-Z]\d?的?(?:顶部|上面|上方)",
    re.IGNORECASE,
)
_STATE = re.compile(
    r"\b(?:stack|tower|pile|remaining|state|arrang|structure|bottom|base|ground|top.to|on top|above"
    r"|chain|left:)|从下到上|从上到下|自[上下]",
    re.IGNORECASE,
)
_THEN = re.compile(
    r"\W*(?:and )?(?:then|next|finally|lastly|after that|followed|second|third)", re.I
)
_SO_FAR = re.compile(r"\W*(?:once|after(?! that| this| which)|with|now that|when)\b", re.I)


class BrickOrder(Plan[str]):
    cue = re.compile(
        r"\b(?:sequence|order|solution|plan|result|steps|summary|in short)\b[^:.]{0,70}?"
        r"(?::|\b(?:is|are|be)\b:?|$)|顺序(?:[是为]:?|:)|依次"
    )

    def __init__(self, names: Sequence[str], target: str) -> None:
        self._labels = Labels(names)
        self._target = target

    def mentions(self, text: str) -> list[str]:
        return self._labels.find(text)

    def is_bare(self, text: str) -> bool:
        return only_filler(self._labels.remove(text), _FILLER) and bool(self.mentions(text))

    def is_background(self, text: str) -> bool:
        return bool(_STATE.search(text)) and not _TAKE.search(text) and "grabbed" not in text

    def acts(self, clause: str) -> list[str]:
        clause = _PLACE.sub("", _GOAL.sub("", clause))
        if verb := _TAKE.search(clause):
            return self.mentions(clause[verb.start() :]) or self.mentions(clause)
        if _TAKEN.search(clause) or _THEN.match(clause):
            return self.mentions(clause)
        return []

    def _taken(self, sentences: Sequence[Sentence]) -> list[str]:
        taken: list[str] = []
        subject: list[str] = []
        for sentence in sentences:
            if sentence.step and taken and self.is_bare(sentence.text):
                taken += self.mentions(sentence.text)
                continue
            for clause in split_clauses(sentence.text):
                named = self.mentions(_PLACE.sub("", clause.text))
                found = self.acts(clause.text)
                if found:
                    self.refuse_hedge(clause.text)
                elif not named and (_TAKE.search(clause.text) or _TAKEN.search(clause.text)):
                    found = subject if re.search(r"\bit\b|^and|可以", clause.text) else []
                if _SO_FAR.match(clause.text):
                    found = [name for name in found if name not in taken[-200:]]
                taken += found
                subject = named[:1] or subject
        return taken

    def narrate(self, sentences: Sequence[Sentence]) -> list[str] | None:
        taken = self._taken(sentences)
        # A plan ends with the target. What follows is a recap, or the plan told again.
        if self._target in taken[1:]:
            end = len(taken) - taken[::-1].index(self._target)
            taken = taken[:end]
        elif taken[:1] == [self._target] and len(taken) > 1:
            taken = taken[1:]
        # Working back from the target names a brick before its turn; the last mention counts.
        return list(dict.fromkeys(reversed(taken)))[::-1] or None

    def is_partial(self, answer: list[str]) -> bool:
        return self._target not in answer

    def complete(
        self, answer: list[str], before: Callable[[], list[str] | None], after: Sequence[Sentence]
    ) -> list[str]:
        return [*answer, self._target] if self._target in self._taken(after) else answer
