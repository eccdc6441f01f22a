"""Makes docs/commands.md from the command line's own definitions: `make reference`."""

from pathlib import Path

from typer import Context
from typer.main import get_command

from judgeaudit.cli import app
from judgeaudit.options import FLAGS

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
OPENING = """\
# Commands and flags

This page is made from the code, by `make reference`. `judgeaudit COMMAND --help` says the same of one
command.

CORPUS is a file, `sample`, `sample-rag`, or a name that `fetch` has downloaded. It can also be the folder
of an earlier audit. The command then starts from that audit's corpus and flags and adds yours, so that
`judgeaudit audit reports/sample --claim 80` keeps all that the report had. Run it from the folder where you
ran the first audit. `--base-url` is never stored, so give it again. A folder's audit may name a judge that
is a program, and adding to the audit runs that program: do this only with folders that you trust.

Where CORPUS comes first, a repeatable flag that takes files can be given several at once, as in `--results
runs/*.json`.

| Exit status | Meaning |
|---|---|
| 0 | Done. Some replies may be unscored; a warning says so |
| 1 | A gate failed |
| 2 | Bad input or usage, a full disk or a damaged store |
| 3 | A model could not be run to the end. The finished calls are kept |
| 4 | A fault in judgeaudit itself, with a traceback to report |
"""


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


def row(parameter, *more):
    usage = " ".join(filter(None, (", ".join(parameter.opts), parameter.metavar)))
    return f"| `{usage}` | " + " | ".join((parameter.help, *more)) + " |"


def render():
    lines, shared = [OPENING], {}
    for name, command in commands(get_command(app)):
        parameters = [each for each in command.get_params(Context(command)) if "--help" not in each.opts]
        flags = [each for each in parameters if each.opts[0].startswith("-")]
        arguments = [each.metavar or each.name.upper() for each in parameters if each not in flags]
        lines += [f"## {name}\n", f"`{' '.join(['judgeaudit', name, *arguments])}`\n", f"{command.help}\n"]
        if own := [row(each) for each in flags if each in command.params]:
            lines += ["| Flag | Meaning |\n|---|---|", *own, ""]
        if taken := [each for each in flags if each not in command.params]:
            listed = "all the" if len(taken) == len(FLAGS) else "these"
            names = (
                "" if len(taken) == len(FLAGS) else ": " + ", ".join(f"`{each.opts[0]}`" for each in taken)
            )
            lines.append(f"It takes {listed} [shared flags](#shared-flags){names}.\n")
            shared |= {each.name: each for each in taken}
    lines += ["## Shared flags\n", "| Flag | Meaning | In Python |\n|---|---|---|"]
    return "\n".join([*lines, *(row(shared[name], f"`{name}`") for name in FLAGS), ""])


if __name__ == "__main__":
    PAGE.write_text(render(), "utf-8")
