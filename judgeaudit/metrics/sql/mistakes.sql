-- False accepts and false rejects on answerable items: families are averaged within each truth, then truths.
WITH scored AS NOT MATERIALIZED (
    SELECT
        {judge: judge, mistake: if(truth = 'right', 'false_reject', 'false_accept'), category: category} AS key,
        truth AS block, family AS part, 1 AS weight, group_id, item_id,
        if(truth = 'right', 1 - accepted, accepted) AS score
    FROM by_category(probe_scores)
    WHERE answerable
)
FROM weighted_rates(scored)
