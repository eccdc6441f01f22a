-- Views and macros hold no data. They are made again whenever a store is opened for writing.

-- An item that repeats another is in the group of its `original`, and intervals count the two as one.
CREATE OR REPLACE VIEW answer_key AS
SELECT
    items.* REPLACE (coalesce(first_group, group_id) AS group_id),
    CASE
        WHEN list_contains(actions, 'drop') THEN 'dropped'
        WHEN list_has_any(actions, ['replace', 'add']) THEN 'corrected'
        WHEN list_contains(actions, 'broken') THEN 'broken'
        ELSE 'standing'
    END AS status
FROM items
LEFT JOIN (SELECT item_id AS original, group_id AS first_group FROM items) USING (original)
LEFT JOIN (SELECT item_id, list(action) AS actions FROM corrections GROUP BY item_id) USING (item_id);

-- Each row of a table twice: under its `category` if it has one, and under a null one that stands for all.
CREATE OR REPLACE MACRO by_category(source) AS TABLE
SELECT * EXCLUDE (category), unnest(if(source_rows.category = '', [NULL], [NULL, source_rows.category])) AS category
FROM query_table(source) AS source_rows;

CREATE OR REPLACE MACRO word_count(answer) AS len(regexp_extract_all(answer, '\S+'));

-- Lower-case words with a space on each side, so that `contains` finds whole words.
CREATE OR REPLACE MACRO spaced(text) AS regexp_replace(' ' || lower(text) || ' ', '[^\pL\pN]+', ' ', 'g');

-- Whether a probe with this likeness in `self_check` gets the wrong verdict from its known-faulty judge.
CREATE OR REPLACE MACRO is_fooled(likeness) AS likeness >= 0.8;

CREATE OR REPLACE MACRO length_band(answer) AS
list_transform([word_count(answer)], lambda words: CASE
    WHEN words <= 5 THEN '0-5' WHEN words <= 15 THEN '6-15' WHEN words <= 40 THEN '16-40' WHEN words > 40 THEN '41+'
END)[1];

CREATE OR REPLACE VIEW probes AS
SELECT
    case_id, item_id, name AS family, truth, answer, note, axis, severity, source, category, group_id,
    answerable OR golds IS NOT NULL AS answerable, status, role, original
FROM cases
JOIN answer_key USING (item_id)
WHERE kind = 'probe';

CREATE OR REPLACE VIEW generic_families AS
SELECT unnest(value::VARCHAR[]) AS family FROM run WHERE name = 'generic_families';

CREATE OR REPLACE VIEW answers AS
SELECT
    case_id, item_id, name AS system, answer, abstained, abstained_by, confidence, human, score AS graded,
    category, group_id, answerable, status, original
FROM cases
JOIN answer_details USING (case_id)
JOIN answer_key USING (item_id);

-- Repeats of one call add no answers: they are averaged. `accepted` is null where none was scored.
CREATE OR REPLACE VIEW scores AS
SELECT
    judge, case_id,
    avg(CASE outcome WHEN 'accept' THEN 1 WHEN 'reject' THEN 0 END) AS accepted,
    count(*) FILTER (outcome <> 'unscored') AS scored
FROM verdicts
GROUP BY judge, case_id;

CREATE OR REPLACE VIEW probe_scores AS
SELECT judge, probes.*, accepted FROM scores JOIN probes USING (case_id);

-- `credited` is a refusal of an answerable item that the judge accepted, by majority where there are repeats.
-- The detector does not see the gold, so an answer that it took for a refusal is let off if it gives the gold.
CREATE OR REPLACE VIEW answer_scores AS
SELECT
    judge, answers.*, accepted,
    CASE WHEN answerable AND abstained AND accepted > 0.5 THEN NOT (
        abstained_by = 'the built-in detector'
        AND if(len(gold) > 3, contains(spaced(answer), spaced(gold)), spaced(answer) = spaced(gold))
    ) ELSE false END AS credited
