"""Which clauses of a prompt cause mistakes: found on half of the items, and confirmed on the other half."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from judgeaudit.errors import InputError
from judgeaudit.options import Options
from judgeaudit.prompts import Prompt
from judgeaudit.records import Rate
from judgeaudit.tuning.clauses import without
from judgeaudit.tuning.lint import lint
from judgeaudit.tuning.trials import MISTAKES, Drawn, Trial, Trials, calls_for, gain, within

PER_FAMILY = 20
FEWEST_PER_FAMILY = 2
MOST_SUSPECTS = 5

_CHOOSING = 0.6  # of the calls; the rest confirm
_RETESTING = 0.6  # of the calls that confirm; the rest compare the best prompt with the original
_FOR_RETRIES = 0.03  # of --max-calls, which counts them
_FEWEST_RETEST_CALLS = 60
_MOST_NEWLY_UNSCORED = 0.1
_HARM = 0.1  # a p value; looser than a finding needs, since it only holds a change back
_LARGE = 0.15  # a rise that holds a change back however few probes show it
_HEAD_START = 1.5  # for a family that lint names, in choosing what to retest; the retest alone decides
_CLEAR = 2.0  # evidence that is always worth a retest
_FAULTS = {"false_accept": "lenient", "false_reject": "harsh"}


@dataclass(frozen=True)
class CallPlan:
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
        if self.trial.newly_unscored > _MOST_NEWLY_UNSCORED:
            return "keeps replies readable"
        if rose:
            return "trade-off" if fell else "needed"
        return f"{_FAULTS[fell[0]]}, not confirmed" if fell else "no clear effect"


@dataclass(frozen=True)
class Ablation:
    effects: list[Effect]
    removed: list[str]  # from the best prompt
    check: Trial | None  # all the confirmed clauses out together, on every family of the other half


def plan_budget(trials: Trials, clauses: int, options: Options) -> CallPlan:
    """The sample depends on the flags alone, never on what is stored, so a rerun asks for the same calls."""
    pool, limit, prompts = trials.probes("choosing"), options.max_calls, clauses + 1
    size = len(pool) if options.all_probes else options.per_family or PER_FAMILY
    probes = [probe for probe in pool if probe.place <= size]
    if limit is None:
        return CallPlan(probes, ceil(calls_for(probes) * prompts * (1 / _CHOOSING - 1)))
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
    return CallPlan(probes, int(usable) - calls_for(probes) * prompts)


def ablate(trials: Trials, prompt: Prompt, clauses: Sequence[str], budget: CallPlan) -> Ablation:
    trials.check_replies(budget.probes, prompt)
    tests = len(clauses) * len(MISTAKES)
    hints = [hint for template in prompt.templates.values() for hint in lint(template)]
    effects = {
        clause: _effect(
            clause,
            trials.compare(budget.probes, prompt, without(prompt, [clause]), tests),
            [family for hint in hints if hint.clause.text == clause for family in hint.rule.families],
        )
        for clause in clauses
    }
    retesting = budget.confirming * _RETESTING
    suspects = _suspects(list(effects.values()), retesting)
    for suspect in suspects:
        probes = within(trials.probes("confirming", suspect.families), retesting / len(suspects) / 2)
        trial = trials.compare(probes, prompt, without(prompt, [suspect.clause]), len(suspects))
        if trial.newly_unscored <= _MOST_NEWLY_UNSCORED:
            effects[suspect.clause] = replace(suspect, retest=trial.changes.get(suspect.mistake))
    confirmed = [clause for clause, effect in effects.items() if effect.is_confirmed]
    if not confirmed:
        return Ablation(list(effects.values()), [], None)
    probes = within(trials.probes("confirming"), (budget.confirming - retesting) / 2)
    check = trials.compare(probes, prompt, without(prompt, confirmed), len(MISTAKES))
    # Never one side alone: a prompt that rejects everything has no false accepts.
    is_better = len(check.changes) == len(MISTAKES) and not _does_harm(check)
    return Ablation(list(effects.values()), confirmed if is_better else [], check)


def _effect(clause: str, trial: Trial, hinted: Sequence[str]) -> Effect:
    """Notes where mistakes fell: a rule about dates moves one family a lot, and the overall rate little."""
    effects = [Effect(clause, trial)]
    for mistake in MISTAKES:
        rows = [row for row in trial.families if row["mistake"] == mistake]
        gains = {row["family"]: gain([row]) for row in rows if gain([row]) > 0}
        favoured = {family: found + _HEAD_START * (family in hinted) for family, found in gains.items()}
        if gains:
            # A family that lint names but that hardly moved would only dilute the retest.
            clearest = max(favoured, key=favoured.__getitem__)
            families = tuple(
                family
                for family in gains
                if all(scores[family] > scores[clearest] * 3 / 4 for scores in (gains, favoured))
            )
            effects.append(Effect(clause, trial, mistake, families, max(favoured[clearest], gain(rows))))
    return max(effects, key=lambda effect: effect.evidence)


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
    return (rose and outweighs) or trial.newly_unscored > _MOST_NEWLY_UNSCORED
