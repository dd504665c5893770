-- The resolved settings under dotted names, as JSON, so that plain `dbt build` sees the same ones.
create table if not exists raw.settings (
    name varchar not null,
    value varchar not null
);

-- A site that leaves the settings stays here, since its data still need a position.
create table if not exists raw.sites (
    site_code varchar not null,
    name varchar,
    latitude double not null,
    longitude double not null,
    elevation_m double not null,
    high_cloud_base_m double not null,
    is_in_settings boolean not null
);
