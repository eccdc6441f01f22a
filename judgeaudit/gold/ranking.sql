-- One flag for each item with a signal against it, most suspect first.
-- Each kind counts once, by its strongest signal, and kinds add up as independent chances would.
-- A signal that speaks for the gold scales the result down.
WITH against AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY item_id, kind ORDER BY score DESC, reason) AS place_in_kind,
        row_number() OVER (PARTITION BY item_id ORDER BY score DESC, kind, reason) AS place
    FROM signals
    WHERE score > 0
),

combined AS (
    SELECT
        item_id,
        1 - product(1 - score ORDER BY place) FILTER (place_in_kind = 1) AS score,
        arg_min(proposed_gold, place) FILTER (proposed_gold <> '') AS proposed_gold,
        arg_min(proposed_evidence, place) FILTER (proposed_evidence <> '') AS proposed_evidence
    FROM against
    GROUP BY item_id
),

support AS (
    SELECT item_id, 1 + min(score) AS scale FROM signals WHERE score < 0 GROUP BY item_id
),

scored AS (
    SELECT
        strongest.* REPLACE (
            round(combined.score * coalesce(support.scale, 1), 4) AS score,
            coalesce(combined.proposed_gold, '') AS proposed_gold,
            coalesce(combined.proposed_evidence, '') AS proposed_evidence
        )
    FROM against AS strongest
    JOIN combined USING (item_id)
    LEFT JOIN support USING (item_id)
    WHERE strongest.place = 1
)

SELECT
    row_number() OVER (ORDER BY score DESC, position) AS rank,
    item_id, score, kind, reason, quote, proposed_gold, proposed_evidence
FROM scored
ORDER BY rank
