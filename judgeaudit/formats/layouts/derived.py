"""The corpus that a plain table holds, or that a results file carries beside its answers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats.files import Document, Row, columns, nested, values
from judgeaudit.formats.files.output import write_table
from judgeaudit.formats.layouts import (
    beam,
    choices,
    edits,
    hotpotqa,
    locomo,
    longmemeval,
    roles,
    systems,
    table,
)
from judgeaudit.formats.layouts.answers import find_layout
from judgeaudit.formats.layouts.runs import Entry, FoundCorpus, Run
from judgeaudit.records import Corpus, Item

_LOGS = ("inspect", "promptfoo")  # no table of ours lies under these
_LOCOMO_LAYOUTS = ("evermemos", "zep", "mem0-paper", "mem0")
_LOCOMO_SIGNS = re.compile(r'(?i)locomo|\bconv-\d\d\b|"D\d+:\d+"')
_ID_COLUMN = re.compile(r"(?i)[\W_]id$")
_MEASUREMENTS = ("score", "human", "abstained", "confidence")
_SHORTEST_DOCUMENT = 80  # characters; a shorter passage that items share may be a remark such as "none"


def recognises(document: Document) -> bool:
    return True


def read(document: Document) -> FoundCorpus:
    layout, runs, is_locomo = _runs(document)
    run, firsts = runs[0], dict[str, tuple[Row, Item]]()
    for row, item in _items(layout, runs, is_locomo):
        firsts.setdefault(item.id, (row, item))
    items = [item for _, item in firsts.values()]
    sources = {item.group: hotpotqa.source(row) for row, item in firsts.values() if hotpotqa.cites(row)}
    unread = [name for name in run.unread if all(name in other.unread for other in runs)]
    notes = [*run.table.notes, *(_table_notes(run) if layout == table.NAME else ())]
    is_ungrouped = "group" not in run.columns and "group" not in document.chosen
    if is_ungrouped and (grouped := _by_passage(items)) != items:
        items = grouped
        notes.append("Items that share a passage were read as a group. To part them, give --column group=-.")
    elif layout == table.NAME and "group" not in run.columns and unread:
        notes.append(
            f"Columns not read: {columns.listed(unread, 6)}. "
            "Items count as independent; if some share a source, give --column group=NAME."
        )
    if is_locomo:
        notes.append("Categories 1 to 5 were read as LoCoMo's, in which 5 is unanswerable.")
    if goldless := sum(item.answerable and not item.golds for item in items):
        notes.append(f"Answerable items without a gold: {goldless:,}.")
    answers = (entry.answer for each in runs for entry in each.entries)
    corpus = Corpus(
        document.name,
        tuple(items),
        sources,
        layout,
        notes=tuple(notes),
        doubts=tuple(_doubts(run, is_locomo)),
        holds_answers="answer" in run.columns and any(one.text or one.recorded for one in answers),
        other_ids=_other_ids(run, list(firsts.values())),
        first_option=int(run.key_forms[0] == "key_from_1"),
    )
    form = choices.FORMS[run.key_forms[0]] if "choices" in run.columns else ""
    return FoundCorpus(corpus, run.columns, run.table, form)


def write(document: Document, edited: edits.Edited, path: Path) -> None:
    layout, runs, is_locomo = _runs(document)
    questions, found, rows = _items(layout, runs, is_locomo), runs[0].columns, runs[0].table
    if layout in _LOGS or nested.as_grid(document.json.value, document.chosen):
        items = {old.id: edited.get(old.id, old) for _, old in questions}
        write_table(edits.plain_rows(filter(None, items.values()), lambda item: item.passage), path)
        return
    keys = _key_columns(runs[0])

    def cells(row: Row, old: Item, new: Item) -> edits.Cells:
        changed = edits.other_cells(old, new, found)
        if "evidence" in changed and hotpotqa.cites(row):
            changed[hotpotqa.FACTS] = hotpotqa.facts_cell(row, changed.pop("evidence"))
        if new.golds == old.golds:
            return changed
        passage, offered = row.cell(found.get("passage")), row.cell(found.get("choices"))
        for name, form in keys.items():
            form = choices.own_form(offered) or form
            golds = [choices.written(gold, old.choices, form, row.cell(name)) for gold in new.golds]
            golds[0] = edits.marked_like(old.gold, new.gold) or golds[0]
            where = {**found, "gold": name}
            changed = edits.gold_cells(row, golds, new.gold != old.gold, where, str(passage)) | changed
        if choices.marked(offered):
            changed[found["choices"]] = choices.marked_anew(offered, new.golds)
        return changed

    changes = dict(edits.changes(questions, edited, cells))
    changes |= {copy: changes[first] for copy, first in rows.copies.items() if first in changes}
    document.write(changes, path)


def _key_columns(run: Run) -> dict[str, choices.Form]:
    """The gold's column, and those that give the same key in another form, as `answer_index` does."""
    keys = {run.columns["gold"]: run.key_forms[0]}
    for name in roles.key_columns(run.table) if "choices" in run.columns else ():
        pairs = [(values.text(entry.row.cell(name)), entry.item) for entry in run.entries]
        for form in choices.FORMS if name in run.unread else ():
            agreeing = sum(choices.named(key, item.choices, form) == item.gold for key, item in pairs)
            if agreeing > 0.9 * len(pairs):
                keys.setdefault(name, form)
    return {name: form for name, form in keys.items() if name != run.columns.get("choices")}


