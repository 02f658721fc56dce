"""Up, down, left and right: a whole route, or the next move."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from spatialboard.scoring.reading.clauses import split_clauses
from spatialboard.scoring.reading.labels import without_articles
from spatialboard.scoring.reading.sentences import SAME_LINE, Lexicon, Sentence
from spatialboard.scoring.reading.terms import TERM, in_passing, pattern, term, word_set, words_of
from spatialboard.scoring.reading.vocabulary import CHOOSES, FILLER, GOES_ON, Choice, Plan

_SPELLINGS = {
    "up": "up u ↑ 上 north",
    "down": "down d ↓ 下 south",
    "left": "left l ← 左 west",
    "right": "right r → 右 east",
}
_WAYS = {term(number): way for number, way in enumerate(_SPELLINGS)}
_TERMS = {word: spelled for spelled, way in _WAYS.items() for word in _SPELLINGS[way].split()}
_OPTIONS = {letter: term(len(_WAYS) + number) for number, letter in enumerate("abcd")}

_WAY = "(?:up|down|left|right|north|south|east|west)"
_SIDE = "(?:left|right|north|south|east|west)"
# The first alternatives are uses that name a place, or mean something else altogether.
_DIRECTION = pattern(
    rf"\b(?:(?:top|bottom|upper|lower|far|middle|north|south|centre|center)[- ]{_SIDE}\b"
    rf"|{_SIDE}[- ](?:most|hand|corner|edge|side|column|wall|border|boundary|half|part|end|of)\b"
    rf"|(?:on|at|from|in|along) (?:the|your|its|my) {_SIDE}\b(?:(?:,| and| or) (?:the )?{_SIDE}\b)*"
    r"|(?<!to )the right (?=\w)"
    r"|(?:all|that's|you're|not quite|that is|(?:that's|is) not|i was) right\b(?! [(→])"
    r"|(?<!go )(?<!move )(?<!turn )(?<!then )right (?:on|at|next|there|here|now|away|above|below)\b"
    r"|(?:end|ends|ended|ending|lin(?:e|es|ing)|draw|sum|set|pick|came|opens?|wrap|mixed|messed|give|gave|shows?|clear) up\b"
    r"|(?:break|breaking|write|narrow|narrows|boils) (?:it |this |that )?down\b"
    r"|(?:are|no \w+|nothing|(?:only|one|two|last) (?:moves?(?<!only move)|option|choice|direction|way|road|path|route|one)|what's) left(?=[.,]| to (?!the|\()| is|$)"
    rf"|({_WAY})(?:wards?)?(?![a-z]))|[向往朝]([上下左右])"
)
_SIGN = pattern(r"(?<![a-z'])[udlr]+(?![a-z'])|[↑↓←→上下左右]")
_JOINING_ARROW = pattern(r"(?<=[udlr\d)上下左右]) ?→|→(?= [↑↓←] →)|(?<=→ [↑↓←] )→(?= .)")
_CLOSED = pattern(
    r"(?:\b(?:is|are|has|hits|would hit|runs? into|leads? (?:in)?to|there's)|(?<=§)(?: ?\(\d+, ?\d+\))?:|(?<=§) [-→=]+|(?<=§) ?\()"
    r" ?(?:both |all |also |just )?(?:an? |the )?(?:obstacle|wall|barrier|🚧|edge|boundary|visited)s?(?! at)"
    r"|(?:off|outside|leaves) the (?:map|grid)|out of bounds|(?:you|we) (?:just )?came from"
    r"|(?:goes|leads?|takes? (?:you|us)|go) back(?! (?:§|to the))|already visited|(?:is|be|means?) backtracking"
)
_ELSEWHERE = pattern(
    r"(?<!of )(?<!from )(?:office|destination|home|goal|🏢|🏠)(?: \S+)? (?:is|lies|sits) [^,;:]*?(?=[,;:.]| so |$)"
    r"|(?:one of|out of|(?:allowed|possible|available|valid)(?: \w+)?(?::| are)|can move) §(?:,? (?:and |or )?§){3}"
)
_FILLER = word_set("""
    move go head turn step steps cell cells space spaces square squares times x one two three four
    five six seven eight twice once again office home end of road continuous reach destination
    direction all way for block blocks tiles units
