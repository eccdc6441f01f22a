-- The share accepted of each truth: the mean of its families' rates. A null category is all of them.
WITH keyed AS NOT MATERIALIZED (
    SELECT
        {judge: judge, answerable: answerable, truth: truth, category: category} AS key,
        truth AS block, (family, portion) AS part, weight * portion AS weight, group_id, asked, n, items, total, squares
    FROM by_category(probe_tallies)
    JOIN averaged_families USING (judge, family, answerable)
    WHERE role = 'headline'
)
FROM tallied_rates(keyed)
