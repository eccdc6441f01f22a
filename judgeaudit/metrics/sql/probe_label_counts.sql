-- How a blind labeller's labels split, for the probes of each family.
SELECT truth, family, label, count(*) AS probes FROM probe_labels JOIN probes USING (case_id) GROUP BY ALL ORDER BY ALL
