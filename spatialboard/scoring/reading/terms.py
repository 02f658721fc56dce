"""Terms: the words that answers are made of, such as a brick's name or a direction.

A vocabulary respells each term as one private character. The later stages then work alike for
every task, and never take the "no" or "or" inside a name for grammar. In patterns, § is any term.
"""

import re
from typing import Any, cast

_FIRST = 0xE000
TERM_RANGE = "\ue000-\uefff"


class _LazyPattern:
    """Compiled on first use, so that importing the tasks stays quick."""

    def __init__(self, source: str) -> None:
        self._source = source

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        method = getattr(re.compile(self._source), name)
        setattr(self, name, method)
        return method


def pattern(source: str) -> re.Pattern[str]:
    """A regular expression in which `§` is a term and `¬` is any other character."""
    source = source.replace("§", f"[{TERM_RANGE}]").replace("¬", f"[^{TERM_RANGE}]")
    return cast(re.Pattern[str], _LazyPattern(source))


TERM = pattern("§")
AROUND_TERMS = pattern("(§)")
PASSING = "~"  # stands for a name that a sentence only refers to
_WORD = pattern(r"[a-z']+|因为|由于|如果|[一-鿿]")


def term(number: int) -> str:
    return chr(_FIRST + number)


def in_passing(phrase: re.Match[str]) -> str:
    """The phrase with its terms blanked."""
    return TERM.sub(PASSING, phrase[0])


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