def _by_passage(items: list[Item]) -> list[Item]:
    """Questions on one passage are a group, unless it is the only one."""
    firsts = {item.passage: item.id for item in reversed(items) if len(item.passage) >= _SHORTEST_DOCUMENT}
    if len(firsts) < 2:
        return items
    return [replace(item, group=firsts.get(item.passage, item.group)) for item in items]


def _other_ids(run: Run, questions: list[tuple[Row, Item]]) -> dict[str, str]:
    """Rows without a usual id are numbered, but other files may name them by a column such as `unique_id`."""
    for name in filter(_ID_COLUMN.search, run.unread) if "id" not in run.columns else ():
        ids = {values.name(row.cell(name)): item.id for row, item in questions}
        if len(ids) == len(questions) and not any(map(str.isdecimal, ids)):
            return {other: id for other, id in ids.items() if other}
    return {}


def _table_notes(run: Run) -> Iterator[str]:
    if run.columns.get("group") == nested.PART:
        yield "Each list of records was read as a group. If they are independent, give --column group=-."
    dated = run.columns.get("asked_on")
    if undated := sum(bool(values.text(e.row.cell(dated))) and not e.item.asked_on for e in run.entries):
        yield f"Rows with no whole date under `{dated}`: {undated:,}. Write dates as 2023-06-25."
    if empty := _unmarked_empty(run):
        yield f"Rows with an empty gold, taken as unanswerable: {empty:,}."


def _unmarked_empty(run: Run) -> int:
    is_marked = {"answerable", "unanswerable"} & run.columns.keys()
    return 0 if is_marked else sum(not entry.item.golds for entry in run.entries)


def _doubts(run: Run, is_locomo: bool) -> Iterator[str]:
    gold, forms = run.columns["gold"], run.key_forms
    if 2 * (empty := _unmarked_empty(run)) > len(run.entries) and not is_locomo:
        yield (
            f"`{gold}` is empty in {empty:,} of {len(run.entries):,} rows, and nothing marks them as "
            "unanswerable. If the gold is another column, give --column gold=NAME."
        )
    offering = [entry.item for entry in run.entries if entry.item.choices and entry.item.golds]
    if 2 * (outside := sum(item.gold not in item.options for item in offering)) > len(offering):
        yield (
            f"`{gold}` names none of the options in {outside:,} of {len(offering):,} rows. Give "
            "--column gold=NAME, or --column choices=- if these are no options."
        )
    if forms[0] in choices.INDEXES and len(forms) > 1:
        yield (
            f"`{gold}` is read as {choices.FORMS[forms[0]]}, but may be {choices.FORMS[forms[1]]}. "
            f"Say which with --column {forms[0]}={gold} or --column {forms[1]}={gold}."
        )


def _runs(document: Document) -> tuple[str, list[Run], bool]:
    """The layout, its rows, and whether they are LoCoMo's. Measurements of answers stay unread."""
    layout = find_layout(document)
    document = document.with_columns(dict.fromkeys(_MEASUREMENTS, columns.UNREAD))
    if layout.NAME == table.NAME and (name := _bare_gold(document)):
        document = document.with_columns({"gold": name})
    runs = layout.runs(document)
    if not runs or not runs[0].entries:
        raise no_questions(document.path)
    for role in "question", "gold":
        if role not in runs[0].columns:
            raise columns.missing(document.path, role, runs[0].table.columns)
    return layout.NAME, runs, _is_locomo(document, layout.NAME, runs[0])


