"""Plants fresh errors in clean LoCoMo items; prints recall by kind, and how many proposals restore the item.

An error is recalled when it lifts its item to a score that is in the top tenth of the unchanged key.
The items come from the conversations with an error list, less those on the list or in that tenth already.
"""

import random
import re
from dataclasses import replace
from datetime import timedelta

from judgeaudit.facts import (
    MONTHS,
    find_dates,
    find_names,
    find_quantities,
    normalize,
    number_in_words,
    parse_date,
    split_list,
    stems,
)
from judgeaudit.gold.check import check_key
from judgeaudit.store import Store
from tests.benchmarks.gold_errors import labelled

INVENTED = ("Brightwater", "Halloran", "Kestrel Point", "Marlowe", "Quillon Park", "Tamsworth")


def moved(text, rng):
    """The text with its only calendar date moved, in the date's own granularity."""
    dates = find_dates(text)
    if len(dates) != 1 or dates[0].period is None or len(dates[0].anchors) > 1:
        return None
    mention = dates[0].anchors[0] if dates[0].anchors else dates[0]
    day, sign = mention.period.first, rng.choice((-1, 1))
    if mention.period.granularity == "day":
        day += timedelta(sign * rng.choice((14, 21, 35) if dates[0].anchors else (2, 3, 7, 14, 35)))
        new = f"{day.day} {MONTHS[day.month - 1]} {day.year}"
    elif mention.period.granularity == "month":
        year, month = divmod(day.year * 12 + day.month - 1 + sign * rng.choice((1, 2, 3)), 12)
        new = f"{MONTHS[month]} {year}"
    elif mention.period.granularity == "year":
        new = str(day.year + sign * rng.choice((1, 2)))
    else:
        return None
    return text[: mention.start] + new + text[mention.end :]


def with_gold(item, gold):
    return replace(item, golds=(gold,)) if gold else None


def renumbered(item, rng, *, duration):
    found = [q for q in find_quantities(item.gold) if bool(q.days) == duration and not q.ordinal]
    if len(found) != 1 or not item.question.startswith("How") or found[0].approximate:
        return None
    old = found[0]
    value = int(old.value) * rng.choice((2, 3)) if duration else int(old.value) + rng.choice((1, 2))
    new = (number_in_words(value) if old.in_words else str(value)) + (f" {old.unit}s" if old.unit else "")
    return with_gold(item, item.gold[: old.start] + new + item.gold[old.end :])


def date_in_gold(item, corpus, rng):
    return with_gold(item, moved(item.gold, rng)) if item.question.startswith("When") else None


def date_in_question(item, corpus, rng):
    question = moved(item.question, rng)
    return question and replace(item, question=question)


def duration(item, corpus, rng):
    return renumbered(item, rng, duration=True)


def count(item, corpus, rng):
    return renumbered(item, rng, duration=False)


def other_speaker(item, corpus, rng):
    speakers = corpus.conversations[item.group].speakers
    named = [name for name in speakers if name in item.question]
    if len(named) != 1:
        return None
    return replace(item, question=item.question.replace(named[0], speakers[1 - speakers.index(named[0])]))


def invented_name(item, corpus, rng):
    names = [name for name in find_names(item.gold) if name in corpus.evidence_text(item)]
    return with_gold(item, item.gold.replace(names[0], rng.choice(INVENTED))) if names else None


def short_golds(item, corpus):
    """Golds of a few words, with no digits, that other items of the conversation have."""
    own = set(stems(f"{item.question} {item.gold} {corpus.evidence_text(item)}"))
    golds = (other.gold for other in corpus.items if other.group == item.group and other.answerable)
    return [g for g in golds if re.fullmatch(r"[a-z]+(?: [a-z]+){0,2}", g) and own.isdisjoint(stems(g))]


