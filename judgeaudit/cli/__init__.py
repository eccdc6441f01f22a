"""The command line: parse, call the API, print."""

import atexit
import gc
import sys
import traceback
from typing import Annotated, NoReturn

from typer import Exit, Option, Typer, echo

from judgeaudit import options
from judgeaudit.cli import audit, batch, capture, fetch, gold, prompt, queues, sql
from judgeaudit.cli.flags import spread, taking
from judgeaudit.errors import InputError, JudgeError

BAD_INPUT, JUDGE_FAILED, OUR_FAULT = 2, 3, 4


def _group(help: str) -> Typer:
    return Typer(help=help, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


app = _group(
    "Find out whether a benchmark score graded by an LLM means anything. Try: judgeaudit audit sample"
)
app.command(cls=taking(options.AUDIT))(audit.audit)
app.command(cls=taking(options.AUDIT))(audit.ceiling)
app.command(cls=taking(options.CAPTURE))(capture.capture)
app.command(cls=taking(options.MAKE_PROBES))(audit.probes)
app.command()(audit.report)
app.command()(audit.compare)
app.command(cls=taking(options.LABEL))(queues.label)
app.command()(sql.sql)
app.command()(fetch.fetch)

gold_app = _group("Find, review and correct broken gold answers.")
gold_app.command(cls=taking(options.CHECK_GOLD))(gold.check)
gold_app.command(cls=taking(options.QUEUE))(queues.review)
gold_app.command(cls=taking(options.EXPORT_GOLD))(gold.export)
app.add_typer(gold_app, name="gold")

prompt_app = _group("Find the lines of a prompt that make a judge lenient.")
prompt_app.command(cls=taking(["placeholders"]))(prompt.lint)
prompt_app.command(cls=taking(options.ABLATE))(prompt.ablate)
app.add_typer(prompt_app, name="prompt")

batch_app = _group("Carry an audit's calls through OpenAI Batch or vLLM.")
batch_app.command(cls=taking(options.AUDIT))(batch.export)
batch_app.command("import")(batch.import_)
app.add_typer(batch_app, name="batch")


@app.callback(invoke_without_command=True)
def _version(asked: Annotated[bool, Option("--version", help="Show the version.")] = False) -> None:
    if asked:
        from importlib.metadata import version

        echo(f"judgeaudit {version('judgeaudit')}")
        raise Exit


def main(args: list[str] | None = None) -> None:
    # An audit makes millions of objects and few cycles, so looking for them less often saves time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # nor is there any use in looking on the way out
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console that cannot show a character must not end the run
            stream.reconfigure(errors="replace")
    try:
        app(spread(sys.argv[1:] if args is None else args), prog_name="judgeaudit")
    except InputError as error:
        _fail(str(error), BAD_INPUT)
    except JudgeError as error:
        _fail(str(error), JUDGE_FAILED)
    except OSError as error:
        _fail(
            f"{error.filename or 'A file'}: {error.strerror or error}. Check the path and the disk.",
            BAD_INPUT,
        )
    except Exception:
        traceback.print_exc()
        sys.exit(OUR_FAULT)  # Python's own 1 would read as a failed gate


def _fail(message: str, status: int) -> NoReturn:
    from judgeaudit.report.wording import printable

    echo(f"Error: {' '.join(printable(message).splitlines())}", err=True)
    sys.exit(status)
