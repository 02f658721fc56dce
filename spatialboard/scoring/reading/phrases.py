"""Answers that are names or set phrases: an object, one option, or several."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from spatialboard.scoring.reading.clauses import split_clauses
from spatialboard.scoring.reading.labels import without_articles
from spatialboard.scoring.reading.sentences import Lexicon, Sentence
from spatialboard.scoring.reading.terms import TERM, in_passing, pattern, term, word_set
from spatialboard.scoring.reading.vocabulary import FILLER, Choice, Plan, Uncommitted

_WORD = pattern(r"([A-Za-zÀ-ɏ\d]+(?:'t)?)")
# "No" before a noun and "right" before "answer" are ordinary words. The digit hides them.
_ORDINARY = pattern(
    r"(?i)\b(?:no(?= (?!because|since|it\b|as\b|the\b|or\b|and\b|but\b|is\b|blocks?\b)[a-z])"
    r"|right(?= (?:answer|choice|option|one)\b))"
)


@lru_cache(maxsize=4096)
def _words(spelling: str) -> list[str]:
    return _folded(_WORD.findall(spelling))


def _folded(words: list[str]) -> list[str]:
    """Single letters keep their case, so that block A is not an article."""
    return [word if len(word) == 1 else word.lower() for word in words]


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
        parts = _WORD.split(sentence)
        words, index, done = _folded(parts[1::2]), self._by_first_word, 0
        for at, word in enumerate(words):
            if word in index and at >= done:
                fitting = [e for e in index[word] if words[at : at + len(e[0])] == e[0]]
                if fitting:
                    phrase, spelled = max(fitting, key=lambda entry: len(entry[0]))
                    done = at + len(phrase)
                    parts[2 * at + 1 : 2 * done] = [spelled, *[""] * (2 * len(phrase) - 2)]
        return "".join(parts).lower()


_PASSED = pattern(
    r"\b(?:from|past|pass(?:es|ing|ed)?|through|via|(?:left|right|north|south|east|west|clockwise) of"
    r"|above|below|beside|next to|opposite|between|(?:start|beg[ia]n)\w*(?: (?:at|on|from|point|position"
    r"|object|is|was|out))*:?|after|before|leaving|thought it was) (?:the |an? )?§(?! →)"
    r"(?: and (?:the |an? )?§)?|§(?= (?:is|was) (?:only |just )?(?:your|the|where you) start)"
)
_ARRIVAL = pattern(
    r"\b(?:(?:will|you'll|we'll|would|you|we|you'd) (?:find(?! yourself)|be at)(?=¬{0,40}§|¬{0,3}$)"
    r"|(?:end|ends|ended|ending|wind)(?: up)?(?: back)? (?:at|on|with)|(?:finish|finishes|stop) (?:at|on)"
    r"|(?:final|last|end) (?:position|object|location|stop|destination|item)"
    r"|(?:object|item|result|found)(?: \w+){0,4}?(?::| is))|(?=§ is (?:what|where|the answer))"
)
_ONWARD = pattern(r"→|\bto\b|\bthen\b")


class ObjectName(Choice):
    filler = Choice.filler | word_set("again")

    def __init__(self, names: Sequence[str]) -> None:
        self._names = Phrasebook({name: (f"{name}s",) for name in names})
        self.meaning = self._names.meaning
        self.lexicon = Lexicon(self._respell, _ARRIVAL)

    def _respell(self, sentence: str) -> str:
        return _PASSED.sub(in_passing, self._names.respell(sentence))

    def is_background(self, text: str) -> bool:
        opens_walk = text.startswith(("initially", "start", "you start", "we start"))
        return (
            (opens_walk and len(self.mentions(text)) < 2 and "end" not in text)
            or "grid" in text[-25:]
            and text.endswith(":")
        )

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
_VERDICT = pattern(r"§ ?(?:[,:.!-]|$)")


class _Options:
    def __init__(self, options: Mapping[str, Sequence[str]]) -> None:
        self._phrases = Phrasebook(options)
        self.meaning: Mapping[str, str] = self._phrases.meaning
        self.lexicon = Lexicon(self._respell, _CONCLUSION)

    def _respell(self, sentence: str) -> str:
        hidden = _ORDINARY.sub(r"\g<0>0", without_articles(sentence))
        return self._phrases.respell(hidden).replace("no0", "no")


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
