"""A table as a file holds it: a description, and rows of inputs, then targets, then σ."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, Any, Self

import numpy as np
from pydantic import ConfigDict, FailFast, Strict, TypeAdapter, model_validator

from core.arrays import Array
from core.progress import checkpoint

from .faults import within
from .points import Points
from .refusal import MAX_ROWS, Refusal
from .settings import Settings

ROW = TypeAdapter(
    Annotated[list[Annotated[float, Strict()]], FailFast()], config=ConfigDict(defer_build=True)
)


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refusal(f"a table has more than {MAX_ROWS:,} rows, which is the limit")


class Heading(Settings):
    title: str = ""
    credit: str = ""
    inputs: tuple[str, ...] = ("x",)
    targets: tuple[str, ...] = ("t",)
    dates: tuple[int, ...] = ()
    sigma: bool = False

    @model_validator(mode="after")
    def _dates_are_inputs(self) -> Self:
        if not set(self.dates) <= set(range(len(self.inputs))):
            raise Refusal(f"dates: the table has {len(self.inputs)} inputs, counted from 0")
        return self

    @classmethod
    def of(cls, points: Points) -> Heading:
        return cls(
            title=points.title,
            credit=points.credit,
            inputs=points.input_names,
            targets=points.target_names,
            dates=points.dates,
            sigma=points.sigmas is not None,
        )

    @property
    def width(self) -> int:
        return len(self.inputs) + len(self.targets) + self.sigma

    def over(self, rows: Any) -> Points:
        """`rows` lists rows of numbers, and arrays that hold many rows at once."""
        if not isinstance(rows, list):
            raise Refusal("must be a list of rows")
        check_rows(len(rows))
        blocks = [np.empty((0, self.width))]
        for is_block, run in groupby(rows, lambda item: isinstance(item, np.ndarray)):
            for part in run if is_block else [list(run)]:
                blocks.append(self._checked(part, first=sum(map(len, blocks))))

        def columns(start: int, count: int) -> Array:
            return np.concatenate([block[:, start : start + count] for block in blocks])

        inputs = columns(0, len(self.inputs))
        targets = columns(len(self.inputs), len(self.targets))
        sigmas = columns(self.width - 1, 1)[:, 0] if self.sigma else None
        return Points(
            inputs, targets, self.inputs, self.targets, self.dates, sigmas, self.title, self.credit
        )

    def _checked(self, rows: Sequence[Any] | Array, first: int) -> Array:
        # An array is all numbers, so its first row speaks for the rest.
        listed = rows[:1].tolist() if isinstance(rows, np.ndarray) else rows
        for index, row in enumerate(listed, first):
            checkpoint()
            with within(index):
                if len(ROW.validate_python(row)) != self.width:
                    raise Refusal(f"needs {self.width} numbers, one for each column")
        return np.asarray(rows, float)


def rows_of(points: Points, which: slice = slice(None)) -> Array:
    parts = (points.inputs, points.targets, points.sigmas)
    return np.column_stack([part[which] for part in parts if part is not None])
