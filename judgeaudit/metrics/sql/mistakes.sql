-- False accepts and false rejects on answerable items: families are averaged within each truth, then truths.
-- For right probes the score is one less the share accepted.
WITH keyed AS NOT MATERIALIZED (
    SELECT
        {judge: judge, mistake: if(truth = 'right', 'false_reject', 'false_accept'), category: category} AS key,
        truth AS block, (family, portion) AS part, weight * portion AS weight, group_id, asked, n, items,
        if(truth = 'right', n - t.total, t.total) AS total,
        if(truth = 'right', n - 2 * t.total + t.squares, t.squares) AS squares
    FROM by_category(probe_tallies) AS t
    JOIN averaged_families USING (judge, family, answerable)
    WHERE overall AND role = 'headline'
)
FROM tallied_rates(keyed)
