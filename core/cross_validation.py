"""Mean squared errors of ridge on held-out points, for many values of λ at once.

With `standardise`, the columns that vary in a split's training part are brought to mean 0 and
variance 1 there, and its held-out points get the same shift and scale. `row_weights` (1/σₙ) then
multiply the rows of Φ and t, so errors are in units of σₙ. A mean over no points is NaN.
"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, finite
from .leave_one_out import from_leverages, from_refits
from .progress import checkpoint
from .spectrum import new_design
from .splits import checked_problem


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
    problem = checked_problem(Phi, t, lams, penalised, standardise, row_weights)
    rows = np.ones(len(problem.t), bool) if only is None else problem.row_mask("only", only)
    refit = rows.any() and ((standardise and len(rows) > 1) or not rows.all())
    total = from_refits(problem, rows) if refit else from_leverages(problem)
    return total / (int(rows.sum()) or np.nan)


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
    problem = checked_problem(Phi, t, lams, penalised, standardise, row_weights)
    folds = finite("folds", folds, 1)
    if folds.shape != problem.t.shape:
        raise ValueError(f"folds must hold a number for each of the {len(problem.t)} rows")
    numbers, total = np.unique(folds), np.zeros(len(problem.lams))
    for done, number in enumerate(numbers):
        checkpoint(done / len(numbers))
        total += problem.squared_error(folds == number)
    return total / (len(folds) or np.nan)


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
    problem = checked_problem(Phi, t, lams, penalised, standardise, row_weights)
    rows = problem.row_mask("held_out", held_out)
    return problem.squared_error(rows) / (int(rows.sum()) or np.nan)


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
    problem = checked_problem(Phi, t, lams, penalised, standardise, row_weights)
    weights, centre, spread = problem.fit(~problem.row_mask("held_out", held_out))
    return weights @ ((new_design(Phi_new, len(problem.mask)) - centre) / spread).T
