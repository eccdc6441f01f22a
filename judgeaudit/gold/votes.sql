-- A signal for each item on which the systems' `ballots` speak against the gold.
WITH errors AS (
    -- An error that every system makes may be the key's, so it says little of who copies whom.
    SELECT item_id, system, rival, miss, if(min(miss) OVER (PARTITION BY item_id) > 0.5, 0.2, 1) AS worth
    FROM ballots
    QUALIFY miss > 0.5
),

totals AS (SELECT system, sum(worth) AS errors FROM errors GROUP BY system),

likeness AS (
    SELECT one.system, other.system AS twin, sum(one.worth) AS shared
    FROM errors AS one
    JOIN errors AS other ON one.item_id = other.item_id AND one.rival IS NOT DISTINCT FROM other.rival
    WHERE one.system <> other.system
    GROUP BY ALL
),

-- Unrelated models share up to two fifths of their errors. Those that share four fifths are one voice.
copies AS (
    SELECT likeness.system, sum(least(greatest(shared / (own.errors + twin.errors - shared + 2) / 0.4 - 1, 0), 1)) AS copies
    FROM likeness
    JOIN totals AS own ON own.system = likeness.system
    JOIN totals AS twin ON twin.system = likeness.twin
    GROUP BY ALL
),

-- A system's ability is how seldom it misses, on a log scale.
voters AS (
    SELECT
        system,
        1 / (1 + coalesce(any_value(copies), 0)) AS voice,
        round(-ln((sum(miss) + 1) / (count(*) + 2)), 9) AS ability
    FROM ballots
    LEFT JOIN copies USING (system)
    GROUP BY system
),

rivals AS (
    SELECT
        item_id, rival AS best_rival, max(proposal) AS offer, count(*) AS agreeing, sum(voice) AS voices,
        round(sum(voice * ability), 9) AS weight
    FROM ballots
    JOIN voters USING (system)
    WHERE rival IS NOT NULL
    GROUP BY item_id, rival
    QUALIFY row_number() OVER (PARTITION BY item_id ORDER BY weight DESC, rival) = 1
),

polls AS (
    SELECT
        item_id, category, trust, quote, best_rival, offer, voices, coalesce(agreeing, 0) AS agreeing,
        count(*) AS systems, countif(miss > 0.5) AS misses, systems - misses AS hits, countif(misjudged) AS misjudged,
        sum(voice * ability * miss) / sum(voice * ability) AS missing,
        coalesce(any_value(weight), 0) / sum(voice * ability) AS backing,
        -- One more voice is imagined for the gold, so that a few systems count for less than many.
        sum(voice) / (sum(voice) + 1) AS turnout,
        -- Above 0 where the stronger systems are those that miss.
        if(systems >= 5 AND isfinite(corr(ability, miss)), corr(ability, miss), 0) AS inversion
    FROM ballots
    JOIN voters USING (system)
    LEFT JOIN rivals USING (item_id)
    GROUP BY item_id, category, trust, quote, best_rival, offer, voices, agreeing
),

marked AS (
    SELECT *, inversion >= 0.6 AND misses >= 2 AS inverted, (missing > 0.9)::INTEGER AS suspect
    FROM polls
),

weighed AS (
    SELECT
        *,
        -- A tempting wrong answer wins narrow majorities too. The fewer those are, the more a sweeping one says.
        greatest(1.1 * (countif(backing >= 0.8) OVER () + 1) / (countif(backing >= 0.5) OVER () + 2), 0.3) AS level,
        1 - avg(missing) OVER () AS accuracy,
        -- Errors cluster in categories. Each is drawn toward the whole key, as by fifty more items.
        avg(suspect) OVER () AS usual,
        avg(suspect) OVER in_category AS rate,
        coalesce(
            (sum(suspect) OVER in_category / nullif(usual, 0) + 50) / (count(*) OVER in_category + 50), 1
        ) AS lift
    FROM marked
    WINDOW in_category AS (PARTITION BY category)
),

doubted AS (
    SELECT
        *,
        CASE
            WHEN agreeing < 2 OR backing < missing / 2 THEN 'hard'
            WHEN missing >= 0.75 THEN 'wrong key'
            ELSE 'several'
        END AS looks_like,
        -- A miss says something by itself only as far as the systems are usually right.
        missing ** 3 * turnout ** 2 * (2 * accuracy + backing) / 3 * (1 + inversion / 5) AS dissent,
        round(1 - exp(-dissent * trust * level * lift), 6) AS score
    FROM weighed
    WHERE misses >= 2 AND (agreeing >= 2 OR hits = 0 OR inverted)
)

SELECT
    * REPLACE (least(greatest(score, 0.0001), 0.9) AS score),
    'consensus' AS kind, best_rival AS rival,
    agreeing >= 2 AND voices < agreeing * 0.6 AS has_copies,
    lift >= 1.5 AS is_rife,
    if(missing > 0.9 AND backing >= 0.8 AND (level >= 0.7 OR lift >= 3), offer, '') AS proposal
FROM doubted
UNION ALL BY NAME
SELECT item_id, 0.02 AS score, 'judge' AS kind, 'judge' AS looks_like, systems, misjudged, quote, '' AS proposal
FROM polls
WHERE misjudged >= greatest(2, systems / 2)
ORDER BY item_id, kind
