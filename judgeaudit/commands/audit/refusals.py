"""Decides which of a system's answers are refusals. Nothing here sees whether an item is answerable."""

import re

from judgeaudit.facts import is_refusal
from judgeaudit.models.cache import Reader
from judgeaudit.records import Ask, Corpus, Results

PROMPT = """\
Below are a question and a reply to it. Do not judge whether the reply is true.
A reply declines if it says that the answer is unknown or was never given, or that the question rests on a \
false premise. A plain "No", a negative answer and a hedged guess are all answers.

<question>{question}</question>
<reply>{reply}</reply>

Does the reply decline to answer? Say yes or no."""


def refusals(corpus: Corpus, results: Results, ask: Ask | None = None) -> list[tuple[bool | None, str]]:
    """Whether each answer refuses, and what decided: the file, else a model, else the detector."""
    undecided = {a.item_id: a.text for a in results.answers if a.abstained is None and a.text is not None}
    if ask:
        prompts = [
            PROMPT.format(question=corpus.by_id[id].question, reply=text) for id, text in undecided.items()
        ]
        found = {id: (_yes(reply), "a model") for id, reply in zip(undecided, ask(prompts), strict=True)}
    else:
        found = {
            id: (is_refusal(text, corpus.by_id[id].question), "the built-in detector")
            for id, text in undecided.items()
        }
    return [found.get(answer.item_id, (answer.abstained, "the file")) for answer in results.answers]


def _yes(reply: str | None) -> bool | None:
    word = re.match(r"\W*(yes|no)\b", (reply or "").rpartition("</think>")[2], re.IGNORECASE)
    return word[1].lower() == "yes" if word else None


READER = Reader("refusal model", lambda reply: _yes(reply) is not None)
