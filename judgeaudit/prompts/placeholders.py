"""Works out which part of a case each placeholder, or each parameter of a function, stands for."""

import re
from collections.abc import Collection, Iterable, Mapping

from judgeaudit.errors import InputError, suggest
from judgeaudit.records import Case

MAIN = ("question", "gold", "candidate")
ROLES = (*MAIN, "evidence", "category", "rubric_item", "instructions", "empty", "literal")
EITHER = "either"
"""The guess for a name such as `answer`, which is the gold in some harnesses and the candidate in others."""

INSTRUCTIONS = (
    "Reason briefly about whether the submission meets the criterion. "
    "Then end with the line `GRADE: C` if it does, or `GRADE: I` if it does not."
)

# In order of precedence: `expected_output` is the gold, and `reference_context` is evidence.
_TELLING = {
    "evidence": "evidence context passage document excerpt",
    "rubric_item": "rubric",
    "category": "category type",
    "instructions": "instructions",
    "gold": "gold golden reference ref target truth groundtruth gt expected ideal correct true criterion "
    "expert desired labeled labelled official canonical",
    "question": "question query q input problem",
    "candidate": "candidate cand generated generation prediction predicted pred output completion submission "
    "submitted hypothesis hyp response resp actual student reply attempt",
}
_ANSWER = {"answer", "ans", "a", "solution"}
_SOURCE = {"model", "llm", "system", "ai", "assistant", "agent", "given", "proposed", "provided"}
_FILLER = {"text", "str", "the", "ground", "standard", "user", "item", "final", "retrieved", "s"}
_FILLER |= {"original", "key", "label", "list"}
_KNOWN = {word for words in _TELLING.values() for word in words.split()} | _ANSWER | _SOURCE | _FILLER


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", name)]


def guess_role(name: str) -> str | None:
    """From the name alone. Of a path such as `item.question`, the last part counts."""
    last = words_of(re.split(r"[.\[]", name)[-1])
    words = {word if word in _KNOWN else word.removesuffix("s") for word in last}
    if not words or words - _KNOWN:
        return None
    for role, telling in _TELLING.items():
        if not words.isdisjoint(telling.split()):
            return role
    if words == {"answer", "key"}:
        return "gold"
    if words & _ANSWER:
        return "candidate" if words & _SOURCE else EITHER
    return None


def assign_roles(names: Iterable[str], given: Mapping[str, str]) -> dict[str, str | None]:
    """A role for each name; None where it is unknown, and `EITHER` where the others do not settle it."""
    roles = {name: given.get(name) or guess_role(name) for name in names}
    taken = {"gold" if role == "rubric_item" else role for role in roles.values()}
    free = [role for role in ("gold", "candidate") if role not in taken]
    either = [name for name, role in roles.items() if role == EITHER]
    if len(free) == len(either) == 1:
        roles[either[0]] = free[0]
    return roles


def check_mapping(given: Mapping[str, str]) -> None:
    for name, role in given.items():
        if role not in ROLES:
            raise InputError(
                f"--placeholder {name}={role}: `{role}` is not one of ours. {suggest(role, ROLES)}"
            )


def values_of(case: Case, roles: Collection[str | None]) -> list[dict[str, str]]:
    """The text for each role: once for each item of the rubric, if `roles` asks for those."""
    gold = case.item.shown_gold
    values = {
        "question": case.item.shown_question,
        "gold": gold,
        "candidate": case.candidate,
        "evidence": case.evidence,
        "category": case.item.category,
        "instructions": INSTRUCTIONS,
        "empty": "",
    }
    rubric = case.item.rubric if "rubric_item" in roles else ()
    return [{**values, "rubric_item": part} for part in rubric or [gold]]
