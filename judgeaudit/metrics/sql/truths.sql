-- The share accepted of each truth: the mean of its families' rates. A null category is all of them.
WITH scored AS NOT MATERIALIZED (
    SELECT
        {judge: judge, answerable: answerable, truth: truth, category: shown} AS key,
        truth AS block, family AS part, 1 AS weight, group_id, item_id, accepted AS score
    FROM probe_scores, unnest([NULL, category]) AS categories(shown)
    WHERE shown IS DISTINCT FROM ''
)
FROM weighted_rates(scored)
