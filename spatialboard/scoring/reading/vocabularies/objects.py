"""The object that a walk ends at."""

from collections.abc import Sequence

from spatialboard.scoring.reading.choices import CHOOSES, Choice
from spatialboard.scoring.reading.vocabularies.phrasebook import Phrasebook

from spatialboard.scoring.reading.clauses import split_clauses
from spatialboard.scoring.reading.sentences import Lexicon
from spatialboard.scoring.reading.terms import TERM, either, in_passing, pattern, phrases

_START = r"(?:start|beg[ia]n)\w*(?: (?:at|on|from|is|was|out|point|position|object))*:?"
_PASSING = either(rf"""
    from|past|pass(?:es|ing|ed)?|through|via|after|before|leaving|thought it was
    (?:left|right|north|south|east|west|clockwise) of|above|below|beside|next to|opposite|between
    (?<!at the )(?<!to the )(?<!your ){_START}
""")
_NEARBY = "(?:to |next to|just |directly |(?:one|two|a) (?:step|cell|place)|above|below)"
_IN_PASSING = phrases(rf"""
    \b{_PASSING} (?:the |an? )?§(?! →)(?: and (?:the |an? )?§)?
    §(?= (?:is|was) (?:only |just )?(?:your|the|where you) (?:start|beg))
    §(?= (?:is|lies|sits) {_NEARBY})(?:¬* and (?:the )?§)?
""")
_CUE = phrases(rf"""
    \b(?:will|you'll|we'll|would|you|we|you'd) (?:find(?! yourself)|be at)(?=¬{{0,40}}§|¬{{0,3}}$)
    \b(?:(?:end|ends|ended|ending|wind)(?: up)?(?: back)?|finish|finishes|stop) (?:at|on|with)
    \b(?:final|last|end) (?:position|object|location|stop|destination|item)
    \b(?:object|item|result|found)(?: \w+){{0,4}}?(?::| is)
    (?=§ is where)|{CHOOSES}
""")
_ONWARD = pattern(r"(?:→|\bto|\bthen)(?: the| an?)? §¬*$")
_OPENS_WALK = pattern(r"(?:initially|(?:you |we )?start)(?!.*\b(?:go|mov|step|end))|.*grid¬*:$")


class ObjectName(Choice):
    filler = Choice.filler | {"again"}

    def __init__(self, names: Sequence[str]) -> None:
        self._names = Phrasebook({name: (f"{name}s",) for name in names})
        self.meaning = self._names.meaning
        self.lexicon = Lexicon(self._respell, _CUE, shared=False)

    def _respell(self, sentence: str) -> str:
        return _IN_PASSING.sub(in_passing, self._names.respell(sentence))

    def is_background(self, text: str) -> bool:
        return bool(_OPENS_WALK.match(text))

    def pick(self, text: str) -> str | None:
        """A chain of arrows picks its end."""
        if "→" in text and (chains := self.chains(text)):
            self.refuse_hedge(text)
            return chains[0][-1]
        return super().pick(text)

    def arrives_at(self, text: str) -> str | None:
        self.refuse_hedge(text)
        clause = next(c for c in reversed(split_clauses(text)) if TERM.search(c))
        names = self.chains(clause)[-1]
        return names[-1] if len(set(names)) == 1 or _ONWARD.search(clause) else None
