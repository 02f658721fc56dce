"""Stage 3: cut plain text into sentences, and note where each may begin an answer."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from spatialboard.scoring.reading.clauses import sort_claims
from spatialboard.scoring.reading.terms import TERM, pattern, word_set, words_of

BULLET = -1
SAME_LINE, NEW_LINE, NEW_PARAGRAPH = range(3)

MARK = pattern(
    r"answer(?: \([^()]{0,40}\))?(?: ?(?:[:=→]|-+ |$)|(?<=my answer) to|'s\b"
    r"|(?: (?:to|for) [\w ]{1,30}?| here| then)?"
    r" (?:is|are|(?:would|should|must|will|has to) be|remains|becomes)\b)"
    r"|result (?:as|is)\b|final (?:result|choice|decision) ?:|答案(?:应该)?[是为:]|结果[是为]"
)
_CONCLUDES = pattern(r"^(?:so|therefore|thus|hence|conclusion|verdict|final):")
_MARK_WORDS = word_set("answer answer's result final 答 结")
_ITEM = pattern(
    r"(?i)(?:[-•+▪●] +)?(?:(?:step|move|leg|第) ?(\d{1,4})步?(?: ?[:.),]| -+|(?= \()|$)"
    r"|\(?(\d{1,4})[.)](?!\d)(?=.))|[-•+▪●] "
)
# "B. Left" is one sentence, and so is "St. Bernard".
_END = pattern(
    r"([.!?])(?<!^[A-Da-d]\.)(?<!\bSt\.)(?<!\bvs\.)(?<!\b[ie]\.[eg]\.)"
    r"(?:(?<!\b[A-D]\.)|(?! (?:Variation \d+|\d+|Up|Down|Left|Right|Neither|None) ?(?:[.,:(-]|$))) "
)
_BOLD = pattern(r"\*\*([^*]+)\*\*")
_TAG_QUESTION = pattern(r"(?:,| --?) (?:right|correct|ok|okay)\?$")
_SHORTEST_ECHO = 25
_LONGEST_CACHED = 500

# Offers, restatements of the task and comparisons: whole sentences that answer nothing.
_DIGRESSION = pattern(
    r"\([^()]{25,}\)\.?$|[ (]*(?:so,? )?(?:let me know|feel free|(?:\w+'m |\w+'d be )?happy to|(?:i|we) can also (?:show|draw|give|list|explain|help|walk)"
    r"|if (?:you|it)[^,]*, (?:(?:i|we)(?: can|'d be|'ll)(?= (?:also|show|draw|give|list|explain|help|walk|happy))|just|let me)|(?:the )?(?:options|choices)(?: are|:)"
    r"|(?:for|by|in) (?:comparison|contrast)"
    r"|(?:the|an) alternative|alternatively(?!.*(?:equal|same|also be))|to (?:get|go) back|(?:let me|to) restate)"
)
_RESTATEMENT = pattern(
    r"(?:(?:question|task|goal|problem|aim|objective)(?: is (?:to|which|what|how|whether)| asks|:(?= get))|you(?:'re| are)? asking"
    r"|(?:we|i) (?:need|have) to (?:find|determine|decide|figure|work out)|(?:are|and) asked"
    r"|(?:and you(?:'d)?|you(?:'d)?(?= \w+ (?:the|to know))) (?:want|like))\b(?!.{0,200}(?:, so |answer))"
)
_RESTATING_WORDS = word_set(
    "question task goal problem aim objective asking asked want like find determine decide figure work"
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
    r"|whichever|equally (?:good|valid|likely|plausible|possible)|hard to (?:say|tell)|give up"
)
_REFUSAL_WORDS = word_set("information please whichever equally hard give which")
_INTERJECTION = pattern(r"\bno(?=[,.!]| wait| sorry)|不对")
_CORRECTION = pattern(
    r"(?:^\W*|[,.] |-- )(?:(?:but|oh|hmm+|ah|no),? )?(?:wait|actually|oops|h(?:old|ang) on|sorry|edit|update|no(?=[,!] |\.$))\b"
    r"|on (?:second|reflection|closer)|\bcorrect(?:ed|ion)\b|\brevised\b|scratch that|mistake|misread"
    r"|miscount|chang\w+ my|\b(?:i|we) (?:was wrong|meant)|let me (?:redo|fix|recheck|re-|reconsider|try again|start)"
    r"|(?:that|this)(?:'s| is| was) (?:wrong|incorrect|not right)|等等|不对|更正|修正"
)
_CORRECTION_WORDS = word_set("""
    wait actually oops hold sorry no second reflection closer corrected correction revised scratch
    mistake mistaken misread miscounted change changing changed wrong incorrect let hang edit update not meant 等 对 正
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
    bold: str = ""  # the terms that it asserts in bold
    restates: bool = False
    tentative: bool = False  # it may be an alternative to the sentence before


