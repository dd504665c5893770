create table if not exists meta.runs (
    run_id integer not null,
    started_at_utc timestamp not null,
    finished_at_utc timestamp not null,
    skyhouse_version varchar not null,
    -- JSON, by dotted name.
    settings varchar not null,
    input_sha256 varchar[] not null,
    -- Equal digests mean that building again would change nothing.
    build_digest varchar not null
);

create table if not exists meta.check_results (
    run_id integer not null,
    suite varchar not null,
    check_name varchar not null,
    description varchar not null,
    blocks_publishing boolean not null,
    passed boolean not null,
    -- What failed and where, for people.
    details varchar,
    -- The result as Great Expectations serialises it, from which Data Docs are drawn.
    result_json varchar not null
);

-- Kept by the `partitioned` materialization.
create table if not exists meta.built_partitions (
    model varchar not null,
    partition_key varchar not null,
    fingerprint varchar not null,
    code_digest varchar not null,
    is_stale boolean not null
);
