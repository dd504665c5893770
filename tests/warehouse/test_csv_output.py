import csv
import io

import duckdb

from skyhouse.warehouse.csv_output import stream_csv


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    stream = io.BytesIO()
    query = """select '=1+1' as "a ""b"" c", '@x' as d, '-5' as e, -5.5 as f, 'Томск, RU' as g, null::varchar as h"""
    stream_csv(duckdb.sql(query), stream)
    header, row = csv.reader(io.StringIO(stream.getvalue().decode()))
    assert header == ['a "b" c', "d", "e", "f", "g", "h"]
    assert row == ["'=1+1", "'@x", "-5", "-5.5", "Томск, RU", ""]
