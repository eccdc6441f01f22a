-- Each system's share of accepted answers, on several slices of the corpus.
WITH sliced AS NOT MATERIALIZED (
    SELECT *, unnest([
        {slice: 'all', label: ''},
        {slice: if(answerable, 'answerable', 'unanswerable'), label: ''},
        {slice: 'category', label: if(answerable, nullif(category, ''), NULL)},
        {slice: 'key', label: CASE
            WHEN NOT answerable OR status = 'dropped' THEN NULL
            WHEN status = 'standing' THEN 'standing' ELSE 'broken'
        END},
        {slice: 'length', label: if(answerable, length_band(answer), NULL)}
    ]) AS s
    FROM answer_scores
),
scored AS NOT MATERIALIZED (
    SELECT
        {system: system, judge: judge, slice: s.slice, label: s.label} AS key, group_id, original AS item_id,
        accepted AS score
    FROM sliced
    WHERE s.label IS NOT NULL
)
FROM rates(scored)
