-- Verdicts that are neither accept nor reject, by cause.
SELECT judge, coalesce(cause, 'unknown') AS cause, count(*) AS verdicts
FROM verdicts
WHERE outcome = 'unscored'
GROUP BY ALL
ORDER BY judge, verdicts DESC, cause
