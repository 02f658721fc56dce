"""Which parts of a sentence assert something, and which deny, suppose or explain."""

import re
from dataclasses import dataclass

_WORD = re.compile(r"[a-z']+|[不没无]|因为|由于|如果")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_DENIALS = word_set("""
    not no never neither nor nothing cannot can't cant don't doesn't didn't isn't aren't wasn't
    won't wouldn't shouldn't couldn't needn't mustn't unable wrong incorrect invalid impossible
    blocked fails fail ruled eliminated eliminate excluded rejected stay stays untouched unneeded
    unnecessary irrelevant ignore ignoring skip leave dead longer farther backtrack backtracks
    backtracking retrace retraces retracing undo undoes overlaps collides 不 没 无
""")
# These open a clause that is not the answer: a reason, a condition, a contrast or a purpose.
_ASIDES = word_set("""
    because since if unless although though whereas while until rather instead than versus vs
    compared unlike except avoid avoiding without whether suppose assuming otherwise 因为 由于 如果
""")
_OPENERS = _ASIDES | word_set("so but therefore thus hence which where however as leaving")
_SUBJECTS = word_set("it it's that that's this you you're you'll we we'll they there there's")
_VERBS = (
    word_set("""
    is are was were be has have had do does did can could will would should must may might need
    needs go goes move moves head heads turn turns take takes remove grab lift pick get gets leads
    lead fits fit find reach reaches end ends arrive land walk continue follow place put runs hits
    leaves makes gives brings sits lies start answer choose use stay stays overlaps fails
""")
    | (_SUBJECTS - {"it", "that", "this"})
    | {word for word in _DENIALS if "'" in word}
)
_TRIGGERS = _DENIALS | _ASIDES | {"as"}

_HARMLESS = re.compile(
    r"\b(?:not (?:only|blocked|covered|yet|(?:been )?visited)|(?:n't|not) overlap"
    r"|no (?:other|doubt|further|more|longer|obstacles?|overlaps?|gaps?|bricks? (?:on|above))"
    r"|nothing (?:else|on|above)|leaves? (?:from|home|the start|via|exactly))|n't overlap",
    re.IGNORECASE,
)
_BREAK = re.compile(
    r"(?<=[,;:)])(?!\d)|(?=\()|(?<= - )|(?<= -- )"
    r"|(?<= )(?=(?:because|since|if|unless|although|though|whereas|while|until|rather than"
    r"|instead of|than|versus|vs|compared|unlike|except|avoiding|to avoid|without|so|but|which"
    r"|where|as (?:it|they|that|this|there|you|we|both|the \w+ (?:is|are))"
    r"|and (?:not|no|it|that|you|we|there|does|doesn't|is|isn't|can't|cannot|leave|don't|do"
    r"|(?:the )?\w+ (?:\w+ )?(?:is|are|would|does|doesn't|stays|can)))\b)"
    r"|(?<=[A-Z\d] )(?=not )",
)
_CONTRAST = re.compile(r"\W*(?:and |but )?not\b(?! (?:possible|valid|allowed|open|correct|an? ))")
_AS_REASON = re.compile(r"\W*as (?!follows|a result|shown|such)", re.IGNORECASE)


@dataclass(slots=True)
class Clause:
    text: str
    has_verb: bool
    denied: bool
    aside: bool


def _clause(text: str, words: list[str]) -> Clause:
    denied = not _DENIALS.isdisjoint(words)
    if denied:
        denied = not _DENIALS.isdisjoint(words_of(_HARMLESS.sub("", text)))
    opening = words[1:2] if words[:1] in (["and"], ["but"], ["to"]) else words[:1]
    aside = not _ASIDES.isdisjoint(opening) or bool(_AS_REASON.match(text))
    # "Instead, go left" asserts; "instead of left" does not.
    aside = aside and not (opening == ["instead"] and "of" not in words[:3])
    return Clause(text, not _VERBS.isdisjoint(words), denied, aside)


def _continues(previous: Clause, piece: Clause, words: list[str]) -> bool:
    """Whether a piece belongs to the clause before it, as the items of a list do."""
    if piece.aside or (words and words[0] in _OPENERS) or previous.text.endswith(";"):
        return False
    if previous.text.startswith("(") and previous.text.endswith(")"):
        return False
    if not piece.has_verb and not piece.denied:
        reason_ends = previous.aside and previous.has_verb and previous.text.endswith((",", ":"))
        return not (reason_ends or (previous.denied and previous.text.endswith((":", "- "))))
    if previous.has_verb or previous.denied or previous.aside or _CONTRAST.match(piece.text):
        return False
    return not (words and words[0] in _SUBJECTS and previous.text.endswith(","))


def split_clauses(sentence: str) -> list[Clause]:
    groups: list[tuple[Clause, list[str]]] = []
    for text in filter(None, _BREAK.split(sentence)):
        words = words_of(text)
        piece = _clause(text, words)
        if groups and _continues(groups[-1][0], piece, words):
            clause, texts = groups[-1]
            clause.text = text if not text.startswith("(") else " " + text
            clause.has_verb |= piece.has_verb
            clause.denied |= piece.denied
            texts.append(text)
        else:
            groups.append((piece, [text]))
    for clause, texts in groups:
        clause.text = "".join(texts)
    return [clause for clause, _ in groups]


def sort_claims(sentence: str, words: list[str]) -> tuple[str, str]:
    """The text that a sentence asserts, and the text that it denies."""
    if _TRIGGERS.isdisjoint(words):
        return sentence, ""
    clauses = split_clauses(sentence)
    if clauses[0].aside and "if" in words[:2] and "answer" not in words and "guess" not in words:
        clauses = [c for c in clauses if "would" not in c.text and "could" not in c.text]
    return (
        "".join(clause.text for clause in clauses if not (clause.denied or clause.aside)),
        "".join(clause.text for clause in clauses if clause.denied),
    )
