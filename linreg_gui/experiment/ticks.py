"""Round values along an axis, with labels that differ from one another."""

import math
from datetime import datetime, timedelta

import numpy as np

from .axis import Axis
from .dates import from_decimal_year, to_decimal_year
from .text import superscript, with_minus

Tick = tuple[float, str]
_SECONDS = (1, 5, 15, 60, 300, 900, 3600, 10800, 21600, 43200, 86400, 172800, 604800, 1209600)
_YEAR = 365.25 * 86400


def ticks(axis: Axis, low: float, high: float, most: int) -> list[Tick]:
    """No more than about `most` ticks between `low` and `high`, the part that is in view."""
    most = max(most, 2)
    if axis.scale == "log":
        found = _logarithmic(max(low, axis.low) if axis.zero else low, high, most)
        return [(0.0, "0"), *found] if axis.zero and low == 0 else found
    if axis.names:
        every = max(math.ceil((high - low - 1) / most), 1)
        named = list(enumerate(axis.names))[::every]
        return [(index, name) for index, name in named if low <= index <= high]
    if axis.scale == "date" and high - low < most / 2 and 2 < low < 9990:
        return _dates(low, high, most)
    return _linear(low, high, most, 0.0 if axis.scale == "linear" else 1.0)


def value_text(axis: Axis, value: float) -> str:
    """A value, with the digits that the axis can tell apart."""
    if axis.scale == "log":
        return with_minus(f"{value:.3g}")
    if axis.scale == "date" and axis.high - axis.low < 20 and 2 < value < 9990:
        with_time = axis.high - axis.low < 0.1
        return from_decimal_year(value).strftime("%Y-%m-%d %H:%M" if with_time else "%Y-%m-%d")
    step = 1 if axis.scale == "integer" else abs(axis.high - axis.low) / 200
    return _written(value, step, max(abs(axis.low), abs(axis.high)))


def _written(value: float, step: float, largest: float) -> str:
    place = math.floor(math.log10(step) + 1e-9)
    if abs(value) < step / 1000:
        return "0"
    if place < -5 or (largest >= 1e7 and place >= 5):
        digits = max(math.floor(math.log10(abs(value)) + 1e-9) - place, 0)
        mantissa, power = f"{value:.{digits}e}".split("e")
        return f"{with_minus(mantissa)}×10{superscript(int(power))}"
    return with_minus(f"{value:.{max(-place, 0)}f}")


def _linear(low: float, high: float, most: int, smallest_step: float = 0.0) -> list[Tick]:
    largest = max(abs(low), abs(high))
    rough = max((high - low) / most, smallest_step, 1e-15 * largest, 1e-305)
    decade = 10.0 ** math.floor(math.log10(rough))
    step = next(size * decade for size in (1, 2, 5, 10) if size * decade >= rough * 0.999)
    values = (index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(value, _written(value, step, largest)) for value in values]


def _logarithmic(low: float, high: float, most: int) -> list[Tick]:
    if not 0 < low < high:
        return []
    first, last = math.log10(low), math.log10(high)
    if last - first < 0.8:
        return _linear(low, high, min(most, 5))
    every = math.ceil((last - first) / most)
    powers = range(math.floor(first / every) * every, math.ceil(last) + 1, every)
    leads = (1, 3) if (last - first) * 2.2 <= most and last - first < 3 else (1,)
    plain = first > -4 and last < 4.5
    found = []
    for power in powers:
        for lead in leads:
            if low <= (value := lead * 10.0 ** min(power, 307)) <= high:
                raised = f"{'' if lead == 1 else f'{lead}×'}10{superscript(power)}"
                found.append((value, f"{value:g}" if plain or power == 0 else raised))
    return found


def _dates(low: float, high: float, most: int) -> list[Tick]:
    rough = (high - low) / most * _YEAR
    start = from_decimal_year(low)
    if rough > _SECONDS[-1]:
        months = next(count for count in (1, 2, 3, 6) if count >= min(rough / _YEAR * 12, 6))
        firsts = range(0, 12 * (math.ceil(high - low) + 1), months)
        moments = [datetime(start.year + month // 12, month % 12 + 1, 1) for month in firsts]
        pattern = "%b %Y"
    else:
        seconds = next(size for size in _SECONDS if size >= rough)
        midnight = start.replace(hour=0, minute=0, second=0, microsecond=0)
        first = (start - midnight).total_seconds() // seconds
        steps = first + np.arange(most + 2)
        moments = [midnight + timedelta(seconds=step * seconds) for step in steps]
        pattern = "%d %b" if seconds >= 86400 else "%d %b %H:%M" if seconds >= 60 else "%H:%M:%S"
    dated = ((to_decimal_year(moment), moment.strftime(pattern)) for moment in moments)
    return [tick for tick in dated if low <= tick[0] <= high]
