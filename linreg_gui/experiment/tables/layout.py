"""Tells the header and the data from titles, units, comments, totals and footnotes."""

import re
from dataclasses import dataclass
from itertools import pairwise, zip_longest

import numpy as np

from ..refusal import Refusal
from .grid import MARGIN, Grid, cell_kind, check_size, commonest, is_value, spread
from .table import quote

_COMMENT = r" *(?:#(?!N/A|NV\b|NAME\?|[\w/]+!)|//|```)"
_TOTAL = r"(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|insgesamt|totale|totaal)"
_SUMMARY = re.compile(
    rf"(?:{_TOTAL}|average|avg|mean|median|mittelwert|moyenne|Σ)(?: ?[:(].*)?", re.IGNORECASE
)
# Max may be a person, so these count only beside another summary.
_STATISTIC = re.compile(r"(?:min|max|minimum|maximum|count|sd|std|st\.? ?dev)[.:]?", re.IGNORECASE)
_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|units?|\S{0,4}[/%°²³$€£]\S{0,4}|-|deg ?\w*|[kMGcmµμun]?(?:[mgsVAWJNKlL]|Hz"
    r"|Pa|Ω|mol|Wh)|h|min|sec|(?:second|minute|hour|day|year|metre|meter)s|ft|in|lbs?|mph|mpg|rad"
    r"|ppm|bar|dB|USD|EUR|GBP"
)
_MOST_NOTES = 8


@dataclass(frozen=True)
class Layout:
    body: Grid
    names: list[str]
    units: list[str]
    has_row_names: bool
    left_out: list[str]
    doubt: str | None


@dataclass(frozen=True)
class _Pattern:
    """What the rows of data look like."""

    width: int
    used: int  # the width without columns that are empty at the end
    valued: list[int]  # the columns that hold numbers or dates

    def count(self, cells: list[str]) -> tuple[int, int]:
        """The values and the words that a row has in places where values belong."""
        kinds = [cell_kind(cells[j]) for j in self.valued if j < len(cells)]
        return kinds.count("number") + kinds.count("date"), kinds.count("text")

    def is_data(self, cells: list[str]) -> bool:
        values, words = self.count(cells)
        return values > 0 and words == 0 and (values > 1 or len(cells) == self.width)

    def is_full_heading(self, cells: list[str]) -> bool:
        named = sum(map(bool, cells))
        enough = max(len(self.valued) - 1, min(2, self.used - (0 not in self.valued)))
        return named >= enough and not self.count(cells)[0]


