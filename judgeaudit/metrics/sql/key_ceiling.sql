-- The share of answerable items with no confirmed error. Dropped items leave the denominator.
SELECT
    shown AS category,
    1 - count(*) FILTER (status <> 'standing') / count(*) AS value,
    count(*) AS items,
    count(*) FILTER (status = 'corrected') AS corrected,
    count(*) FILTER (status = 'broken') AS broken
FROM answer_key, unnest([NULL, category]) AS categories(shown)
WHERE answerable AND status <> 'dropped' AND shown IS DISTINCT FROM ''
GROUP BY shown
ORDER BY shown
