"""Errors of ridge on points that it has not seen, for one experiment and many values of λ."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from core import splits
from core.arrays import Array, Indices
from core.cross_validation import assign_folds
from core.evidence import Evidence, evidence_from
from core.leave_one_out import mean_left_out_error
from core.splits import Problem

from ...experiment.axis import Axis
from ...experiment.changes import changed
from ...experiment.design import Design, design_of
from ...experiment.experiment import Experiment
from ...experiment.generator import Generator
from ...experiment.memory import remembered
from ...experiment.refusal import MAX_MAGNITUDE
from ...experiment.settings import Number
from ...experiment.stand_in import fresh_points

FEWEST_POINTS = 2
# Standardised leave-one-out needs a small fit for each point, whose cost grows with M².
MOST_REFITS, REFIT_BUDGET = 500, 2_000_000

Folds = Annotated[
    int,
    Number(
        label="Folds",
        symbol="k",
        help="The points are dealt into this many groups, and each is held out in turn.",
        low=2,
        high=100,
        span=(2, 20),
    ),
]


@remembered
def problem_of(design: Design, standardise: bool) -> Problem:
    return Problem(design.rows, design.targets, design.penalised, standardise, design.row_weights)


def evidence_for(problem: Problem) -> Evidence:
    return evidence_from(problem.spectrum, problem.factors[2], len(problem.t))


def training_error(problem: Problem, weights: Array) -> Array:
    """For each row of weights. R and z give the residual's length with no pass over the points."""
    _, R, z = problem.factors
    with np.errstate(over="ignore"):
        return np.asarray(((weights @ R.T - z) ** 2).sum(axis=1) / (len(problem.t) or np.nan))


def plain_design(experiment: Experiment) -> Design:
    """Never standardised: each split learns that afresh from its own training part."""
    if experiment.basis.standardised:
        experiment = changed(experiment, {"basis.standardised": False})
    return design_of(experiment)


@remembered
def _dealt(count: int, folds: int, seed: int) -> tuple[Indices, list[Indices]]:
    numbers = assign_folds(count, folds or 1, np.random.default_rng(seed))
    return 1 + numbers, [np.flatnonzero(numbers == fold) for fold in range(folds)]


@dataclass(frozen=True)
class Validation:
    problem: Problem
    wanted_folds: int
    seed: int

    @classmethod
    def of(cls, experiment: Experiment, folds: int, seed: int) -> Validation:
        return cls(problem_of(plain_design(experiment), experiment.basis.standardised), folds, seed)

    @property
    def count(self) -> int:
        return len(self.problem.t)

    @property
    def folds(self) -> int:
        return min(self.wanted_folds, self.count) if self.count >= FEWEST_POINTS else 0

    def fold_of_each(self) -> Indices:
        """Counted from 1."""
        return _dealt(self.count, self.folds, self.seed)[0]

    def split(self) -> splits.Folds:
        return splits.Folds.of(self.problem, _dealt(self.count, self.folds, self.seed)[1])

    @property
    def left_out(self) -> int:
        """How many of the points take their turn in leave-one-out."""
        most = min(MOST_REFITS, REFIT_BUDGET // max(len(self.problem.mask), 1) ** 2)
        return min(self.count, most) if self.problem.standardise else self.count

    def leave_one_out(self, lams: Array) -> Array:
        if not self.folds:
            return np.full(len(lams), np.nan)
        only = None
        if self.left_out < self.count:
            only = np.random.default_rng(self.seed).permutation(self.count) < self.left_out
        with np.errstate(over="ignore"):
            return mean_left_out_error(self.problem, lams, only)

    def by_folds(self, split: splits.Folds, lams: Array) -> tuple[Array, Array]:
        """The k-fold error, and a row of errors for each fold. Fold 0 is empty."""
        hold_out = np.full((self.folds + 1, len(lams)), np.nan)
        sizes = np.array([len(rows) for rows in _dealt(self.count, self.folds, self.seed)[1]])
        with np.errstate(over="ignore"):
            hold_out[1:] = split.squared_errors(lams) / sizes[:, None]
            return sizes @ hold_out[1:] / (sizes.sum() or np.nan), hold_out

    def notes(self, leaves_one_out: bool = True) -> tuple[str, ...]:
        if not self.folds:
            return ("Validation needs two points or more: click in the data plot to add some.",)
        sampled = (
            "Each point left out changes the standardisation, so only a random "
            f"{self.left_out:,} of the {self.count:,} take a turn. All the rest train each fit."
        )
        return (sampled,) if leaves_one_out and self.left_out < self.count else ()


def true_error(design: Design, generator: Generator | None, weights: Array) -> Array:
    """The expected squared error on a new point, for each row of weights. A table has none."""
    if generator is None:
        return np.full(len(weights), np.nan)
    x, truth, variance = _test_points(generator)
    with np.errstate(over="ignore"):
        share = np.full(len(x), 1 / len(x))
        if design.row_weights is not None:
            share /= np.maximum(generator.noise_level(x) ** 2, 1 / MAX_MAGNITUDE)
        errors = weights @ design.features.at(x).T
        errors -= truth
        return np.asarray(np.square(errors, out=errors) @ share + np.sum(variance * share))


@remembered
def _test_points(generator: Generator) -> tuple[Array, Array, Array]:
    x, _ = fresh_points(generator, generator.seed)
    with np.errstate(over="ignore"):
        return x, generator.truth(x), generator.variance(x)


def error_axis(design: Design, judges: list[Array], others: list[Array], reach: float) -> Axis:
    """Follows the curves only to within a factor `reach` of the minima of the `judges`."""
    label = "error²" if design.row_weights is None else "(error/σₙ)²"
    table, minima = np.vstack(judges + others), np.fmin.reduce(judges, axis=1)
    floor, ceiling = np.fmin.reduce(minima) / reach, np.fmax.reduce(minima) * reach
    shown = np.where(np.isnan(table), np.nan, np.fmin(np.fmax(table, floor), ceiling))
    return Axis.around(f"mean {label}", shown, scale="log")


def with_headroom(axis: Axis) -> Axis:
    """Keeps a peak clear of the cursor's knob."""
    return replace(axis, high=float(axis.from_unit(1.2)))


def least(values: Array) -> int | None:
    """Where the smallest value is, if any is defined."""
    return int(np.nanargmin(values)) if np.isfinite(values).any() else None
