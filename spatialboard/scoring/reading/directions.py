"""Up, down, left and right: a whole route, or the next move."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from spatialboard.scoring.reading.clauses import split_clauses, word_set
from spatialboard.scoring.reading.labels import without_articles
from spatialboard.scoring.reading.sentences import Sentence
from spatialboard.scoring.reading.vocabulary import FILLER, Choice, Plan, only_filler

_SPELLINGS = {
    "up": "u ↑ 上 north climb climbs ascend",
    "down": "d ↓ 下 south descend descends",
    "left": "l ← 左 west",
    "right": "r → 右 east",
}
_MEANING = {word: way for way, words in _SPELLINGS.items() for word in (way, *words.split())}
_WAY = r"(?:up|down|left|right|north|south|east|west)"
_DIRECTION = re.compile(rf"(?<![a-z])({_WAY})(?:wards?)?(?![a-z])|[向往朝]([上下左右])", re.I)
# Uses of the same words that name a place, or mean something else altogether.
_NOT_A_MOVE = re.compile(
    r"\b(?:(?:top|bottom|upper|lower|far|middle|north|south)[- ](?:left|right|east|west)"
    rf"|{_WAY}[- ](?:most|hand|corner|edge|side|column|wall|border|boundary|half|part|neighbou?r"
    r"|end|of\b)|(?:on|at|from|in) (?:the|your|its|my) (?:left|right|north|south|east|west)"
    r"|the right (?:answer|move|choice|option|one|direction|way|path|route|track)"
    r"|(?:all|that's|you're|not|you|are) right|right (?:on|at|next|there|here|now|away|above|below)\b"
    r"|(?:end|ends|ended|ending|lin(?:e|es|ing)|draw|sum|set|pick|come|comes|opens?|wrap|makes?|mixed) up"
    r"|(?:break|breaking|write|narrow|narrows|lay) (?:it |this |that )?down"
    r"|(?:are|moves?s|steps?s|nothing|one|options?|what's|we're|you're) left(?! (?:and|then|to the)))\b",
    re.IGNORECASE,
)
_INITIALS = re.compile(r"(?<![A-Za-z'])[UDLR]+(?![A-Za-z'])|[↑↓←→上下左右]")
_JOINING_ARROW = re.compile(r"(?<=[UDLR\d上下左右]) ?→ ?(?=[UDLR\d上下左右])")
_VERB = (
    r"mov(?:e|es|ing)|go|goes|going|head(?:s|ing)?|turn(?:s|ing)?|walk|continu(?:e|es|ing)|proceed"
    r"|travel|step|slide|take|follow|run|runs|bends?|leads?|drop|drops|climbs?|direction|action|way"
)
_MOVING = re.compile(rf"\b(?:{_VERB}|then|first|next|finally|start|finish)\b|[向往朝]", re.I)
_FILLER = FILLER | word_set("""
    move go head turn step steps cell cells space spaces square squares times x one two three four
    five six seven eight twice once again office home end of road continuous reach destination
    direction moves all way for block blocks tiles units s
