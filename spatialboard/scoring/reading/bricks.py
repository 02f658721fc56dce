"""The order in which bricks are grabbed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from spatialboard.scoring.reading.labels import LABELS, SIGNS, respell_labels
from spatialboard.scoring.reading.sentences import Lexicon, Sentence
from spatialboard.scoring.reading.terms import AROUND_TERMS, PASSING, pattern, word_set
from spatialboard.scoring.reading.vocabulary import FILLER, Plan

_BRICK = r"(?: the| both)?(?: (?:blue|yellow|white|target|desired))?(?: bricks?| one)? \(?$"
_REACH = r"(?:get|reach|access|grab|remov|tak|obtain|retriev)(?:e|ing|ting|bing)?(?: to| at)?"
# What stands before or after a brick that is named as a place or a goal, and is not being taken.
_BEFORE_A_PLACE = pattern(
    r"(?:\b(?:(?:top|front) of|from|off of|above|below|under|underneath|beneath|behind|beside|next to|on|onto|over"
    r"|(?:cover|block)(?:s|ing)|(?:to|which) (?:expose|reveal|uncover|free)|supports|target is"
    rf"|(?:expos|uncover|reveal|free|leav)ing(?: only)?)|^ off|(?:\n(?:\w+, )?(?:in order )?to"
    rf"|\b(?:how|wants?|but) to|\bbefore(?: \w+ can)?) {_REACH}|\b(?:must|have to) get){_BRICK}"
    r"|(?:(?:为了|想要|\n要).{0,8}|从(?:砖[块头])? ?)$"
)
_AFTER_A_PLACE = pattern(
    r" (?:is|sits|lies) (?:\w+ly )?(?:under|below|beneath|covered|buried|blocked|second|third)"
    r"| ?的?(?:顶部|下面|下方|上)"
)
_ALSO = pattern(rf" (?:and|or){_BRICK}")
_LISTS_ON = (", ", " → ")
_CUE = pattern(
    r"\b(?:sequence|order|solution|plan|result|steps|summary|in short|tl;dr)\b[^:.]{0,90}?"
    r"(?::|=|\b(?:is|are|(?<!to )be)\b(?: \w+ly| just)?:?|$)|顺序(?:[是为]:?|:)"
)
_TAKE = pattern(
    r"\b(?:remov(?:e|ed|ing|al)|grab(?:bed|bing)?|tak(?:e|en|ing)|lift(?:ed|ing)?|pick(?:ed|ing)?"
    r"|pull|clear(?:ed|ing)?|mov(?:e|ed|ing)|unstack|retrieved?|get|reach|access(?:ed|ible)?"
    r"|obtain(?:ed)?|collect|extract|pop|aside|off|is yours|(?:is|be) (?:now |then )?(?:free|exposed)"
    r"|(?:start|begin|finish|end)(?:ing)? with|(?:comes?|go|goes) (?:off|first|next|last)"
    r"|is (?:first|next|last)|(?:you|we)(?:'ll| will| now| should)* have the)\b"
    r"|^(?:and )?(?:then|next|finally|lastly|after that)\b(?!.* is )|§ follows|^target(?: brick)?: §|, then (?:brick )?§|[移拿取抓搬]"
)
_TAKE_IT = pattern(
    r"^¬*?(?:\b(?:remove|grab|take|lift|pick|pull|move|clear) (?:it|that|them|those|these)\b|\bit (?:can|must|has to|comes))"
)
_IS = pattern(r"\b(?:is|are|sits|lies|rests|has)\b")
_SO_FAR = pattern(r"(?:once|after(?! that| this| which)|with|now that|when)\b[^,]*,")
_STATE = pattern(
    r"\b(?:stack|tower|pile|remaining|state|arrang|structure|bottom|base|ground|top.to|on top"
    r"|chain|left:|we have|there are|target:)|从下到上|从上到下|自[上下]"
)
_ABOUT_TAKING = pattern(
    r"remov|grab|tak[ei]|lift|pick|clear|[移拿取抓]|(?<!stack )(?:order|sequence),? \(?(?:from )?top"
)


@lru_cache(maxsize=4096)
def _marks_a_place(gap: str) -> tuple[bool, bool]:
    """Whether the words between two bricks make a place of the first, and of the second."""
    return bool(_AFTER_A_PLACE.match(gap)), bool(_BEFORE_A_PLACE.search(gap))


def _respell(sentence: str, signs: bool) -> str:
    parts = AROUND_TERMS.split("\n" + respell_labels(sentence, signs))
    marks = list(map(_marks_a_place, parts[::2]))
    for n in range(1, len(parts), 2):
        placed = marks[n // 2][1] and parts[n + 1] not in _LISTS_ON
        if placed or marks[n // 2 + 1][0]:
            parts[n] = PASSING
        elif n > 1 and parts[n - 2] == PASSING and _ALSO.match(parts[n - 1]):
            parts[n] = parts[n] if parts[n + 1].startswith((" is", " can")) else PASSING
    return "".join(parts)[1:]


_LEXICONS = {signs: Lexicon(partial(_respell, signs=signs), _CUE) for signs in (False, True)}


class BrickOrder(Plan):
    meaning = LABELS
    filler = FILLER | word_set("""
        brick bricks block blue yellow white red green black target top one st nd rd th colour color
        step label name
    """)

    def __init__(self, names: Sequence[str], target: str) -> None:
        self.lexicon = _LEXICONS[any(sign in names for sign in SIGNS)]
        self._target = target

    def is_background(self, text: str) -> bool:
        return bool(_STATE.search(text)) and not _ABOUT_TAKING.search(text)

    def _referent(self, earlier: Sentence, text: str) -> list[str]:
        """The bricks that "take it" or "take them" means."""
        if not (pronoun := _TAKE_IT.match(text)):
            return []
        if pronoun[0].endswith(("them", "those", "these")):
            named = self.chains(self.lexicon.respell(earlier.written))
            return max(named, key=len, default=[])
        return self.mentions(earlier.text)[-1:]

    def _taken(self, sentences: Sequence[Sentence]) -> Iterator[list[str]]:
        """The bricks taken each time the target is reached, and at the end."""
        taken: dict[str, None] = {}
        subject = Sentence("")
        heading, listing = "", False
        for sentence in sentences:
            text = sentence.text
            named = self.mentions(text)
            if len(named) > 1:
                self.refuse_hedge(text)
            if _TAKE.search(text):
                if so_far := _SO_FAR.match(text):
                    done = [name for name in self.mentions(so_far[0]) if name not in taken]
                    named = done + self.mentions(text[so_far.end() :])
                steps = self._referent(subject, text) + named
                if not (steps or taken) and _TAKE_IT.match(text):
                    steps = self.mentions(respell_labels(f"{subject.written} {sentence.written}"))[
                        :1
                    ]
            elif sentence.step and (self.is_bare(text) or (listing and len(named) == 1)):
                steps = [] if self.is_background(heading + text) or _IS.search(text) else named
            else:
                listed = max(self.chains(text), key=len, default=[])
                whole = len(listed) > 1 and listed[-1] == self._target
                steps = listed if whole and not self.is_background(text) else []
            # Working back from the target names a brick before its turn; the last mention counts.
            for name in steps:
                taken.pop(name, None)
                taken[name] = None
            listing = bool(sentence.step and sentence.gap and steps) or (
                listing and not sentence.gap
            )
            subject = sentence if named or sentence.denied else subject
            heading = heading if sentence.step else text
            if steps[-1:] == [self._target] and len(taken) > 1:
                yield list(taken)
        yield list(taken)

    def narrate(self, sentences: Sequence[Sentence]) -> list[str] | None:
        *whole, taken = self._taken(sentences)
        # A plan ends with the target, so a sentence that then names its bricks again is a recap.
        if whole and set(whole[-1]) == set(taken):
            return whole[-1]
        return taken or None

    def is_partial(self, answer: list[str]) -> bool:
        return self._target not in answer

    def complete(
        self, answer: list[str], before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> list[str]:
        """A list of the bricks to clear may leave taking the target to another sentence."""
        whole = [*answer, self._target]
        lists_removals = before[-1].mark is None and "remov" in before[-1].text
        if lists_removals and self.narrate(before[:-1]) == whole:
            return whole
        return whole if (self.narrate(after) or [])[-1:] == [self._target] else answer
