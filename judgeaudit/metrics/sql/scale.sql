-- What a system would score that gave only one kind of answer: `vague` ones, `right` ones where the gold
-- stands, or the `corrected` gold where it was wrong. Families weigh as much as the items they cover.
WITH
    covered AS (
        SELECT family, category, count(DISTINCT item_id) AS weight
        FROM by_category(probes)
        WHERE truth IN ('vague', 'right') AND role = 'headline'
        GROUP BY family, category
    ),
    corrected AS (
        FROM scores JOIN cases USING (case_id) JOIN answer_key USING (item_id)
        WHERE kind = 'correction' AND answerable
    ),
    scored AS NOT MATERIALIZED (
        SELECT
            {judge: judge, answers: truth, category: p.category} AS key,
            0 AS block, p.family || coalesce(portion, 1) AS part, weight * coalesce(portion, 1) AS weight,
            group_id, original AS item_id, accepted AS score
        FROM by_category(probe_scores) AS p
        LEFT JOIN portions ON p.case_id = portions.case_id AND judge <> 'recorded'
        JOIN covered ON p.family = covered.family AND p.category IS NOT DISTINCT FROM covered.category
        WHERE answerable AND role = 'headline' AND (truth = 'vague' OR truth = 'right' AND status = 'standing')
        UNION ALL
        SELECT {judge: judge, answers: 'corrected', category: category}, 0, '', 1, group_id, original, accepted
        FROM by_category(corrected)
    )
FROM weighted_rates(scored)