""")


def _word_as_term(found: re.Match[str]) -> str:
    word = found[1] or found[2]
    return _TERMS[word] if word else found[0]


def _respell(sentence: str) -> str:
    """Directions become terms. Initials and arrows count only in a list that holds nothing else."""
    text = _DIRECTION.sub(_word_as_term, sentence.lower())
    if TERM.search(text):
        return _ELSEWHERE.sub(in_passing, _CLOSED.sub(" is blocked", text))
    start = max(text.rfind(":"), text.rfind(" is "), -1) + 1
    signs = _JOINING_ARROW.sub(" ", text[start:])
    if "🚧" in signs or "⬜" in signs or set(words_of(_SIGN.sub("", signs))) - _FILLER - FILLER:
        return text
    return text[:start] + _SIGN.sub(lambda run: "".join(_TERMS[sign] for sign in run[0]), signs)


_MOVING = pattern(
    r"\b(?:mov(?:e|es|ing)|go|goes|going|head(?:s|ing)?|turn(?:s|ing)?|walk|continu(?:e|es|ing)|proceed"
    r"|travel|step|slide|take|make|follow|runs?|bends?|leads?|drops?|climbs?|come|direction|action|way"
    r"|then|first|next|finally|start|finish)\b|(?:^\W*|[,:] (?:and )?)§|[走移]"
)
_STEPPING = pattern(r"move |go |head |turn ")
_SURVEY = pattern(
    r"\b(?:is|are) (?:open|free|clear|a road|road|⬜)|§(?: ?\(\d+, ?\d+\))?: ?(?:⬜|road|open|free)"
)
_RETELLS = pattern(r"(?:(?:the )?(?:state|map|position) )?after (?:step|move|moving|going)[^,]*$")
_OPPOSITES = ({"up", "down"}, {"left", "right"})
_LIST = pattern(r"§[^a-z]*?§[^a-z]*?§")


class Route(Plan):
    """Directions, with consecutive repeats merged."""

    lexicon = Lexicon(
        _respell,
        pattern(
            r"\b(?:route|path|steps|moves|movements|directions|sequence|solution|summary|plan|in short"
            r"|tl;dr)\b[^:.]{0,70}?(?::|=|\b(?:is|are|be)\b:?|$)|路[线径](?:[是为]:?|:)"
        ),
    )
    meaning = _WAYS
    filler = FILLER | _FILLER
    _BACKGROUND = pattern(
        r"\b(?:map|grid|legend|possible|available|allowed|neighbou?rs|return|reverse)\b"
    )

    def is_background(self, text: str) -> bool:
        return bool(self._BACKGROUND.search(text.rpartition(",")[2]))

    def is_bare(self, text: str) -> bool:
        return super().is_bare(text) and not _STEPPING.search(text)

    def tidy(self, steps: list[str]) -> list[str]:
        return [way for way, _ in groupby(steps)]

    def moves(self, sentence: Sentence) -> list[str]:
        """The moves that a sentence makes, leaving out directions that it only looks in."""
        if not TERM.search(sentence.text) or _RETELLS.match(sentence.text):
            return []
        clauses = split_clauses(sentence.text)
        moving = [
            c for c in clauses if (_MOVING.search(c) or _LIST.search(c)) and not _SURVEY.search(c)
        ]
        if not moving and sentence.step and " is " not in sentence.text:
            moving = [clause for clause in clauses if not _SURVEY.search(clause)]
        for clause in moving:
            self.refuse_hedge(clause)
        moves = self.mentions("".join(moving))
        # All four, with a pair of opposites first, are the rules restated.
        return [] if len(set(moves)) == len(moves) == 4 and set(moves[:2]) in _OPPOSITES else moves

    def narrate(self, sentences: Sequence[Sentence]) -> list[str] | None:
        """The first move of each numbered step or, with no such list, every move told."""
        told = [(sentence, self.moves(sentence)) for sentence in sentences]
        numbered: dict[int, list[str]] = {}
        step: list[str] = []
        number = 0
        for sentence, moves in told:
            if sentence.step > 0 and sentence.gap != SAME_LINE:
                number, step = sentence.step, []
            if moves and "instead" in sentence.text:
                step = []
            if number and moves and (not step or GOES_ON.match(sentence.text)):
                # Numbering that goes back replaces the steps from there on.
                while numbered and next(reversed(numbered)) >= number:
                    numbered.popitem()
                step = numbered[number] = step + moves
        bulleted = [moves for sentence, moves in told if sentence.step and moves]
        steps = next(
            (steps for steps in (list(numbered.values()), bulleted) if len(steps) > 1),
            _last_telling(told),
        )
        return self.tidy([move for moves in steps for move in moves]) or None


def _last_telling(told: list[tuple[Sentence, list[str]]]) -> list[list[str]]:
    """Prose moves add up, until a sentence lists the route afresh."""
    steps: list[list[str]] = []
    for sentence, moves in told:
        afresh = _LIST.search(sentence.text) or moves == [
            way for step in steps[:50] for way in step
        ]
        if len(moves) > 1 and afresh and not GOES_ON.match(sentence.text):
            steps = []
        if moves:
            steps.append(moves)
    return steps


_LETTER = pattern(
    r"(?<![\w'])[A-D](?![\w'])|^[a-d](?=[.):,]|$)|(?:(?<=ption )|(?<=: )|(?<= is ))[a-d](?![\w'])(?! [a-z]{5})"
    r"|(?<=\()[a-d](?=\))|(?<=[是为选])[A-D]"
)
_NOT_NEXT = pattern(
    r"\b(?:moved|went|came|took|after (?:moving|going|heading|the|your)|(?:previous|last|first|second"
    r"|third|earlier|past) (?:move|step)\w*|so far|moves? (?:was|were))\b[^.;]*?(?=, (?!§|then|and (?:then )?§)|[.;]| so |$)"
    r"|§ (?:takes|brings|puts|took|brought) (?:you|us)"
    r"|(?<=§)¬*?\b(?:then|after that|afterwards|followed by|remaining|eventually|later)\b.*"
    r"|\bafter (?:this|that)\b.*|^(?:from there, (?:the rest|you'll|you'd)|afterwards|later).*"
)


def _respell_option(sentence: str) -> str:
    text = _LETTER.sub(lambda letter: _OPTIONS[letter[0].lower()], without_articles(sentence))
    return _NOT_NEXT.sub(in_passing, _respell(text))


class NextMove(Choice):
    lexicon = Lexicon(
        _respell_option,
        pattern(
            r"\bnext (?:move|movement|step|direction)\b[^:.,]{0,50}?(?::|\b(?:is|be)\b:?|$)|\bnext:"
            r"|\b(?:option|direction|choice|move|way)(?: \w+){0,3}? (?:is|be)\b(?! blocked)"
            r"|\b(?:option|direction|choice):|\bleaves (?:us with|only)|下一步|(?=§ next\b)"
            r"|\b(?:should|must|(?:have|need|want) to|can only) (?:now )?(?:go|move|head|turn)|"
            + CHOOSES
        ),
    )
    filler = Choice.filler | word_set("move go head turn")

    def __init__(self, options: Mapping[str, str]) -> None:
        self.meaning = _WAYS | {_OPTIONS[letter.lower()]: way for letter, way in options.items()}

    def arrives_at(self, text: str) -> str | None:
        self.refuse_hedge(text)
        return self.pick(next(c for c in reversed(split_clauses(text)) if TERM.search(c)))
