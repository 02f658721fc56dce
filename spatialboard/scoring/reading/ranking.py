"""Stage 4: find the spans that may state the answer, and take the best.

A marked answer beats a closing summary, which beats the narrated steps. Of two spans of one rank
the later wins, and a correction outranks all that precedes it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from spatialboard.scoring.reading.sentences import Sentence
from spatialboard.scoring.reading.vocabulary import Answer, Choice, Uncommitted, Vocabulary

_MARK = re.compile(
    r"answer(?: \([^()]{0,40}\))?(?: ?(?P<label>[:=→]|-+ |$)|(?: (?:to|for) [\w ]{1,30}?| here| then)?"
    r" (?:is|are|would be|should be|must be|will be|remains|becomes)\b|(?<=my answer) to)"
    r"|result (?:as|is)\b|final (?:result|choice|decision) ?:|答案(?:应该)?[是为:]|结果[是为]"
)
_ALTERNATIVE = re.compile(
    r"\W*(?:or\b|alternatively|(?:but )?(?:it|that|the answer) (?:could|might|may) (?:also|equally)"
    r"|(?:but )?(?:maybe|perhaps|possibly)|或)",
    re.IGNORECASE,
)
_RETRACTION = re.compile(r"wrong|incorrect|not (?:right|correct|it\b|the answer)|不对")
_MOST_SPANS = 30  # each may be read to the end of the text, so a bound keeps time linear


class Span(NamedTuple):
    place: int  # of the sentence that introduces it
    sentences: Sequence[Sentence]


def _span(sentences: Sequence[Sentence], index: int, start: int) -> Span:
    """What follows a mark or cue: the rest of its sentence, or else the next that says anything."""
    rest = [sentences[index].rest(start), *sentences[index + 1 :]]
    first = next((n for n, s in enumerate(rest) if s.denied or s.text.strip(" .:-")), 0)
    return Span(index, rest[first:])


def _last(pattern: re.Pattern[str], sentence: Sentence) -> re.Match[str] | None:
    found = None
    for found in pattern.finditer(sentence.text.lower()):  # noqa: B007
        pass
    return found


def _from_the_end(sentences: Sequence[Sentence]) -> Iterator[tuple[int, Sentence]]:
    return zip(range(len(sentences) - 1, -1, -1), reversed(sentences), strict=True)


def _settled(
    answer: Answer, span: Span, sentences: Sequence[Sentence], vocabulary: Vocabulary[Answer]
) -> Answer:
    """An answer, once checked against the alternative or completion that surrounds it."""
    after = span.sentences[1:]
    if after and _ALTERNATIVE.match(after[0].text) and "but " not in after[0].denied:
        vocabulary.refuse_hedge(f"{span.sentences[0].text} or {after[0].text}")
    if vocabulary.is_partial(answer):
        return vocabulary.complete(
            answer, lambda: _narrated(sentences[: span.place], vocabulary), after
        )
    return answer


def marked(sentences: Sequence[Sentence], vocabulary: Vocabulary[Answer]) -> Answer | None:
    """The answer after the last `Answer:`, box, tag or closing phrase that has one."""
    tries = 0
    for index, sentence in _from_the_end(sentences):
        if not (mark := _last(_MARK, sentence)):
            continue
        span = _span(sentences, index, mark.end())
        first = span.sentences[0]
        if first.refuses and not vocabulary.mentions(first.text):
            raise Uncommitted
        # "Answer:" may also head a whole worked solution, which has a summary of its own.
        heads_work = mark["label"] is not None and len(span.sentences) > 1
        answer = None
        if heads_work and not (vocabulary.is_bare(first.text) or _last(vocabulary.cue, first)):
            answer = _summarised(span.sentences, vocabulary)
        if answer is None:
            answer = vocabulary.read(span.sentences)
        if answer is None and not first.step and not mark["label"]:
            # "B is the answer", or a phrase that only points back at the work.
            answer = vocabulary.read([sentence]) if len(span.sentences) == 1 else None
        if answer is None:
            answer = _unmarked(span.sentences, vocabulary)
        if answer is not None:
            return _settled(answer, span, sentences, vocabulary)
        if vocabulary.mentions(first.denied) or (
            mark["label"] and _is_other_answer(first, vocabulary)
        ):
            raise Uncommitted
        if (tries := tries + 1) == _MOST_SPANS:
            break
    return None


def _is_other_answer(sentence: Sentence, vocabulary: Vocabulary[Answer]) -> bool:
    """Whether a marked choice names something that the scene does not offer."""
    words = sentence.text.strip("?. ").lower().split()
    return isinstance(vocabulary, Choice) and 0 < len(words) < 6 and "above" not in words


def _summaries(sentences: Sequence[Sentence], vocabulary: Vocabulary[Answer]) -> Iterator[Span]:
    """Spans after a cue, and lines of bare terms, from the last to the first."""
    steps_follow = False
    for index, sentence in _from_the_end(sentences):
        if sentence.refuses and not vocabulary.mentions(sentence.text) and not steps_follow:
            yield Span(index, [sentence])
        if steps_follow and sentence.step:
            continue
        previous = sentences[index - 1] if index else Sentence("")
        if vocabulary.is_background(sentence.text):
            continue
        if cue := _last(vocabulary.cue, sentence):
            yield _span(sentences, index, cue.end())
        elif not sentence.step and vocabulary.is_bare(sentence.text):
            introduced = not previous.text.endswith(".") and vocabulary.is_background(previous.text)
            runs_on = sentence.line - previous.line < 2 and vocabulary.is_bare(previous.text)
            if not introduced and not runs_on:
                yield Span(index, sentences[index:])
        steps_follow = steps_follow or bool(sentence.step and vocabulary.mentions(sentence.text))


def _summarised(sentences: Sequence[Sentence], vocabulary: Vocabulary[Answer]) -> Answer | None:
    for _, span in zip(range(_MOST_SPANS), _summaries(sentences, vocabulary), strict=False):
        first = span.sentences[0]
        if first.refuses and not vocabulary.mentions(first.text):
            if vocabulary.narrate(sentences[span.place + 1 :]) is None:
                raise Uncommitted
            return None
        answer = vocabulary.read(span.sentences)
        if answer is None and (first.step or vocabulary.mentions(first.text)):
            answer = vocabulary.narrate(span.sentences)
        if answer is not None:
            return _settled(answer, span, sentences, vocabulary)
    return None


def _narrated(sentences: Sequence[Sentence], vocabulary: Vocabulary[Answer]) -> Answer | None:
    with suppress(Uncommitted):
        return _unmarked(sentences[-200:], vocabulary, nested=True)
    return None


def _unmarked(
    sentences: Sequence[Sentence], vocabulary: Vocabulary[Answer], nested: bool = False
) -> Answer | None:
    answer = None if nested else _summarised(sentences, vocabulary)
    return vocabulary.narrate(sentences) if answer is None else answer


def _ranked(sentences: Sequence[Sentence], vocabulary: Vocabulary[Answer]) -> Answer | None:
    answer = marked(sentences, vocabulary)
    return _unmarked(sentences, vocabulary) if answer is None else answer


def best_answer(sentences: Sequence[Sentence], vocabulary: Vocabulary[Answer]) -> Answer | None:
    corrections = [index for index, sentence in enumerate(sentences) if sentence.corrects]
    for index in corrections[:-4:-1]:
        before, after = sentences[:index], sentences[index:]
        for rank in (marked, _summarised):
            if (answer := rank(after, vocabulary)) is not None:
                return answer
        old = None
        with suppress(Uncommitted):
            old = _ranked(before, vocabulary)
        if old is None:
            continue
        new = vocabulary.narrate(after)
        if new is not None and vocabulary.replaces(new, old):
            return new
        denied = after[0].denied
        if new is None and (
            vocabulary.mentions(denied) == vocabulary.mentions(before[-1].text) != []
            or (_RETRACTION.search(denied) and not vocabulary.mentions(denied))
        ):
            raise Uncommitted
    return _ranked(sentences, vocabulary)
