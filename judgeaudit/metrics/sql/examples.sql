-- Every answer behind a figure of the report, once for each judge. Repeats are averaged.
-- A row with no judge is a system's answer as its file gives it; refusals are counted on those.
WITH cases_behind AS NOT MATERIALIZED (
    SELECT
        judge, case_id, item_id, 'probe' AS kind, family, truth, role, answerable, axis, severity, accepted,
        truth = 'right' AS should_pass, label, fools,
        role = 'headline' AND averaged_families.overall IS NOT NULL AS in_truth,
        role = 'headline' AND averaged_families.overall AS overall,
        role = 'headline' AND answerable AND truth <> 'right' AND label IN ('wrong', 'vague', 'partial') AS confirmed,
        CASE
            WHEN role <> 'headline' OR NOT answerable THEN NULL
            WHEN truth = 'vague' THEN 'floor'
            WHEN truth = 'right' AND status = 'standing' THEN 'perfect system'
        END AS scale
    FROM probe_scores
    LEFT JOIN averaged_families USING (judge, family, answerable)
    LEFT JOIN probe_labels USING (case_id)
    LEFT JOIN (SELECT case_id, list_sort(list(fault)) AS fools FROM self_check WHERE is_fooled(likeness) GROUP BY case_id)
        USING (case_id)
    UNION ALL BY NAME
    SELECT
        judge, case_id, item_id, 'answer' AS kind, system, answerable, accepted, credited,
        human AS should_pass, human IS NOT NULL AS labelled, length_band(answer) AS length,
        answerable AND status = 'standing' AS in_corrected_key
    FROM answer_scores
    UNION ALL BY NAME
    SELECT
        case_id, item_id, 'answer' AS kind, system, answerable OR status = 'corrected' AS answerable,
        abstained::INTEGER AS refused
    FROM answers
    UNION ALL BY NAME
    SELECT
        judge, case_id, item_id, kind, nullif(name, '') AS system, accepted,
        kind = 'corrected' AND status = 'corrected' AS in_corrected_key,
        if(kind = 'correction', true, NULL) AS should_pass,
        if(kind = 'correction' AND answerable, 'perfect system', NULL) AS scale
    FROM scores JOIN cases USING (case_id) JOIN answer_key USING (item_id)
    WHERE kind IN ('corrected', 'correction')
    UNION ALL BY NAME
    -- A broken gold with no replacement is a miss for a perfect system, though no judge was asked.
    SELECT
        judge, -1 - answer_key.position AS case_id, item_id, 'broken' AS kind, 'perfect system' AS scale,
        true AS should_pass, 0 AS accepted
    FROM judges, answer_key
    WHERE answerable AND status = 'broken'
),
-- Where repeats disagree, `reply` has one of each outcome.
said AS (
    SELECT judge, case_id, min(cause) AS cause, concat_ws(
        chr(10), min(reply) FILTER (outcome = 'accept'), min(reply) FILTER (outcome = 'reject'),
        min(reply) FILTER (outcome = 'unscored')
    ) AS reply
    FROM (
        SELECT judge, case_id, outcome, cause, coalesce(verdicts.reply, replies.reply) AS reply
        FROM verdicts LEFT JOIN replies USING (call_key)
    )
    GROUP BY judge, case_id
)
SELECT
    behind.*, category, if(status = 'corrected', 'broken', status) AS gold_status,
    1 - behind.accepted AS rejected,
    CASE should_pass WHEN true THEN behind.accepted WHEN false THEN rejected END AS agreed,
    if(scores.scored > 1, (behind.accepted NOT IN (0, 1))::INTEGER, NULL) AS flipped,
    question, coalesce(array_to_string(golds::VARCHAR[], ' OR '), gold) AS gold, answer, note, cause, reply
FROM cases_behind AS behind
JOIN answer_key USING (item_id)
LEFT JOIN cases USING (case_id)
LEFT JOIN scores USING (judge, case_id)
LEFT JOIN said USING (judge, case_id)
