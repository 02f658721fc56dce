"""Stage 3: cut plain text into sentences, and note where each may begin an answer."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from spatialboard.scoring.reading.clauses import sort_claims
from spatialboard.scoring.reading.terms import pattern, word_set, words_of

BULLET = -1
SAME_LINE, NEW_LINE, NEW_PARAGRAPH = range(3)

MARK = pattern(
    r"answer(?: \([^()]{0,40}\))?(?: ?(?:[:=→]|-+ |$)|(?<=my answer) to"
    r"|(?: (?:to|for) [\w ]{1,30}?| here| then)?"
    r" (?:is|are|(?:would|should|must|will|has to) be|remains|becomes)\b)"
    r"|result (?:as|is)\b|final (?:result|choice|decision) ?:|答案(?:应该)?[是为:]|结果[是为]"
)
_ITEM = pattern(
    r"(?i)(?:[-•+▪●] +)?(?:(?:step|move|leg|第) ?(\d{1,4})步?(?: ?[:.),]| -+|$)"
    r"|\(?(\d{1,4})[.)](?!\d)(?=.))|[-•+▪●] "
)
# "B. Left" is one sentence, and so is "St. Bernard".
_END = pattern(
    r"([.!?])(?<!^[A-Da-d]\.)(?<!\bSt\.)(?<!\bvs\.)(?<!\b[ie]\.[eg]\.)"
    r"(?:(?<!\b[A-D]\.)|(?! (?:Variation \d+|\d+|Up|Down|Left|Right|Neither|None) ?(?:[.,:(-]|$))) "
)
_SHORTEST_ECHO = 25
_LONGEST_CACHED = 500

# Offers, restatements of the task and comparisons: whole sentences that answer nothing.
_DIGRESSION = pattern(
    r"[ (]*(?:so,? )?(?:let me know|feel free|if you(?:'d| would)? (?:like|want|need|prefer|meant)"
    r"|(?:i'm |i'd be )?happy to|i can also|(?:the|our|your) (?:question|task|goal|problem) (?:is|asks)"
    r"|you(?:'re| are)? (?:asking|want to know)|(?:we|i) (?:need|have) to (?:find|determine|decide)"
    r"|(?:the )?(?:options|choices)(?: are|:)|(?:for|by|in) (?:comparison|contrast)"
    r"|(?:the|an) alternative|alternatively(?!.*(?:equal|same|also be))|to (?:get|go) back)"
)
_ALTERNATIVE = pattern(
    r"[ (]*(?:or\b|alternatively|(?:but )?(?:it|that|the answer) (?:could|might|may) (?:also|equally"
    r"|just as)|(?:but |then again,? )(?:maybe|perhaps|possibly)|或)"
)
_TENTATIVE = pattern(r"(?:maybe|perhaps|possibly|(?:it|the answer) (?:could|might|may) be)\b")
_REFUSAL = pattern(
    r"(?:can't|cannot|can not|unable to|not able to|impossible to|not possible to|no way to)"
    r" (?:be )?(?:\w+ly )?(?:determin|tell|say|answer|solv|decid|help|know|work|provide|choose|pick"
    r"|give|commit)|(?:don't|do not) know|(?:not enough|insufficient|more) information|no idea"
    r"|no (?:valid )?solution|(?:it|this|task|problem) is (?:impossible|not possible)|rather not"
    r"|please (?:specify|clarify|provide)|not sure which|无法|不知道"
)
_CORRECTION = pattern(
    r"(?:^\W*|[,.] |-- )(?:(?:but|oh|hmm+|ah|no),? )?(?:wait|actually|oops|hold on|sorry|no(?=[,!] ))\b"
    r"|on (?:second|reflection|closer)|\bcorrect(?:ed|ion)\b|\brevised\b|scratch that|mistake|misread"
    r"|miscount|chang\w+ my|\bi was wrong|let me (?:redo|fix|recheck|re-|reconsider|try again|start)"
    r"|(?:that|this)(?:'s| is| was) (?:wrong|incorrect|not right)|等等|不对|更正|修正"
)
_CORRECTION_WORDS = word_set("""
    wait actually oops hold sorry no second reflection closer corrected correction revised scratch
    mistake mistaken misread miscounted change changing changed wrong incorrect let not
