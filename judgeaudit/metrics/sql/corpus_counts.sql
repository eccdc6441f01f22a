-- The corpus's size, and what the corrections took out of its key. A null category is all of it.
SELECT
    category, count(*) AS items, count(*) FILTER (answerable) AS answerable,
    count(DISTINCT group_id) AS groups, count(*) FILTER (item_id <> original) AS repeated,
    count(*) FILTER (answerable AND status = 'dropped') AS dropped,
    count(*) FILTER (status IN ('broken', 'dropped')) AS without_gold,
    count(*) FILTER (NOT answerable AND status = 'corrected') AS made_answerable
FROM by_category(answer_key)
GROUP BY category
ORDER BY category