def find_layout(grid: Grid, separator: str | None) -> Layout:
    whole = grid.without_empty_rows()
    if not whole.rows:
        raise Refusal("The table is empty.")
    keep = ~whole.rows.matching(_COMMENT)
    if np.count_nonzero(keep) <= 1:  # these are labels such as #1
        keep[:] = True
    grid = whole.only(keep)
    pattern = _pattern(grid)
    header, start = _find_header(grid, pattern, spaced=separator == " ")
    end = _end_of_data(grid, pattern, start)
    _check_single_table(grid, pattern, start, end)

    reasons = dict.fromkeys(whole.lines[~keep].tolist(), "a comment")
    reasons |= dict.fromkeys(grid.lines[:start].tolist(), "a heading")
    reasons |= dict.fromkeys(grid.lines[end:].tolist(), "a total or footnote")
    names, units, doubt = [], [], None
    if header is not None:
        names = grid.cells(header)
        del reasons[grid.lines[header]]
        if header + 1 < start:
            units = grid.cells(header + 1)
            reasons[grid.lines[header + 1]] = "units"
    elif (first := int(keep.argmax())) > 0:  # NumPy and gnuplot put the names in a comment
        commented = whole.rows[first - 1].lstrip("#/` " + whole.joiner).split(whole.joiner)
        if len(commented) == pattern.width and not any(map(is_value, commented)):
            names = commented
            del reasons[whole.lines[first - 1]]

    surplus = pattern.used - len(names) if names else 0
    ends_in_value = pattern.used - 1 in pattern.valued
    has_row_names = (
        surplus == 1
        and (ends_in_value or 0 not in pattern.valued or separator == " ")
        and (separator != "," or _starts_with_row_names(grid, pattern, start, end))
    )
    if has_row_names:
        names, units = ["", *names], ["", *units]
    elif surplus > 0 and ends_in_value and separator == ",":
        doubt = (
            f"Line {grid.lines[start - 1]} has {len(names)} names but the rows have {pattern.used} "
            "cells, so commas may be inside numbers: if not, choose the separator "
            "(--separator comma)."
        )
    width = max(pattern.width, len(names))
    check_size(rows=end - start, columns=max(pattern.used, len(names) - names[-1:].count("")))

    subtotal = rf"[ {grid.joiner}]*(?i:{_TOTAL}):? *{re.escape(grid.joiner)}"
    totals = start + np.flatnonzero(grid.rows.matching(subtotal)[start:end])
    if 2 * len(totals) < end - start:
        reasons |= dict.fromkeys(grid.lines[totals].tolist(), "a total")
    is_data = (np.arange(len(grid.rows)) >= start) & ~np.isin(grid.lines, list(reasons))
    if not is_data.any():
        raise Refusal("The table has no rows of data.")
    left_out = _describe(whole, reasons)
    if has_row_names:
        left_out.append("The header is one name short, so the first column counts as row names.")
    names, units = (
        [" ".join(cell.split()) for cell in (cells + [""] * width)[:width]]
        for cells in (names, units)
    )
    return Layout(grid.only(is_data), names, units, has_row_names, left_out, doubt)


def _pattern(grid: Grid) -> _Pattern:
    rows = [grid.cells(i) for i in spread(len(grid.rows))]
    counts = [sum(map(is_value, row)) for row in rows]
    # Titles may outnumber the rows of a short table, but they hold fewer values.
    rows = [row for row, count in zip(rows, counts, strict=True) if 2 * count > max(counts)] + [
        row for row, count in zip(rows[:1], counts, strict=False) if not any(counts)
    ]
    width = commonest(map(len, rows))
    columns = list(zip_longest(*(row for row in rows if len(row) == width)))
    used = max((j + 1 for j, column in enumerate(columns) if any(column)), default=0)
    check_size(columns=used)
    valued = [
        j
        for j, column in enumerate(columns)
        if sum(map(is_value, column)) >= max(1, [*map(cell_kind, column)].count("text"))
    ]
    return _Pattern(width, used, valued)


def _find_header(grid: Grid, pattern: _Pattern, spaced: bool) -> tuple[int | None, int]:
    """The row of names, if there is one, and the first row of data."""
    if not pattern.valued:
        return 0, 1
    reach = min(len(grid.rows), MARGIN)
    start = next((i for i in range(reach) if pattern.is_data(grid.cells(i))), 1)
    # Export details such as "Rows,20" can look like data, but a new header follows them.
    for i in range(start + 1, min(reach - 1, start + 30)):
        cells, after_gap = grid.cells(i), grid.lines[i] > grid.lines[i - 1] + 1
        is_new = pattern.count(cells)[1] > 0 and grid.rows[i] not in grid.rows.first(i)
        fits = len(cells) >= pattern.used and pattern.is_full_heading(cells)
        if is_new and fits and (after_gap or start == 0) and 2 * (i - start) < len(grid.rows) - i:
            start = next((k for k in range(i, reach) if pattern.is_data(grid.cells(k))), i + 1)
            break
    above = [grid.cells(i) for i in range(start)]
    full = [
        i
        for i, cells in enumerate(above)
        if pattern.is_full_heading(cells)
        and any(cell_kind(cell) == "text" for cell in cells)
        and (pattern.count(cells)[1] or not pattern.count(above[i - 1])[1] or i == 0)
        and not (spaced and len(cells) > pattern.width)
    ]
    if not full:
        if start < reach and _names_are_numbers(grid, pattern, start):
            return start, start + 1
        named = [i for i, cells in enumerate(above) if sum(map(bool, cells)) > 1]
        fits = bool(named) and (not spaced or len(above[named[-1]]) == pattern.width)
        full = named[-1:] if fits else []
    if not full:
        return None, start
    header = full[-1]
    while header - 1 in full and _is_units(above[header], above[header - 1]):
        header -= 1
    for i in range(header + 1, start):  # rows of data with gaps or slips are still data
        values, words = pattern.count(above[i])
        if values or not (words or _is_units(above[i], above[header])):
            return header, i
    return header, start


