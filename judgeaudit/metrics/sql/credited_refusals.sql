-- Refusals of answerable items that the judge accepted, by their wording.
SELECT system, judge, coalesce(trim(answer), '') AS answer, count(*) AS answers
FROM answer_scores
WHERE credited
GROUP BY ALL
ORDER BY system, judge, answers DESC, answer
