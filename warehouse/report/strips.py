"""Pictures of values from 0 to 1 over time, legible for one day or thirty years."""

import io
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib import dates, image

from skyhouse.warehouse.report.parts import Heading, Strip
from skyhouse.warehouse.report.plots import data_uri

# Longer records are averaged over several days a column.
MOST_COLUMNS = 750


def strip(heading: Heading, rows: pd.DataFrame, n_lines: int, bands: Sequence[Heading]) -> Strip:
    """`rows` has each pixel's `line`, `place` and `value`, and the `first_day`, `n_days` and `days_per_column`."""
    first_day, n_days, days_per_column = rows.iloc[0][["first_day", "n_days", "days_per_column"]]
    pixels = np.full((n_lines, rows["place"].max() + 1), np.nan)
    pixels[rows["line"], rows["place"]] = rows["value"]
    png = io.BytesIO()
    image.imsave(png, pixels, vmin=0, vmax=1, format="png")

    start, width_days = dates.date2num(first_day), pixels.shape[1] * days_per_column
    locator = dates.AutoDateLocator(minticks=3, maxticks=7)
    ticks = locator.tick_values(dates.num2date(start), dates.num2date(start + width_days))
    ticks = [tick for tick in ticks if start <= tick < start + 0.94 * width_days]
    # Each column is a whole day, so no tick may fall within one.
    if width_days < 4:
        ticks = [start + day for day in range(width_days)]
    labels = dates.ConciseDateFormatter(locator).format_ticks(ticks) if len(ticks) > 1 else []
    places = [(100 * (tick - start) / width_days, label) for tick, label in zip(ticks, labels, strict=False)]
    period = f"{first_day:%Y-%m-%d} to {first_day + pd.Timedelta(days=n_days - 1):%Y-%m-%d}"
    return Strip(heading, data_uri(png, "png"), bands, places, period)
