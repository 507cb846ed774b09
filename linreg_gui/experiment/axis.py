"""An axis: its name, its range, and where values fall along it."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array

Scale = Literal["linear", "log", "integer", "date"]
ZERO_GAP = 0.07  # of a logarithmic axis, between a true zero and its lowest value


@dataclass(frozen=True)
class Axis:
    """Plots work in units that run from 0 to 1 along each axis, whatever the data's scale."""

    label: str = ""
    low: float = 0.0
    high: float = 1.0
    scale: Scale = "linear"
    # Whether a logarithmic axis starts with a true zero.
    zero: bool = False
    # Tick labels for the positions 0, 1, …
    names: tuple[str, ...] = ()

    @classmethod
    def around(
        cls, label: str, *values: ArrayLike, scale: Scale = "linear", margin: float = 0.06
    ) -> Axis:
        """An axis that holds every value that it can show, with a margin."""
        if scale == "log":
            logs = [np.log10(np.where(np.greater(part, 0), part, np.nan)) for part in values]
            plain = cls.around(label, *logs, margin=margin)
            low, high = 10 ** np.clip([plain.low, plain.high], [-300, -299], [299, 300])
            return cls(label, float(low), float(high), scale)
        low, high = math.inf, -math.inf
        for part in values:
            array = np.asarray(part, dtype=float)
            usable = np.abs(array) < 1e300
            low = min(low, float(array.min(initial=math.inf, where=usable)))
            high = max(high, float(array.max(initial=-math.inf, where=usable)))
        if low > high:
            low = high = 0.0
        room = margin * (high - low)
        if high - low <= max(1e-14 * abs(low), 1e-300):
            room = abs(low) / 2 if abs(low) > 1e-300 else 1.0
        return cls(label, low - room, high + room, scale)

    @classmethod
    def of_names(cls, label: str, names: tuple[str, ...]) -> Axis:
        return cls(label, -0.6, max(len(names), 1) - 0.4, "integer", names=names)

    def widened(self, factor: float) -> Axis:
        low, high = self.from_unit([0.5 - factor / 2, 0.5 + factor / 2])
        return replace(self, low=float(low), high=float(high))

    def to_unit(self, values: ArrayLike) -> Array:
        with np.errstate(all="ignore"):
            return self.scaled(values, 0.0, 1.0)

    def scaled(self, values: ArrayLike, start: float, factor: float) -> Array:
        """(`to_unit` − start) × factor in few steps. The caller silences overflows."""
        array: Array = np.asarray(values, dtype=float)
        if self.scale != "log":
            unit = (array - self.low) / (self.high - self.low)
        else:
            # An exact 0 falls far below the axis, so that a curve dives there and does not break.
            logs = np.log(np.maximum(array, 5e-324)) - math.log(self.low)
            unit = logs / (math.log(self.high) - math.log(self.low))
            if self.zero:
                unit = np.maximum(ZERO_GAP + (1 - ZERO_GAP) * unit, 0.01)
        return (unit - start if start else unit) * factor

    def from_unit(self, unit: ArrayLike) -> Array:
        array: Array = np.asarray(unit, dtype=float)
        if self.scale != "log":
            return self.low + array * (self.high - self.low)
        along = (array - ZERO_GAP) / (1 - ZERO_GAP) if self.zero else array
        logs = math.log(self.low) + along * (math.log(self.high) - math.log(self.low))
        values: Array = np.exp(np.clip(logs, -700, 700))
        return np.where(array < ZERO_GAP / 2, 0.0, values) if self.zero else values