def _last_end(phrases: re.Pattern[str], text: str) -> int | None:
    end = None
    for found in phrases.finditer(text):
        end = found.end()
    return end


def _cue(text: str, lexicon: Lexicon) -> int | None:
    concludes = _CONCLUDES.match(text)
    return concludes.end() if concludes else _last_end(lexicon.cue, text)


def _sentence(written: str, lexicon: Lexicon, step: int, gap: int) -> Sentence:
    text = lexicon.respell(_TAG_QUESTION.sub(".", written) if written.endswith("?") else written)
    words = words_of(text)
    written = written.rstrip(" .")
    may_correct = not _CORRECTION_WORDS.isdisjoint(words)
    corrects = may_correct and "also" not in words and bool(_CORRECTION.search(text))
    digresses = (text.endswith("?") and "answer" not in words[:2]) or _DIGRESSION.match(text)
    may_restate = not (digresses or _RESTATING_WORDS.isdisjoint(words))
    restates = may_restate and bool(_RESTATEMENT.search(text))
    if digresses or restates:
        return Sentence("", "", step, gap, corrects=corrects, restates=restates, written=written)
    asserted, denied = sort_claims(_INTERJECTION.sub("", text) if corrects else text, words)
    mark = _last_end(MARK, asserted) if not _MARK_WORDS.isdisjoint(words) else None
    refuses = bool((denied or not _REFUSAL_WORDS.isdisjoint(words)) and _REFUSAL.search(text))
    if refuses and mark is None:
        asserted = asserted.partition("but ")[2]  # "I can't tell, but I'd go left" commits
    cue = None if mark else _cue(asserted, lexicon)
    tentative = not denied and bool(_ALTERNATIVE.match(asserted) or _TENTATIVE.match(asserted))
    return Sentence(
        asserted, denied, step, gap, mark, cue, corrects, refuses, written, tentative=tentative
    )


def _split_line(line: str, lexicon: Lexicon, gap: int) -> tuple[Sentence, ...]:
    bold = lexicon.respell(", ".join(_BOLD.findall(line))) if "**" in line else ""
    line = " ".join(line.replace("*", "").split())
    step = 0
    if item := _ITEM.match(line):
        step = int(item[1] or item[2] or BULLET)
        line = line[item.end() :].lstrip()
    parts = [*_END.split(line), ""]
    sentences = [
        _sentence(parts[n] + parts[n + 1], lexicon, step, SAME_LINE if n else gap)
        for n in range(0, len(parts), 2)
    ]
    if stressed := set(TERM.findall(bold)):
        return tuple(s._replace(bold="".join(stressed.intersection(s.text))) for s in sentences)
    return tuple(sentences)


# Models repeat their lines, within an output and across a run.
_split_short_line = lru_cache(maxsize=1 << 15)(_split_line)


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
            last = sentences[-1] if sentence.tentative and sentences else None
            if last and (last.tentative or _ALTERNATIVE.match(sentence.text)):
                sentences[-1] = last._replace(text=f"{last.text} or {sentence.text}")
            else:
                sentences.append(sentence)
        gap = NEW_LINE
    return sentences
