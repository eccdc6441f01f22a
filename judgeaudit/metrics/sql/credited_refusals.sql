-- Refusals of answerable items that the judge accepted (by majority, with repeats), by their wording.
SELECT system, judge, coalesce(trim(answer), '') AS answer, count(*) AS answers
FROM answer_scores
WHERE answerable AND abstained AND accepted > 0.5
GROUP BY ALL
ORDER BY system, judge, answers DESC, answer
