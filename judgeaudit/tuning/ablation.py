"""Which clauses of a prompt cause mistakes: found on half of the items, and confirmed on the other half."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.options import Options
from judgeaudit.prompts import Prompt
from judgeaudit.records import Rate
from judgeaudit.tuning.clauses import removable, without
from judgeaudit.tuning.lint import lint, rules
from judgeaudit.tuning.trials import MISTAKES, Drawn, Trial, Trials, calls_for, within

PER_FAMILY = 20
FEWEST_PER_FAMILY = 2
MOST_SUSPECTS = 5

_CHOOSING = 0.6  # of the calls; the rest confirm
_RETESTING = 0.6  # of the calls that confirm; the rest compare the best prompt with the original
_FOR_RETRIES = 0.03  # of --max-calls, which counts them
_FEWEST_RETEST_CALLS = 60
_HARM = 0.1  # a p value; looser than a finding needs, since it only holds a change back
_LARGE = 0.15  # a rise that holds a change back however few probes show it
_HEAD_START = 1.5  # for a family that lint names, in choosing what to retest; the retest alone decides
_CLEAR = 2.0  # evidence that is always worth a retest
_FAULTS = {"false_accept": "lenient", "false_reject": "harsh"}


@dataclass(frozen=True)
class Plan:
    trials: Trials
    prompt: Prompt
    clauses: list[str]
    probes: list[Drawn]  # that every clause is tried on
    confirming: int  # calls


@dataclass(frozen=True)
class Effect:
    """What removing one clause did."""

    clause: str
    trial: Trial
    mistake: str = ""  # the kind that fell most clearly,
    families: tuple[str, ...] = ()  # where it fell,
    evidence: float = 0.0  # and how clearly
    retest: Rate | None = None  # the change there, on the other half of the items

    @property
    def is_confirmed(self) -> bool:
        return self.retest is not None and self.retest.high < 0

    @property
    def finding(self) -> str:
        fell = [mistake for mistake, change in self.trial.changes.items() if change.high < 0]
        rose = any(change.low > 0 for change in self.trial.changes.values())
        if self.is_confirmed:
            return _FAULTS[self.mistake]
        if self.trial.spoils_replies:
            return "keeps replies readable"
        if rose:
            return "trade-off" if fell else "needed"
        return f"{_FAULTS[fell[0]]}, not confirmed" if fell else "no clear effect"


@dataclass(frozen=True)
class Ablation:
    effects: list[Effect]
    removed: list[str]  # from the best prompt
    check: Trial | None  # all the confirmed clauses out together, on every family of the other half


def make_plan(trials: Trials, prompt: Prompt, options: Options) -> Plan:
    used = [prompt.template_for(item) for item in trials.items]
    templates = [template for template in prompt.templates.values() if template in used]
    clauses = list(dict.fromkeys(clause.text for template in templates for clause in removable(template)))
    if not clauses:
        raise InputError(
            f"{prompt.name}: every clause holds a placeholder or the reply format, so none can go. "
            "Measure it whole with `judgeaudit audit`."
        )
    pool = trials.probes("choosing")
    return Plan(trials, prompt, clauses, *_budget(pool, len(clauses) + 1, options))


def _budget(pool: list[Drawn], prompts: int, options: Options) -> tuple[list[Drawn], int]:
    """The sample depends on the flags alone, never on what is stored, so a rerun asks for the same calls."""
    limit = options.max_calls
    size = len(pool) if options.all_probes else options.per_family or PER_FAMILY
    probes = [probe for probe in pool if probe.place <= size]
    if limit is None:
        return probes, ceil(calls_for(probes) * prompts * (1 / _CHOOSING - 1))
    is_fixed = options.all_probes or options.per_family
    fewest = probes if is_fixed else [probe for probe in pool if probe.place <= FEWEST_PER_FAMILY]
    needed = ceil(calls_for(fewest) * prompts / _CHOOSING / (1 - _FOR_RETRIES))
    if limit < needed:
        fewer = "ask for fewer probes" if is_fixed else "choose fewer families with --families"
        raise InputError(
            f"--max-calls {limit}: too few to try {prompts} prompts on {len(fewest):,} probes and confirm "
            f"the best. Give --max-calls {needed} or more, or {fewer}."
        )
    usable = limit * (1 - _FOR_RETRIES)
    probes = probes if is_fixed else within(pool, usable * _CHOOSING / prompts)
    return probes, int(usable) - calls_for(probes) * prompts


def ablate(plan: Plan) -> Ablation:
    trials, prompt, effects = plan.trials, plan.prompt, {}
    trials.check_replies(plan.probes, prompt)
    hints = [hint for template in prompt.templates.values() for hint in lint(template)]
    tests = len(plan.clauses) * len(MISTAKES)
    for clause in plan.clauses:
        trial = trials.compare(plan.probes, prompt, without(prompt, [clause]), tests)
        own = [rules()[hint.rule] for hint in hints if hint.clause.text == clause]
        effects[clause] = _effect(clause, trial, [family for rule in own for family in rule["families"]])
    retesting = plan.confirming * _RETESTING
    suspects = _suspects(list(effects.values()), retesting)
    for suspect in suspects:
        probes = within(trials.probes("confirming", suspect.families), retesting / len(suspects) / 2)
        trial = trials.compare(probes, prompt, without(prompt, [suspect.clause]), len(suspects))
        if not trial.spoils_replies:
            effects[suspect.clause] = replace(suspect, retest=trial.changes.get(suspect.mistake))
    confirmed = [clause for clause, effect in effects.items() if effect.is_confirmed]
    if not confirmed:
        return Ablation(list(effects.values()), [], None)
    probes = within(trials.probes("confirming"), (plan.confirming - retesting) / 2)
    check = trials.compare(probes, prompt, without(prompt, confirmed), len(MISTAKES))
    # Never one side alone: a prompt that rejects everything has no false accepts.
    is_better = len(check.changes) == len(MISTAKES) and not _does_harm(check)
    return Ablation(list(effects.values()), confirmed if is_better else [], check)


def _effect(clause: str, trial: Trial, hinted: Sequence[str]) -> Effect:
    """Notes where mistakes fell: a rule about dates moves one family a lot, and the overall rate little."""
    effects = [Effect(clause, trial)]
    for mistake in MISTAKES:
        rows = [row for row in trial.families if row["mistake"] == mistake]
        gains = {row["family"]: _gain([row]) for row in rows if _gain([row]) > 0}
        favoured = {family: found + _HEAD_START * (family in hinted) for family, found in gains.items()}
        if gains:
            # A family that lint names but that hardly moved would only dilute the retest.
            clearest = max(favoured, key=favoured.__getitem__)
            families = tuple(
                family
                for family in gains
                if all(scores[family] > scores[clearest] * 3 / 4 for scores in (gains, favoured))
            )
            effects.append(Effect(clause, trial, mistake, families, max(favoured[clearest], _gain(rows))))
    return max(effects, key=lambda effect: effect.evidence)


def _gain(families: Sequence[Mapping[str, Any]]) -> float:
    """How far mistakes fell in these families, as a sign test's z. It ranks clauses, and proves nothing."""
    changed = sum(family["changed"] for family in families)
    return -float(sum(family["more_mistakes"] for family in families)) / sqrt(changed) if changed else 0.0


def _suspects(effects: Sequence[Effect], calls: float) -> list[Effect]:
    """Beside a clear suspect, faint ones would only dilute its share of the calls."""
    promising = [effect for effect in effects if effect.evidence > 0 and not _does_harm(effect.trial)]
    faint = min(_CLEAR, max((effect.evidence for effect in promising), default=0) * 0.6)
    promising = [effect for effect in promising if effect.evidence >= faint]
    affordable = max(1, min(MOST_SUSPECTS, int(calls // _FEWEST_RETEST_CALLS)))
    return sorted(promising, key=lambda effect: -effect.evidence)[:affordable]


def _does_harm(trial: Trial) -> bool:
    """Whether replies became unreadable, or one kind of mistake rose by more than the other fell."""
    rose = any(
        change.value > (0 if trial.p_values[kind] < _HARM else _LARGE)
        for kind, change in trial.changes.items()
    )
    outweighs = sum(change.value for change in trial.changes.values()) >= 0
    return (rose and outweighs) or trial.spoils_replies
