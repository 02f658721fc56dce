"""A path through landmarks."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from spatialboard.scoring.reading.clauses import split_clauses, word_set
from spatialboard.scoring.reading.labels import Labels
from spatialboard.scoring.reading.sentences import Sentence
from spatialboard.scoring.reading.vocabulary import FILLER, Plan, only_filler

_FILLER = FILLER | word_set("from start point at m meter meters metres total distance landmark")
_GO = re.compile(
    r"\b(?:go|going|walk|head|take|taking|follow|continue|proceed|travel|move|turn|start|begin|reach"
    r"|arrive|pass|cut|drive|leave|cross|carry|then|via|through|from)\b|→",
    re.IGNORECASE,
)
_DESTINATION = re.compile(
    r"nearest|closest|nearer|closer|shortest|shorter|destination|✓|最近", re.I
)
_VIA = re.compile(r"\b(?:via|through|by way of|passing|past)\b")
_FROM = re.compile(r"\bfrom\b", re.IGNORECASE)


class LandmarkPath(Plan[str]):
    cue = re.compile(
        r"\b(?:sequence|route|path|way|directions|solution|result|summary)\b[^:.→]{0,90}?"
        r"(?::|\b(?:is|are|be)\b:?|$)|路[线径](?:[是为]:?|:)"
    )

    def __init__(self, kinds: Mapping[str, str], start: str) -> None:
        self._labels = Labels(kinds)
        self._filler = _FILLER.union(kinds.values())
        self._start = start

    def mentions(self, text: str) -> list[str]:
        return self._labels.find(text)

    def is_bare(self, text: str) -> bool:
        return only_filler(self._labels.remove(text), self._filler) and bool(self.mentions(text))

    def acts(self, clause: str) -> list[str]:
        """Landmarks in walking order, which "to F from G via H" is not."""
        if not _GO.search(clause):
            return []
        direct, *via = _VIA.split(clause, maxsplit=1)
        goal, *origin = _FROM.split(direct, maxsplit=1)
        ends = self.mentions("".join(origin)) + self.mentions(goal)
        if "→" in clause or not via:
            return (
                ends if len(ends) == 2 and not via and "→" not in clause else self.mentions(clause)
            )
        between = self.mentions(via[0])
        if ends[-1:] in ([], [self._start]) or re.search(r"\bto\b", via[0]):
            return ends + between
        return ends[:-1] + between + ends[-1:]

    def tidy(self, steps: list[str]) -> list[str]:
        return steps

    def read(self, span: Sequence[Sentence]) -> list[str] | None:
        if _VIA.search(span[0].text) and "→" not in span[0].text:
            return None
        path = super().read(span)
        if path and len(span) > 1 and span[0].step and path.count(self._start) > 1:
            return None  # several candidate paths
        if path and (span[0].step or not self.is_bare(span[0].text) or " to " in span[0].text):
            return [name for name, _ in groupby(path)]
        return path

    def narrate(self, sentences: Sequence[Sentence]) -> list[str] | None:
        paths: list[list[str]] = []
        goal = None
        for sentence in sentences:
            for clause in split_clauses(sentence.text):
                named = self.mentions(clause.text)
                if named and _DESTINATION.search(clause.text) and named[-1] != self._start:
                    goal = named[-1]
                    if len(named) < 3 and "→" not in clause.text and " to " not in clause.text:
                        continue
                bare = sentence.step and self.is_bare(clause.text)
                walked = named if bare else self.acts(clause.text)
                if not walked:
                    continue
                self.refuse_hedge(clause.text)
                if goal and " it " in clause.text and _VIA.search(clause.text):
                    walked = [*walked, goal]
                self._extend(paths, walked)
        paths = [path for path in paths if len(path) > 1]
        chosen = [path for path in paths if path[-1] == goal] or paths[-1:]
        return max(reversed(chosen), key=len, default=None)

    def _extend(self, paths: list[list[str]], walked: list[str]) -> None:
        """Add a stretch to the path that it leads on from, or begin another."""
        last = paths[-1] if paths else [self._start]
        if walked[0] in last:
            if len(walked) == 1:
                return
            path = last[: last.index(walked[0])]
        else:
            path = last[:]
        for name in walked:
            if name not in path:
                path.append(name)
        if paths and path[: len(last)] == last:
            paths.pop()
        paths.append(path)

    def is_partial(self, answer: list[str]) -> bool:
        return len(answer) == 1

    def complete(
        self, answer: list[str], before: Callable[[], list[str] | None], after: Sequence[Sentence]
    ) -> list[str]:
        """A lone destination stands for the path that the text gives to it."""
        path = self.narrate(after) or before()
        return path if path and path[-1:] == answer else answer