def _bare_gold(document: Document) -> str | None:
    """With no other gold, `answer` or else a solution is the gold, unless something has judged it."""
    rows = document.table
    if systems.by_column(rows, document.options, {}):
        return None
    found = roles.find_columns(rows, document.options, {})
    if "gold" in found:
        return None
    name = found.get("gold_or_answer") or rows.find("final_answer") or rows.find("solution")
    if name and ("verdict" in found or columns.roles_among(rows.columns, {}) & set(_MEASUREMENTS)):
        raise InputError(
            f"{document.path}: `{name}` could be the gold or a system's answer. "
            f"If it is the gold, give --column gold={name}; if not, give the file as --results."
        )
    return name


def no_questions(path: Path) -> InputError:
    return InputError(f"{path}: holds no questions. Give a file with a question and a gold in each row.")


def _items(layout: str, runs: list[Run], is_locomo: bool) -> list[tuple[Row, Item]]:
    """Each row's item. Only a results file may give an item twice."""
    pairs, seen = [], dict[str, Entry]()
    for entry, id in _with_ids(runs, by_group=is_locomo):
        _check_row(entry, seen.setdefault(id, entry), runs[0])
        item = entry.item
        if id != item.id or not item.group:
            item = replace(item, id=id, group=item.group or id)
        if hotpotqa.cites(entry.row):
            cited = hotpotqa.cited(entry.row)
            item = replace(item, group=id, passage="", evidence=cited, raw_evidence=cited)
        pairs.append((entry.row, item if layout in _LOGS else _settled(entry.row, item, runs[0], is_locomo)))
    return pairs


def _with_ids(runs: list[Run], *, by_group: bool) -> Iterator[tuple[Entry, str]]:
    """Rows without ids are numbered from 1, or as LoCoMo's are. Systems share the number of a question."""
    made: dict[tuple[str, str, int], str] = {}
    sizes: Counter[str] = Counter()
    for run in runs:
        asked: Counter[tuple[str, str]] = Counter()
        for entry in run.entries:
            if entry.item.id:
                yield entry, entry.item.id
                continue
            group, question = entry.item.group, entry.item.question
            asked[group, question] += 1
            key = (group, question, asked[group, question])
            if key not in made:
                made[key] = f"{group}:{sizes[group]}" if by_group and group else str(len(made) + 1)
                sizes[group] += 1
            yield entry, made[key]


def _check_row(entry: Entry, first: Entry, run: Run) -> None:
    """`first` is the first row with this one's id."""
    item = entry.item
    if not item.question:
        raise entry.row.error("the question is empty. Fill it in, or remove the row.")
    if "id" in run.columns and not item.id:
        raise entry.row.error("the id is empty. Fill it in, or number the rows with --column id=-.")
    is_the_same = (item.question, item.golds) == (first.item.question, first.item.golds)
    if first is not entry and not (is_the_same and "answer" in run.columns):
        raise entry.row.error(
            f"repeats the id {columns.brief(item.id)} of {first.row.place}. "
            "Give each item its own, or number the rows with --column id=-."
        )


def _settled(row: Row, item: Item, run: Run, is_locomo: bool) -> Item:
    """Decides whether the item is answerable: by its own cell, its benchmark's convention, or its gold."""
    stated = table.stated_answerable(row, run.columns)
    if is_locomo:
        named = locomo.with_category(item)
        item = replace(item, category=named.category) if stated else named
    if stated is not None:
        return item
    as_longmemeval = longmemeval.is_unanswerable(item.id) and run.columns.get("id") == "question_id"
    if as_longmemeval or (item.category == beam.UNANSWERABLE and item.rubric) or not item.golds:
        return replace(item, answerable=False, explanation=item.gold)
    return item


def _is_locomo(document: Document, layout: str, run: Run) -> bool:
    """Whether these are results on LoCoMo: its category numbers, and its layouts, ids or name."""
    categories = {*locomo.CATEGORIES, *locomo.CATEGORIES.values()}
    if "answer" not in run.columns or any(entry.item.category not in categories for entry in run.entries):
        return False
    return layout in _LOCOMO_LAYOUTS or bool(_LOCOMO_SIGNS.search(document.head[:4000]))
