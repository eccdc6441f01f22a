-- The share of answerable items with no confirmed error. Dropped items leave the denominator.
SELECT
    category,
    1 - count(*) FILTER (status <> 'standing') / count(*) AS value,
    count(*) AS items,
    count(*) FILTER (status = 'corrected') AS corrected,
    count(*) FILTER (status = 'broken') AS broken
FROM by_category(answer_key)
WHERE answerable AND status <> 'dropped'
GROUP BY category
ORDER BY category
