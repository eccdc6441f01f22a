"""`--precision 0.05`, replaying one of the recorded verdicts on each vague answer."""

from dataclasses import dataclass, replace
from random import Random
from statistics import mean

from judgeaudit.commands.audit import inputs
from judgeaudit.commands.audit.judging import Judging
from judgeaudit.commands.audit.preparing import prepare
from judgeaudit.models import Runner
from judgeaudit.options import Options
from judgeaudit.records import Verdict
from judgeaudit.store import Store
from tests.real_data import real

PUBLISHED = 2902 / 4620


@dataclass
class Replay:
    recorded: dict
    chance: Random
    name, kind, needs_evidence = "replay", "function", False

    def judge(self, cases, runner, repeats):
        return [Verdict(case.id, self.chance.choice(self.recorded[case.item.id])) for case in cases]


def replays(seeds):
    """The calls made and the rate found, for each seed."""
    options = Options(
        corpus=real("locomo/locomo10.json"), probes=real("locomo/wrong_vague.json"), precision=0.05
    )
    given = inputs.read(options)
    recorded = {probe.item_id: probe.recorded for probe in given.imported}
    with Store.memory() as store, Runner(store, options) as runner:
        prepare(store, given, runner)
        for seed in range(seeds):
            store.db.execute("DELETE FROM verdicts")
            Judging(store, given.corpus, runner, replace(options, seed=seed)).run(
                Replay(recorded, Random(seed))
            )
            yield store.db.execute("SELECT count(*), avg(accepted) FROM scores").fetchall()[0]


if __name__ == "__main__":
    calls, rates = zip(*replays(500), strict=True)
    print(f"calls: {mean(calls):.0f} on average, {max(calls)} at most")
    print(f"within 5 points: {mean(abs(rate - PUBLISHED) <= 0.05 for rate in rates):.1%}")
