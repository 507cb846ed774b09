"""What views that need many data sets, or fresh test data, draw from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Array

from .design import Design, design_of
from .experiment import Experiment
from .fit import Fit, fit_design, fit_of
from .memory import remembered
from .source import Shape, Source

TEST_POINTS = 1000


@dataclass(frozen=True)
class FitAsTruth(Source):
    """A table has no generator, so its fit stands in for the truth, with noise σᴍʟ."""

    fit: Fit

    @cached_property
    def _percentiles(self) -> Array:
        design = self.fit.design
        return np.percentile(design.x if len(design.x) > 1 else design.x_span, np.arange(101))

    def draw_inputs(self, rng: np.random.Generator, count: int) -> Array:
        # Spread like the table's inputs, but without the repeats of plain resampling.
        return np.interp(rng.uniform(0, 100, count), np.arange(101), self._percentiles)

    def draw_shocks(self, rng: np.random.Generator, shape: Shape) -> Array:
        return rng.standard_normal(shape)

    def targets(self, x: Array, shocks: Array) -> Array:
        return self.truth(x) + np.sqrt(self.variance(x)) * shocks

    def truth(self, x: Array) -> Array:
        return self.fit.at(x)

    def variance(self, x: Array) -> Array:
        return np.full(x.shape, self.fit.rms**2 if len(self.fit.design.x) else 0.0)


def source_of(experiment: Experiment) -> Source:
    """Hashable. The experiment must have one input: see `with_one_input`."""
    return experiment.generator or FitAsTruth(fit_of(experiment))


def steady_source_of(experiment: Experiment) -> Source:
    """For views that vary λ, N or the seed themselves, and whose truth must not move with them."""
    if generator := experiment.generator:
        return generator.model_copy(update={"count": 0, "seed": 0})
    return _unpenalised_truth(design_of(experiment))


@remembered
def _unpenalised_truth(design: Design) -> Source:
    return FitAsTruth(fit_design(design))


def source_note(experiment: Experiment, fit: str = "current") -> tuple[str, ...]:
    note = f"A table has no known truth, so the {fit} fit stands in for it, with noise σᴍʟ."
    return () if experiment.generator else (note,)


@remembered
def fresh_points(source: Source, seed: int) -> tuple[Array, Array]:
    """Test points, independent of the training points of the same seed."""
    x, t = source.draw(np.random.default_rng([seed, 1]), 1, TEST_POINTS)
    return x[0], t[0]