def another_items_gold(item, corpus, rng):
    is_short = item.question.startswith("What") and len(item.gold.split()) <= 3
    return with_gold(item, rng.choice(short_golds(item, corpus))) if is_short else None


def list_item_added(item, corpus, rng):
    parts = split_list(item.gold)
    return with_gold(item, ", ".join((*parts, rng.choice(short_golds(item, corpus))))) if parts[1:] else None


def list_item_dropped(item, corpus, rng):
    parts = list(split_list(item.gold))
    parts.pop(rng.randrange(len(parts)))
    return with_gold(item, ", ".join(parts)) if len(parts) > 1 else None


def empty_gold(item, corpus, rng):
    return replace(item, golds=("",))


def marked_unanswerable(item, corpus, rng):
    return replace(item, golds=(), answerable=False, trap=item.gold) if len(item.evidence) == 1 else None


def citation(item, corpus, rng):
    source = corpus.conversations[item.group]
    if len(item.evidence) != 1 or item.evidence[0] not in source.position:
        return None
    at = source.position[item.evidence[0]] + rng.choice((-1, 1, -10, 10))
    cited = (source.turns[at % len(source.turns)].id,)
    return replace(item, evidence=cited, raw_evidence=cited)


PLANTS = (
    *(date_in_gold, date_in_question, duration, count, other_speaker, invented_name, another_items_gold),
    *(list_item_added, list_item_dropped, empty_gold, marked_unanswerable, citation),
)


def restores(flag, original):
    """Whether the proposal is the original turn, the very same period or number, or the same words."""
    if flag.kind == "citation":
        return flag.proposed_evidence[:1] == original.evidence
    for meaning in (parse_date, lambda text: [(q.value, q.days) for q in find_quantities(text)]):
        if meaning(original.gold):
            return meaning(flag.proposed_gold) == meaning(original.gold)
    return set(normalize(flag.proposed_gold).split()) - {"and"} == set(normalize(original.gold).split()) - {
        "and"
    }


def flags_of(corpus):
    with Store.memory() as store:
        return check_key(store, corpus)


def trial(plant, corpus, clean, cut):
    """The planted items, the flags that recall them, and those flags' proposals for the thing changed."""
    rng = random.Random(plant.__name__)
    planted = tuple(filter(None, (plant(item, corpus, rng) for item in clean)))
    flags = flags_of(replace(corpus, items=planted))
    if plant is citation:
        recalled = [flag for flag in flags if flag.proposed_evidence]
        return planted, recalled, [replace(flag, kind="citation") for flag in recalled]
    recalled = [flag for flag in flags if flag.score >= cut and flag.kind != "citation"]
    return planted, recalled, [flag for flag in recalled if flag.proposed_gold]


def clean_items(corpus, known):
    """Answerable items with no known error, and the score at which the top tenth ends."""
    answerable = [item for item in corpus.items if item.answerable]
    flags = flags_of(replace(corpus, items=tuple(answerable)))
    cut = flags[len(answerable) // 10 - 1].score
    suspect = {flag.item_id for flag in flags if flag.score >= cut}
    return [item for item in answerable if item.id not in known and item.id not in suspect], cut


def main():
    corpus, errors, citations = labelled()
    clean, cut = clean_items(corpus, errors | set(citations))
    print(f"{len(clean)} clean items; the top tenth ends at a score of {cut}")
    print(f"{'planted error':22}{'items':>6}{'recall':>8}{'proposals':>11}{'restore':>9}")
    for plant in PLANTS:
        planted, recalled, proposals = trial(plant, corpus, clean, cut)
        restored = sum(restores(flag, corpus.by_id[flag.item_id]) for flag in proposals)
        share = f"{restored / len(proposals):.0%}" if proposals else "-"
        name, recall = plant.__name__.replace("_", " "), len(recalled) / len(planted)
        print(f"{name:22}{len(planted):6}{recall:8.0%}{len(proposals):11}{share:>9}")


if __name__ == "__main__":
    main()
