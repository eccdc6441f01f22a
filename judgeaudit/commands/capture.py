"""Runs the user's grading command against a recorder, and writes the judge that it used as a file."""

import asyncio
import filecmp
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from judgeaudit import formats
from judgeaudit.commands.again import read_options
from judgeaudit.commands.capture_file import judge_file, prove
from judgeaudit.commands.reading import read_systems
from judgeaudit.errors import InputError
from judgeaudit.formats.sources import locate, split_spec
from judgeaudit.models.redact import redactor
from judgeaudit.options import CAPTURE
from judgeaudit.progress import Progress
from judgeaudit.prompts.capture.inference import NoTemplate, prompts_of
from judgeaudit.prompts.capture.recorder import Recorder
from judgeaudit.prompts.capture.recording import EXACT_MATCH, Recording
from judgeaudit.prompts.template import DEFAULT, UNANSWERABLE
from judgeaudit.records import Case, Corpus

_INSTEAD = "Audit the judge's own code with --judge python:FILE:FUNCTION or --judge cmd:COMMAND."
_FEWEST = 3  # answers that show what is fixed in a prompt
_SHORTEST_KEY = 12


def capture(
    corpus: Any, output: Path, command: Sequence[str], *, reply: str | None, whole: bool, **given: Any
) -> str:
    """Writes the judge file, and says what was proved."""
    options = read_options(CAPTURE, corpus, given)
    key = formats.read_corpus(options.corpus, options)
    results = options.results or ([options.corpus] if key.holds_answers else [])
    if not results:
        raise InputError("Give --results FILE, with the answers that the command grades.")
    if output.suffix != ".toml":
        raise InputError(f"{output}: end the name in .toml, so that --judge takes it.")
    files = [locate(options.corpus), *(locate(split_spec(spec)[1]) for spec in results)]
    formats.refuse_overwriting([output], files)
    answers = [answer for system in read_systems(results, key, options) for answer in system.answers]
    texts = dict.fromkeys((answer.item_id, answer.text or "") for answer in answers)
    if not any(text for _, text in texts):
        raise InputError(f"{results[0]}: holds no answer's text. Give --column answer=NAME.")
    items = [(key.by_id[item_id], text) for item_id, text in texts]
    recording = Recording(
        [Case(n, item, text, key.evidence_text(item)) for n, (item, text) in enumerate(items)]
    )
    recorder = Recorder(recording, reply, whole)
    with _kept(files, output.with_suffix(".copies"), options.progress):
        status = asyncio.run(recorder.run(command, options.progress.say))
    try:
        _check_run(recorder, status)
        prompts = prompts_of(recording, {item.category for item in key.items if item.answerable})
        notes = list(_notes(recording, key, status, DEFAULT in prompts))
        text = judge_file(
            next(iter(recording.requests.values())), prompts, " ".join(["Captured from a harness.", *notes])
        )
        if any(len(secret) >= _SHORTEST_KEY and secret in text for secret in recorder.keys):
            raise NoTemplate("a key is sent inside the requests, and keys are never written")
        padded = prove(text, output.name, recording)
    except NoTemplate as error:
        reason = redactor(recorder.keys)(str(error))
        raise InputError(f"{output} was not written: {reason}. {_INSTEAD}") from None
    formats.write_whole(output, text)
    total = sum(request.times for request in recording.requests.values())
    summary = f"Wrote {output}. It rebuilds all {total:,} recorded requests exactly"
    if padded:
        summary += f", but for white space around a value in {padded:,} of them, which judgeaudit trims"
    by_kind = [f"It has a prompt for each of: {', '.join(prompts)}."] if len(prompts) > 1 else []
    unseen = "To read replies as the harness does, add `parser`, `threshold` or [choice_scores] to the file."
    return "\n".join([f"{summary}.", *by_kind, *notes, unseen])


@contextmanager
def _kept(paths: Sequence[Path], folder: Path, progress: Progress) -> Iterator[None]:
    """Copies the files, and puts back any that changed. A copy is named by its content, so none is lost."""
    files = [
        file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]) if file.is_file()
    ]
    copies = {
        file: folder / formats.checksum(file)[:8] / file.name for file in files if folder not in file.parents
    }
    for file, copy in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    progress.say(
        "The command gets stand-in replies, and may overwrite real results, or fill its cache, with their "
        f"verdicts. Copies of {' and '.join(dict.fromkeys(path.name for path in paths))} are kept in "
        f"{folder}, and are put back if it changes them. Other files are not protected."
    )
    try:
        yield
    finally:
        for file, copy in copies.items():
            if not (file.is_file() and filecmp.cmp(file, copy, shallow=False)):
                file.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(copy, file)
                progress.say(f"The command changed {file}. It is put back as it was.")


def _check_run(recorder: Recorder, status: int | None) -> None:
    recording = recorder.recording
    ended = "was stopped" if status is None else f"ended with status {status}"
    if recorder.foreign:
        raise NoTemplate(
            f"the command called {recorder.foreign[0]}, and only OpenAI's chat requests and unstreamed "
            "Responses requests can be recorded"
        )
    if not recording.requests:
        raise NoTemplate(
            f"the command {ended} with no request recorded. Check that it runs, that it takes its address "
            "from OPENAI_BASE_URL, and that it does not skip answers that are cached or already graded"
        )
    if status and not recording.strays and len(recording.seen) < min(_FEWEST, recording.total):
        raise NoTemplate(
            f"the command {ended} before enough was recorded. If it could not read the stand-in reply, "
            "give one that it can with --reply TEXT"
        )


def _notes(recording: Recording, corpus: Corpus, status: int | None, has_default: bool) -> Iterator[str]:
    """What the recording could not show. These go into the file, and so into reports."""
    requests = recording.requests.values()
    if len(recording.seen) < recording.total:
        ended = "was stopped" if status is None else f"ended with status {status}"
        yield f"The command {ended} after {len(recording.seen):,} of {recording.total:,} answers."
        if status is None:
            yield "A second pass, or special handling of rare answers, may show only with `capture --all`."
    if len(requests) < _FEWEST:
        yield "So few requests cannot show all that changes between them: read the prompt."
    seen = {subject.kind for subject in recording.subjects if subject.case.id in recording.seen}
    kinds = {item.category if item.answerable else UNANSWERABLE for item in corpus.items}
    if unseen := sorted(kinds - seen):
        then = "the default prompt is assumed" if has_default else "add a prompt under [prompts]"
        names = ", ".join(kind or "items with no category" for kind in unseen)
        yield f"No request was seen for {names}: {then}."
    matches = {subject.case.id for subject in recording.subjects if EXACT_MATCH in subject.traits}
    if matches and matches.isdisjoint(recording.seen):
        yield "No answer that equals its gold was sent. The harness may settle those; an audit asks."
    if nonce := next(iter(requests)).nonce:
        yield f"A random code of {len(nonce)} characters marks the fields; an audit puts in codes of its own."
    sent = Counter(request.text for request in requests for _ in range(request.times))
    if (times := int(median(sent[it.text] / len(it.likeliest) for it in requests))) > 1:
        yield f"Each request was sent {times} times. Unless those were retries, audit with --repeats {times}."
    if any(request.body.get("logprobs") or (request.body.get("n") or 1) > 1 for request in requests):
        yield "It asks for log probabilities or several replies, but only the first reply's text is read."
