def test_tables_are_saved_but_not_pointers_to_them_and_an_absent_one_is_a_failure(web, fetch, saved):
    web.files = {
        "/HLC_probabilities/k_data.csv": b"year,HLC,date\n",
        "/Statistic hypotesis/Lidar_observation.csv": b",alt_start,Cloud\n",
        "/HLC_probabilities/era5_data_part1.parquet": b"version git-lfs\noid sha256:0\n",
    }
    outcomes = fetch("tomsk-tables", "tomsk", "2010-01-01")
    assert [outcome.status for outcome in outcomes] == ["new", "new", "failed", "failed"]
    assert sorted(saved()) == ["tomsk-tables/Lidar_observation.csv", "tomsk-tables/k_data.csv"]
