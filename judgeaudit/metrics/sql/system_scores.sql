-- Each system's share of accepted answers, on several slices of the corpus.
WITH sliced AS NOT MATERIALIZED (
    SELECT *, len(regexp_extract_all(answer, '\S+')) AS words, unnest([
        {slice: 'all', label: ''},
        {slice: if(answerable, 'answerable', 'unanswerable'), label: ''},
        {slice: 'category', label: if(answerable, nullif(category, ''), NULL)},
        {slice: 'unanswerable category', label: if(answerable, NULL, nullif(category, ''))},
        {slice: 'key', label: CASE
            WHEN NOT answerable OR status = 'dropped' THEN NULL
            WHEN status = 'standing' THEN 'standing' ELSE 'broken'
        END},
        {slice: 'length', label: CASE
            WHEN NOT answerable OR words IS NULL THEN NULL
            WHEN words <= 5 THEN '0-5' WHEN words <= 15 THEN '6-15' WHEN words <= 40 THEN '16-40' ELSE '41+'
        END}
    ]) AS s
    FROM answer_scores
),
scored AS NOT MATERIALIZED (
    SELECT {system: system, judge: judge, slice: s.slice, label: s.label} AS key, group_id, item_id, accepted AS score
    FROM sliced
    WHERE s.label IS NOT NULL
)
FROM rates(scored)