""")
_ELSEWHERE = re.compile(
    r"\b(?:office|destination|home|obstacle|wall|🏢|🏠)s? (?:is|are|lies|sits)\b|\bpicks? one|\bone of\b"
    r"|\b(?:is|are|be|has|into|hits?) (?:an? |the )?(?:obstacle|wall|barrier|🚧)|off the (?:map|grid)"
    r"|out of bounds",
    re.IGNORECASE,
)
_LATER = re.compile(r"\W*(?:and )?(?:then|finally|lastly|next|after that|from there)\b", re.I)


def _directions(text: str) -> list[str]:
    found = _DIRECTION.findall(_NOT_A_MOVE.sub("", text))
    return [_MEANING[word.lower() or sign] for word, sign in found]


def _without_directions(text: str) -> str:
    return _INITIALS.sub("", _DIRECTION.sub("", text))


class Route(Plan[str]):
    """Directions, with consecutive repeats merged."""

    cue = re.compile(
        r"\b(?:route|path|steps|moves|movements|directions|sequence|solution|summary|plan|in short)\b"
        r"[^:.]{0,70}?(?::|\b(?:is|are|be)\b:?|$)|路[线径](?:[是为]:?|:)"
    )

    def mentions(self, text: str) -> list[str]:
        if found := _directions(text):
            return found
        if "🚧" in text or "⬜" in text or not only_filler(_without_directions(text), _FILLER):
            return []
        signs = "".join(_INITIALS.findall(_JOINING_ARROW.sub(" ", text)))
        return (
            []
            if signs.count("→") == len(signs) and "(" in text
            else [_MEANING[s] for s in signs.lower()]
        )

    def is_bare(self, text: str) -> bool:
        return only_filler(_without_directions(text), _FILLER) and bool(self.mentions(text))

    def is_background(self, text: str) -> bool:
        return bool(
            re.search(r"(?i)\b(?:map|grid|legend|possible|available|allowed|back)\b[^.]*$", text)
        )

    def acts(self, clause: str) -> list[str]:
        if _ELSEWHERE.search(clause):
            return []
        opens = _DIRECTION.match(clause.lstrip("↑↓←→ "))
        return _directions(clause) if opens or _MOVING.search(clause) else []

    def tidy(self, steps: list[str]) -> list[str]:
        return [way for way, _ in groupby(steps)]

    def _moves(self, sentence: Sentence) -> list[str]:
        moves = []
        for clause in split_clauses(sentence.text):
            found = self.acts(clause.text) if clause.has_verb else _directions(clause.text)
            if found:
                self.refuse_hedge(clause.text)
            moves += found
        return moves

    def narrate(self, sentences: Sequence[Sentence]) -> list[str] | None:
        told = [(sentence, self._moves(sentence)) for sentence in sentences]
        steps: list[list[str]] = []
        number = line = 0
        for sentence, moves in told:
            if sentence.step > 0 and sentence.line != line or (sentence.step > 0 and not steps):
                if sentence.step <= number and moves:
                    # Numbering that starts again replaces the steps from there on.
                    del steps[sentence.step - 1 :]
                if sentence.step > number or moves:
                    steps.append([])
                    number = sentence.step
                line = sentence.line
            if steps and moves and (not steps[-1] or _LATER.match(sentence.text)):
                steps[-1] += moves
        if sum(map(bool, steps)) < 2:
            bulleted = [moves for sentence, moves in told if sentence.step and moves]
            steps = bulleted if len(bulleted) > 1 else [moves for _, moves in told]
        return self.tidy([move for moves in steps for move in moves]) or None


_LETTER = re.compile(
    r"(?<![\w'])[A-D](?![\w'])|^\W*[a-d](?=[.):]|$)|(?<=option )[a-d]\b|(?<=\()[a-d](?=\))"
)
_PAST = re.compile(
    r"\b(?:moved|went|came|made|after|previous|last move|first move|already|so far|was|were|took"
    r"|then|afterwards|later|eventually|following that|takes you|brings you)\b",
    re.IGNORECASE,
)


class NextMove(Choice):
    cue = re.compile(
        r"\bnext (?:move|movement|step|direction)\b[^:.,]{0,50}?(?::|\b(?:is|be)\b:?|$)|\bnext:"
        r"|\b(?:option|direction|choice|move|way)(?: \w+){0,3}? (?:is|be)\b|\b(?:option|direction|choice):"
        r"|\b(?:pick|choose|select|go with|leaves(?! you| the| us)|leaves us with|so it's|it must be)\b"
        r"|\b(?:should|must|have to|need to|can only) (?:now )?(?:go|move|head|turn)|下一步"
    )

    def __init__(self, options: Mapping[str, str]) -> None:
        self._options = options

    def mentions(self, text: str) -> list[str]:
        letters = _LETTER.findall(without_articles(text))
        found = [self._options[letter[-1].upper()] for letter in letters] + _directions(text)
        if not found and len(sign := text.strip(" .")) == 1 and sign.lower() in _MEANING:
            return [_MEANING[sign.lower()]]
        return found

    def is_bare(self, text: str) -> bool:
        rest = _LETTER.sub("", _without_directions(text))
        return only_filler(rest, _FILLER) and bool(self.mentions(text))

    def is_background(self, text: str) -> bool:
        return bool(_PAST.search(text)) and "next" not in text.lower()

    def pick(self, clause: str) -> list[str]:
        return [] if _PAST.search(clause) or _ELSEWHERE.search(clause) else self.mentions(clause)

    def narrate(self, sentences: Sequence[Sentence]) -> str | None:
        for sentence in reversed(sentences):
            if re.match(r"(?i)\W*(?:after that|then|from there)", sentence.text):
                continue
            for clause in reversed(split_clauses(sentence.text)):
                if options := set(self.pick(clause.text)):
                    self.refuse_hedge(sentence.text)
                    if sentence.step and self.is_bare(sentence.text):
                        return None
                    return options.pop() if len(options) == 1 else None
        return None
