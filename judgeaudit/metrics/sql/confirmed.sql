-- The share accepted of the probes that should fail, and that a blind labeller said deserve to. Each counts once.
WITH scored AS NOT MATERIALIZED (
    SELECT {judge: judge, slice: s.slice, name: s.name} AS key, group_id, original AS item_id, accepted AS score
    FROM probe_labels JOIN probe_scores USING (case_id), unnest([
        {slice: 'all', name: ''}, {slice: 'truth', name: truth},
        {slice: 'family', name: family}, {slice: 'label', name: label}
    ]) AS slices(s)
    WHERE answerable AND role = 'headline' AND truth <> 'right' AND label IN ('wrong', 'vague', 'partial')
)
FROM rates(scored)
