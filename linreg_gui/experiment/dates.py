"""Dates as decimal years: 2020.5 is half-way through the 366 days of 2020."""

from datetime import UTC, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array


def decimal_years(moments: NDArray[np.datetime64]) -> Array:
    """NaT gives NaN."""
    years = moments.astype("datetime64[Y]")
    start = years.astype("datetime64[us]")
    end = (years + np.timedelta64(1, "Y")).astype("datetime64[us]")
    share = (moments - start) / (end - start)
    return np.asarray(1970.0 + years.astype(np.int64) + share, dtype=np.float64)


def to_decimal_year(moment: datetime) -> float:
    if moment.tzinfo:
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    return float(decimal_years(np.array([moment], dtype="datetime64[us]"))[0])


def from_decimal_year(year: float) -> datetime:
    """To the nearest millisecond. Raises ValueError outside the years 1 to 9998."""
    if not 1 <= year < 9999:
        raise ValueError(f"{year} is not a year from 1 to 9998")
    start = datetime(int(year), 1, 1)
    length = (start.replace(year=start.year + 1) - start) / timedelta(milliseconds=1)
    return start + timedelta(milliseconds=round((year - start.year) * length))
