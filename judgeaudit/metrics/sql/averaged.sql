-- The families that make up each judge's false accepts and false rejects.
SELECT judge, family FROM averaged_families WHERE overall ORDER BY ALL
