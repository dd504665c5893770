"""How to read the CSV files of a station outside BSRN."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from skyhouse.warehouse.settings.section import Section
from skyhouse.warehouse.settings.sites import parse_time_zone

LONGEST_STEP_MINUTES = 5

TimeMark = Literal["start", "middle", "end"]
Quantity = Literal["swd", "dni", "dif", "lwd", "swu", "lwu", "air_temperature", "relative_humidity", "pressure"]


class CsvUnits(Section):
    """The `units` of a CSV station."""

    radiation: Literal["W/m2", "kW/m2"] = "W/m2"
    air_temperature: Literal["C", "K", "F"] | None = None
    relative_humidity: Literal["%", "fraction"] = "%"
    pressure: Literal["hPa", "kPa", "Pa"] = "hPa"


class CsvStation(Section):
    """A `[csv_stations.CODE]` table. The station's position is in `[sites.CODE]`."""

    files: str = "*"
    time_columns: tuple[str, ...] = Field(min_length=1, max_length=2)
    time_marks: TimeMark
    time_zone: str | None = None
    date_order: Literal["ymd", "dmy", "mdy"] | None = None
    step_minutes: int | None = Field(default=None, ge=1, le=LONGEST_STEP_MINUTES)
    columns: dict[Quantity, str] = Field(min_length=1)
    units: CsvUnits = CsvUnits()
    missing_values: tuple[float, ...] = (-99.9, -999, -999.9, -7999, -9999, -9999.9)
    credit: str | None = None

    @field_validator("time_columns", mode="before")
    @classmethod
    def _may_be_one_name(cls, names: object) -> object:
        return (names,) if isinstance(names, str) else names

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.time_zone is not None:
            parse_time_zone(self.time_zone)
        # A cold station's Fahrenheit would pass for Celsius, so this unit has no default.
        if "air_temperature" in self.columns and self.units.air_temperature is None:
            raise ValueError('state the unit of air temperature, as in units = { air_temperature = "C" }')
        return self
