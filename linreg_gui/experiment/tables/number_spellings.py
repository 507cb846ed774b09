"""The ways in which numbers, and their absence, are written."""

import re
import unicodedata
from contextlib import suppress
from math import nan

import numpy as np

from .table import Floats

# Leads a number that a workbook stores as one, so that no decimal mark applies. float() skips it.
STORED = "\f"
OTHER_MARK = {".": ",", ",": "."}

_MISSING = re.compile(
    r"[-–—−.?*]*|n\.?[/ ]?[ad]\.?|[+-]?nan|nat|null|none|nil|missing|<na>|\\n"
    r"|#(n/a|nv|name\?|[\w/]+!)",
    re.IGNORECASE,
)
_INFINITE = re.compile(r"[+-]?(inf|infinity|∞)", re.IGNORECASE)
_COMMON_GAPS = dict.fromkeys(["", " ", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "-", "?"], "nan")
_SYMBOL = re.compile(r"(?:US|[RAC])?\$|[%€£¥₹₩₽₺¢]|EUR|USD|GBP|CHF|JPY|kr\.?|zł|Kč")
_PLAIN_SIGNS = str.maketrans("−–‐‑’dD", "----'ee")
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)"
        rf"(?:\d*|[1-9]\d{{0,2}}(?P<gap>[{other} '])(?:\d{{2,3}}(?P=gap))*\d{{3}})"
        rf"(?:{fraction})?(?:[eE][+-]?\d+)?"
    )
    for mark, other, fraction in [(".", ",", r"\.\d*"), (",", ".", r",\d+")]
}


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell.strip()))


def symbol_in(cell: str) -> str:
    """The currency or per cent sign, if any."""
    return found[0] if (found := _SYMBOL.search(cell)) else ""


def parse_number(cell: str, mark: str) -> float:
    """NaN unless the cell is a number with this decimal mark."""
    if cell.startswith(STORED):
        return float(cell)
    if not cell.isascii():  # full-width digits and narrow spaces, but 10² is not 102
        cell = "".join(
            c if c.isdigit() and not c.isdecimal() else unicodedata.normalize("NFKC", c)
            for c in cell
        )
    if _INFINITE.fullmatch(cell := cell.strip()):
        return np.inf
    before, *after = _SYMBOL.split(cell, maxsplit=1)
    if after and before.strip("+-−( ") and after[0].strip(") "):
        return nan
    cell = (before.strip() + "".join(after).strip()).translate(_PLAIN_SIGNS)
    if cell.startswith("(") and cell.endswith(")"):  # an accountant's minus
        cell = "-" + cell[1:-1]
    elif cell.endswith("-"):
        cell = "-" + cell[:-1]
    if not (number := _NUMBER[mark].fullmatch(cell)):
        return nan
    return float(cell.replace(number["gap"] or " ", "").replace(",", "."))


def marks_that_fit(cell: str) -> str:
    """The decimal marks with which the cell is a number: none, one or both."""
    return "".join(mark for mark in OTHER_MARK if not np.isnan(parse_number(cell, mark)))


def parse_numbers(cells: str, mark: str) -> Floats:
    """One cell a line. Plain numbers are converted in bulk."""
    if cells and OTHER_MARK[mark] not in cells:
        plain = cells.replace(mark, ".").replace("\n", ",")
        with suppress(ValueError):
            return _bulk(plain)
        with suppress(ValueError):
            each = plain.split(",")
            return _bulk(",".join(map(_COMMON_GAPS.get, each, each, strict=True)))
    each = cells.split("\n")
    known = {cell: parse_number(cell, mark) for cell in set(each)}
    return np.array([known[cell] for cell in each], dtype=np.float64)


def _bulk(row: str) -> Floats:
    return np.loadtxt([row], delimiter=",", comments=None, ndmin=1)
