"""Where a number lies along its slider, and where a step lies along an animation."""

import math
from dataclasses import dataclass

from .axis import Axis
from .experiment import Experiment
from .settings import Number


@dataclass(frozen=True)
class SliderScale:
    """Positions run from 0 to 1. Sliders and sweeps both move along them."""

    axis: Axis
    whole: bool

    @classmethod
    def of(cls, number: Number, experiment: Experiment, whole: bool) -> SliderScale:
        low, high = number.span_for(experiment)
        high = high if high > low else low + (abs(low) or 1)
        zero = number.log and number.low == 0 and not whole
        return cls(Axis("", low, high, "log" if number.log else "linear", zero), whole)

    def position(self, value: float) -> float:
        return min(max(float(self.axis.to_unit(value)), 0.0), 1.0)

    def value(self, position: float) -> float:
        """Rounded to a number that a person would type."""
        axis = self.axis
        exact = float(axis.from_unit(min(max(position, 0.0), 1.0)))
        if self.whole:
            return round(exact)
        if axis.scale == "log":
            rounded = float(f"{exact:.3g}")
        else:
            rounded = round(exact, -math.floor(math.log10((axis.high - axis.low) / 200))) + 0.0
        return min(max(rounded, axis.low), axis.high) if exact or not axis.zero else 0.0


@dataclass(frozen=True)
class Timeline:
    """The clock of an animation. Early steps, where most happens, get most of the time."""

    last_step: int

    SLOW_STEPS = 20

    @property
    def seconds(self) -> float:
        return min(max(self.last_step / 2, 0.5), 14.0)

    def step(self, position: float) -> int:
        stretch = math.log1p(self.last_step / self.SLOW_STEPS)
        return round(self.SLOW_STEPS * math.expm1(min(max(position, 0.0), 1.0) * stretch))

    def position(self, step: int) -> float:
        stretch = math.log1p(self.last_step / self.SLOW_STEPS)
        return math.log1p(step / self.SLOW_STEPS) / stretch if stretch else 1.0
