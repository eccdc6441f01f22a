-- Views over the tables. They hold no data, and are made again whenever a store is opened for writing.
CREATE OR REPLACE VIEW probes AS SELECT * FROM cases WHERE kind = 'probe';
