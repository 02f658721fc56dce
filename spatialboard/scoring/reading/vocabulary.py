"""Stage 5: what a task must know to read a span. An answer is a choice or a plan."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Generic, TypeVar

from spatialboard.scoring.reading.sentences import NEW_PARAGRAPH, Lexicon, Sentence
from spatialboard.scoring.reading.terms import TERM, pattern, word_set, words_of

Answer = TypeVar("Answer")

FILLER = word_set("""
    a an the and it it's its so just only directly simply probably likely i think or option
    both then finally first second third next last lastly followed by to in that this order after
    和 与 及 然 后 最 先 再 接 着 的 砖 块 头 黄 蓝 白 色 向
""")
GOES_ON = pattern(r"[ (]*(?:and )?(?:then|next|finally|lastly|after|from there|also|now|once)\b|→")
# Phrases that commit to a choice, whatever the task.
CHOOSES = (
    r"\b(?:pick|choose|select|go(?:ing)? with|(?:i|we)'d say|(?:that|which) leaves(?! you| the| an?\b)"
    r"|it(?:'s|s| is| must be| should be| has to be)(?= (?:the |an? |option |variation )?§))\b"
    r"|(?=§[ ()]*(?:variation )?§?\)? (?:is|must be) (?:the )?(?:correct|right|answer|only|one\b(?! step)"
    r"|next\b(?! to)|best|what))"
)
_OR = pattern(
    r"\b(?:or|alternatively|maybe|possibly|perhaps|(?:could|might|may)(?: also)? be|so (?:could|might))\b|或"
)
_LABELLED = pattern(r"[a-z] ?:")
_REMARK = pattern(
    r"\W*(?:the |an? |variation )?§ (?:is|was|would|lies|sits) (?!.*(?:here|final|end|that|find|fit|match|open))"
)
_GLOSSED = pattern(r"((?:(?:(?!\()¬)*+§){2,}+) ?\((?:(?:(?!\))¬)*+§){2}")
_HEDGE_REACH = 45  # how soon after an "or" its alternative must be named


class Uncommitted(Exception):
    """The output's last word on the matter is a hedge, a refusal or a retraction."""