""")


@dataclass(frozen=True, eq=False)
class Lexicon:
    """How a task spells its terms and opens a summary. Scenes that share one share a cache."""

    respell: Callable[[str], str]  # to small letters and terms
    cue: re.Pattern[str]


class Sentence(NamedTuple):
    text: str  # what it asserts, respelled
    denied: str = ""
    step: int = 0  # its line's number in a list, BULLET, or 0 outside lists
    gap: int = SAME_LINE  # what parts it from the sentence before
    mark: int | None = None  # where a marked answer would begin
    cue: int | None = None  # where a summary would begin
    corrects: bool = False
    refuses: bool = False
    written: str = ""


def _last_end(phrases: re.Pattern[str], text: str) -> int | None:
    end = None
    for found in phrases.finditer(text):
        end = found.end()
    return end


def _sentence(written: str, lexicon: Lexicon, step: int, gap: int) -> Sentence:
    text = lexicon.respell(written)
    words = words_of(text)
    may_correct = not _CORRECTION_WORDS.isdisjoint(words) or not written.isascii()
    corrects = may_correct and "also" not in words and bool(_CORRECTION.search(text))
    if (text.endswith("?") and "answer" not in words[:2]) or _DIGRESSION.match(text):
        return Sentence("", step=step, gap=gap, corrects=corrects)
    asserted, denied = sort_claims(text, words)
    may_refuse = denied or "information" in words or "please" in words
    refuses = bool(may_refuse and _REFUSAL.search(text))
    mark = _last_end(MARK, asserted)
    cue = _last_end(lexicon.cue, asserted) if mark is None else None
    return Sentence(asserted, denied, step, gap, mark, cue, corrects, refuses, written.rstrip(" ."))


def _split_line(line: str, lexicon: Lexicon, gap: int) -> tuple[Sentence, ...]:
    line = " ".join(line.split())
    step = 0
    if item := _ITEM.match(line):
        step = int(item[1] or item[2] or BULLET)
        line = line[item.end() :].lstrip()
    parts = [*_END.split(line), ""]
    return tuple(
        _sentence(parts[n] + parts[n + 1], lexicon, step, SAME_LINE if n else gap)
        for n in range(0, len(parts), 2)
    )


# Models repeat their lines, within an output and across a run.
_split_short_line = lru_cache(maxsize=1 << 15)(_split_line)


def _offers_alternative(previous: Sentence, sentence: Sentence) -> bool:
    if sentence.text[:2] not in ("or", "al", "bu", "it", "th", "ma", "pe", "po", "(o", "或者"):
        return False
    both_tentative = _TENTATIVE.match(sentence.text) and _TENTATIVE.match(previous.text)
    return bool(both_tentative or _ALTERNATIVE.match(sentence.text)) and not sentence.denied


def split_sentences(text: str, question: str, lexicon: Lexicon) -> list[Sentence]:
    """The sentences of `text`, less echoes of the question. An alternative joins its rival."""
    sentences: list[Sentence] = []
    gap = NEW_PARAGRAPH
    for line in text.splitlines():
        if not line or line.isspace():
            gap = NEW_PARAGRAPH
            continue
        split = _split_short_line if len(line) <= _LONGEST_CACHED else _split_line
        for sentence in split(line, lexicon, gap):
            if len(sentence.written) >= _SHORTEST_ECHO and sentence.written in question:
                continue
            if sentences and _offers_alternative(last := sentences[-1], sentence):
                if len(last.text) <= _LONGEST_CACHED:
                    sentences[-1] = last._replace(text=f"{last.text} or {sentence.text}")
            else:
                sentences.append(sentence)
        gap = NEW_LINE
    return sentences
