"""Turns the cells of a column into values, or into a doubt where they read in two ways."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from core.progress import checkpoint

from ..dates import decimal_years
from ..refusal import MAX_MAGNITUDE
from .date_spellings import is_date, parse_dates
from .grid import cell_kind
from .number_spellings import (
    OTHER_MARK,
    STORED,
    is_missing,
    marks_that_fit,
    parse_number,
    parse_numbers,
)
from .rows import ROWS_PER_STEP
from .table import DATE_ORDERS, DECIMALS, Floats, Kind, quote

# A cell with a point or comma that is not simply before three digits, as in 1,234.
_TELLING = re.compile(rf"^(?!{STORED}|[^\d\n.,]*[1-9]\d{{0,2}}[.,]\d{{3}}[^\d\n]*$).*[.,].*", re.M)
_MARKED = re.compile(rf"^(?!{STORED}).*[.,].*", re.M)
_SMALL_INTEGER = re.compile(r"^[^\d\n.,]*[1-9]\d{0,2}[^\d\n]*$", re.M)
_COMPACT_DATE = re.compile(r"^\s*?((?:19|20)\d\d)(\d\d)(\d\d) *$", re.M)


@dataclass(frozen=True)
class Reading:
    values: Floats
    option: str | None = None  # the decimal mark or date order that was used, if it matters
    doubt: str | None = None


@dataclass(frozen=True)
class Cells:
    """One column's text, in blocks of ROWS_PER_STEP cells with one cell a line."""

    label: str
    blocks: list[str]
    lines: NDArray[np.intp]

    def at(self, rows: NDArray[np.intp]) -> Iterator[tuple[int, str]]:
        """The cells in these rows, which must be in order."""
        current, cells = -1, []
        for row in map(int, rows):
            block, offset = divmod(row, ROWS_PER_STEP)
            if block != current:
                checkpoint()
                current, cells = block, self.blocks[block].split("\n")
            yield row, cells[offset]

    def search(self, pattern: re.Pattern[str], marks: str = "") -> Iterator[tuple[int, str]]:
        """The cells that match, looking only in blocks that have one of the marks."""
        for index, block in enumerate(self.blocks):
            checkpoint()
            if not marks or any(mark in block for mark in marks):
                for found in pattern.finditer(block):
                    yield index * ROWS_PER_STEP + block.count("\n", 0, found.start()), found[0]

    def parse(self, parser: Callable[[str], Floats]) -> Floats:
        parts = []
        for block in self.blocks:
            checkpoint()
            parts.append(parser(block))
        return np.concatenate(parts)

    def cite(self, row: int, cell: str) -> str:
        return f"{quote(cell)} on line {self.lines[row]}"

    @cached_property
    def sample(self) -> Counter[str]:
        """Cells that are not missing, from all along the column."""
        sample: Counter[str] = Counter()
        share = 1 + 100 // len(self.blocks)
        for block in self.blocks:
            checkpoint()
            if block.isspace():
                continue
            cells = block.split("\n", 4 * share)[: 4 * share]
            if all(map(is_missing, set(cells))) or len(self.blocks) == 1:
                cells = block.split("\n")
            gaps = set(filter(is_missing, set(cells)))
            present = [cell for cell in cells if cell not in gaps]
            sample.update(present[:: 1 + len(present) // share])
        return sample

    @cached_property
    def kind(self) -> Kind:
        votes: Counter[Kind] = Counter()
        for cell, count in self.sample.items():
            votes[cell_kind(cell)] += count
        kinds: tuple[Kind, ...] = ("number", "date", "text")
        return max(kinds, key=votes.__getitem__) if votes else "empty"

    @cached_property
    def shown_mark(self) -> str | None:
        """The decimal mark, if the column's own cells show it."""
        fits = (marks_that_fit(cell) for _, cell in self.search(_TELLING, ".,"))
        votes = Counter(islice((fit for fit in fits if len(fit) == 1), 9))
        return votes.most_common(1)[0][0] if votes else None

    def with_compact_dates(self) -> Cells:
        """20240131 is a date only under a name that says so."""
        if not re.search(r"(?i)date|datum|day|fecha", self.label):
            return self
        if not all(is_date(_COMPACT_DATE.sub(r"\1-\2-\3", cell)) for cell in self.sample):
            return self
        return replace(self, blocks=[_COMPACT_DATE.sub(r"\1-\2-\3", b) for b in self.blocks])


def read_numbers(
    cells: Cells, chosen: str | None, elsewhere: str | None, separator: str | None
) -> Reading:
    """`elsewhere` is the decimal mark that the table's other columns show."""
    mark = chosen or cells.shown_mark or elsewhere
    problem = None
    if mark is None:
        marked = (found for found in cells.search(_MARKED, ".,") if marks_that_fit(found[1]))
        if example := next(marked, None):
            mark = "," if "," in example[1] else "."
            # 1,234 among semicolons is a decimal, but beside 987 it may well be a thousand.
            usual = mark == ("," if separator == ";" else ".")
            if not usual or (separator != "," and any(cells.search(_SMALL_INTEGER))):
                problem = f"the {DECIMALS[mark]} in {cells.cite(*example)} may mark decimals or "
                problem += "thousands"
    values = cells.parse(lambda block: parse_numbers(block, mark or "."))
    if mark and not chosen and not problem:
        other = OTHER_MARK[mark]
        for row, cell in cells.at(np.flatnonzero(np.isnan(values))):
            if ("," in cell or "." in cell) and not np.isnan(parse_number(cell, other)):
                problem = f"{cells.cite(row, cell)} has another decimal mark than the rest"
                break
    values[np.abs(values) > MAX_MAGNITUDE] = np.nan
    if not problem:
        return Reading(values, mark)
    fix = "choose the decimal mark (--decimal point or --decimal comma)"
    return Reading(values, None, f"In {quote(cells.label)}, {problem}: {fix}.")


def read_dates(cells: Cells, chosen: str | None) -> Reading:
    readings = dict(zip(DATE_ORDERS, cells.parse(parse_dates).T, strict=True))
    if chosen:
        return Reading(readings[chosen].copy(), chosen)
    counts = {order: np.isfinite(values).sum() for order, values in readings.items()}
    # 19/02/20 is hardly ever meant year-first if it reads another way, but 19-02-20 often is.
    dashed = any(re.match(r" *\d\d-\d\d-\d\d\b", cell) for cell in cells.sample)
    if not dashed and counts["ymd"] <= max(counts["dmy"], counts["mdy"]):
        del readings["ymd"]
    best = max(readings, key=counts.__getitem__)
    values, order_matters = readings.pop(best).copy(), False
    for order, rival in readings.items():
        differs = np.isfinite(rival) & (rival != values)
        order_matters |= not np.array_equal(rival, values, equal_nan=True)
        problem = f"reads both {DATE_ORDERS[best]} and {DATE_ORDERS[order]}"
        if counts[order] < counts[best]:
            differs &= np.isnan(values) & ("ymd" not in (order, best))
            problem = f"is {DATE_ORDERS[order]} but other dates are {DATE_ORDERS[best]}"
        for example in cells.at(np.flatnonzero(differs)):
            fix = f"choose the date order (--date-order {best} or --date-order {order})"
            doubt = f"In {quote(cells.label)}, {cells.cite(*example)} {problem}: {fix}."
            return Reading(values, None, doubt)
    return Reading(values, best if order_matters else None)


def serial_dates(name: str, values: Floats) -> Floats | None:
    """Dates that have lost their format in a spreadsheet: days since 1900, from 1982 to 2036."""
    if name.lower() not in ("date", "datum", "fecha"):
        return None
    if ((values <= 30_000) | (values >= 50_000)).any():
        return None
    seconds = np.round(values * 86_400).astype("timedelta64[s]")
    return decimal_years(np.datetime64("1899-12-30") + seconds)


def first_unusable(cells: Cells, values: Floats) -> str | None:
    gaps = cells.at(np.flatnonzero(np.isnan(values)))
    return next((cells.cite(row, cell) for row, cell in gaps if not is_missing(cell)), None)
