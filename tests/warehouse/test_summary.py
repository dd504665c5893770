from skyhouse.warehouse.database import open_published
from skyhouse.warehouse.summary import describe


def test_the_stored_counts_tell_what_the_minutes_would(demo_warehouse):
    minutes = demo_warehouse.frame(
        "select station_code, time_utc, sky_condition::varchar as sky from marts.sky_minutes"
    )
    expected = []
    for code, rows in minutes.groupby("station_code"):
        labels = rows.sky.dropna()
        shares = (rows.sky.notna().mean(), (labels == "clear").mean(), (labels == "overcast").mean())
        days = rows.time_utc.sort_values().dt.date
        # The first row of a NOAA day starts on the day before.
        period = (days.iloc[1], days.iloc[-1])
        expected.append((f"{code} (simulated)", *period, f"{len(rows):,}", *(f"{share:.0%}" for share in shares)))

    with open_published(demo_warehouse.home) as connection:
        [listing] = (listing for listing in describe(connection) if listing.title.startswith("Sky conditions"))
    assert listing.rows == expected
