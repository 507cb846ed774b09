"""Many data sets from one source, ridge fits to each, and the terms of their error."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Mask
from core.bias_variance import Yardstick, decompose
from core.progress import checkpoint
from core.ridge_stack import stacked_ridge
from core.triangle import compress

from ...experiment.design import row_weights_for
from ...experiment.features import Features
from ...experiment.generator import Generator
from ...experiment.memory import remembered
from ...experiment.source import Source

# What the fits behind one picture may cost, in about as many multiplications.
WORK = 1.5e9
# With more points than this for each weight, a data set is worth shrinking to its triangle.
TALL = 30


@dataclass(frozen=True, eq=False)
class Draws:
    """A row for each data set. They share the test inputs, but not the test noise."""

    source: Source
    x: Array
    t: Array
    test_x: Array
    test_t: Array
    truth: Array
    noise: float


@remembered
def draws_of(source: Source, seed: int, sets: int, count: int, test_points: int) -> Draws:
    rng = np.random.default_rng(seed)
    x, t = source.draw(rng, sets, count)
    test_x = source.draw_inputs(rng, test_points)
    test_t = source.targets(test_x, source.draw_shocks(rng, (sets, test_points)))
    noise = float(source.variance(test_x).mean())
    return Draws(source, x, t, test_x, test_t, source.truth(test_x), noise)


def affordable_sets(wanted: int, shapes: list[tuple[int, int]]) -> tuple[int, tuple[str, ...]]:
    """How many data sets can each be fitted at all these (N, M), and a note if that is fewer."""
    work = sum(count * (size + 5) * (size + 60) + 3 * size**3 for count, size in shapes)
    sets = min(wanted, max(int(WORK / max(work, 1)), 2))
    note = f"These fits are large, so {sets:,} data sets are drawn instead of {wanted:,}."
    return sets, (note,) if sets < wanted else ()


@dataclass(frozen=True)
class Terms:
    """An entry for each model."""

    bias2: Array
    variance: Array
    noise: float
    test: Array

    @property
    def total(self) -> Array:
        return self.bias2 + self.variance + self.noise

    def columns(self) -> dict[str, Array]:
        return {
            "bias²": self.bias2,
            "variance": self.variance,
            "noise": np.full(len(self.test), self.noise),
            "sum": self.total,
            "test error": self.test,
        }


class Trial:
    """The draws under one basis, shrunk so that a new λ costs little whatever N is."""

    def __init__(self, draws: Draws, features: Features, penalised: Mask, weighted: bool) -> None:
        self.draws, self.features, self._penalised = draws, features, penalised
        source = draws.source
        self._noise_from = source if weighted and isinstance(source, Generator) else None
        if draws.x.shape[1] > TALL * len(features) > 0:
            pairs = [compress(*self._problem(x, t)) for x, t in zip(draws.x, draws.t, strict=True)]
            self._designs, self._targets = (np.array(part) for part in zip(*pairs, strict=True))
        else:
            self._designs, self._targets = self._problem(draws.x, draws.t)
        # The truth, then each data set's test targets.
        self._tests = Yardstick.of(
            features.at(draws.test_x), np.vstack([draws.truth, draws.test_t])
        )

    def _problem(self, x: Array, t: Array) -> tuple[Array, Array]:
        checkpoint()
        rows = self.features.at(x)
        if self._noise_from is None:
            return rows, t
        row_weights = row_weights_for(self._noise_from.noise_level(x))
        return rows * row_weights[..., None], t * row_weights

    def weights(self, lams: Array) -> Array:
        """K × L × M"""
        return stacked_ridge(self._designs, self._targets, lams, self._penalised).swapaxes(0, 1)

    def terms(self, weights: Array) -> Terms:
        """For the first so many data sets as `weights` holds. With none, nothing is measured."""
        models, sets, _ = weights.shape
        if not sets:
            unknown = np.full(models, np.nan)
            return Terms(unknown, unknown, self.draws.noise, unknown)
        parts = decompose(weights, self._tests.rows(np.s_[:1]))
        test = self._tests.rows(np.s_[1 : 1 + sets]).error(weights)
        return Terms(parts.bias2, parts.variance, self.draws.noise, test)
