"""Names of one letter, or a letter and a digit, as bricks, landmarks and options have."""

import re
from collections.abc import Collection

from spatialboard.scoring.reading.clauses import word_set

# After these words "A" and "I" are names; after any other they are an article and a pronoun.
_AFTER_A_NAME = """
    is isn't and or then to first next last finally followed before after from on off in at via
    which that as so because since but with for has sits lies rests comes goes fits works does
    doesn't stays remains itself directly away aside too not up down left right leads by
"""
_AFTER_A = "|".join([*_AFTER_A_NAME.split(), "can", "must", "should", "would", "will", "needs"])
_AFTER_I = "|".join(_AFTER_A_NAME.split())
_NOUNS = "brick|block|option|choice|store|bank|house|cinema|garden|school|landmark|point"
_NOT_A_NAME = re.compile(
    rf"(?P<named>(?i:{_NOUNS}|remove|grab|take|lift)s? (?:[AI]\b|[ai]\b(?! [a-z])))"
    rf"|(?:^\W*+A|\ba) (?!(?:{_AFTER_A})\b)(?=[a-z]{{2}}|\d)"
    rf"|\b[Ii](?: (?!(?:{_AFTER_I})\b)(?=[a-z]{{2}})|'[a-z]+|\.e\.)"
)
_MAY_BE_A_WORD = re.compile(r"\b[AaIi][ '.]")
_CAPITALS = re.compile(r"(?<![A-Za-z\d'])(?:[A-Z]\d?)+(?![A-Za-z\d])")
_WITH_SIGNS = re.compile(rf"{_CAPITALS.pattern}|[\\\]^]|\[(?![A-Z])")
_SMALL = re.compile(r"(?<![A-Za-z\d'])(?<!\d )[a-z]\d?(?![A-Za-z\d'])")
_ONE = re.compile(r"[A-Z]\d?|.")
_SHOUTED = word_set("""
    AND THEN OR TO THE IS OK NOT FIRST FINAL ANSWER BRICK BRICKS REMOVE GRAB TAKE START END TOP
    STORE BANK HOUSE CINEMA GARDEN SCHOOL PATH ROUTE ORDER JSON BFS ASCII NOTE TL DR NONE
""")


def without_articles(text: str) -> str:
    """`text` less each "A", "a" and "I" that is an ordinary word."""
    if not _MAY_BE_A_WORD.search(text):
        return text
    return _NOT_A_NAME.sub(lambda found: found["named"] or "", text)


class Labels:
    """Finds names, run together or in small letters too. Unknown ones are kept, as errors."""

    def __init__(self, names: Collection[str]) -> None:
        self.names = frozenset(names)
        self._pattern = _CAPITALS if self.names.isdisjoint("[\\]^") else _WITH_SIGNS

    def find(self, text: str) -> list[str]:
        text = without_articles(text)
        found = self._pattern.findall(text)
        if not found:
            return [name for small in _SMALL.findall(text) if (name := small.upper()) in self.names]
        if self.names.issuperset(found):
            return found
        return [name for run in found if run not in _SHOUTED for name in _ONE.findall(run)]

    def remove(self, text: str) -> str:
        return _SMALL.sub("", self._pattern.sub("", text))
