"""Rows of cells, before anything is known about their meaning."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..refusal import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, Refusal
from .date_spellings import is_date
from .number_spellings import is_missing, marks_that_fit
from .rows import Rows
from .table import Kind

# Joins cells that may themselves hold any separator.
JOINER = "\x1f"
# Room for titles and footnotes, while the rows of data are not yet told from them.
MARGIN = 1000


@dataclass(frozen=True)
class Grid:
    """A row's cells stay joined: a string for each would take ten times the memory."""

    rows: Rows
    lines: NDArray[np.intp]
    joiner: str

    @classmethod
    def of(cls, rows: list[str], lines: NDArray[np.intp]) -> Grid:
        """From rows whose cells `JOINER` joins."""
        return cls(Rows.of("\n".join(rows)), lines if rows else np.ones(1, np.intp), JOINER)

    def cells(self, row: int) -> list[str]:
        cells = self.rows[row].split(self.joiner, MAX_COLUMNS + 1)
        return [cell.strip(" \t\xa0") for cell in cells]

    def only(self, keep: NDArray[np.bool_]) -> Grid:
        if keep.all():
            return self
        return Grid(self.rows.only(keep), self.lines[keep], self.joiner)

    def without_empty_rows(self) -> Grid:
        return self.only(~self.rows.matching(f"[{self.joiner} \t\xa0]*\n"))


@lru_cache(maxsize=4096)
def _short_cell_kind(cell: str) -> Kind:
    if is_missing(cell):
        return "empty"
    return "number" if marks_that_fit(cell) else "date" if is_date(cell) else "text"


def cell_kind(cell: str) -> Kind:
    return _short_cell_kind(cell) if len(cell) < 400 else "text"


def is_value(cell: str) -> bool:
    return cell_kind(cell) in ("number", "date")


def spread(count: int, wanted: int = 60) -> range:
    """About `wanted` positions, evenly from the last to the first."""
    return range(count - 1, -1, -max(1, count // wanted))


def commonest(widths: Iterable[int]) -> int:
    return max(((n, width) for width, n in Counter(widths).items()), default=(0, 0))[1]


def check_size(rows: int = 0, columns: int = 0, size: int = 0) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(f"The table is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    if rows > MAX_ROWS:
        raise Refusal(f"The table has more than the limit of {MAX_ROWS:,} rows.")
    if columns > MAX_COLUMNS:
        raise Refusal(f"The table has more than the limit of {MAX_COLUMNS} columns.")
