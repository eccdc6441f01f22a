-- Refusals of answerable items that the judge accepted (by majority, with repeats), by their wording.
-- The detector does not see the gold, so an answer that it took for a refusal is let off if it gives the gold.
SELECT system, judge, coalesce(trim(answer), '') AS answer, count(*) AS answers
FROM answer_scores JOIN (SELECT item_id, gold FROM items) USING (item_id)
WHERE answerable AND abstained AND accepted > 0.5 AND NOT (
    abstained_by = 'the built-in detector'
    AND if(len(gold) > 3, contains(spaced(answer), spaced(gold)), spaced(answer) = spaced(gold))
)
GROUP BY ALL
ORDER BY system, judge, answers DESC, answer
