"""The one place where an experiment becomes Φ, t and the penalty mask."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Array, Mask

from .changes import changed
from .experiment import Experiment
from .features import Features, features_of, inputs_used
from .frame import Frame
from .generator import Generator
from .memory import remembered
from .points import Points
from .refusal import MAX_MAGNITUDE, Refusal
from .settings import Span
from .shared_settings import Basis, Columns

GRID_POINTS = 401


@dataclass(frozen=True, eq=False)
class Design:
    """Equal only to itself, and shared while the data and basis stand: a cheap key for caches."""

    features: Features
    # The shown input, and the target, in the table's units.
    x: Array
    targets: Array
    # φ(xₙ), a row a point.
    rows: Array
    # 1/σₙ where points are weighted.
    row_weights: Array | None
    penalised: Mask
    # The range that curves are drawn over: the frame, and any point dragged beyond it.
    x_span: Span

    @cached_property
    def Phi(self) -> Array:
        """The matrix of the least-squares problem: `rows`, weighted."""
        return self.rows if self.row_weights is None else self.rows * self.row_weights[:, None]

    @cached_property
    def t(self) -> Array:
        return self.targets if self.row_weights is None else self.targets * self.row_weights

    @property
    def has_curve(self) -> bool:
        """False when the model takes several inputs, so that no curve over x can show it."""
        return len(self.features.inputs) <= 1

    @cached_property
    def grid(self) -> Array:
        return np.linspace(*self.x_span, GRID_POINTS)

    @cached_property
    def grid_rows(self) -> Array:
        return self.features.at(self.grid)


def design_of(experiment: Experiment) -> Design:
    e = experiment
    noise_from = e.generator if e.basis.weighted else None
    return _design(e.points, e.frame, e.columns, e.basis, e.penalty.bias, noise_from)


@remembered
def _design(
    points: Points,
    frame: Frame,
    columns: Columns,
    basis: Basis,
    penalise_bias: bool,
    generator: Generator | None,
) -> Design:
    features = features_of(basis, frame, columns, points.input_names)
    inputs = points.inputs[:, features.inputs]
    rows = features.of(inputs)
    if basis.standardised and len(points):
        features = features.standardised_on(rows)
        rows = features.of(inputs)
    shown = features.inputs[0] if len(features.inputs) == 1 else columns.input
    x, (low, high) = points.inputs[:, shown], frame.inputs[shown]
    sigmas = generator.noise_level(np.clip(x, low, high)) if generator else points.sigmas
    row_weights = row_weights_for(sigmas) if basis.weighted and sigmas is not None else None
    penalised = np.ones(len(features), dtype=bool)
    penalised[: basis.bias] = penalise_bias
    targets = np.ascontiguousarray(points.targets[:, columns.target])
    x_span = float(x.min(initial=low)), float(x.max(initial=high))
    return Design(features, x, targets, rows, row_weights, penalised, x_span)


def row_weights_for(sigmas: Array) -> Array:
    if (sigmas < MAX_MAGNITUDE**-0.25).any():
        raise Refusal("Points cannot be weighted by 1/σ(x)² where σ(x) is 0.")
    return 1 / sigmas


def as_straight_line(experiment: Experiment) -> Experiment:
    """The shared points under the two-weight model w₀ + w₁x."""
    basis = Basis(kind="polynomial", size=1, weighted=experiment.basis.weighted)
    return changed(experiment, {"basis": basis})


def with_one_input(experiment: Experiment) -> Experiment:
    """For views that need an x axis: a model of several columns becomes a line on the shown one."""
    return experiment if design_of(experiment).has_curve else as_straight_line(experiment)


def shown_input(experiment: Experiment) -> int:
    used = inputs_used(experiment.basis, experiment.columns, len(experiment.points.input_names))
    return used[0] if len(used) == 1 else experiment.columns.input


def weight_count(experiment: Experiment) -> int:
    """M, without building Φ."""
    e = experiment
    return len(features_of(e.basis, e.frame, e.columns, e.points.input_names))
