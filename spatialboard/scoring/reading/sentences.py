"""Stage 3: cut plain text into sentences, and note what each one does."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from spatialboard.scoring.reading.clauses import sort_claims, word_set, words_of

BULLET = -1
_ITEM = re.compile(
    r"(?:[-•+▪●] +)?(?:(?:step|move|leg|第) ?(\d{1,4})步?(?: ?[:.),]| -+|$)|\(?(\d{1,4})[.)](?!\d)(?=.))"
    r"|[-•+▪●] ",
    re.IGNORECASE,
)
# "B. Left" is one sentence, and so is "St. Bernard".
_END = re.compile(
    r"[.!?](?<!^[A-Da-d]\.)(?<!\bSt\.)(?<!\bvs\.)(?<!\b[ie]\.[eg]\.)"
    r"(?:(?<!\b[A-D]\.)|(?! (?:Variation )?\w+ ?(?:[.,(]|$))) +"
)
_SHORTEST_ECHO = 25
_OFFER = re.compile(
    r"\W*(?:let me know|feel free|if you(?:'d| would)? (?:like|want|need|prefer|meant)|happy to"
    r"|i can also|the (?:question|task|goal) (?:is|asks)|we need to (?:find|determine|decide)"
    r"|(?:the )?(?:options|choices)(?: are|:))",
    re.IGNORECASE,
)
_OFFER_WORDS = word_set("know free if happy also question task goal need options choices")
_REFUSAL = re.compile(
    r"(?:can't|cannot|can not|unable to|not able to|impossible to|not possible to|no way to)"
    r" (?:be )?(?:\w+ly )?(?:determin|tell|say|answer|solv|decid|help|know|work|provide|choose)"
    r"|(?:don't|do not) know|(?:not enough|insufficient|more) information|no (?:valid )?solution"
    r"|(?:it|this|task|problem) is (?:impossible|not possible)|no idea|rather not|无法|不知道",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"(?:^\W*|(?<=[,.] ))(?:(?:but|oh|hmm+|ah|no),? )?(?:wait|actually|oops|hold on|sorry|no(?=[,!] \w))\b"
    r"|on (?:second|reflection|closer)|\bcorrect(?:ed|ion)\b|\brevised\b|scratch that|mistake|misread"
    r"|miscount|chang\w+ my|\bi was wrong|let me (?:redo|recheck|re-|reconsider|try again|start)"
    r"|(?:that|this)(?:'s| is| was) (?:wrong|incorrect|not right)|等等|不对|更正|修正",
    re.IGNORECASE,
)
_CORRECTION_WORDS = word_set("""
    wait actually oops hold sorry no second reflection closer corrected correction revised scratch
    mistake misread miscounted change changing changed wrong incorrect let not
""")


@dataclass(slots=True)
class Sentence:
    text: str  # what it asserts
    denied: str = ""
    line: int = 0
    step: int = 0  # its line's number in a list, BULLET, or 0 outside lists
    corrects: bool = False
    refuses: bool = False

    def rest(self, start: int) -> "Sentence":
        return Sentence(self.text[start:].lstrip(" :,"), self.denied, self.line, self.step)


def _sentence(text: str, line: int, step: int) -> Sentence:
    words = words_of(text)
    wide = not text.isascii()
    corrects = (wide or not _CORRECTION_WORDS.isdisjoint(words)) and bool(_CORRECTION.search(text))
    if text.endswith("?") and "answer" not in words[:2]:
        return Sentence("", "", line, step, corrects)
    if not _OFFER_WORDS.isdisjoint(words[:4]) and _OFFER.match(text):
        return Sentence("", "", line, step, corrects)
    asserted, denied = sort_claims(text, words)
    refuses = bool((denied or "information" in words) and _REFUSAL.search(text))
    return Sentence(asserted, denied, line, step, corrects, refuses)


def _split(line: str) -> list[str]:
    start, parts = 0, []
    for end in _END.finditer(line):
        parts.append(line[start : end.start() + 1])
        start = end.end()
    return [*parts, line[start:]]


def split_sentences(text: str, question: str, respell: Callable[[str], str]) -> list[Sentence]:
    """The sentences of `text`, less those that only repeat the question."""
    sentences = []
    for number, line in enumerate(text.splitlines()):
        line = " ".join(line.split())
        step = 0
        if item := _ITEM.match(line):
            step = int(item[1] or item[2] or BULLET)
            line = line[item.end() :].lstrip()
        for part in _split(line) if line or step else ():
            if len(part) < _SHORTEST_ECHO or part.rstrip(" .") not in question:
                sentences.append(_sentence(respell(part), number, step))
    return sentences