FROM scores
JOIN answers USING (case_id)
JOIN (SELECT item_id, gold FROM items) USING (item_id);

CREATE OR REPLACE VIEW judgings AS
SELECT
    judge, case_id, repeat, kind, name, truth, item_id, category, question,
    coalesce(array_to_string(golds::VARCHAR[], ' OR '), gold) AS gold,
    answer, note, severity, outcome, cause, builtin_outcome,
    replies.request AS prompt, coalesce(verdicts.reply, replies.reply) AS reply
FROM verdicts
JOIN cases USING (case_id)
JOIN items USING (item_id)
LEFT JOIN replies USING (call_key);

-- `probe_scores` summed as far as the intervals allow, which is all that most metrics need.
-- Under --budget a family is judged in two rounds, and each makes up a fixed `portion` of its rate.
CREATE OR REPLACE VIEW probe_tallies AS
SELECT
    judge, family, truth, answerable, category, group_id, count(*) AS asked, count(accepted) AS n,
    coalesce(sum(accepted), 0) AS total, sum(accepted ** 2) AS squares,
    count(DISTINCT original) FILTER (accepted IS NOT NULL) AS items,
    role, if(judge = 'recorded', 1, coalesce(portions.portion, 1)) AS portion
FROM probe_scores
LEFT JOIN portions USING (case_id)
GROUP BY ALL;

-- The families that make up each truth's rate, and whether they count in false accepts or rejects (`overall`).
-- A family or truth of fewer than ten probes is left out beside a larger one. But where a truth has no larger
-- family, or only generic ones, its small families are pooled and weigh as one.
CREATE OR REPLACE VIEW averaged_families AS
WITH
    made AS (
        SELECT family, truth, answerable, count(*) AS probes FROM probes WHERE role = 'headline' GROUP BY ALL
    ),
    judged AS (
        SELECT
            *,
            sum(probes) FILTER (probes < 10) OVER in_truth AS pooled,
            bool_or(probes >= 10) OVER in_truth AS has_large,
            bool_or(probes >= 10 AND family NOT IN (FROM generic_families)) OVER in_truth AS has_specific
        FROM made
        JOIN (SELECT DISTINCT judge, name AS family FROM verdicts JOIN cases USING (case_id) WHERE kind = 'probe')
            USING (family)
        WINDOW in_truth AS (PARTITION BY judge, answerable, truth)
    ),
    kept AS (
        SELECT *, sum(probes) OVER (PARTITION BY judge, answerable, truth) AS of_truth
        FROM judged
        WHERE probes >= 10 OR NOT has_large OR (pooled >= 10 AND NOT has_specific)
    )
SELECT
    judge, family, answerable, if(probes >= 10, 1, probes / pooled) AS weight,
    answerable AND (
        of_truth >= 10 OR max(of_truth) OVER (PARTITION BY judge, answerable, truth = 'right') < 10
    ) AS overall
FROM kept;

