"""Errors of ridge on points that it has not seen, for one experiment and many values of λ."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np

from core.arrays import Array, Indices, Mask
from core.cross_validation import (
    assign_folds,
    hold_out_error,
    hold_out_predictions,
    k_fold_error,
    leave_one_out_error,
)

from ...experiment.axis import Axis
from ...experiment.changes import changed
from ...experiment.design import Design, design_of
from ...experiment.experiment import Experiment
from ...experiment.generator import Generator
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


@dataclass(frozen=True)
class Validation:
    """`plain` is never standardised: each split learns that afresh from its own training part."""

    plain: Design
    standardise: bool
    wanted_folds: int
    seed: int

    @classmethod
    def of(cls, experiment: Experiment, folds: int, seed: int) -> "Validation":
        standardise = experiment.basis.standardised
        plain = changed(experiment, {"basis.standardised": False}) if standardise else experiment
        return cls(design_of(plain), standardise, folds, seed)

    @property
    def count(self) -> int:
        return len(self.plain.x)

    @property
    def folds(self) -> int:
        return min(self.wanted_folds, self.count) if self.count >= FEWEST_POINTS else 0

    def fold_of_each(self) -> Indices:
        """Counted from 1."""
        return 1 + assign_folds(self.count, self.folds or 1, np.random.default_rng(self.seed))

    @property
    def left_out(self) -> int:
        """How many of the points take their turn in leave-one-out."""
        most = min(MOST_REFITS, REFIT_BUDGET // max(len(self.plain.features), 1) ** 2)
        return min(self.count, most) if self.standardise else self.count

    def leave_one_out(self, lams: Array) -> Array:
        only = None
        if self.left_out < self.count:
            only = np.random.default_rng(self.seed).permutation(self.count) < self.left_out
        return self._error(leave_one_out_error, lams, only=only)

    def k_fold(self, lams: Array) -> Array:
        return self._error(k_fold_error, lams, folds=self.fold_of_each())

    def hold_out(self, lams: Array, held_out: Mask) -> Array:
        return self._error(hold_out_error, lams, held_out=held_out)

    def curve_without(self, lam: float, held_out: Mask) -> Array:
        grid_rows = self.plain.grid_rows
        curves = self._error(hold_out_predictions, [lam], held_out=held_out, Phi_new=grid_rows)
        return np.asarray(curves[0])

    def _error(self, method: Any, lams: Any, **arguments: Any) -> Array:
        if not self.folds:
            return np.full(len(lams), np.nan)
        design = self.plain
        options = {"penalised": design.penalised, "row_weights": design.row_weights} | arguments
        with np.errstate(over="ignore"):
            found = method(
                design.rows, design.targets, lams, standardise=self.standardise, **options
            )
        return np.asarray(found)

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
    x, _ = fresh_points(generator, generator.seed)
    with np.errstate(over="ignore"):
        errors = (weights @ design.features.at(x).T - generator.truth(x)) ** 2
        errors += generator.variance(x)
        if design.row_weights is not None:
            errors /= np.maximum(generator.noise_level(x) ** 2, 1 / MAX_MAGNITUDE)
        return np.asarray(errors.mean(axis=1))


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
