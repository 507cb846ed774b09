"""The data: inputs X (N × D) and targets T (N × K), with their names."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array

from .refusal import MAX_COLUMNS, MAX_MAGNITUDE, MAX_ROWS, Refusal


@dataclass(frozen=True, eq=False)
class Points:
    """Never changed in place, so every snapshot that holds a table shares the one copy."""

    inputs: Array
    targets: Array
    input_names: tuple[str, ...] = ("x",)
    target_names: tuple[str, ...] = ("t",)
    # The inputs that hold dates, as decimal years.
    dates: tuple[int, ...] = ()
    # Each row's noise level σₙ, if the table gives one.
    sigmas: Array | None = None
    title: str = ""
    credit: str = ""

    def __post_init__(self) -> None:
        count, inputs, targets = len(self.inputs), len(self.input_names), len(self.target_names)
        if count > MAX_ROWS:
            raise Refusal(f"The data would have more than {MAX_ROWS:,} rows, which is the limit.")
        if not inputs or not targets or inputs + targets > MAX_COLUMNS:
            raise Refusal(f"The data need an input, a target and at most {MAX_COLUMNS} columns.")
        if self.inputs.shape != (count, inputs) or self.targets.shape != (count, targets):
            raise Refusal("Each named column needs one number in every row.")
        if self.sigmas is not None and (
            self.sigmas.shape != (count,) or not (self.sigmas >= 1 / MAX_MAGNITUDE).all()
        ):
            raise Refusal("Every row needs a positive noise level.")
        for array in self._arrays():
            if not -MAX_MAGNITUDE <= array.min(initial=0) <= array.max(initial=0) <= MAX_MAGNITUDE:
                raise Refusal(f"Numbers must be finite and no larger than {MAX_MAGNITUDE:g}.")
            array.flags.writeable = False

    @classmethod
    def of(cls, x: ArrayLike, t: ArrayLike) -> Points:
        """One input and one target."""
        return cls(np.array(x, float).reshape(-1, 1), np.array(t, float).reshape(-1, 1))

    def _arrays(self) -> list[Array]:
        return [array for array in (self.inputs, self.targets, self.sigmas) if array is not None]

    def _description(self) -> tuple[object, ...]:
        names = (self.input_names, self.target_names, self.dates, self.title, self.credit)
        return len(self), self.sigmas is None, *names

    def __len__(self) -> int:
        return len(self.inputs)

    def __hash__(self) -> int:
        return hash(self._description())

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Points)
            and self._description() == other._description()
            and all(map(np.array_equal, self._arrays(), other._arrays(), strict=True))
        )

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self._arrays())

    def _lacks(self, input: int, target: int) -> bool:
        """A gesture can land on a picture that is a moment older than the data."""
        return input >= len(self.input_names) or target >= len(self.target_names)

    def moved(self, row: int, x: float, t: float, input: int = 0, target: int = 0) -> Points:
        if row >= len(self) or self._lacks(input, target):
            return self
        inputs, targets = self.inputs.copy(), self.targets.copy()
        inputs[row, input], targets[row, target] = x, t
        return replace(self, inputs=inputs, targets=targets)

    def added(self, x: float, t: float, input: int = 0, target: int = 0) -> Points:
        """With one more row, whose other columns take their means."""
        if self._lacks(input, target):
            return self

        def grown(array: Array, empty: float = 0.0) -> Array:
            mean = array.mean(axis=0) if len(array) else np.full(array.shape[1:], empty)
            return np.concatenate([array, [mean]])

        inputs, targets = grown(self.inputs), grown(self.targets)
        inputs[-1, input], targets[-1, target] = x, t
        sigmas = None if self.sigmas is None else grown(self.sigmas, empty=1.0)
        return replace(self, inputs=inputs, targets=targets, sigmas=sigmas)

    def without(self, rows: ArrayLike) -> Points:
        keep = ~np.isin(np.arange(len(self)), rows)
        sigmas = None if self.sigmas is None else self.sigmas[keep]
        return replace(self, inputs=self.inputs[keep], targets=self.targets[keep], sigmas=sigmas)

    def emptied(self) -> Points:
        return self.without(np.arange(len(self)))
