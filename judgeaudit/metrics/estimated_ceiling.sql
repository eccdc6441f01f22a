-- What the review sample of the corpus with $checksum has shown, by stratum and category.
-- Only the part that the reviewer has reached counts as sampled. An item further on that happens to be
-- decided was most likely decided because it looked wrong, and would bias the estimate.
WITH outcomes AS (
    SELECT
        drawn.*,
        position <= sample.size AS drawn,
        item_id IN (FROM decision_log SELECT item_id WHERE checksum = $checksum AND queue = 'sample') AS shown,
        coalesce(decisions.action, filed.action, filed_action) AS action
    FROM gold_samples AS sample
    JOIN gold_sample_items AS drawn USING (draw)
    LEFT JOIN decisions USING (checksum, item_id)
    LEFT JOIN (
        SELECT item_id, arg_min(action, action IN ('keep', 'cite')) AS action
        FROM corrections
        WHERE $checksum = (SELECT value ->> '$' FROM run WHERE name = 'corpus_checksum')
        GROUP BY item_id
    ) AS filed USING (item_id)
    WHERE sample.checksum = $checksum
),

reach AS (
    SELECT coalesce(
        if(count(action) = count(*), max(position), max(position) FILTER (shown AND action IS NOT NULL)), 0
    ) AS last
    FROM outcomes
    WHERE drawn
),

marked AS (
    SELECT
        *,
        action IN ('keep', 'cite') AS sound,
        action IN ('replace', 'add', 'broken') AS broken,
        action = 'drop' AS dropped,
        coalesce(position <= last, true) AS reached
    FROM outcomes, reach
)

SELECT
    stratum,
    category,
    count(*) AS size,
    count(*) FILTER (drawn) AS drawn,
    count(*) FILTER (reached AND sound) AS sound,
    count(*) FILTER (reached AND broken) AS broken,
    count(*) FILTER (reached AND dropped) AS dropped,
    count(*) FILTER (reached AND action IS NULL) AS skipped,
    count(*) FILTER (sound) AS known_sound,
    count(*) FILTER (broken) AS known_broken,
    count(*) FILTER (dropped) AS known_dropped
FROM marked
GROUP BY stratum, category
ORDER BY category, stratum
