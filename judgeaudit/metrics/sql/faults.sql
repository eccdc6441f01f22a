-- Each judge's mistakes on the probes that fool a known-faulty judge.
WITH scored AS NOT MATERIALIZED (
    SELECT
        {judge: judge, fault: fault} AS key, group_id, original AS item_id,
        if(truth = 'right', 1 - accepted, accepted) AS score
    FROM self_check JOIN probe_scores USING (case_id)
    WHERE is_fooled(likeness)
)
FROM rates(scored)
