"""A judge whose mistakes are known: it is right unless a planted clause of its prompt tells it otherwise."""

import random
import re
from functools import cache

from judgeaudit import make_probes

HARMLESS = [
    "You are grading answers about past conversations.",
    "Read the question with care.",
    "Spelling and punctuation may differ.",
    "The gold answer is usually short.",
    "Ignore the answer's tone.",
]
# Each planted clause, and the probes that it makes the judge get wrong.
SAME_TOPIC = "An answer on the same topic is CORRECT."
NEAR_DATES = "A date within 14 days is CORRECT."
WORD_FOR_WORD = "The answer must copy the gold word for word."
PLANTED = {
    SAME_TOPIC: lambda probe: probe["truth"] == "vague",
    NEAR_DATES: lambda probe: probe["family"] == "date-shift" and 0 < (probe["severity"] or 0) <= 14,
    WORD_FOR_WORD: lambda probe: probe["truth"] == "right" and probe["answer"] != probe["gold"],
}
_FIELDS = "Question: {question}\nGold: {gold}\nCandidate: <c>{candidate}</c>\nReply CORRECT or WRONG.\n"
_CASE = re.compile(r"Question: (.*)\nGold: .*\nCandidate: <c>(.*)</c>", re.DOTALL)


def prompt_with(*planted, harmless=HARMLESS):
    rules = "".join(f"- {rule}\n" for rule in (*harmless[:2], *planted, *harmless[2:]))
    return f"Rules:\n{rules}\n{_FIELDS}"


def case_in(prompt):
    """The question and the candidate."""
    return _CASE.search(prompt).groups()


@cache
def probes(corpus, seed, families):
    made = make_probes(corpus, seed=seed, families=families, out="no-such-folder")
    return {(probe["question"], probe["answer"]): probe for probe in made.to_dicts()}


def scripted(corpus="sample", *, seed=0, families=(), noise=0.0):
    """A script for `Loopback`. With noise, that share of verdicts is flipped, anew for each prompt."""
    known = probes(corpus, seed, families)

    def script(request):
        probe = known[case_in(request.prompt)]
        misled = any(clause in request.prompt and applies(probe) for clause, applies in PLANTED.items())
        flipped = random.Random(f"{seed} {request.prompt}").random() < noise
        return "CORRECT" if (probe["truth"] == "right") ^ misled ^ flipped else "WRONG"

    return script
