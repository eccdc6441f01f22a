-- Answers whose verdict differs under `other`: another judge, or the same judge with the corrected key.
WITH said AS (
    SELECT judge, kind, name AS system, item_id, nullif(accepted, 0.5) > 0.5 AS accepted
    FROM scores JOIN cases USING (case_id)
    WHERE kind IN ('answer', 'corrected')
)
SELECT
    system, a.judge, if(b.kind = 'corrected', 'corrected key', b.judge) AS other, item_id,
    b.accepted AS gained
FROM said AS a
JOIN said AS b USING (system, item_id)
JOIN items USING (item_id)
WHERE a.kind = 'answer' AND a.accepted <> b.accepted
    AND if(b.kind = 'corrected', a.judge = b.judge, a.judge <> b.judge AND answerable)
ORDER BY system, a.judge, other, position
