"""How often ablation finds a planted clause, and how often it blames another, with a scripted judge."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from judgeaudit.commands.ablate_prompt import ablate_prompt
from tests.loopback import Loopback
from tests.scripted_judge import NEAR_DATES, SAME_TOPIC, prompt_with, scripted

CALLS = 3000
SETTINGS = [
    ("same topic", SAME_TOPIC, 0.0),
    ("same topic", SAME_TOPIC, 0.1),
    ("dates within 14 days", NEAR_DATES, 0.0),
    ("dates within 14 days", NEAR_DATES, 0.05),
    ("nothing", None, 0.1),
]


def ablate(planted, noise, seed):
    with TemporaryDirectory() as folder, Loopback(scripted(seed=seed, noise=noise)) as server:
        prompt = Path(folder) / "prompt.txt"
        prompt.write_text(prompt_with(planted) if planted else prompt_with())
        return ablate_prompt(
            "sample", "openai/scripted", prompt, out=folder, base_url=server.url, max_calls=CALLS, seed=seed
        )


def main(seeds):
    print(f"A scripted judge on the sample, --max-calls {CALLS}, {seeds} seeds.")
    for name, planted, noise in SETTINGS:
        found = removed = blamed = 0
        for seed in range(seeds):
            rows = ablate(planted, noise, seed).to_dicts()
            found += any(row["clause"] == planted and row["finding"] == "lenient" for row in rows)
            removed += any(row["clause"] == planted and row["removed"] for row in rows)
            blamed += any(row["clause"] != planted and row["finding"] != "no clear effect" for row in rows)
        print(
            f"  {name}, {noise:.0%} flipped: found {found}, removed {removed}, blamed another {blamed}",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
