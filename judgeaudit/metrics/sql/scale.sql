-- What a system would score that gave only one kind of answer: `vague` ones, `right` ones where the gold
-- stands, or the `corrected` gold where it was wrong. Families weigh as much as the items they cover.
WITH
    covered AS (
        SELECT family, shown, count(DISTINCT item_id) AS weight
        FROM probes, unnest([NULL, category]) AS categories(shown)
        WHERE truth IN ('vague', 'right')
        GROUP BY family, shown
    ),
    scored AS NOT MATERIALIZED (
        SELECT
            {judge: judge, answers: truth, category: shown} AS key,
            0 AS block, family AS part, weight, group_id, item_id, accepted AS score
        FROM probe_scores
        JOIN covered USING (family)
        WHERE answerable AND (truth = 'vague' OR truth = 'right' AND status = 'standing')
            AND (shown IS NULL OR shown = category AND shown <> '')
        UNION ALL
        SELECT {judge: judge, answers: 'corrected', category: shown}, 0, '', 1, group_id, item_id, accepted
        FROM scores
        JOIN cases USING (case_id)
        JOIN items USING (item_id), unnest([NULL, category]) AS categories(shown)
        WHERE kind = 'correction' AND answerable AND shown IS DISTINCT FROM ''
    )
FROM weighted_rates(scored)
