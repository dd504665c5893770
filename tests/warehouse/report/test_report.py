import base64
import io
import re
from xml.etree import ElementTree

import duckdb
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.report import write_report
from tests.made_up_marts import made_up_marts

CIVIDIS_ENDS = {"clear": (0, 34, 77, 255), "overcast": (253, 231, 55, 255)}


@pytest.fixture
def page_of(tmp_path):
    def write(connection):
        write_report(connection, tmp_path / "report.html")
        return BeautifulSoup((tmp_path / "report.html").read_text(encoding="utf-8"), "html.parser")

    return write


def figure(page, title):
    return page.find("h3", string=title).find_parent("figure")


def lines(element):
    return [[cell.get_text(" ", strip=True) for cell in row.select("th, td")] for row in element.select("tr")]


def content(image):
    return base64.b64decode(image["src"].partition(",")[2])


def words_in(image):
    return [text.text for text in ElementTree.fromstring(content(image)).iterfind(".//{*}text")]


def test_an_empty_warehouse_gets_one_line_a_section(page_of):
    page = page_of(made_up_marts(0))
    assert not page.select("figure, img, table")
    for section in page.select("section[id^=section]"):
        [line] = section.select("p")
        assert re.match(r"No data yet\. (Load|Run) ", line.text)


def test_the_numbers_are_those_of_the_marts(page_of):
    page = page_of(made_up_marts(2, days=730))
    findings = page.select_one("#findings article").text
    assert "Clear 20%, cloudy 30% and overcast 50% of 1,000 labelled minutes." in findings
    assert "shortwave by -60 and longwave by +40 W/m²" in findings
    assert "balanced accuracy of 0.80" in findings
    assert ["LWD (W/m²)", "+1.3 (-0.5 to +3.0)", "no"] in lines(figure(page, "Trends"))
    # Trained at SAA and tested at SAB is 0.41.
    matrix = [["Site", "SAA", "SAB"], ["SAA", "0.80", "0.62"], ["SAB", "0.41", "0.80"]]
    assert lines(figure(page, "Across stations")) == matrix
    assert "Not shown: Feature importance. Run skyhouse run --study," in page.text


def test_published_scores_stand_apart_from_ours(page_of):
    marts = made_up_marts(1)
    marts.execute("update marts.sites set site_code = 'NYA', is_simulated = true")
    marts.execute("update marts.sky_model_scores set test_station = 'NYA'")
    ours, theirs = figure(page_of(marts), "Sky classifiers: balanced accuracy").select("tbody")
    assert lines(ours) == [["This warehouse · held-out years simulated"], ["NYA", "0.90", "–", "–", "–"]]
    assert lines(theirs)[0] == ["Published, from other data · held-out years"]
    assert ["NYA", "–", "0.78", "0.76", "0.74"] in lines(theirs)


@pytest.mark.parametrize(("days", "columns"), [(1, 1), (2, 2), (5, 5), (31, 31), (10_957, 731)])
def test_the_carpet_has_days_across_and_hours_down(page_of, days, columns):
    marts = made_up_marts(1, days)
    marts.execute("delete from marts.climate_means where period = 'hour' and hour(start_utc) = 20")
    carpet = Image.open(io.BytesIO(content(figure(page_of(marts), "Cloud fraction by day and hour").img)))
    assert carpet.size == (columns, 24)
    assert carpet.getpixel((columns - 1, 5)) == CIVIDIS_ENDS["overcast"]
    assert carpet.getpixel((0, 6)) == CIVIDIS_ENDS["clear"]
    assert carpet.getpixel((0, 20))[3] == 0


def test_of_sixty_stations_plots_show_the_longest_and_tables_all(page_of):
    page = page_of(made_up_marts(60))
    plots = figure(page, "Distribution of cloud fraction")
    assert [title.text.strip() for title in plots.select("h4")] == [f"SC{letter}" for letter in "ABCDEFGH"]
    assert "8 longest of 60" in plots.text
    assert len(figure(page, "Labelled minutes").select("tbody tr")) == 60
    assert len(figure(page, "Cloud fraction by day and hour").select("img")) == 60


def test_only_stale_results_are_marked(page_of):
    marts = made_up_marts(2)
    assert not page_of(marts).select(".stale")
    for mart in ("sky_model_scores", "sky_model_fits"):
        marts.execute(f"update marts.{mart} set is_stale = test_station = 'SAB'")
    page = page_of(marts)
    assert page.select("header .stale")
    for title in ("Score by held-out year or fold", "Calibration of the sky classifier"):
        assert [heading.text.split() for heading in figure(page, title).select("h4")] == [["SAA"], ["SAB", "stale"]]
    assert [bool(group.select(".stale")) for group in figure(page, "Scores on held-out periods")("tbody")] == [0, 1]
    assert not figure(page, "Distribution of cloud fraction").select(".stale")


