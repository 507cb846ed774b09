"""The ranges of the data as they arrived. Drags never move them, so pictures stay still."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from core.arrays import Array

from .points import Points
from .refusal import MAX_MAGNITUDE, MAX_ROWS, Refusal
from .settings import Settings, Span

_End = Annotated[float, Field(ge=-2 * MAX_MAGNITUDE, le=2 * MAX_MAGNITUDE)]


def span_of(values: Array) -> Span:
    """The range of `values`, widened if they are all the same."""
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 0.0)
    if high - low > 1 / MAX_MAGNITUDE:
        return low, high
    reach = max(abs(low), 1.0)
    return low - reach, high + reach


class Frame(Settings):
    inputs: tuple[tuple[_End, _End], ...]
    targets: tuple[tuple[_End, _End], ...]
    count: Annotated[int, Field(ge=1, le=MAX_ROWS)]
    # Whether the basis sees each input mapped to [−1, 1], as it does for a table.
    mapped: bool

    @model_validator(mode="after")
    def _ranges_rise(self) -> Self:
        if any(high - low <= 1 / MAX_MAGNITUDE for low, high in self.inputs + self.targets):
            raise Refusal("each range must end above where it starts")
        return self

    @classmethod
    def around(cls, points: Points) -> Frame:
        return cls(
            inputs=tuple(map(span_of, points.inputs.T)),
            targets=tuple(map(span_of, points.targets.T)),
            count=max(len(points), 1),
            mapped=True,
        )
