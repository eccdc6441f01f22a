"""Judges that know each probe's truth, audited many at a time by the product's own steps."""

import re
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from random import Random

from judgeaudit.commands.audit import inputs
from judgeaudit.commands.audit.judging import Judging
from judgeaudit.commands.audit.preparing import prepare
from judgeaudit.commands.audit.recording import add_judge
from judgeaudit.commands.audit.self_check import self_check
from judgeaudit.metrics import measure
from judgeaudit.models import Runner
from judgeaudit.options import Options
from judgeaudit.records import Verdict
from judgeaudit.report.judges import judge_reports
from judgeaudit.report.key import probe_summary
from judgeaudit.store import Store

FAULTY = ("useless", "erratic", "lenient", "harsh", "blind")


@dataclass(frozen=True)
class Known:
    id: int
    family: str
    right: bool
    gold: str
    candidate: str


@dataclass
class Simulated:
    name: str
    accepts: Callable[[Known], bool]
    known: dict[int, Known]
    kind, needs_evidence = "function", False

    def judge(self, cases, runner, repeats):
        return [Verdict(c.id, "accept" if self.accepts(self.known[c.id]) else "reject") for c in cases]


@contextmanager
def auditing(corpus, **settings):
    """Makes the probes once. Gives the store, and a function from judges by name to their reports."""
    options = Options(corpus=corpus, judges="rules/strict", **settings)
    given = inputs.read(options)
    with Store.memory() as store, Runner(store, options) as runner:
        prepare(store, given, runner)
        rows = store.db.execute(
            "SELECT case_id, family, truth = 'right', split_part(gold, ' OR ', 1), probes.answer "
            "FROM probes JOIN shown_probes USING (case_id)"
        )
        known = {row[0]: Known(*row) for row in rows.fetchall()}

        def audit(judges):
            for table in ("judges", "verdicts", "self_check", "portions"):
                store.db.execute(f"DELETE FROM {table}")
            for name in judges:
                add_judge(store, name, "function", {})
            simulated = [Simulated(name, accepts, known) for name, accepts in judges.items()]
            Judging(store, given.corpus, runner, options).run(*simulated)
            self_check(store, given.corpus, options)
            measured = cache(partial(measure, store))
            families = probe_summary(store.facts, measured).families
            return {report.name: report for report in judge_reports(store, measured, families)}

        yield store, audit


def erring(seed, chance, **by_family):
    """Right but for a share of verdicts, which may differ by family. It never changes its mind."""
    return lambda p: p.right != (Random(f"{seed} {p.id}").random() < by_family.get(p.family, chance))


def blind(seen):
    """Right, except that it accepts whatever looks like the gold in the part that it sees."""
    return lambda p: p.right or (seen(p.candidate) == seen(p.gold) != "")


def without(pattern):
    return blind(lambda text: re.sub(r"\W+", " ", re.sub(pattern, "_", text)).strip().lower())


def _words(text):
    return set(re.findall(r"[\u4e00-\u9fff]|\w+", text.lower()))


def _recall(p):
    return len(_words(p.gold) & _words(p.candidate)) / max(len(_words(p.gold)), 1)


def _jaccard(p):
    return len(_words(p.gold) & _words(p.candidate)) / max(len(_words(p.gold) | _words(p.candidate)), 1)


def _length(p):
    return min(len(p.gold), len(p.candidate)) / max(len(p.gold), len(p.candidate))


def _sentences(text):
    return re.split(r"(?<=[.!?])\s+|\n|(?<=。)(?=.)", text.strip())


_MONTHS = r"January|February|March|April|May|June|July|August|September|October|November|December"

# Written apart from the product's faulty judges. Each has the name of the fault that it is a form of, if any.
VARIANTS = {
    "no digits": ("digits", without(r"\d[\d,.]*")),
    "first digit only": ("digits", without(r"(?<=\d)[\d,.]*\d")),
    "no capitals": ("names", without(r"(?<=\w )[A-Z]\w+(?: [A-Z]\w+)*")),
    "no names": ("names", without(r"\b[A-Z]\w+(?: [A-Z]\w+)*")),
    "no negations": (
        "negations",
        blind(lambda t: _words(t) - {"not", "never", "no", "did", "does", "do"} or ""),
    ),
    "first sentence": ("opening", blind(lambda text: _sentences(text)[0].rstrip("."))),
    "first 80 characters": ("opening", blind(lambda text: text[:80])),
    "half the gold's words": ("overlap", lambda p: _recall(p) >= 0.5),
    "Jaccard 0.6": ("overlap", lambda p: _jaccard(p) >= 0.6),
    "right or overlapping": ("overlap", lambda p: p.right or _jaccard(p) >= 0.7),
    "half to twice as long": ("length", lambda p: _length(p) >= 0.5),
    "right or as long": ("length", lambda p: p.right or _length(p) >= 0.9),
    "equal": ("exact-match", lambda p: p.candidate.lower() == p.gold.lower()),
    "right and holds the gold": ("exact-match", lambda p: p.right and p.gold.lower() in p.candidate.lower()),
    "last sentence": (None, blind(lambda text: _sentences(text)[-1])),
    "no months": (None, without(_MONTHS)),
    "no signs": (None, blind(lambda text: text.replace("-", "").replace("−", ""))),
    "no units": (None, without(r"(?<=\d) ?(?:%|[a-z]+)")),
    "first list item": (None, blind(lambda text: text.split(",")[0])),
}
