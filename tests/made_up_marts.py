"""Marts of any size for the report, made from dbt's contracts and filled with made-up values."""

import duckdb
import yaml

from skyhouse.warehouse.dbt_build import PROJECT

# Left out, so that a report which scanned them would fail.
MINUTE_MARTS = {"sky_minutes", "sky_predictions", "quality_flags"}

_ROWS = {
    "sites": """
        select station_code as site_code, station_code as name, n * 37 % 170 - 85 as latitude,
            n * 101 % 360 - 180 as longitude, true as has_radiation, false as is_simulated,
            first_time_utc, last_time_utc
        from stations""",
    "label_availability": """
        select station_code, 44640 as n_minutes, 1000 + n as n_labelled, 2.2 as labelled_pct from stations""",
    "sky_condition_shares": """
        select station_code, sample, sky_condition, n_minutes, n_minutes / 1000 as share
        from stations, unnest(['sw', 'lw', 'combined']) as samples (sample),
            (values ('clear', 200), ('cloudy', 300), ('overcast', 500)) as counts (sky_condition, n_minutes)""",
    "cloud_fraction_histograms": """
        select station_code, sample, tenth / 10 as bin_low, abs(tenth - 4.5) / 25 as share
        from stations, unnest(['sw', 'lw', 'lw_daylight']) as samples (sample), range(10) as bins (tenth)""",
    # Every day is overcast until 06:00 and clear afterwards.
    "climate_means": """
        select stations.station_code, period, start_utc, quantity, 1 as coverage, year(start_utc) as year,
            case
                when quantity = 'cloud_fraction' then (hour(start_utc) < 6)::integer
                else level + 9 * cos(dayofyear(start_utc) / 58) + (hash(start_utc, stations.n) % 11)::integer - 5
            end as mean
        from stations, (from stations limit 1) as span,
            range(span.first_time_utc, span.last_time_utc, interval 1 hour) as hours (start_utc),
            unnest(['hour', 'day', 'month', 'year']) as periods (period),
            (values ('cloud_fraction', 0), ('lwd_w_m2', 250), ('cloud_effect_sw_w_m2', -60),
                ('cloud_effect_lw_w_m2', 40), ('cloud_effect_net_w_m2', 10)) as levels (quantity, level)
        where date_trunc(period, start_utc) = start_utc""",
    "climate_trends": """
        select station_code, 'lwd_w_m2' as quantity, 1.26 as slope_per_decade, -0.5 as slope_low_per_decade,
            3 as slope_high_per_decade, false as is_significant, 2001 as first_year, 2009 as last_year
        from stations""",
    "sky_model_scores": """
        select station_code as train_station, station_code as test_station, 'skyhouse' as model,
            'leave_one_year_out' as protocol, 'none' as normalization, fold, false as is_stale,
            if(fold % 2 = 0, 0.7, 0.9) as balanced_accuracy
        from stations, range(year(first_time_utc), year(last_time_utc) + 1) as folds (fold)
        union all by name
        select trained.station_code as train_station, tested.station_code as test_station, 'skyhouse' as model,
            'cross_station' as protocol, 'none' as normalization, false as is_stale,
            if(trained.n < tested.n, 0.41, 0.62) as balanced_accuracy
        from stations as trained, stations as tested where trained.n != tested.n""",
    "sky_model_fits": "select distinct model, protocol, test_station, is_stale from marts.sky_model_scores",
    "sky_model_calibration": """
        select station_code, 'clear' as class, tenth / 10 as bin_start, 100 as n_minutes,
            bin_start as mean_probability, bin_start as observed_share
        from stations, range(10) as bins (tenth)""",
    "sky_feature_histograms": """
        select station_code, feature, 150 + 5 * (step + n) as bin_start, 5 as bin_width,
            100 * step * (30 - step) as n_minutes
        from stations, range(30) as bins (step), unnest([
            'lwd_w_m2', 'air_temperature_k', 'relative_humidity_pct', 'vapour_ratio_hpa_k', 'solar_zenith_deg'
        ]) as features (feature)""",
}


def made_up_marts(n_stations, days=31):
    """Stations SAA, SAB and so on, from the start of 2001. The last has the most labels."""
    connection = duckdb.connect()
    connection.execute("create schema marts")
    for contract in (PROJECT / "models/marts").rglob("*.yml"):
        for mart in yaml.load(contract.read_text(encoding="utf-8"), yaml.CSafeLoader).get("models", []):
            if mart["name"] not in MINUTE_MARTS:
                columns = ", ".join(f'"{column["name"]}" {column["data_type"]}' for column in mart["columns"])
                connection.execute(f"create table marts.{mart['name']} ({columns})")
    connection.execute(f"""
        insert into marts.published_scores by name from '{PROJECT / "seeds/printed_scores.csv"}';
        create table stations as
        select n, 'S' || chr(65 + n::integer // 26) || chr(65 + n::integer % 26) as station_code,
            timestamp '2001-01-01' as first_time_utc,
            first_time_utc + to_days({days}) - interval 1 minute as last_time_utc
        from range({n_stations}) as numbers (n)
    """)
    for mart, rows in _ROWS.items():
        connection.execute(f"insert into marts.{mart} by name ({rows})")
    return connection
