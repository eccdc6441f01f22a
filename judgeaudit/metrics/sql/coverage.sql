-- The items that a system answered, and (with a judge) those that count towards its score.
SELECT
    system, NULL AS judge,
    count(*) FILTER (answerable) AS answerable, count(*) FILTER (NOT answerable) AS unanswerable
FROM answers
GROUP BY system
UNION ALL
SELECT system, judge, count(*) FILTER (answerable), count(*) FILTER (NOT answerable)
FROM answer_scores
GROUP BY system, judge
ORDER BY ALL
