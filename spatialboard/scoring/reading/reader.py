"""The stages, in order."""

import re

from spatialboard.scoring.reading.markup import strip_markup
from spatialboard.scoring.reading.ranking import best_answer, marked
from spatialboard.scoring.reading.sentences import Sentence, split_sentences
from spatialboard.scoring.reading.thinking import drop_thinking
from spatialboard.scoring.reading.vocabulary import Answer, Uncommitted, Vocabulary

_NEXT_QUESTION = re.compile(r"\n(?:Question|Q|问题) ?\d* ?[:：]")


def read_answer(output: str, vocabulary: Vocabulary[Answer], question: str) -> Answer | None:
    """The answer that `output` commits to, or None."""

    def sentences_of(text: str) -> list[Sentence]:
        return split_sentences(strip_markup(text), question, vocabulary.respell)

    reply = drop_thinking(output).strip()
    # A model that goes on to invent the next question has finished with this one.
    if (invented := _NEXT_QUESTION.search(reply)) and "nswer" in reply[: invented.start()]:
        reply = reply[: invented.start()]
    try:
        # Nothing outranks a whole answer marked on the last line, so most outputs end here.
        last_line = sentences_of(reply[reply.rfind("\n") + 1 :])
        if not any(sentence.corrects for sentence in last_line):
            answer = marked(last_line, vocabulary)
            if answer is not None and not vocabulary.is_partial(answer):
                return answer
        return best_answer(sentences_of(reply), vocabulary)
    except Uncommitted:
        return None
