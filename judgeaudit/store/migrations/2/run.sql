-- What a probe's verdict counts toward: headline, detail, curve or key.
ALTER TABLE cases ADD COLUMN role VARCHAR DEFAULT 'headline';

-- Each fact about the run gets a row of its own, named as the fields of `RunFacts` are.
INSERT INTO run
SELECT if(name = 'corpus', 'corpus_', '') || part, value -> part
FROM (SELECT *, unnest(json_keys(value)) AS part FROM run WHERE name IN ('corpus', 'settings'));

CREATE TEMP TABLE generated AS
SELECT unnest(map_entries(value::MAP(VARCHAR, STRUCT(description VARCHAR, generic BOOLEAN)))) AS entry
FROM run WHERE name = 'families';

INSERT INTO run
SELECT 'descriptions', json_group_object(entry.key, entry.value.description) FROM generated HAVING count(*) > 0
UNION ALL
SELECT 'generic_families', json_group_array(entry.key) FROM generated WHERE entry.value.generic HAVING count(*) > 0;

DROP TABLE generated;
DELETE FROM run WHERE name IN ('corpus', 'settings', 'families', 'sampling') OR value = 'null';

-- The first item that this one repeats, or else its own id.
ALTER TABLE items ADD COLUMN original VARCHAR;
UPDATE items SET original = first
FROM (SELECT item_id AS id, arg_min(item_id, position) OVER (PARTITION BY question, gold) AS first FROM items)
WHERE item_id = id;

-- How much each probe of the self-check looks, to a known-faulty judge, like an answer of the other truth.
CREATE TABLE self_check (
    case_id INTEGER NOT NULL,
    fault VARCHAR NOT NULL,
    likeness DOUBLE NOT NULL  -- 0 to 1
);

-- Under --budget, the part of its family's rate that a probe's round makes up.
CREATE TABLE portions (
    case_id INTEGER NOT NULL,
    portion DOUBLE NOT NULL
);
