"""Stage 5: what a task must know to read a span. An answer is a choice or a plan."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Generic, TypeVar

from spatialboard.scoring.reading.sentences import Lexicon, Sentence
from spatialboard.scoring.reading.terms import TERM, pattern, word_set, words_of

Answer = TypeVar("Answer")

FILLER = word_set("""
    a an the and it it's its so just only directly simply probably likely i e think or option
    both then finally first second third next last lastly followed by to in that this order after
""")
GOES_ON = pattern(r"[ (]*(?:and )?(?:then|next|finally|lastly|after|from there|also|now|once)\b")
_OR = pattern(r"\b(?:or|alternatively|maybe|possibly|perhaps)\b|或")
_LABELLED = pattern(r"[a-z] ?:")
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

    def is_partial(self, answer: Answer) -> bool:
        return False

    def complete(
        self, answer: Answer, before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> Answer:
        """A partial answer, with what the steps before it or the sentences after it add."""
        return answer

    def replaces(self, new: Answer, old: Answer) -> bool:
        """Whether narration after a correction is a whole new answer, not a part of one."""
        return not isinstance(new, list) or len(new) >= max(len(old) - 1, min(len(old), 2))  # type: ignore[arg-type]

    def refuse_hedge(self, text: str) -> None:
        """Raise if `text` offers different answers as alternatives."""
        if "or" not in text and "p" not in text and "y" not in text and "或" not in text:
            return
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

    def narrate(self, sentences: Sequence[Sentence]) -> str | None:
        """What the last sentence that names an option picks, unless it ends a list of them."""
        for end in range(len(sentences), 0, -1):
            if TERM.search(sentences[end - 1].text):
                if len(set(self.bare_run(sentences[max(end - 2, 0) : end]))) > 1:
                    return None
                return self.arrives_at(sentences[end - 1].text)
        return None

    def arrives_at(self, text: str) -> str | None:
        return self.pick(text)


class Plan(Termed[list[str]]):
    """An answer that is a list of steps."""

    def tidy(self, steps: list[str]) -> list[str]:
        return steps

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
        first = span[0]
        head, bracket, gloss = first.text.partition("(")
        restated = bracket and len(self.mentions(head)) > 1 < len(
            self.mentions(gloss.split(")")[0])
        )
        steps = self.mentions(head if restated else first.text)
        if len(span) > 1 and (len(steps) == 1 or first.step or first.text.endswith((",", "→"))):
            run = sum(1 for _ in takewhile(self.is_bare, (sentence.text for sentence in span)))
            if first.step and any(later.step and TERM.search(later.text) for later in span[run:]):
                return None
            steps = self.bare_run(span)
        return self.tidy(steps)
