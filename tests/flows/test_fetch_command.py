from datetime import date

import pytest
from pydantic import ValidationError

from skyhouse.flows.commands.fetch import orders_for
from skyhouse.warehouse.downloads.outcomes import Outcome, Status
from skyhouse.warehouse.downloads.summary import Delivery
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.settings.fetch import Fetch


@pytest.mark.parametrize(
    ("start", "end", "period"),
    [
        ("2020", "2021", (date(2020, 1, 1), date(2021, 12, 31))),
        ("2020-02", "2020-2", (date(2020, 2, 1), date(2020, 2, 29))),
        ("2020-02-03", "2020-02-03", (date(2020, 2, 3), date(2020, 2, 3))),
        ("2020-02", None, (date(2020, 2, 1), None)),
    ],
)
def test_both_ends_of_a_period_are_included(start, end, period):
    (order,) = orders_for("noaa", ["SPO"], start, end, None)
    assert (order.start, order.end) == period


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("noaa", ["SPO"], None, None, None), "--from 2021"),
        (("noaa", ["../x"], "2021", None, None), "three letters"),
        (("bsrn", ["SPO"], "2021-02-30", None, None), "2021-03-15"),
        (("bsrn", ["SPO"], "2021-00", None, None), "2021-03-15"),
        (("bsrn", ["SPO"], "01.02.2021", None, None), "2021-03-15"),
        (("era5", ["tomsk"], "2021", "2020", None), "before it starts"),
        (("bipolar-study", [], "2021", None, None), "fixed data set"),
        (("noaa", ["SPO"], "2021", None, "bsrn"), "only with bipolar-study"),
    ],
)
def test_a_mistaken_command_says_how_to_put_it(arguments, advice):
    with pytest.raises(SkyhouseError, match=advice):
        orders_for(*arguments)


def test_the_bipolar_study_has_the_months_of_its_table_1():
    orders = orders_for("bipolar-study", [], None, None, "bsrn")
    months = {str(order): round((order.end - order.start).days / 30.44) for order in orders}
    assert months == {"bsrn BAR": 156, "bsrn SPO": 78} | {f"bsrn {code}": 108 for code in ("NYA", "DOM", "GVN", "SYO")}


@pytest.mark.parametrize(
    "setting", [{"bsrn_url": "ftp://reader:secret@127.0.0.1"}, {"pangaea_url": "http://127.0.0.1/?token=secret"}]
)
def test_credentials_cannot_be_stored_in_an_address(setting):
    with pytest.raises(ValidationError, match="in the environment"):
        Fetch(**setting)


def test_the_summary_joins_a_gap_and_keeps_it_apart_from_failures():
    (order,) = orders_for("noaa", ["SPO"], "2021", None, None)
    outcomes = [Outcome(name, Status.MISSING) for name in "abc"]
    assert "nothing for this place" in Delivery(order, outcomes).lines()[-1]
    assert Delivery(order, [*outcomes, Outcome("d", Status.NEW), Outcome("e", Status.FAILED, "busy")]).lines() == [
        "noaa SPO: 1 new, 0 updated, 0 unchanged, 3 missing, 1 failed",
        "  not in the archive: a to c",
        "  failed: e: busy",
    ]
