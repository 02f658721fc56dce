"""Answers that are names or set phrases: an object, one option, or several."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from spatialboard.scoring.reading.clauses import split_clauses, word_set
from spatialboard.scoring.reading.labels import without_articles
from spatialboard.scoring.reading.sentences import Sentence
from spatialboard.scoring.reading.vocabulary import FILLER, Choice, Plan, only_filler

_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_TERM = re.compile(r"§(\d+)§")


class Phrasebook:
    """Replaces each spelling with a numbered token. The longest spelling wins."""

    def __init__(self, spellings: Iterable[tuple[str, str]]) -> None:
        self._spellings = list(spellings)

    @cached_property
    def _by_first_word(self) -> dict[str, list[tuple[list[str], int]]]:
        index: dict[str, list[tuple[list[str], int]]] = {}
        for number, (spelling, _) in enumerate(self._spellings):
            if words := self._fold(_TOKEN.findall(spelling)):
                index.setdefault(words[0], []).append((words, number))
        for entries in index.values():
            entries.sort(key=lambda entry: -len(entry[0]))
        return index

    @staticmethod
    def _fold(words: list[str]) -> list[str]:
        """Single capitals keep their case, so that block A is not an article."""
        return [word if len(word) == 1 else word.lower() for word in words]

    def respell(self, text: str) -> str:
        text = without_articles(text.replace("§", ""))
        words = self._fold(_TOKEN.findall(text))
        if self._by_first_word.keys().isdisjoint(words):
            return text
        places = [token.span() for token in _TOKEN.finditer(text)]
        pieces, done = [], 0
        for at, word in enumerate(words):
            for phrase, number in self._by_first_word.get(word, ()):
                if places[at][0] >= done and words[at : at + len(phrase)] == phrase:
                    pieces += [text[done : places[at][0]], f"§{number}§"]
                    done = places[at + len(phrase) - 1][1]
        return "".join(pieces) + text[done:]

    def find(self, text: str) -> list[str]:
        return [self._spellings[int(number)][1] for number in _TERM.findall(text)]


_PASSED = re.compile(
    r"\b(?:from|past|pass(?:es|ing|ed)?|through|via|of|above|below|beside|next to|opposite|between"
    r"|start(?:s|ed|ing)?(?: \w+){0,4}?|beg[ia]n(?:ning)? at|after|before|leaving) (?:the |an? )?§\d+§",
    re.IGNORECASE,
)
_HERE = re.compile(r"(?:position|location|spot|place|cell|square) of\b")
_PLACE_WORDS = word_set("at you will find you'll back again object")


class ObjectName(Choice):
    cue = re.compile(
        r"\b(?:(?:will|'ll|would|you|we) find(?! yourself)|end(?:s|ed|ing)?(?: up)?(?: back)? (?:at|on|with)"
        r"|finish(?:es)? (?:at|on)|(?:final|last|end) (?:position|object|location|stop|destination)[^:.§]{0,30}"
        r"|(?:object|item|result|found)(?: \w+){0,4}?(?::| is))"
    )

    def __init__(self, names: Sequence[str]) -> None:
        self._names = Phrasebook((name, name) for name in names)

    def respell(self, sentence: str) -> str:
        return self._names.respell(sentence)

    def mentions(self, text: str) -> list[str]:
        return self._names.find(text)

    def is_bare(self, text: str) -> bool:
        return len(set(self.mentions(text))) == 1 and only_filler(text, FILLER | _PLACE_WORDS)

    def is_background(self, text: str) -> bool:
        return bool(re.match(r"(?i)\W*(?:initially|(?:you |we )?start(?! and))[^,]*$", text))

    def pick(self, clause: str) -> list[str]:
        names = self.mentions(_PASSED.sub("", _HERE.sub("", clause)))
        return names[-1:] if "→" in clause or " to " in clause or " then " in clause else names

    def narrate(self, sentences: Sequence[Sentence]) -> str | None:
        """The last object that the walk reaches."""
        for sentence in reversed(sentences):
            for clause in reversed(split_clauses(sentence.text)):
                if names := set(self.pick(clause.text)):
                    self.refuse_hedge(sentence.text)
                    return names.pop() if len(names) == 1 else None
        return None


_CONCLUSION = re.compile(r"^\W*(?:so|therefore|thus|hence|conclusion|verdict|overall)\b")
_DETERMINER = re.compile(
    r"\b[Nn]o(?= (?!because|since|it\b|as\b|the\b|or\b|and\b|but\b|is\b)[a-z])"
)


def _phrasebook(options: Mapping[str, Sequence[str]]) -> Phrasebook:
    return Phrasebook((text, key) for key, texts in options.items() for text in (*texts, key))


class OneOf(Choice):
    """`options` maps each answer to its other spellings."""

    cue = _CONCLUSION

    def __init__(self, options: Mapping[str, Sequence[str]]) -> None:
        self._options = _phrasebook(options)

    def respell(self, sentence: str) -> str:
        return self._options.respell(sentence)

    def mentions(self, text: str) -> list[str]:
        return self._options.find(text)

    def is_bare(self, text: str) -> bool:
        return "§" in text and only_filler(text, FILLER)

    def narrate(self, sentences: Sequence[Sentence]) -> str | None:
        named = [sentence for sentence in sentences if "§" in sentence.text]
        if named and re.match(r"§\d+§ ?[,:-]", named[0].text):
            return self.read(named[:1])
        return self.read(named[-1:]) if named else None


class SomeOf(Plan[str]):
    """A subset of `options`, in their order. `nothing` spells the empty one."""

    cue = _CONCLUSION

    def __init__(self, options: Mapping[str, Sequence[str]], nothing: Sequence[str]) -> None:
        self._order = list(options)
        self._options = _phrasebook({**options, "": nothing})

    def respell(self, sentence: str) -> str:
        return self._options.respell(sentence)

    def mentions(self, text: str) -> list[str]:
        return self._options.find(text)

    def is_bare(self, text: str) -> bool:
        return "§" in text and only_filler(text, FILLER | {"block", "blocks", "of", "both"})

    def acts(self, clause: str) -> list[str]:
        return self.mentions(clause)

    def tidy(self, steps: list[str]) -> list[str]:
        return [option for option in self._order if option in steps]

    def narrate(self, sentences: Sequence[Sentence]) -> list[str] | None:
        for sentence in reversed(sentences):
            if named := self.mentions(sentence.text):
                self.refuse_hedge(sentence.text)
                return self.tidy(named)
        return None
