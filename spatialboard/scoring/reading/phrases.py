"""Answers that are names or set phrases: an object, one option, or several."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from spatialboard.scoring.reading.clauses import split_clauses
from spatialboard.scoring.reading.labels import without_articles
from spatialboard.scoring.reading.sentences import Lexicon, Sentence
from spatialboard.scoring.reading.terms import TERM, in_passing, pattern, term, word_set
from spatialboard.scoring.reading.vocabulary import CHOOSES, FILLER, Choice, Plan, Uncommitted

_WORD = pattern(r"([a-zß-ɏ\d]+(?:'t)?)")
# "No" before a noun and "right" before "answer" are ordinary words. The digit hides them.
_ORDINARY = pattern(
    r"(?i)\b(?:no(?= (?!because|since|it\b|as\b|the\b|or\b|and\b|but\b|is\b|blocks?\b)[a-z])"
    r"|right(?= (?:answer|choice|option|one)\b))"
)


@lru_cache(maxsize=4096)
def _words(spelling: str) -> list[str]:
    return _WORD.findall(spelling.lower())


class Phrasebook:
    """Respells each answer's phrases as its term. The longest phrase wins."""

    def __init__(self, spellings: Mapping[str, Iterable[str]]) -> None:
        self._spellings = spellings
        self.meaning = {term(number): answer for number, answer in enumerate(spellings)}

    @cached_property
    def _by_first_word(self) -> dict[str, list[tuple[list[str], str]]]:
        index: dict[str, list[tuple[list[str], str]]] = {}
        for spelled, answer in self.meaning.items():
            for words in filter(None, map(_words, (answer, *self._spellings[answer]))):
                index.setdefault(words[0], []).append((words, spelled))
        return index

    def respell(self, sentence: str) -> str:
        parts = _WORD.split(sentence.lower())
        words, index, done = parts[1::2], self._by_first_word, 0
        for at, word in enumerate(words):
            if word in index and at >= done:
                fitting = [e for e in index[word] if words[at : at + len(e[0])] == e[0]]
                if fitting:
                    phrase, spelled = max(fitting, key=lambda entry: len(entry[0]))
                    done = at + len(phrase)
                    parts[2 * at + 1 : 2 * done] = [spelled, *[""] * (2 * len(phrase) - 2)]
        return "".join(parts)


_PASSED = pattern(
    r"\b(?:from|past|pass(?:es|ing|ed)?|through|via|(?:left|right|north|south|east|west|clockwise) of"
    r"|above|below|beside|next to|opposite|between|(?<!at the )(?<!to the )(?<!your )(?:start|beg[ia]n)\w*(?: (?:at|on|from|point|position"
    r"|object|is|was|out))*:?|after|before|leaving|thought it was) (?:the |an? )?§(?! →)"
    r"(?: and (?:the |an? )?§)?|§(?= (?:is|was) (?:only |just )?(?:your|the|where you) (?:start|beg))"
    r"|§(?= (?:is|lies|sits) (?:to |next to|just |directly |(?:one|two|a) (?:step|cell|place)|above|below))"
    r"(?:¬* and (?:the )?§)?"
)
_ARRIVAL = pattern(
    r"\b(?:(?:will|you'll|we'll|would|you|we|you'd) (?:find(?! yourself)|be at)(?=¬{0,40}§|¬{0,3}$)"
    r"|(?:end|ends|ended|ending|wind)(?: up)?(?: back)? (?:at|on|with)|(?:finish|finishes|stop) (?:at|on)"
    r"|(?:final|last|end) (?:position|object|location|stop|destination|item)"
    r"|(?:object|item|result|found)(?: \w+){0,4}?(?::| is))|(?=§ is where)|" + CHOOSES
)
_ONWARD = pattern(r"(?:→|\bto|\bthen)(?: the| an?)? §¬*$")
_OPENS_WALK = pattern(r"(?:initially|(?:you |we )?start)(?!.*\b(?:go|mov|step|end))|.*grid¬*:$")


class ObjectName(Choice):
    filler = Choice.filler | word_set("again")

    def __init__(self, names: Sequence[str]) -> None:
        self._names = Phrasebook({name: (f"{name}s",) for name in names})
        self.meaning = self._names.meaning
        self.lexicon = Lexicon(self._respell, _ARRIVAL)

    def _respell(self, sentence: str) -> str:
        return _PASSED.sub(in_passing, self._names.respell(sentence))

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


_CONCLUSION = pattern(r"(?:^|, )(?:so|therefore|thus|hence|conclusion|verdict|overall)\b")
_VERDICT = pattern(r"§ ?(?:[,;:.!-]|$)")
_STRUCK_OUT = pattern(r"(?<=§), not §(?=,)")
_OPENING_VERDICT = pattern(r"^(§)(?:,| -+)? (?=it|the|there|we|block)")


class _Options:
    def __init__(self, options: Mapping[str, Sequence[str]]) -> None:
        self._phrases = Phrasebook(options)
        self.meaning: Mapping[str, str] = self._phrases.meaning
        self.lexicon = Lexicon(self._respell, _CONCLUSION)

    def _respell(self, sentence: str) -> str:
        hidden = _ORDINARY.sub(r"\g<0>0", without_articles(sentence))
        text = self._phrases.respell(hidden).replace("no0", "no")
        # In "No, it is not", what follows is a clause of its own.
        return _OPENING_VERDICT.sub(r"\1; ", _STRUCK_OUT.sub("", text))


class OneOf(_Options, Choice):
    """One of `options`, which maps each answer to its other spellings."""

    def narrate(self, sentences: Sequence[Sentence]) -> str | None:
        if sentences and _VERDICT.match(sentences[0].text):
            return self.read(sentences)
        return super().narrate(sentences)


class SomeOf(_Options, Plan):
    """A subset of `options`, in their order. `nothing` spells the empty one."""

    filler = FILLER | word_set("block blocks of")

    def __init__(self, options: Mapping[str, Sequence[str]], nothing: Sequence[str]) -> None:
        super().__init__({**options, "": nothing})
        self._order = list(options)

    def tidy(self, steps: list[str]) -> list[str]:
        chosen = [option for option in self._order if option in steps]
        if chosen and "" in steps:
            raise Uncommitted
        return chosen

    def read(self, span: Sequence[Sentence]) -> list[str] | None:
        self.refuse_hedge(span[0].text)
        named = self.bare_run(span) or self.mentions(span[0].text)
        return self.tidy(named) if named else None

    def narrate(self, sentences: Sequence[Sentence]) -> list[str] | None:
        """The last sentence that names an option, with the list that it ends."""
        naming = [n for n, sentence in enumerate(sentences) if TERM.search(sentence.text)]
        if not naming:
            return None
        return self.read(sentences[naming[-1] :: -1])
