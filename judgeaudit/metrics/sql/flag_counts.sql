-- The flags of each kind and score, and how many of them a correction has dealt with.
SELECT kind, score, count(*) AS flags, count(*) FILTER (item_id IN (SELECT item_id FROM corrections)) AS decided
FROM flags
GROUP BY ALL
ORDER BY ALL
