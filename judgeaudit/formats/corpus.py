"""Reads a corpus in any layout, and writes a corrected one."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from judgeaudit.errors import InputError
from judgeaudit.formats.describe import counted, named, say_read
from judgeaudit.formats.files import Document, brief
from judgeaudit.formats.files.output import extension, refuse_overwriting, whole, write_table
from judgeaudit.formats.layouts import beam, derived, evouna, locomo, longmemeval
from judgeaudit.formats.layouts.edits import Edited, plain_rows
from judgeaudit.formats.layouts.runs import FoundCorpus
from judgeaudit.formats.sources import open_document
from judgeaudit.options import DEFAULTS, ReadOptions
from judgeaudit.progress import SILENT
from judgeaudit.records import Corpus


class CorpusLayout(Protocol):
    def recognises(self, document: Document) -> bool: ...

    def read(self, document: Document) -> FoundCorpus: ...

    def write(self, document: Document, edited: Edited, path: Path) -> None: ...


# LongMemEval goes first, because the others parse the whole file to recognise it.
LAYOUTS: tuple[CorpusLayout, ...] = (longmemeval, locomo, beam, evouna, derived)


def read_corpus(source: Any, options: ReadOptions = DEFAULTS) -> Corpus:
    """The corpus in a frame, at a path, or with a known name. Its layout is recognised from its content."""
    document = open_document(source, options, "corpus")
    path = None if document.frame else document.path
    if path and path.is_dir():
        files = beam.question_files(path)
        if len(files) == 1:
            return replace(read_corpus(files[0], options), name=path.resolve().name)
        corpus = beam.read_many(path, files, options)
        options.progress.say(f"Read {corpus.name} ({corpus.format}): {_counts(corpus)}.")
        return corpus
    corpus, found, table, key_form = _layout(document).read(document)
    if not corpus.items:
        raise derived.no_questions(document.path)
    shown = named(found, "id", "question", "choices", "gold", "evidence", "passage")
    shown["gold"] += f" ({key_form})" if key_form else ""
    say_read(document, corpus.format, _counts(corpus), shown, table, corpus.doubts)
    return replace(corpus, checksum=document.checksum, path=path)


def _counts(corpus: Corpus) -> str:
    unanswerable = sum(not item.answerable for item in corpus.items)
    groups = len({item.group for item in corpus.items})
    return (
        counted(len(corpus.items), "item")
        + (f" in {counted(groups, 'group')}" if groups < len(corpus.items) else "")
        + (f", {unanswerable:,} unanswerable" if unanswerable else "")
    )


def write_corpus(
    corpus: Corpus, edited: Edited, path: str | Path, options: ReadOptions = DEFAULTS, source: Any = None
) -> dict[str, str | None]:
    """Writes the corpus with some items replaced or dropped (None), and gives each old id's new one.

    The input's own extension keeps its layout, and any other gives a plain table. A frame keeps its columns.
    `options` are those that the corpus was read with, and `source` is the frame that it was read from.
    """
    path, options = Path(path), replace(options, progress=SILENT)
    refuse_overwriting([path], [corpus.path])
    if unknown := [id for id in edited if id not in corpus.by_id]:
        raise InputError(f"{corpus.name}: has no item {brief(unknown[0])}. Check the corrections' ids.")
    kept = [new for item in corpus.items if (new := edited.get(item.id, item))]
    if not kept:
        raise InputError(f"{path}: every item is dropped, so there is nothing to write. Keep at least one.")
    new_ids = [item.id for item in kept]
    own = corpus.path and corpus.path.is_file() and extension(path) == extension(corpus.path)
    if own or (corpus.path is None and source is not None):
        _write_own(corpus, open_document(corpus.path or source, options), edited, path)
        if len(kept) < len(corpus.items):  # ids that go by position have shifted
            new_ids = [item.id for item in read_corpus(path, options).items]
    else:  # the cited turns stay behind, but cited sentences are few
        passage = corpus.evidence_text if corpus.format == "table" else lambda item: item.passage
        write_table(plain_rows(kept, passage), path, exact=True)
    return dict.fromkeys(corpus.by_id) | {item.id: id for item, id in zip(kept, new_ids, strict=True)}


def _layout(document: Document) -> CorpusLayout:
    return next(layout for layout in LAYOUTS if layout.recognises(document))


def _write_own(corpus: Corpus, document: Document, edited: Edited, path: Path) -> None:
    if document.checksum != corpus.checksum:
        raise InputError(f"{document.path}: changed after it was read. Run the command again.")
    if edited or document.frame:
        _layout(document).write(document, edited, path)
    else:
        with whole(path) as out:
            out.writelines(document.chunks())