def _is_units(cells: list[str], above: list[str]) -> bool:
    filled, names = [cell for cell in cells if cell], [cell for cell in above if cell]
    repeats = len(set(filled)) < len(filled) and len(set(filled)) < len(set(names))
    known = sum(bool(_UNIT.fullmatch(cell)) for cell in filled)
    return repeats or 2 * known > len(filled)


def _names_are_numbers(grid: Grid, pattern: _Pattern, row: int) -> bool:
    """Such as "country,2019,2020", or the ",0,1" of an unnamed data frame."""

    def counts_years(cells: list[str]) -> bool:
        years = [cell.strip() for cell in cells[min(pattern.valued) :] if cell]
        are_years = len(years) > 1 and all(re.fullmatch(r"(19|20)\d\d", year) for year in years)
        return are_years and all(a < b for a, b in pairwise(years))

    cells = grid.cells(row)
    if row + 1 == len(grid.rows):
        return False
    if cells == ["", *map(str, range(len(cells) - 1))]:
        return grid.cells(row + 1)[0] == "0"
    return counts_years(cells) and not counts_years(grid.cells(row + 1))


def _starts_with_row_names(grid: Grid, pattern: _Pattern, start: int, end: int) -> bool:
    rows = [grid.cells(start + i) for i in spread(end - start)]
    names = {cells[0] for cells in rows if len(cells) >= pattern.used}
    return len(names) == len(rows)


def _end_of_data(grid: Grid, pattern: _Pattern, start: int) -> int:
    end = len(grid.rows)
    first_row = grid.cells(start) if start < end else []
    for row in range(end - 1, max(start, end - MARGIN), -1) if pattern.valued else ():
        cells = grid.cells(row)
        values, words = pattern.count(cells)
        labels = [cell for cell in cells if cell_kind(cell) == "text"]
        label = labels[0] if labels and labels[0] not in first_row else ""
        is_note = words > values or (not values and sum(map(bool, cells)) == len(labels) == 1)
        if is_note or _SUMMARY.fullmatch(label):
            end = row
        elif not _STATISTIC.fullmatch(label):
            break
        elif row + 1 < len(grid.rows):
            end = row
    return end


def _check_single_table(grid: Grid, pattern: _Pattern, start: int, end: int) -> None:
    for gap in np.flatnonzero(np.diff(grid.lines[start:end]) > 1)[:MARGIN].tolist():
        for row in range(start + gap + 1, min(start + gap + 3, end)):  # perhaps after a title
            cells = grid.cells(row)
            is_new = pattern.count(cells)[1] > 1 and grid.rows[row] not in grid.rows.first(start)
            if is_new and len(cells) == pattern.width and pattern.is_full_heading(cells):
                raise Refusal(
                    f"A second table seems to start on line {grid.lines[row]}: keep only one."
                )


def _describe(grid: Grid, reasons: dict[int, str]) -> list[str]:
    lines = sorted(reasons)
    half = _MOST_NOTES // 2
    hidden = lines[half:-half] if len(lines) > _MOST_NOTES + 1 else []
    notes = []
    for line in lines[:half] + lines[-half:] if hidden else lines:
        text = quote(" ".join(grid.cells(int(np.searchsorted(grid.lines, line)))))
        notes.append(f"Line {line} was left out as {reasons[line]}: {text}.")
    if hidden:
        span = f"from line {hidden[0]} to line {hidden[-1]}"
        notes.insert(half, f"{len(hidden):,} more such lines were left out, {span}.")
    return notes
