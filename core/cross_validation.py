"""Mean squared errors of ridge on held-out points, for many values of λ at once.

With `standardise`, the columns that vary in a split's training part are brought to mean 0 and
variance 1 there, and its held-out points get the same shift and scale. `row_weights` (1/σₙ) then
multiply the rows of Φ and t, so errors are in units of σₙ. A mean over no points is NaN.
"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, finite, non_negatives
from .leave_one_out import mean_left_out_error
from .splits import Folds, checked_problem


def assign_folds(count: int, folds: int, rng: np.random.Generator) -> Indices:
    """A fold number from 0 for each of `count` points. The folds' sizes differ by at most one."""
    if count < 0 or folds < 1:
        raise ValueError("there must be at least one fold, and count must not be negative")
    return (rng.permutation(count) % folds).astype(np.intp)


def leave_one_out_error(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike,
    *,
    penalised: ArrayLike | None = None,
    standardise: bool = False,
    row_weights: ArrayLike | None = None,
    only: ArrayLike | None = None,
) -> Array:
    """Each point, or each where `only` is true, is predicted from all the others."""
    problem = checked_problem(Phi, t, penalised, standardise, row_weights)
    rows = None if only is None else problem.row_mask("only", only)
    return mean_left_out_error(problem, non_negatives("lams", lams), rows)


def k_fold_error(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike,
    folds: ArrayLike,
    *,
    penalised: ArrayLike | None = None,
    standardise: bool = False,
    row_weights: ArrayLike | None = None,
) -> Array:
    """Each point is predicted from those whose number in `folds` differs from its own."""
    problem = checked_problem(Phi, t, penalised, standardise, row_weights)
    folds = finite("folds", folds, 1)
    if folds.shape != problem.t.shape:
        raise ValueError(f"folds must hold a number for each of the {len(problem.t)} rows")
    split = Folds.of(problem, (np.flatnonzero(folds == number) for number in np.unique(folds)))
    total = split.squared_errors(non_negatives("lams", lams)).sum(axis=0)
    return np.asarray(total / (len(folds) or np.nan))


def hold_out_error(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike,
    held_out: ArrayLike,
    *,
    penalised: ArrayLike | None = None,
    standardise: bool = False,
    row_weights: ArrayLike | None = None,
) -> Array:
    """The points where `held_out` is true are predicted from the rest."""
    problem = checked_problem(Phi, t, penalised, standardise, row_weights)
    rows = problem.row_mask("held_out", held_out)
    total = Folds.holding_out(problem, rows).squared_error(0, non_negatives("lams", lams))
    return total / (int(rows.sum()) or np.nan)


def hold_out_predictions(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike,
    held_out: ArrayLike,
    Phi_new: ArrayLike,
    *,
    penalised: ArrayLike | None = None,
    standardise: bool = False,
    row_weights: ArrayLike | None = None,
) -> Array:
    """What the fit without the `held_out` points predicts at `Phi_new`, a row for each λ."""
    problem = checked_problem(Phi, t, penalised, standardise, row_weights)
    split = Folds.holding_out(problem, problem.row_mask("held_out", held_out))
    return split.predictions(0, non_negatives("lams", lams), Phi_new)
