-- A judge against human labels on real answers to answerable items. A null system is all of them.
WITH scored AS NOT MATERIALIZED (
    SELECT {judge: judge, system: shown, measure: m.measure} AS key, group_id, original AS item_id, m.score
    FROM answer_scores, unnest([NULL, system]) AS systems(shown), unnest([
        {measure: 'agreement', score: if(human, accepted, 1 - accepted)},
        {measure: if(human, 'false_reject', 'false_accept'), score: if(human, 1 - accepted, accepted)}
    ]) AS measures(m)
    WHERE answerable AND human IS NOT NULL
)
FROM rates(scored)
