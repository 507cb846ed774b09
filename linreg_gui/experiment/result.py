"""What a view's computation hands to the window."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array

from .text import number, roughly


class Role(Enum):
    """A colour means the same thing in every view."""

    DATA = auto()
    TRUTH = auto()
    FIT = auto()
    RIVAL = auto()  # a second method beside the fit
    RESIDUAL = auto()
    OPTIMUM = auto()
    KEPT = auto()
    GUIDE = auto()  # contours, zero lines, anything switched off
    INK = auto()  # cursors, probes and totals
    POSITIVE = auto()
    NEGATIVE = auto()


# A role, or the number of a series, such as one basis function among many.
Colour = Role | int


@dataclass(frozen=True)
class Readout:
    label: str
    # NaN where it is not defined.
    value: float | int | str
    help: str = ""
    # Ties the number to something drawn in this colour.
    colour: Colour | None = None
    # Shown to three digits, as befits a condition number.
    rough: bool = False

    @property
    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value
        if self.rough:
            return roughly(self.value)
        return f"{self.value:,}" if isinstance(self.value, int) else number(self.value)


@dataclass(frozen=True)
class Table:
    """One of a view's named arrays, as the Numbers drawer shows it."""

    values: Array
    columns: Sequence[str] = ()
    rows: Sequence[str] = ()

    @classmethod
    def of(cls, columns: Mapping[str, ArrayLike], rows: Sequence[str] = ()) -> Table:
        values = np.column_stack([np.asarray(column, float) for column in columns.values()])
        return cls(values, tuple(columns), rows)

    @classmethod
    def of_values(cls, values: Mapping[str, float]) -> Table:
        return cls.of({"value": list(values.values())}, tuple(values))


@dataclass(frozen=True, kw_only=True)
class Result:
    """Each view adds the arrays that it draws."""

    # LaTeX. Typesetting is slow and cached, so live numbers stay out.
    formulas: tuple[str, ...]
    readouts: tuple[Readout, ...]
    # Only called if somebody looks.
    numbers: Callable[[], Mapping[str, Table]]
    notes: tuple[str, ...] = ()
    # Named values to mark on sliders, by setting path.
    marks: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    # Where the playhead of an animated view ends.
    last_step: int = 0

    @cached_property
    def tables(self) -> Mapping[str, Table]:
        readouts = {r.label: r.value for r in self.readouts if not isinstance(r.value, str)}
        return {**self.numbers(), "Readouts": Table.of_values(readouts)}
