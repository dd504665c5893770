"""Every benchmark, or the named groups: `python -m benchmarks [GROUP...]`. Real files: SKYHOUSE_TEST_DATA."""

import os
import shutil
import sys
from pathlib import Path

from benchmarks.archives import POLAR_STATIONS, simulated_years
from benchmarks.measuring import SKYHOUSE, WORK_FOLDER, measure
from skyhouse.python_models.simulation.weather import Station
from skyhouse.warehouse.sample.radiation import write_radiation

STUDY_YEARS = range(2010, 2019)


def real_data() -> Path:
    return Path(os.environ.get("SKYHOUSE_TEST_DATA") or sys.exit("Set SKYHOUSE_TEST_DATA to the folder of real files."))


def empty_home(name: str) -> Path:
    shutil.rmtree(WORK_FOLDER / name, ignore_errors=True)
    return WORK_FOLDER / name


def run(label: str, home: Path, *arguments: object) -> None:
    measure(label, SKYHOUSE, "run", "--home", home, *arguments)
    print(f"    file: {(home / 'skyhouse.duckdb').stat().st_size / 1e9:.2f} GB")


def script(module: str, *arguments: object) -> None:
    measure(f"    all of {module}", sys.executable, "-m", f"benchmarks.{module}", *arguments, quiet=False)


def peers() -> None:
    for module in ("read_radiation", "load_months", "lidar", "read_profiles"):
        script(module, real_data())
    script("agreement", real_data() / "high_cloud/tomsk")


def small() -> None:
    abashiri = real_data() / "radiation/bsrn_archive/abs"
    run("One real month into an empty home", empty_home("month"), abashiri / "abs0723.dat.gz")
    script("deployment", abashiri / "abs0723.dat.gz")
    measure("The demo", SKYHOUSE, "demo", "--home", empty_home("demo"))
    measure("Help", SKYHOUSE, "--help")
    home = empty_home("real")
    folders = [real_data() / "radiation" / name for name in ("noaa_gml_daily", "bsrn_archive", "pangaea_tab")]
    run("All real radiation files, with classifiers", home, *folders)
    script("radflux_year", home, "ABS", 2023)
    script("write_report", home)


def grids() -> None:
    home = empty_home("abashiri")
    run("One real station-year", home, real_data() / "radiation/bsrn_archive/abs", "--no-train")
    script("sky_grids", home, "ABS")


def archive() -> None:
    home, folders = empty_home("polar"), simulated_years(POLAR_STATIONS, STUDY_YEARS)
    run("54 simulated station-years, no training", home, *folders, "--no-train")
    month = write_radiation(empty_home("new-month"), "XNY", "2019-01-01", "2019-01-31", compress=True)
    run("One new month", home, *month, "--no-train")
    run("Nothing new", home, *folders, *month, "--no-train")
    os.environ["SKYHOUSE_HOME"] = str(home)
    measure("Plain dbt build, nothing new", SKYHOUSE.with_name("dbt"), "build", cwd=Path("dbt_project"))
    measure("Status", SKYHOUSE, "status")
    for suffix in ("parquet", "nc", "csv"):
        output = empty_home("exports") / f"minutes.{suffix}"
        output.parent.mkdir()
        measure(f"Nine years as {suffix}", SKYHOUSE, "export", "--station", "XNY", "--output", output)
    measure("Plot", SKYHOUSE, "plot", "XNY", "2018-04-10", "--output", output.with_suffix(".png"))


def training() -> None:
    home = empty_home("polar")
    run("54 simulated station-years, with classifiers", home, *simulated_years(POLAR_STATIONS, STUDY_YEARS))
    script("recipes", home)


def study() -> None:
    run("Nine simulated years, with the study", empty_home("study"), *simulated_years(["XNY"], STUDY_YEARS), "--study")


def scale() -> None:
    for years in (3, 30):
        folders = simulated_years(["XNY"], range(2019 - years, 2019))
        run(f"One simulated station of {years} years", empty_home("scale"), *folders, "--no-train")
    run("Training on those 30 years", WORK_FOLDER / "scale")
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    stations = [Station(f"Y{letters[n // 26]}{letters[n % 26]}", -78 + 2.6 * n, -177 + 6 * n, 100) for n in range(60)]
    run(
        "60 simulated stations of a year",
        empty_home("scale"),
        *simulated_years(stations, range(2019, 2020)),
        "--no-train",
    )


GROUPS = {group.__name__: group for group in (peers, small, grids, archive, training, study, scale)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - GROUPS.keys():
        sys.exit(f"No group is named {', '.join(unknown)}. Choose from: {', '.join(GROUPS)}.")
    for name in sys.argv[1:] or GROUPS:
        GROUPS[name]()