def test_measured_data_beside_simulated_is_not_marked(page_of):
    marts = made_up_marts(2)
    marts.execute("update marts.sites set is_simulated = site_code = 'SAB'")
    page = page_of(marts)
    plots = figure(page, "Distribution of cloud fraction").select("img")
    assert ["SIMULATED DATA" in words_in(image) for image in plots] == [False, True]
    assert [line[0] for line in lines(figure(page, "Labelled minutes"))] == ["Site", "SAA", "SAB simulated"]


def test_every_part_of_the_demo_is_marked_simulated_and_described(page_of, demo_warehouse):
    with duckdb.connect(demo_warehouse.home.database, read_only=True) as connection:
        page = page_of(connection)
    assert all(section.figure for section in page.select("section[id^=section]"))
    assert all(part.select(".simulated") for part in page.select(".table, .strip, article"))
    assert all("SIMULATED DATA" in words_in(image) for image in page.select(".plot img"))
    assert all(image["alt"].endswith("Simulated data") for image in page.select("img"))


def test_users_text_stays_text(page_of):
    text = r"""<script>alert("x")</script> {{ 7 * 7 }} $\frac$ & 'Ålesund'"""
    marts = made_up_marts(1)
    for statement in (
        "update marts.sites set name = $1",
        "insert into marts.sites by name select '<b>$^$' as site_code, $1 as name, 0 as latitude, 0 as longitude, "
        "false as has_radiation, false as is_simulated",
        "insert into marts.notices values ('SAA', 'topic', $1)",
        "insert into marts.quality_checks by name select 'It holds.' as description, false as passed, $1 as details",
        "insert into marts.source_files by name select 'rejected' as status, $1 as message",
        "insert into marts.source_files by name select 'loaded' as status, $1 as credit, ['SAA'] as site_codes",
    ):
        marts.execute(statement, [text])
    page = page_of(marts)
    assert not page.select("script, b")
    assert [text in item.text for item in page.select("#warnings li, #sources li")] == [True] * 4
    assert text in page.select_one("#findings").text
    assert "<b>$^$" in words_in(figure(page, "Map").img)


def test_a_failed_write_keeps_the_old_report(tmp_path, monkeypatch):
    def fill_the_disk(path, *_, **__):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    report, marts = tmp_path / "report.html", made_up_marts(0)
    report.write_text("old")
    monkeypatch.setattr("pathlib.Path.write_text", fill_the_disk)
    with pytest.raises(SkyhouseError, match="No space left"):
        write_report(marts, report)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_stale_folds_of_months_are_not_drawn_among_years(page_of):
    marts = made_up_marts(1)
    marts.execute("""
        insert into marts.sky_model_scores
        select * replace ('paper_knn' as model, 'held_out_months' as protocol, 0 as fold, true as is_stale)
        from marts.sky_model_scores
    """)
    months, years = figure(page_of(marts), "Score by held-out year or fold").select(".plot")
    assert ("Fold of months" in words_in(months.img), bool(months.select(".stale"))) == (True, True)
    assert ("Held-out year" in words_in(years.img), bool(years.select(".stale"))) == (True, False)


def test_the_last_minute_of_a_day_does_not_begin_the_period(page_of):
    marts = made_up_marts(1)
    marts.execute("""
        update marts.sites set first_time_utc = '2000-12-31 23:59';
        insert into marts.climate_means by name select 'SAA' as station_code, 'day' as period,
            timestamp '2000-12-31' as start_utc, 'cloud_fraction' as quantity, 1 / 1440 as coverage
    """)
    page = page_of(marts)
    assert "2000-12-31" not in page.text
    assert "2001-01-01 to 2001-01-31" in page.select_one("#findings").text


def test_scores_beside_the_studys_are_of_filtered_reports_and_all_soundings(page_of):
    marts = made_up_marts(1)
    marts.execute("""
        create table scores as
        select *, 'SAA' as site_code, 'paper_xgboost' as model, 'chronological' as protocol, false as is_stale
        from (values ('observer', 'all', 0.61), ('observer', 'filtered', 0.62), ('lidar', 'all', 0.63),
            ('lidar', 'filtered', 0.64)) as given (truth, sample, roc_auc);
        insert into marts.high_cloud_score_summaries by name from scores;
        insert into marts.high_cloud_model_scores by name select *, 'present' as class from scores
    """)
    page = page_of(marts)
    for title in ("High-cloud classifiers: ROC AUC", "Scores under the study's split"):
        assert set(re.findall(r"0\.6[1-4]", figure(page, title).text)) == {"0.62", "0.63"}
