"""Reads a corpus in any layout, and writes a corrected one."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from judgeaudit.errors import InputError
from judgeaudit.formats import text
from judgeaudit.formats.columns import brief
from judgeaudit.formats.document import Document, open_document
from judgeaudit.formats.edits import Edited
from judgeaudit.formats.layouts import beam, derived, evouna, locomo, longmemeval, table
from judgeaudit.formats.output import extension, refuse_overwriting, whole, write_table
from judgeaudit.formats.sources import locate
from judgeaudit.options import DEFAULTS, ReadOptions
from judgeaudit.records import Corpus, Item


class Layout(Protocol):
    def recognises(self, document: Document) -> bool: ...

    def read(self, document: Document) -> Corpus: ...

    def write(self, document: Document, edited: Edited, path: Path) -> None: ...


# LongMemEval goes first, because the others parse the whole file to recognise it.
LAYOUTS: tuple[Layout, ...] = (longmemeval, locomo, beam, evouna, derived)

_OPTIONAL_COLUMNS = ("passage", "trap", "asked_on", "rubric")


def read_corpus(source: str | Path, options: ReadOptions = DEFAULTS) -> Corpus:
    """The corpus at a path, `sample`, or a fetched name. Its layout is recognised from its content."""
    path = locate(source)
    if path.is_dir():
        files = beam.question_files(path)
        if len(files) > 1:
            return beam.read_many(path, files, options)
        return replace(read_corpus(files[0], options), name=path.resolve().name)
    document = open_document(path, options)
    corpus = _layout(document).read(document)
    if not corpus.items:
        raise derived.no_questions(path)
    return replace(corpus, checksum=text.checksum(path), path=path)


def write_corpus(
    corpus: Corpus, edited: Edited, path: str | Path, options: ReadOptions = DEFAULTS
) -> dict[str, str | None]:
    """Writes the corpus with some items replaced or dropped (None), and gives each old id's new one.

    The input's own extension keeps its layout, and any other gives a plain table.
    `options` are those that the corpus was read with.
    """
    path, source = Path(path), corpus.path
    refuse_overwriting([path], [source])
    if unknown := [id for id in edited if id not in corpus.by_id]:
        raise InputError(f"{corpus.name}: has no item {brief(unknown[0])}. Check the corrections' ids.")
    kept = [new for item in corpus.items if (new := edited.get(item.id, item))]
    if not kept:
        raise InputError(f"{path}: every item is dropped, so there is nothing to write. Keep at least one.")
    new_ids = [item.id for item in kept]
    if source is None or source.is_dir() or extension(path) != extension(source):
        _write_plain(kept, path)
    else:
        _write_own(corpus, source, edited, path, options)
        if len(kept) < len(corpus.items):  # ids that go by position have shifted
            new_ids = [item.id for item in read_corpus(path, options).items]
    return dict.fromkeys(corpus.by_id) | {item.id: id for item, id in zip(kept, new_ids, strict=True)}


def _layout(document: Document) -> Layout:
    return next(layout for layout in LAYOUTS if layout.recognises(document))


def _write_plain(items: list[Item], path: Path) -> None:
    rows = [table.as_row(item) for item in items]
    columns = [name for name in rows[0] if name not in _OPTIONAL_COLUMNS or any(row[name] for row in rows)]
    write_table(rows, path, columns, exact=True)


def _write_own(corpus: Corpus, source: Path, edited: Edited, path: Path, options: ReadOptions) -> None:
    if text.checksum(source) != corpus.checksum:
        raise InputError(f"{source}: changed after it was read. Run the command again.")
    if edited:
        document = open_document(source, options)
        _layout(document).write(document, edited, path)
    else:
        with whole(path) as out, text.open_bytes(source) as stream:
            shutil.copyfileobj(stream, out)
