-- The latest audit in the folder. A new audit empties these tables; it never touches calls or decisions.

CREATE TABLE run (
    name VARCHAR NOT NULL,
    value JSON
);

CREATE TABLE items (
    item_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    question VARCHAR NOT NULL,
    gold VARCHAR NOT NULL,
    category VARCHAR NOT NULL,
    group_id VARCHAR NOT NULL,
    answerable BOOLEAN NOT NULL
);

CREATE TABLE corrections (
    item_id VARCHAR NOT NULL,
    action VARCHAR NOT NULL,
    gold VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    proposal VARCHAR NOT NULL
);

-- Everything a judge may be asked about. `kind` is one of
--   probe       a probe; `name` is its family
--   answer      a system's answer against the key as published; `name` is the system
--   corrected   the same answer against the corrected gold
--   correction  a corrected gold, offered as an answer against the key as published
CREATE TABLE cases (
    case_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    item_id VARCHAR NOT NULL,
    answer VARCHAR,
    golds JSON,  -- null where the judge sees the item's own
    truth VARCHAR,
    note VARCHAR,
    axis VARCHAR,
    severity DOUBLE,
    source VARCHAR
);

CREATE TABLE skips (
    family VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    items INTEGER NOT NULL
);

CREATE TABLE systems (
    system VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    details JSON NOT NULL
);

CREATE TABLE answer_details (
    case_id INTEGER NOT NULL,
    abstained BOOLEAN,
    abstained_by VARCHAR,
    confidence DOUBLE,
    human BOOLEAN,
    score DOUBLE
);

CREATE TABLE judges (
    judge VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    details JSON NOT NULL
);

CREATE TABLE verdicts (
    judge VARCHAR NOT NULL,
    case_id INTEGER NOT NULL,
    repeat INTEGER NOT NULL,
    outcome VARCHAR NOT NULL,
    cause VARCHAR,
    reply VARCHAR,
    call_key VARCHAR,
    score DOUBLE,
    builtin_outcome VARCHAR
);
