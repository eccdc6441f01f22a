"""How lint does on phrasings that it was not developed on."""

import tomllib
from pathlib import Path

from judgeaudit.prompts.template import parse_template
from judgeaudit.tuning.lint import lint


def hinted(text):
    return {hint.rule for hint in lint(parse_template([("user", text)], {}))}


def main():
    phrasings = tomllib.loads(Path(__file__).with_name("fresh_phrasings.toml").read_text("utf-8"))
    harmless = phrasings.pop("")
    found = {rule: sum(rule in hinted(text) for text in texts) for rule, texts in phrasings.items()}
    for rule, texts in phrasings.items():
        print(f"  {rule}: {found[rule]} of {len(texts)}")
    print(f"Lenient phrasings found: {sum(found.values())} of {sum(map(len, phrasings.values()))}")
    print(f"Strict or neutral ones flagged: {sum(map(bool, map(hinted, harmless)))} of {len(harmless)}")


if __name__ == "__main__":
    main()
