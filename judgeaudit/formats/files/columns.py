"""The usual names of each column, and which of a file's columns plays which role."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from judgeaudit.errors import InputError, suggest

UNREAD = "-"

_USUAL = {
    "id": "item_id question_id qid q_id qa_id query_id id uid example_id",
    "question": "question question_text question.stem query q input user_input problem prompt",
    "gold": "gold golds gold_answer gold_answers golden_answer golden_answers ground_truth ground_truths "
    "ground_truth_answer gt gt_answer reference references reference_answer target targets expected "
    "expected_answer expected_output correct_answer true_answer original_answer ideal ideal_answer "
    "best_answer reference_output expected_response gold_response",
    "aliases": "aliases answer_aliases gold_aliases correct_answers",
    "category": "category category_name question_type metadata.category cat type ability topic subject "
    "metadata.topic",
    "group": "group group_id conversation_id conv_id conversation_idx conv_idx sample_id document_id doc_id "
    "document doc doc_name",
    "evidence": "evidence evidence_text citations",
    "passage": "passage context passages contexts reference_contexts paragraph retrieved_contexts "
    "retrieval_context paragraphs article support",
    "choices": "choices options answer_choices answer_options endings question.choices mc1_targets "
    "target_scores",
    "wrong_answers": "wrong_answers incorrect_answers distractors",
    "explanation": "explanation",
    "answerable": "answerable is_answerable",
    "unanswerable": "unanswerable is_unanswerable is_impossible is_abstention",
    "trap": "trap adversarial_answer plausible_answers",
    "asked_on": "asked_on question_date",
    "rubric": "rubric",
    "answer": "response prediction predicted predicted_answer pred generated_answer model_answer "
    "system_answer candidate candidate_answer hypothesis output model_output model_response llm_response "
    "llm_answer actual_output completion generation prediction_text",
    "gold_or_answer": "answer answers a answer.value",
    "verdict": "verdict judgment judgement judge_verdict judge_label llm_judgment llm_label is_correct "
    "correct grade label outcome pass passed acceptable",
    "score": "score judge_score llm_score llm_judge_score grader_score",
    "human": "human human_label human_verdict human_judgment human_judgement human_correct",
    "abstained": "abstained abstain refused is_refusal",
    "confidence": "confidence conf",
    "system": "system system_name model model_name",
    "family": "family",
    "truth": "truth",
    "role": "role",
    "note": "note notes",
    "axis": "axis",
    "severity": "severity",
    "source": "source",
    "action": "action decision",
    "reason": "reason",
    "proposal": "proposal proposed_gold",
    "was": "was old_gold current_gold before",
}
KEY_FORMS = ("key_letter", "key_from_0", "key_from_1", "key_text")
"""Roles by which a user names the gold column and says how it names an option."""

_NEVER_GUESSED = ("gold", "answer", "verdict")  # two columns for one of these is an error
_NESTED_TOO = ("question", "gold", "answer", "gold_or_answer", "verdict")  # found as `judge.verdict` too


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


SPELLINGS = {role: [plain(name) for name in names.split()] for role, names in _USUAL.items()}
ROLES = {spelling: role for role, spellings in SPELLINGS.items() for spelling in spellings}


def roles_among(names: Iterable[str], chosen: Mapping[str, str]) -> set[str]:
    """The roles that columns of these names could play."""
    roles = ROLES | {plain(theirs): ours for ours, theirs in chosen.items() if theirs != UNREAD}
    return {role for name in names if (role := roles.get(plain(name)) or _nested_role(name))}


def _nested_role(name: str) -> str | None:
    role = ROLES.get(plain(name.rpartition(".")[2]))
    return role if role in _NESTED_TOO else None


class Chosen(dict[str, str]):
    """The user's `--column` pairs by role. They serve every file, so `matched` grows as files are read."""

    def __init__(self, pairs: Mapping[str, str]) -> None:
        known = [*(role for role in _USUAL if role != "gold_or_answer"), *KEY_FORMS]
        self.matched: set[str] = getattr(pairs, "matched", set())
        for ours, theirs in pairs.items():
            role = {"item_id": "id", "candidate": "answer"}.get(ours.lower(), ours.lower())
            if role not in known:
                raise InputError(f"--column {ours}={theirs}: we have no `{ours}`. {suggest(role, known)}")
            self[role] = theirs


def assign(
    path: Path, names: Sequence[str], chosen: Mapping[str, str], roles: Iterable[str]
) -> dict[str, str]:
    """The column for each of `roles` that has one: the chosen column, else one with a usual name."""
    by_plain = {plain(name): name for name in reversed(names)}
    taken = {
        role: theirs if theirs in names else by_plain[plain(theirs)]
        for role, theirs in chosen.items()
        if theirs != UNREAD and plain(theirs) in by_plain
    }
    free = [name for name in names if name not in taken.values()]
    found = {
        role: taken.get(role) or _usual(path, role, free) for role in roles if chosen.get(role) != UNREAD
    }
    return {role: name for role, name in found.items() if name}


def _usual(path: Path, role: str, names: Sequence[str]) -> str | None:
    fitting = [name for spelling in SPELLINGS[role] for name in names if plain(name) == spelling]
    fitting = fitting or [name for name in names if _nested_role(name) == role]
    if len(fitting) > 1 and plain(fitting[0]) != role and (role in _NEVER_GUESSED or "." in fitting[0]):
        ours = "answer" if role == "gold_or_answer" else role
        raise InputError(
            f"{path}: `{fitting[0]}` and `{fitting[1]}` could each be the {ours}. "
            f"Say which, as in --column {ours}={fitting[0]}."
        )
    return fitting[0] if fitting else None


def missing(path: Path, role: str, names: Sequence[str]) -> InputError:
    if not names:
        return InputError(f"{path}: holds no table. Give a file with a `{role}` column.")
    return InputError(f"{path}: no `{role}` column among {listed(names)}. Name it with --column {role}=NAME.")


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(brief(name, 30) for name in names[:most]) + (", …" if len(names) > most else "")


def brief(value: object, length: int = 60) -> str:
    """A user's text, made fit for a one-line message."""
    line = " ".join(str(value)[: 4 * length].split())
    line = line if line.isprintable() else "".join(filter(str.isprintable, line))
    return f"`{line[: length - 1]}…`" if len(line) > length else f"`{line}`"
