"""The same data sets, fitted with the shared basis at many sizes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.arrays import Array
from core.progress import checkpoint

from ....experiment.features import Features, features_of
from ....experiment.frame import Frame
from ....experiment.memory import remembered
from ....experiment.shared_settings import Basis, Columns
from ..trials import Draws, Terms, Trial

# More than one picture has, so that a new λ or a new largest size reuses what it can.
KEPT_SIZES = 32


@dataclass(frozen=True)
class Family:
    """The shared basis, but for its size."""

    basis: Basis
    frame: Frame
    column: int
    penalise_bias: bool

    def trial(self, draws: Draws, size: int) -> Trial:
        """Columns are standardised, if at all, over the test inputs."""
        basis = self.basis.model_copy(update={"size": size})
        names = ("x",) * len(self.frame.inputs)
        features = features_of(basis, self.frame, Columns(input=self.column), names)
        if basis.standardised:
            features = features.standardised_on(features.at(draws.test_x))
        penalised = np.ones(len(features), dtype=bool)
        penalised[: features.bias] = self.penalise_bias
        return Trial(draws, features, penalised, basis.weighted)


@dataclass(frozen=True)
class Series:
    """One N. An entry for each size, with a row of weights for each data set."""

    features: tuple[Features, ...]
    weights: tuple[Array, ...]
    terms: Terms


@remembered
def series_of(draws: Draws, family: Family, sizes: tuple[int, ...], lam: float) -> Series:
    fitted, fits = _fits_by_size(draws, family, lam), []
    for index, size in enumerate(sizes):
        checkpoint(index / len(sizes))
        fits.append(fitted(size))
    features, weights, terms = zip(*fits, strict=True)
    bias2, variance, test = np.hstack(terms)
    return Series(features, weights, Terms(bias2, variance, draws.noise, test))


@remembered
def _trials_by_size(draws: Draws, family: Family) -> Callable[[int], Trial]:
    return lru_cache(KEPT_SIZES)(lambda size: family.trial(draws, size))


@remembered
def _fits_by_size(
    draws: Draws, family: Family, lam: float
) -> Callable[[int], tuple[Features, Array, Array]]:
    @lru_cache(KEPT_SIZES)
    def fitted(size: int) -> tuple[Features, Array, Array]:
        trial = _trials_by_size(draws, family)(size)
        weights = trial.weights(np.array([lam]))
        terms = trial.terms(weights)
        return trial.features, weights[0], np.array([terms.bias2, terms.variance, terms.test])

    return fitted
