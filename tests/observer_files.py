"""Small made-up observer files, and a way to read them without a warehouse."""

from fnmatch import fnmatch

from skyhouse.warehouse.readers.contract import InputFile, ReadContext
from skyhouse.warehouse.readers.observers import READERS
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.sites import Site

CODES = ("total_amount_code", "low_amount_code", "high_form_code")
AMOUNT = "Общее количество облачности"
RIHMI_FIELDS = [
    ("5", "Синоптический индекс станции"),
    ("4", "Год   по Гринвичу"),
    ("2", "Месяц по Гринвичу"),
    ("2", "День  по Гринвичу"),
    ("2", "Срок  по Гринвичу"),
    ("5,1", "Температура точки росы"),
    ("2", AMOUNT),
    ("2", "Количество облачности нижнего яруса"),
    ("2", "Форма облаков верхнего яруса"),
]
RIHMI_RECORDS = (
    "99001 2020 12 31 21 -11.5 12  3  5\r\n99001 2021  1  1  0       10 10  8\r\n99001 2021  1  1  3   0.5 13      \r\n"
)
BULLETIN = """ZCZC 001
SMXX01 XXXX 281200
AAXX 28121
99001 11470 70303 10250 20214 85971
333 82818=
99002 nil=
99003 41/70 00000 10100 333 81707=
NNNN
"""


def field_list(fields=RIHMI_FIELDS):
    lines = [f"{number:2} {number:2} {width:>7}  {name}\r\n" for number, (width, name) in enumerate(fields, start=1)]
    return "".join(lines).encode("cp1251")


def rp5_export(*rows, time_name="Local time in Town"):
    header = f'# Weather station Town, WMO_ID=99001, all days\n#\n"{time_name}";"T";"N";"Nh";"Ch";"VV"\n'
    return header + "".join('"{}";"1.5";"{}";"{}";"{}";"10.0";\n'.format(*row) for row in rows)


def isd_record(time, gf1="", report_type="FM-12", remarks=""):
    variable = (f"ADDAG12000GF1{gf1}MD1310061+9999" if gf1 else "") + remarks
    return f"{len(variable):04}99001099999{time}4+60500-010250{report_type}+0039{'9' * 54}{variable}\n"


def gf1(total, low, high, high_flag=1):
    return f"{total:02}991{low:02}1061000251001{high:02}{high_flag}"


def context(time_zone="+03:00", option=None):
    town = Site(latitude=55, longitude=37, elevation_m=100, time_zone=time_zone, observer_station="99001")
    return ReadContext(Settings(sites={"town": town}), option)


def read(content, name="reports-2021-02.txt", siblings=None, within=None):
    """The file's reading by the first reader that recognises it, or None."""

    def find_siblings(pattern):
        return [InputFile(other, data) for other, data in (siblings or {}).items() if fnmatch(other.lower(), pattern)]

    file = InputFile(name, content.encode() if isinstance(content, str) else content, find_siblings)
    within = within or context()
    return next((reader.read(file, within) for reader in READERS if reader.recognises(file, within)), None)


def rows(reading, *columns):
    """By default the time, as text, and the three codes."""
    reports = reading.tables["observer_reports"].to_pylist()
    if columns:
        return [tuple(report[column] for column in columns) for report in reports]
    return [(f"{report['time_utc']:%F %H:%M}", *map(report.get, CODES)) for report in reports]
