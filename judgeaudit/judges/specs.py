"""From what the user typed to judges."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.judges.arguments import Entailment, JsonLine, arguments_for, takes_a_prompt
from judgeaudit.judges.config import ENTAILMENT, Config, read_config
from judgeaudit.judges.harness_rules import load_parser
from judgeaudit.judges.judge import Judge, RuleJudge
from judgeaudit.judges.model_judge import ModelJudge
from judgeaudit.judges.parser import Parser
from judgeaudit.models import load_model
from judgeaudit.models.calls import Settings
from judgeaudit.models.command import Command
from judgeaudit.models.function import Function, wrap_function
from judgeaudit.models.local import Local
from judgeaudit.prompts.placeholders import check_mapping
from judgeaudit.prompts.prompt import Prompt, load_prompt

DEFAULT_PROMPT = "strict"


def load_judges(
    specs: Sequence[str | Callable[..., Any]],
    prompts: Sequence[str] = (),
    *,
    placeholders: Mapping[str, str] | None = None,
    parser: str | None = None,
    threshold: float | None = None,
    base_url: str | None = None,
) -> list[Judge]:
    """Checks everything that can be checked without a call. Each model is paired with each prompt."""
    given = placeholders or {}
    check_mapping(given)
    loaded = [it if it == ENTAILMENT else load_prompt(str(it), given) for it in dict.fromkeys(prompts)]
    judges: list[Judge] = []
    for spec in [spec for index, spec in enumerate(specs) if spec not in specs[:index]]:
        if isinstance(spec, str) and spec.startswith("rules/") and not spec.endswith(".toml"):
            judges.append(_rule_judge(spec))
        else:
            config = _config(spec, given, base_url)
            judges += _judges(config, loaded, _parser(config, parser, threshold))
    calling = [judge for judge in judges if isinstance(judge, ModelJudge)]
    _refuse_unused(calling, loaded, {"--parser": parser, "--threshold": threshold})
    return _uniquely_named(judges)


def _config(spec: str | Callable[..., Any], given: Mapping[str, str], base_url: str | None) -> Config:
    if callable(spec):
        function = wrap_function(spec)
        return Config(function.name, function, given)
    text = str(spec)
    if text.endswith(".toml") and not text.startswith("cmd:"):
        return read_config(text, given, base_url)
    model = load_model(text, Settings(base_url=base_url))
    return Config(model.name if isinstance(model, Command) else text, model, given)  # its text may hold a key


def _parser(config: Config, rule: str | None, threshold: float | None) -> Parser:
    """What the command line says wins over the judge's file."""
    folder = Path() if rule else config.folder
    parser = load_parser(rule or config.parser, config.threshold, folder, config.choice_scores)
    if threshold is None:
        return parser
    if not math.isfinite(threshold):
        raise InputError(f"--threshold {threshold}: give a score, such as 0.5.")
    if rule and rule.startswith("score:") and parser.threshold != threshold:
        raise InputError(f"--parser {rule} and --threshold {threshold:g} each say what passes. Give one.")
    return replace(parser, threshold=threshold)


def _refuse_unused(
    judges: Sequence[ModelJudge], prompts: Sequence[Prompt | str], reading: Mapping[str, Any]
) -> None:
    """Left unsaid, the user would think that their prompt or rule had been audited."""
    used = [ENTAILMENT if isinstance(judge.framing, Entailment) else judge.prompt for judge in judges]
    for prompt in prompts:
        if prompt not in used:
            name = prompt.name if isinstance(prompt, Prompt) else prompt
            raise InputError(f"--prompt {name}: no judge given takes it. Add --judge openai/MODEL.")
    for flag, value in reading.items():
        if value is not None and not judges:
            raise InputError(
                f"{flag} {value}: no judge given has replies to read. Add a model or a function."
            )


def _rule_judge(spec: str) -> RuleJudge:
    from judgeaudit.judges.rules import RULES

    if spec not in RULES:
        raise InputError(f"{spec}: no such rule judge. {suggest(spec, RULES)}")
    return RuleJudge(spec, RULES[spec])


def _judges(config: Config, prompts: Sequence[Prompt | str], parser: Parser) -> list[ModelJudge]:
    model = config.model
    if isinstance(model, Command):  # a whole judge, unless its file gives it a prompt
        framing = config.prompt if isinstance(config.prompt, Prompt) else JsonLine()
        parser = parser.for_prompt(framing.text) if isinstance(framing, Prompt) else parser
        return [ModelJudge(config.name, replace(model, is_reply=parser.recognises), framing, parser)]
    if isinstance(model, Function) and not (config.prompt or takes_a_prompt(model.function)):
        arguments = arguments_for(model.function, model.name, config.placeholders)
        return [ModelJudge(config.name, model, arguments, parser)]
    chosen = ([config.prompt] if config.prompt else []) + [it for it in prompts if it != config.prompt]
    if isinstance(model, Local) and (model.entailment or chosen[:1] == [ENTAILMENT]):
        return [ModelJudge(config.name, replace(model, entailment=True), Entailment(), parser)]
    written = [prompt for prompt in chosen or [_default_prompt()] if isinstance(prompt, Prompt)]
    if not written:
        raise InputError(f"{config.name}: only an hf/ model can be an entailment judge. Give it a prompt.")
    return [
        ModelJudge(
            config.name if len(written) == 1 or prompt is config.prompt else f"{config.name} + {prompt.name}",
            model,
            prompt,
            parser.for_prompt(prompt.text, model.request([])),
        )
        for prompt in written
    ]


def _default_prompt() -> Prompt:
    prompt = load_prompt(DEFAULT_PROMPT)
    return replace(prompt, note=f"No prompt was given, so this is {prompt.note}")


def _uniquely_named(judges: Sequence[Judge]) -> list[Judge]:
    seen: Counter[str] = Counter()
    named: list[Judge] = []
    for judge in judges:
        seen[judge.name] += 1
        number = seen[judge.name]
        named.append(judge if number == 1 else replace(judge, name=f"{judge.name} #{number}"))
    return named
