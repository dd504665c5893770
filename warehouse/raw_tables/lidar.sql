-- Soundings that someone has already judged.
create table if not exists raw.lidar_soundings (
    file_id integer not null,
    site_code varchar not null,
    time_utc timestamp not null,
    has_high_cloud boolean,
    -- As delivered: 0 stands for a base that was not recorded.
    base_height_m double
);

-- One row for each profile and channel. A profile is labelled by its start.
create table if not exists raw.lidar_signals (
    file_id integer not null,
    site_code varchar not null,
    time_utc timestamp not null,
    duration_s integer,
    channel varchar not null,
    -- photon_counting and analog (sums over the shots), power, range_corrected, or attenuated_backscatter in 1/(m sr).
    kind varchar not null,
    wavelength_nm double,
    -- False for Raman and other channels that receive a wavelength the laser does not send.
    is_elastic boolean not null,
    polarisation varchar,
    shots integer,
    -- What one unit of an analog signal is worth.
    adc_step_mv double,
    zenith_deg double not null,
    -- From the lidar to the middle of the first bin.
    first_range_m double not null,
    range_step_m double not null,
    signal double[] not null,
    m44 double[],
    -- The instrument's own cloud bases above ground. They are kept for comparison, and the retrieval never sees them.
    instrument_bases_m double[]
);
