"""What the reader is told, and what it gives back."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..refusal import Refusal

Floats = NDArray[np.float64]
Kind = Literal["number", "date", "text", "empty"]

# Each option's values, with their names for a menu. An option accepts either.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
DECIMALS = {".": "point", ",": "comma"}
DATE_ORDERS = {"dmy": "day-first", "mdy": "month-first", "ymd": "year-first"}


@dataclass(frozen=True)
class ReadOptions:
    """None means: work it out from the table."""

    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    date_order: str | None = None

    def __post_init__(self) -> None:
        menus = {"separator": SEPARATORS, "decimal": DECIMALS, "date_order": DATE_ORDERS}
        for option, menu in menus.items():
            if (given := getattr(self, option)) is None:
                continue
            value = next((item[0] for item in menu.items() if given.lower() in item), None)
            if value is None:
                choices = ", ".join(menu.values())
                raise Refusal(f"The {option.replace('_', ' ')} {quote(given)} is not: {choices}.")
            object.__setattr__(self, option, value)


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # as in the file: may be empty or repeated
    unit: str
    label: str  # the name, made unique and never empty
    kind: Kind
    values: Floats  # NaN where missing or unusable; dates as decimal years
    preview: tuple[str, ...]
    doubt: str | None = None  # why the column cannot be chosen until an option is set
    unusable: str | None = None  # the first cell that holds something other than a value


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: NDArray[np.intp]  # each row's line in the file, from 1
    options: ReadOptions  # as understood; None where in doubt or of no consequence
    sheets: tuple[str, ...]
    left_out: tuple[str, ...]

    @property
    def rows(self) -> int:
        return len(self.lines)


def quote(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:500]).split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def find(wanted: str | int, names: Sequence[str], what: str) -> int:
    """The index of a sheet or column, given its name or its position from 1."""

    def loosely(name: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", name).casefold().split())

    if isinstance(wanted, str):
        if wanted in names:
            return names.index(wanted)
        alike = [i for i, name in enumerate(names) if loosely(name) == loosely(wanted)]
        if len(alike) > 1:
            raise Refusal(f"Several {what}s are called {quote(wanted)}: give its position.")
        if alike:
            return alike[0]
    positions = [str(i + 1) for i in range(len(names))]
    if str(wanted) in positions:
        return positions.index(str(wanted))
    listed = ", ".join(map(quote, names[:12])) + (", ..." if len(names) > 12 else "")
    raise Refusal(f"There is no {what} {quote(str(wanted))}; the {what}s are {listed}.")
