-- What a probe's verdict counts toward: headline, detail, curve or key.
ALTER TABLE cases ADD COLUMN role VARCHAR DEFAULT 'headline';
