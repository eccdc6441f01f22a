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

support AS (SELECT item_id, 1 + min(score) AS scale FROM signals WHERE score < 0 GROUP BY item_id),

combined AS (
    SELECT
        item_id, position,
        round((1 - product(1 - score ORDER BY place) FILTER (place_in_kind = 1)) * coalesce(scale, 1), 4) AS score,
        arg_min(kind, place) AS kind, arg_min(reason, place) AS reason, arg_min(quote, place) AS quote,
        coalesce(arg_min(proposed_gold, place) FILTER (proposed_gold <> ''), '') AS proposed_gold,
        coalesce(arg_min(proposed_evidence, place) FILTER (proposed_evidence <> ''), '') AS proposed_evidence
    FROM against
    LEFT JOIN support USING (item_id)
    GROUP BY item_id, position, scale
)

SELECT row_number() OVER (ORDER BY score DESC, position) AS rank, * EXCLUDE (position)
FROM combined
ORDER BY rank
