"""The exact minimiser of ½‖t − Φw‖² + (λ/2)Σ|w| for every λ: a straight line between knots."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import EPSILON, Array, design_and_targets, non_negative, penalty_mask
from .homotopy import follow_knots
from .lasso_conditions import violations
from .triangle import column_lengths
from .unpenalised import project_out_unpenalised

# A point of the path is kept only if its optimality conditions hold to this share of λ₀/2 ...
TOLERANCE = 1e-9
# ... and to this share of the correlations left at the knot before, which matters as λ nears 0.
LOCAL_TOLERANCE = 1e-4


@dataclass(frozen=True)
class LassoPath:
    lambdas: Array
    """The knots, falling from λ₀, then `lam_min`. Only `lam_min` if that is not below λ₀."""
    weights: Array
    """A row for each λ. Weights that are switched off are exactly zero."""
    complete: bool
    """False if rounding stopped the path at `lambdas[-1]`, short of `lam_min`."""

    def at(self, lam: float) -> Array:
        """The weights at any λ from `lambdas[-1]` upwards."""
        lambdas, weights = self.lambdas, self.weights
        if not lam >= lambdas[-1]:
            reason = "lam_min" if self.complete else "where rounding error stopped it"
            raise ValueError(f"the lasso path ends at λ = {lambdas[-1]:g} ({reason}), not {lam:g}")
        below = np.count_nonzero(lambdas > lam)
        if below == 0:
            return np.array(weights[0])
        share = (lam - lambdas[below]) / (lambdas[below - 1] - lambdas[below])
        return np.asarray(share * weights[below - 1] + (1 - share) * weights[below])


def first_knot(Phi: ArrayLike, t: ArrayLike, *, penalised: ArrayLike | None = None) -> float:
    """λ₀, the least λ at which every penalised weight is zero."""
    Phi, t = design_and_targets(Phi, t)
    problem = project_out_unpenalised(Phi, t, penalty_mask(penalised, Phi.shape[1]))
    return 2 * _first_level(problem.t @ problem.Phi, column_lengths(problem.Phi), t)


def lasso_path(
    Phi: ArrayLike, t: ArrayLike, lam_min: float, *, penalised: ArrayLike | None = None
) -> LassoPath:
    """The whole path from λ₀ down to `lam_min`, checked against the optimality conditions."""
    Phi, t = design_and_targets(Phi, t)
    lam_min = non_negative("lam_min", lam_min)
    problem = project_out_unpenalised(Phi, t, penalty_mask(penalised, Phi.shape[1]))
    gram, correlations = normal_equations(problem.Phi, problem.t)
    first, last = _first_level(correlations, np.sqrt(gram.diagonal()), t), lam_min / 2
    if first <= last:
        levels, weights = np.array([last]), np.zeros((1, len(gram)))
    else:
        levels, weights = _verified_path(gram, correlations, first, last)
    return LassoPath(2 * levels, problem.restore(weights), bool(levels[-1] == last))


def normal_equations(Phi: Array, t: Array) -> tuple[Array, Array]:
    """ΦᵀΦ and Φᵀt."""
    with np.errstate(over="ignore", invalid="ignore"):
        gram, correlations = Phi.T @ Phi, t @ Phi
    if not (np.isfinite(gram).all() and np.isfinite(correlations).all()):
        raise ValueError("Phi or t is too large: ΦᵀΦ or Φᵀt overflows")
    return gram, correlations


def _first_level(correlations: Array, lengths: Array, t: Array) -> float:
    """λ₀/2. It is zero if rounding alone explains the correlations, as with a bias and level t."""
    sizes = np.abs(correlations)
    real = sizes > 2 * EPSILON * column_lengths(t[:, None]) * lengths
    return float(sizes.max()) if real.any() else 0.0


def _verified_path(
    gram: Array, correlations: Array, first: float, last: float
) -> tuple[Array, Array]:
    # With unit columns, and their lengths moved into the penalty, rounding is alike for all.
    lengths = np.sqrt(gram.diagonal())
    prices = 1 / np.where(lengths > 0, lengths, 1.0)
    gram, correlations = gram * prices * prices[:, None], correlations * prices
    levels, weights = follow_knots(gram, correlations, prices, first, last)

    def count_sound(levels: Array, weights: Array) -> int:
        left = correlations - weights @ gram
        knots = left, weights, levels[:, None] * prices
        # A weight is zero where it enters or leaves, so only midpoints show that its sign is right.
        midpoints = [(values[1:] + values[:-1]) / 2 for values in knots]
        errors = np.maximum(violations(*knots)[1:], violations(*midpoints))
        errors += EPSILON * np.abs(weights[1:]).sum(axis=1, keepdims=True)  # Hidden in `gram`.
        local = LOCAL_TOLERANCE * np.abs(left[:-1]).max(axis=1, keepdims=True)
        sound = (errors <= np.minimum(TOLERANCE * first * prices, local)).all(axis=1)
        return 1 + int(np.logical_and.accumulate(sound).sum())

    count = count_sound(levels, weights)
    if count < len(levels):
        # Errors grow along a segment, so the start of the first one to fail may still be sound.
        shares = 0.5 ** np.arange(30.0)
        mixtures, ends = np.column_stack([shares, 1 - shares]), slice(count - 1, count + 1)
        trial_levels, trial_weights = mixtures @ levels[ends], mixtures @ weights[ends]
        best = count_sound(trial_levels, trial_weights) - 1
        if levels[count] < trial_levels[best] < levels[count - 1]:
            levels[count], weights[count] = trial_levels[best], trial_weights[best]
            count += 1
    return levels[:count], weights[:count] * prices
