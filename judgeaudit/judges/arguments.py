"""Puts a case without a prompt: as a function's arguments, a command's JSON line, or a premise."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import Parameter
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.models import Model
from judgeaudit.models.calls import Request
from judgeaudit.prompts.placeholders import EITHER, MAIN, assign_roles, values_of
from judgeaudit.records import Case

_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


@dataclass(frozen=True)
class Arguments:
    positional: tuple[str, ...]  # roles
    named: Mapping[str, str]  # roles, by parameter

    @property
    def roles(self) -> frozenset[str]:
        return frozenset((*self.positional, *self.named.values()))

    def requests(self, case: Case, model: Model) -> list[Request]:
        return [
            {
                "args": [filled[role] for role in self.positional],
                "kwargs": {name: filled[role] for name, role in self.named.items()},
            }
            for filled in values_of(case, self.roles)
        ]

    def disclosure(self) -> dict[str, str]:
        named = (f"{name}={role}" for name, role in self.named.items())
        return {"arguments": ", ".join([*self.positional, *named])}


@dataclass(frozen=True)
class JsonLine:
    roles = frozenset({*MAIN, "evidence", "category"})

    def requests(self, case: Case, model: Model) -> list[Request]:
        item = case.item
        line = {
            "id": item.id,
            "question": item.shown_question,
            "gold": item.shown_gold,
            "candidate": case.candidate,
            "golds": item.golds,
            "answerable": item.answerable,
            "category": item.category,
            "evidence": case.evidence,
            "rubric": item.rubric,
        }
        return [line]

    def disclosure(self) -> dict[str, str]:
        return {"arguments": "a JSON line with the question, gold and candidate"}


@dataclass(frozen=True)
class Entailment:
    """Does the candidate imply the gold?"""

    roles = frozenset(MAIN)

    def requests(self, case: Case, model: Model) -> list[Request]:
        item = case.item
        golds = map(item.spelled, item.golds) if item.answerable and item.golds else [item.shown_gold]
        premise = f"{item.shown_question} {case.candidate}"
        return [{"premise": premise, "hypothesis": f"{item.shown_question} {gold}"} for gold in golds]

    def disclosure(self) -> dict[str, str]:
        return {
            "prompt": "premise: {question} {candidate}\nhypothesis: {question} {gold}",
            "note": "The score is the probability of entailment, for the best of the gold's aliases.",
        }


def takes_a_prompt(function: Callable[..., Any]) -> bool:
    """Whether it stands for a model, as `f(prompt)` does, rather than for a whole judge."""
    return [it.name for it in _parameters(function) if it.default is it.empty] == ["prompt"]


def _parameters(function: Callable[..., Any]) -> list[Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # compiled code may not say
        return [Parameter("args", Parameter.VAR_POSITIONAL)]


def arguments_for(function: Callable[..., Any], name: str, given: Mapping[str, str]) -> Arguments:
    parameters = _parameters(function)
    plain = [parameter for parameter in parameters if parameter.kind not in _VARIADIC]
    kinds = {parameter.kind for parameter in parameters}
    if not plain and Parameter.VAR_POSITIONAL in kinds:
        return Arguments(MAIN, {})
    roles = _roles(plain, given, name)
    positional = tuple(
        roles.pop(it.name) for it in plain if it.kind == it.POSITIONAL_ONLY and it.name in roles
    )
    if Parameter.VAR_KEYWORD in kinds:
        roles |= {role: role for role in MAIN if role not in (*positional, *roles.values())}
    arguments = Arguments(positional, roles)
    if "candidate" not in arguments.roles:
        raise InputError(f"{name}: takes no candidate. Define it as f(question, gold, candidate).")
    return arguments


def _roles(parameters: list[Parameter], given: Mapping[str, str], name: str) -> dict[str, str]:
    """By name; then by position for the first three, provided that no name says otherwise."""
    required = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
    guessed = assign_roles((parameter.name for parameter in parameters), given)
    roles = {key: role for key, role in guessed.items() if role and role not in (EITHER, "literal")}
    # An optional parameter keeps its default unless it plainly asks for a part of the case.
    optional = (*MAIN, "evidence", "category")
    roles = {key: role for key, role in roles.items() if key in (*required, *given) or role in optional}
    if len(required) >= len(MAIN):
        in_order = dict(zip(required, MAIN, strict=False))
        unnamed = {key: role for key, role in in_order.items() if key not in roles}
        if set(unnamed.values()).isdisjoint(roles.values()):
            roles |= unnamed
    if unknown := [key for key in required if key not in roles]:
        raise InputError(
            f"{name}: cannot tell what its parameter `{unknown[0]}` is. "
            f"Name them question, gold and candidate, or give --placeholder {unknown[0]}=candidate."
        )
    return roles
