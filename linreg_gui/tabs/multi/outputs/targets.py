"""Two generated targets with correlated noise, for data that have only one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array

from ....experiment.experiment import Experiment
from ....experiment.frame import span_of
from ....experiment.generator import Generator
from ....experiment.imported import RUNNING_EXAMPLE, start_named
from ....experiment.memory import remembered
from ....experiment.points import Points
from .settings import OutputsSettings


def noise_factor(deviations: ArrayLike, rho: float) -> Array:
    """The lower triangle L with LLᵀ = Σ, for two standard deviations and their correlation."""
    return np.asarray(np.diag(deviations) @ [[1, 0], [rho, np.sqrt(1 - rho**2)]], float)


@dataclass(frozen=True)
class TwoTargets:
    experiment: Experiment
    generator: Generator
    factor: Array

    def truth(self, x: Array) -> Array:
        return _truth(self.generator, x)


def _truth(generator: Generator, x: Array) -> Array:
    first = generator.truth(np.clip(x, generator.low, generator.high))
    return np.column_stack([first, np.cos(2 * x)])


@remembered
def _shocks(seed: int, count: int) -> Array:
    """Drawn at the default Σ and whitened, so that the sliders reshape the same draws smoothly."""
    usual = noise_factor((0.2, 0.25), 0.6)
    draws = np.random.default_rng(seed).multivariate_normal([0, 0], usual @ usual.T, count)
    return np.asarray(draws @ np.linalg.inv(usual).T)


@remembered
def _points(
    base: Points, generator: Generator, seed: int, sigmas: tuple[float, float], rho: float
) -> Points:
    shocks = _shocks(seed, len(base))
    targets = _truth(generator, base.inputs[:, 0]) + shocks @ noise_factor(sigmas, rho).T
    return Points(base.inputs, targets, target_names=("t₁", "t₂"))


def two_targets(experiment: Experiment, settings: OutputsSettings) -> TwoTargets:
    """h(x) and cos 2x under the shared basis. A table has no h, so the running example's serves."""
    base = experiment if experiment.generator else start_named(RUNNING_EXAMPLE)
    generator = base.generator or Generator()
    noise = (settings.first_sigma, settings.second_sigma), settings.rho
    points = _points(base.points, generator, settings.seed, *noise)
    spans = map(span_of, _truth(generator, np.linspace(*base.x_span)).T)
    basis = base.basis if experiment.basis.kind == "columns" else experiment.basis
    derived = Experiment(
        points=points,
        frame=base.frame.model_copy(update={"targets": tuple(spans)}),
        basis=basis.model_copy(update={"weighted": False}),
    )
    return TwoTargets(derived, generator, noise_factor(*noise))
