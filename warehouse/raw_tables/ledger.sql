-- A loaded file is known by its bytes, a rejected one by its place on disk.
create table if not exists raw.source_files (
    file_id integer not null,
    -- Rises with every delivery, so that the later of two equal editions wins.
    arrival integer not null,
    file_name varchar not null,
    path varchar not null,
    -- The name inside the zip at `path`, or empty.
    member varchar not null,
    sha256 varchar,
    is_rejected boolean not null,
    message varchar,
    format varchar,
    precedence integer,
    -- A digest of the reader's version and the settings it used.
    read_with varchar,
    site_option varchar,
    series varchar,
    edition bigint,
    is_simulated boolean,
    credit varchar,
    seen_at_utc timestamp not null
);

-- What a file put into each raw table, month by month. Models fingerprint their inputs from it.
create table if not exists raw.file_spans (
    file_id integer not null,
    raw_table varchar not null,
    site_code varchar not null,
    first_time_utc timestamp not null,
    last_time_utc timestamp not null,
    row_count bigint not null,
    checksum varchar not null
);

create table if not exists raw.file_positions (
    file_id integer not null,
    station_code varchar not null,
    latitude double not null,
    longitude double not null,
    elevation_m double,
    station_name varchar
);

-- What each path last held. A path that returns to earlier bytes undoes a correction.
create table if not exists raw.seen_paths (
    path varchar not null,
    member varchar not null,
    sha256 varchar not null
);

-- What a file covered before it was read again. Its earlier versions, which are gone from disk, stay replaced.
create table if not exists raw.former_extents (
    sha256 varchar not null,
    first_time_utc timestamp not null,
    last_time_utc timestamp not null,
    site_codes varchar[] not null
);

-- Sites taken out of files that also hold others, so that reading those again does not bring them back.
create table if not exists raw.removed_sites (
    sha256 varchar not null,
    site_code varchar not null
);

create table if not exists raw.removed_files (
    sha256 varchar not null,
    file_name varchar not null,
    removed_at_utc timestamp not null
);