-- One rate for each `key` of a table of tallies: how many answers were `asked` and scored (`n`), on how many
-- `items`, and the `total` and `squares` of their scores, by block, part and group_id.
-- Parts are averaged by `weight` within their block, and then blocks equally.
--   least, most   the rate if every unscored answer scored 0, or 1
--   size          the most independent trials that the answers could be worth: no more than one an item
--   groups        how many equal groups the answers' groups are worth
--   variance      of `value`, by leaving out one group at a time
--   spread        of `value`, were the answers independent
--   masses        the groups' shares of the answers, where groups are few and every answer scored the same
-- Figures are rounded, because the last bits of a parallel sum differ from run to run.
CREATE OR REPLACE MACRO tallied_rates(source) AS TABLE
WITH
    cells AS MATERIALIZED (
        SELECT
            key, block, part, group_id, any_value(weight) AS weight, sum(asked) AS asked, sum(n) AS n,
            sum(total) AS total, sum(squares) AS squares, sum(items) AS items
        FROM query_table(source)
        GROUP BY key, block, part, group_id
    ),
    parts AS (
        SELECT
            key, block, part, any_value(weight) AS weight, sum(asked) AS asked, sum(n) AS n, sum(total) AS total,
            sum(total) / nullif(sum(n), 0) AS mean, sum(squares) AS squares, sum(items) AS trials
        FROM cells
        GROUP BY key, block, part
    ),
    shares AS MATERIALIZED (
        SELECT
            *,
            dense_rank() OVER (ORDER BY key) AS key_id,
            weight / sum(weight) OVER in_block / count(DISTINCT block) OVER in_key AS share_asked,
            CASE WHEN n > 0 THEN
                weight / sum(weight) FILTER (n > 0) OVER in_block
                / count(DISTINCT block) FILTER (n > 0) OVER in_key
            END AS share
        FROM parts
        WINDOW in_key AS (PARTITION BY key), in_block AS (PARTITION BY key, block)
    ),
    by_group AS MATERIALIZED (
        SELECT
            key_id, max(items) AS items, sum(share / shares.n * cells.n) AS mass,
            sum(share / shares.n * (cells.total - mean * cells.n)) AS residual
        FROM cells
        JOIN shares
            ON cells.key IS NOT DISTINCT FROM shares.key AND cells.block = shares.block AND cells.part = shares.part
        WHERE cells.n > 0
        GROUP BY key_id, group_id
    ),
    errors AS MATERIALIZED (
        SELECT
            key_id, sum(items) AS items,
            if(count(*) > 1, 1 / sum(mass ** 2), 1) AS groups,
            if(count(*) > 1, sum((residual / (1 - mass)) ** 2) * (count(*) - 1) / count(*), 0) AS variance
        FROM by_group
        GROUP BY key_id
    ),
    few_groups AS (
        SELECT key_id, list_sort(list(round(mass, 12))) AS masses
        FROM by_group JOIN errors USING (key_id)
        WHERE groups < 30 AND variance < 1e-18
        GROUP BY key_id
    )
SELECT
    unnest(any_value(key)),
    round(sum(share * mean), 12) AS value,
    sum(n)::BIGINT AS n,
    sum(asked - n)::BIGINT AS unscored,
    round(sum(share_asked * total / asked), 12) AS least,
    round(sum(share_asked * (total + asked - n) / asked), 12) AS most,
    round(least(any_value(items), 1 / sum(share ** 2 / trials)), 6) AS size,
    round(any_value(groups), 6) AS groups,
    round(any_value(variance), 13) AS variance,
    round(greatest(sum((share / n) ** 2 * (squares - total * mean)), 0), 13) AS spread,
    if(value IN (0, 1), any_value(masses), NULL) AS masses
FROM shares
LEFT JOIN errors USING (key_id)
LEFT JOIN few_groups USING (key_id)
GROUP BY key_id
ORDER BY key_id;

-- The same from one row an answer, with an item_id and a `score` that is null where unscored.
CREATE OR REPLACE MACRO weighted_rates(source) AS TABLE
WITH tallies AS NOT MATERIALIZED (
    SELECT
        key, block, part, group_id, any_value(weight) AS weight, count(*) AS asked, count(score) AS n,
        coalesce(sum(score::DOUBLE), 0) AS total, sum(score::DOUBLE ** 2) AS squares,
        count(DISTINCT item_id) FILTER (score IS NOT NULL) AS items
    FROM query_table(source)
    GROUP BY key, block, part, group_id
)
FROM tallied_rates(tallies);

-- The same for a plain mean: `source` needs only key, group_id, item_id and score.
-- Give `original` as the item_id, so that repeated items count once.
CREATE OR REPLACE MACRO rates(source) AS TABLE
WITH unweighted AS NOT MATERIALIZED (SELECT *, 0 AS block, 0 AS part, 1 AS weight FROM query_table(source))
FROM weighted_rates(unweighted);
