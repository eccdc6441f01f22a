-- The share accepted of each truth: the mean of its families' rates. A null category is all of them.
WITH scored AS NOT MATERIALIZED (
    SELECT
        {judge: judge, answerable: answerable, truth: truth, category: category} AS key,
        truth AS block, family AS part, 1 AS weight, group_id, item_id, accepted AS score
    FROM by_category(probe_scores)
)
FROM weighted_rates(scored)
