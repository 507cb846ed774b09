"""The ways in which dates are written."""

import re
from contextlib import suppress

import numpy as np

from ..dates import decimal_years
from .table import DATE_ORDERS, Floats

_MONTH_NAMES = (
    "january januar janvier enero",
    "february februar février febrero",
    "march märz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
}
_TIME = re.compile(
    r"[ t](\d\d?):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))? ?([ap]m)?"
    r" ?(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?$"
)
_NOISE = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(?<=\d)(st|nd|rd|th)\b|[, ]+$")
_NUMERIC = re.compile(r"(\d{4}|\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)")
_QUARTER = re.compile(r"(\d{4})[- ]?q([1-4])|q([1-4])[- /]?(\d{4})")
_YEAR_MONTH = re.compile(r"(\d{4})[-/m](\d\d?)|(\d\d?)[-/](\d{4})")
_NAMED = re.compile(r"(?:(\d{4}|\d\d?)[-/. ]*)?([^\W\d]+)([-/., ]*)(?:(\d\d?)[-/., ]+)?(\d{1,4})?")
_ISO_SHAPE = re.compile(r"(0000-00-00([T ]00:00(:00(\.0{1,6})?)?)?)?")
_DIGITS_TO_ZERO = str.maketrans("123456789", "0" * 9)

Day = tuple[int, int, int]
_NO_DAY = (0, 0, 0)


def _day(year: str, month: str | int, day: str | int = 1) -> Day:
    if len(year) == 2:
        return int(year) + (1900 if int(year) >= 69 else 2000), int(month), int(day)
    return (int(year), int(month), int(day)) if len(year) == 4 else _NO_DAY


def _days(text: str) -> list[Day]:
    """Year, month and day in each of the date orders, or once if the spelling settles it."""
    if found := _NUMERIC.fullmatch(text):
        a, _, b, c = found.groups()
        if len(a) == 4:
            return [_day(a, b, c)]
        return [_day(c, b, a), _day(c, a, b), _day(a, b, c)]
    if found := _YEAR_MONTH.fullmatch(text):
        return [_day(found[1] or found[4], found[2] or found[3])]
    if found := _QUARTER.fullmatch(text):
        return [_day(found[1] or found[4], 3 * int(found[2] or found[3]) - 2)]
    if (found := _NAMED.fullmatch(text)) and (month := _MONTHS.get(found[2])):
        first, _, gap, middle, last = found.groups("")
        if len(first) == 4 and not middle:
            return [_day(first, month, last or 1)]
        if first and not middle:
            return [_day(last, month, first)] * 2 + [_day(first, month, last or 0)]
        if not first and (middle or len(last) == 4 or gap == "-"):  # "May 20" has no year
            return [_day(last, month, middle or 1)]
    return [_NO_DAY]


def _fields(cell: str) -> list[tuple[int, int, int, int]]:
    """Year, month, day and microseconds after midnight, for each date order."""
    text, seconds = " ".join(cell.lower().split()), 0.0
    if time := _TIME.search(text):
        hour, minute, second, half, sign, zone_hours, zone_minutes = time.groups("0")
        hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "pm")
        zone = (60 * int(zone_hours) + int(zone_minutes)) * (-1 if sign == "-" else 1)
        seconds = 60 * (60 * hours + int(minute) - zone) + float(second.replace(",", "."))
        text = text[: time.start()] if int(hour) <= 24 else ""
    fields = [(*day, round(seconds * 1e6)) for day in _days(_NOISE.sub("", text))]
    return fields * (len(DATE_ORDERS) // len(fields))


def is_date(cell: str) -> bool:
    return any(year and 0 < month < 13 and 0 < day < 32 for year, month, day, _ in _fields(cell))


def parse_dates(cells: str) -> Floats:
    """One cell a line. Decimal years, with a row for each cell and a column for each date order."""
    each = cells.split("\n")
    if all(map(_ISO_SHAPE.fullmatch, set(cells.translate(_DIGITS_TO_ZERO).split("\n")))):
        with suppress(ValueError):
            years = decimal_years(np.array(each, dtype="datetime64[us]"))
            return np.repeat(years[:, None], len(DATE_ORDERS), axis=1)
    position = {cell: i for i, cell in enumerate(set(each))}
    year, month, day, time = np.moveaxis(np.array([_fields(cell) for cell in position]), 2, 0)
    months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
    days = months + (day - 1).astype("timedelta64[D]")
    exists = (year > 0) & (month > 0) & (month < 13) & (days.astype("datetime64[M]") == months)
    years = np.where(exists, decimal_years(days + time.astype("timedelta64[us]")), np.nan)
    return years[[position[cell] for cell in each]]
