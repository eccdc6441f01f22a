-- Each system's answers to answerable items by the judge's verdict, with their human labels.
-- `accepted` is null where unscored, or where repeats tie.
SELECT
    system, judge, nullif(answer_scores.accepted, 0.5) > 0.5 AS accepted,
    count(*) AS answers, count(human) AS labelled, count(*) FILTER (human) AS "right"
FROM answer_scores
WHERE answerable
GROUP BY ALL
ORDER BY ALL
