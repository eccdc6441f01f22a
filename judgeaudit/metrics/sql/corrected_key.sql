-- Each system's score with corrected golds judged afresh. Dropped and still broken items are left out,
-- and so are corrected ones where the judge cannot be asked again.
WITH
    again AS (
        SELECT judge, name AS system, item_id, accepted
        FROM scores JOIN cases USING (case_id)
        WHERE kind = 'corrected'
    ),
    scored AS NOT MATERIALIZED (
        SELECT
            {system: system, judge: judge} AS key, group_id, original AS item_id,
            if(status = 'standing', answer_scores.accepted, again.accepted) AS score
        FROM answer_scores
        LEFT JOIN again USING (judge, system, item_id)
        WHERE (status = 'corrected' OR status = 'standing' AND answerable)
            AND EXISTS (FROM answer_key WHERE status <> 'standing')
    )
FROM rates(scored)
