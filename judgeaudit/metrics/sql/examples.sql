-- A few real verdicts behind every rate: two of each outcome by family or system, and by whatever they are sliced by.
-- Only the twenty largest categories get their own. A fixed scramble of the ids chooses them.
WITH
    largest AS (SELECT category FROM items GROUP BY category ORDER BY count(*) DESC, category LIMIT 20),
    chosen AS (
        SELECT
            judge,
            unnest(arg_min(
                {case_id: case_id, repeat: repeat}, (case_id::BIGINT * 2654435761 % 4294967296) * 1000 + repeat,
                2
            ), recursive := true)
        FROM verdicts
        JOIN cases USING (case_id)
        JOIN answer_key USING (item_id)
        LEFT JOIN answer_details USING (case_id)
        WHERE kind IN ('probe', 'answer') AND (repeat = 0 OR outcome = 'unscored')
        GROUP BY
            judge, kind, name, outcome, answerable, axis, severity, abstained, human, builtin_outcome,
            kind = 'answer' AND status = 'standing', if(kind = 'answer', length_band(answer), NULL),
            if(category IN (FROM largest), category, NULL)
    )
SELECT
    judge, kind, name, item_id, category, answerable, axis, severity, abstained, human, answer_key.status, outcome, cause,
    question, coalesce(array_to_string(golds::VARCHAR[], ' OR '), gold) AS gold, answer, note,
    coalesce(verdicts.reply, replies.reply) AS reply
FROM chosen
JOIN verdicts USING (judge, case_id, repeat)
JOIN cases USING (case_id)
JOIN answer_key USING (item_id)
LEFT JOIN answer_details USING (case_id)
LEFT JOIN replies USING (call_key)
ORDER BY judge, case_id, repeat