class Vocabulary(ABC, Generic[Answer]):
    """The words in which one scene's answers are stated."""

    lexicon: Lexicon

    @abstractmethod
    def mentions(self, text: str) -> Sequence[object]:
        """What `text` names, in order."""

    @abstractmethod
    def read(self, span: Sequence[Sentence]) -> Answer | None:
        """The answer that a span opens with."""

    @abstractmethod
    def narrate(self, sentences: Sequence[Sentence]) -> Answer | None:
        """The answer that step-by-step prose arrives at."""

    def is_bare(self, text: str) -> bool:
        """Whether `text` holds terms and little else."""
        return False

    def is_background(self, text: str) -> bool:
        """Whether `text` describes the scene, so that what it introduces is no answer."""
        return False

    def goes_on(self, previous: str, sentence: Sentence) -> bool:
        """Whether a bare sentence is one more step, and not a summary."""
        return False

    def is_partial(self, answer: Answer) -> bool:
        return False

    def complete(
        self, answer: Answer, before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> Answer:
        """A partial answer, with what the text adds. Its sentence ends `before` and opens `after`."""
        return answer

    def replaces(self, new: Answer, old: Answer) -> bool:
        """Whether narration after a correction is a whole new answer, not a part of one."""
        return not isinstance(new, list) or len(new) >= max(len(old) - 1, min(len(old), 2))  # type: ignore[arg-type]

    def refuse_hedge(self, text: str) -> None:
        """Raise if `text` offers different answers as alternatives."""
        first, *others = _OR.split(text)
        named = self.mentions(first) if others else None
        for other in others:
            if named and self.mentions(other[:_HEDGE_REACH]):
                rival = self.mentions(other)
                if rival != named and len({*map(str, rival), *map(str, named)}) > 1:
                    raise Uncommitted
            named = self.mentions(other) or named


class Termed(Vocabulary[Answer]):
    """A vocabulary whose lexicon respells what it names as terms."""

    meaning: Mapping[str, str]
    filler = FILLER  # words that may stand between the terms of one list

    def mentions(self, text: str) -> list[str]:
        return [self.meaning[found] for found in TERM.findall(text)]

    def is_bare(self, text: str) -> bool:
        plain = self.filler.issuperset(words_of(text)) and not _LABELLED.search(text)
        return plain and bool(TERM.search(text))

    def chains(self, text: str) -> list[list[str]]:
        """The runs of terms that only punctuation and filler keep apart."""
        chains: list[list[str]] = []
        for gap, name in zip(TERM.split(text), self.mentions(text), strict=False):
            if not chains or (len(gap) > 3 and not self.filler.issuperset(words_of(gap))):
                chains.append([])
            chains[-1].append(name)
        return chains

    def bare_run(self, span: Sequence[Sentence]) -> list[str]:
        """The terms of the bare sentences that open a span, as in a list with one to a line."""
        run = list(takewhile(self.is_bare, (sentence.text for sentence in span)))
        return self.mentions(" ".join(run))


class Choice(Termed[str]):
    """An answer that is one of several options."""

    filler = FILLER - {"then", "after", "to"}

    def pick(self, text: str) -> str | None:
        """The first option named. Several in a row are a list, which commits to none."""
        self.refuse_hedge(text)
        chains = self.chains(text)
        if chains and len(set(chains[0])) > 1:
            raise Uncommitted
        return chains[0][0] if chains else None

    def read(self, span: Sequence[Sentence]) -> str | None:
        if len(span) > 1 and len(set(self.bare_run(span))) > 1:
            raise Uncommitted
        return self.pick(span[0].text)

    def in_bold(self, sentences: Sequence[Sentence]) -> str | None:
        bold = {name for sentence in sentences for name in self.mentions(sentence.bold)}
        if len(bold) != 1:
            return None
        for sentence in sentences:
            if sentence.bold:
                self.refuse_hedge(sentence.text)
        return bold.pop()

    def narrate(self, sentences: Sequence[Sentence]) -> str | None:
        """The one option in bold, or else the last named, unless it ends a list of them."""
        if bold := self.in_bold(sentences):
            return bold
        naming = [sentence for sentence in sentences if TERM.search(sentence.text)]
        if not naming or (len(naming) > 1 and len(set(self.bare_run(naming[-2:]))) > 1):
            return None
        # A closing remark about some other option does not replace the one arrived at.
        told = [sentence for sentence in naming if not _REMARK.match(sentence.text)]
        if not told and len(set(self.mentions("".join(s.text for s in naming)))) > 1:
            return None
        return self.arrives_at((told or naming)[-1].text)

    def arrives_at(self, text: str) -> str | None:
        return self.pick(text)


class Plan(Termed[list[str]]):
    """An answer that is a list of steps."""

    def tidy(self, steps: list[str]) -> list[str]:
        return steps

    def goes_on(self, previous: str, sentence: Sentence) -> bool:
        one_more = len(self.mentions(sentence.text)) == 1 and TERM.search(previous)
        return bool(one_more or GOES_ON.match(sentence.text))

    def read(self, span: Sequence[Sentence]) -> list[str] | None:
        first = span[0]
        self.refuse_hedge(first.text)
        goes_on = len(span) > 1 and GOES_ON.match(span[1].text) and TERM.search(span[1].text)
        if self.is_bare(first.text) and not goes_on:
            return self._read_list(span)
        if first.step or goes_on:
            return None
        listed = max(self.chains(first.text), key=len, default=[])
        if len(listed) < 2:
            return None
        # A list may be only a stretch of the steps that its sentence tells.
        told = self.narrate(span[:1]) or []
        listed = self.tidy(listed)
        return told if len(told) > len(listed) and " ".join(listed) in " ".join(told) else listed

    def _read_list(self, span: Sequence[Sentence]) -> list[str] | None:
        """The terms of a bare list, which may run over lines or be glossed in brackets."""
        steps = self.mentions(span[0].text)
        if len(steps) > 3 and (glossed := _GLOSSED.match(span[0].text)):
            steps = self.mentions(glossed[1])
        whole = steps[:]
        for place in range(1, len(span)):
            later = span[place]
            if not self.is_bare(later.text):
                unlisted = span[0].step and any(
                    s.step and TERM.search(s.text) for s in span[place:]
                )
                return None if unlisted else self.tidy(steps)
            if later.gap == NEW_PARAGRAPH and not later.step and len(whole) > 1:
                break
            if (more := self.mentions(later.text)) != whole or len(whole) == 1:
                steps += more
        return self.tidy(steps)
