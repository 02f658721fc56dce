"""Stage 5: what a task must know to read a span. There are two kinds, choices and plans."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Generic, TypeVar

from spatialboard.scoring.reading.clauses import split_clauses, word_set, words_of
from spatialboard.scoring.reading.sentences import Sentence

Answer = TypeVar("Answer")
Step = TypeVar("Step")

FILLER = word_set("""
    a an the and then finally first next last lastly followed by to in that this order it's its it
    is so just only directly simply probably likely i think or option after please
""")
_OR = re.compile(r"\b(?:or|OR|Or|alternatively|maybe|possibly|perhaps)\b|或")
_GOES_ON = re.compile(r"\W*(?:and )?(?:then|next|finally|lastly|after|from there|also)\b", re.I)


class Uncommitted(Exception):
    """The output's last word on the matter is a hedge, a refusal or a retraction."""


class Vocabulary(ABC, Generic[Answer]):
    """The words in which one scene's answers are stated."""

    cue: re.Pattern[str]  # lowercase phrases that introduce a closing summary

    def respell(self, sentence: str) -> str:
        """Put terms in one spelling, so that a "no" or "or" in them is not taken for grammar."""
        return sentence

    def is_background(self, text: str) -> bool:
        """Whether `text` describes the scene, so that what it introduces is no answer."""
        return False

    @abstractmethod
    def mentions(self, text: str) -> Sequence[object]:
        """Every term in `text`, in order."""

    @abstractmethod
    def is_bare(self, text: str) -> bool:
        """Whether `text` holds terms and little else."""

    @abstractmethod
    def read(self, span: Sequence[Sentence]) -> Answer | None:
        """The answer that a span opens with."""

    @abstractmethod
    def narrate(self, sentences: Sequence[Sentence]) -> Answer | None:
        """The answer that step-by-step prose arrives at."""

    def is_partial(self, answer: Answer) -> bool:
        return False

    def complete(
        self, answer: Answer, before: Callable[[], Answer | None], after: Sequence[Sentence]
    ) -> Answer:
        """A partial answer, with what the text around it adds."""
        return answer

    def replaces(self, new: Answer, old: Answer) -> bool:
        """Whether narration after a correction is a whole new answer."""
        return True

    def refuse_hedge(self, text: str) -> None:
        """Raise if `text` offers different answers as alternatives."""
        parts = _OR.split(text)
        if len(parts) > 1 and len({str(m) for part in parts if (m := self.mentions(part))}) > 1:
            raise Uncommitted

    def _bare_run(self, span: Sequence[Sentence]) -> list[str]:
        return list(takewhile(self.is_bare, (sentence.text for sentence in span)))


class Choice(Vocabulary[str]):
    """An answer that is one of several options."""

    @abstractmethod
    def mentions(self, text: str) -> list[str]: ...

    def pick(self, clause: str) -> list[str]:
        """The options that a clause puts forward, leaving out those it names in passing."""
        return self.mentions(clause)

    def read(self, span: Sequence[Sentence]) -> str | None:
        text = span[0].text
        options = self.mentions(text)
        if len(set(options)) > 1:
            self.refuse_hedge(text)
            picks = (self.pick(clause.text) for clause in split_clauses(text))
            options = next(filter(None, picks), [])
        elif options and len(span) > 1 and self.is_bare(text):
            options = self.mentions(", ".join(self._bare_run(span)))
        if len(set(options)) > 1:
            raise Uncommitted
        return options[0] if options else None


class Plan(Vocabulary[list[Step]]):
    """An answer that is a list of steps."""

    @abstractmethod
    def mentions(self, text: str) -> list[Step]: ...

    @abstractmethod
    def acts(self, clause: str) -> list[Step]:
        """The steps that a clause takes, leaving out terms that it names in passing."""

    def tidy(self, steps: list[Step]) -> list[Step]:
        return steps

    def _listed(self, text: str) -> list[Step]:
        """The list that opens a sentence, and the steps that the rest of it adds."""
        steps: list[Step] = []
        for clause in split_clauses(text):
            listing = not clause.has_verb or self.is_bare(clause.text)
            found = self.mentions(clause.text) if listing else self.acts(clause.text)
            if found != steps[-len(found) :]:
                steps += found
        return steps

    def read(self, span: Sequence[Sentence]) -> list[Step] | None:
        first = span[0]
        self.refuse_hedge(first.text)
        if self.is_bare(first.text):
            steps = self.mentions(first.text)
            unfinished = len(steps) == 1 or first.step or first.text.endswith((",", ";", "→"))
            if len(span) > 1 and unfinished:
                run = self._bare_run(span)
                if first.step and any(later.step for later in span[len(run) : len(run) + 1]):
                    return None
                self.refuse_hedge(" ".join(run))
                steps = [step for text in run for step in self.mentions(text)]
            return self.tidy(steps)
        if first.step or (len(span) > 1 and _GOES_ON.match(span[1].text)):
            return None
        steps = self._listed(first.text)
        return self.tidy(steps) if len(steps) > 1 else None

    def replaces(self, new: list[Step], old: list[Step]) -> bool:
        return len(new) >= len(old) - 1 and (len(new) > 1 or len(old) == 1)


def only_filler(text: str, filler: frozenset[str]) -> bool:
    return filler.issuperset(words_of(text))
