"""The posterior N(m, S) over the weights, for the prior N(0, α⁻¹I) and noise precision β.

S⁻¹ = α·diag(penalised) + βΦᵀΦ and m = βSΦᵀt.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .arrays import EPSILON, Array, Mask, design_and_targets, penalty_mask
from .evidence import evidence_from, precisions
from .spectrum import Spectrum, new_design, spectrum
from .triangle import compress


@dataclass(frozen=True)
class Posterior:
    """`log_evidence` is `fit_term`, the log likelihood at the mean, plus `occam_term`.

    `proper` is false if the data leave an unpenalised weight open, as a bias is when N = 0. Its
    variance is then really infinite, and is given as 1/α so that there is something to draw.
    """

    mean: Array
    covariance: Array
    fit_term: float
    occam_term: float
    log_evidence: float
    effective_parameters: float
    proper: bool
    alpha: float
    beta: float
    count: int
    penalised: Mask
    # S = factor·factorᵀ, with a column for each of the orthonormal axes.
    factor: Array = field(repr=False)
    axes: Array = field(repr=False)
    compressed: tuple[Array, Array] = field(repr=False)

    def weight_variance(self, Phi_new: ArrayLike) -> Array:
        """φᵀSφ for each row. Adding the noise 1/β gives the predictive variance."""
        spread = self._spread(Phi_new)
        return np.asarray(np.einsum("nm,nm->n", spread, spread))

    def sample(self, rng: np.random.Generator, count: int) -> Array:
        """A row of weights for each draw. From one seed, they move smoothly with the data."""
        # Axes can flip or swap as the data move. Here each appears twice, so that cancels.
        root = self.axes @ self.factor.T
        return self.mean + rng.standard_normal((count, len(self.mean))) @ root

    def equivalent_kernel(self, Phi_new: ArrayLike, Phi: ArrayLike) -> Array:
        """βφ(x)ᵀSφ(x′), with a row for each x of `Phi_new` and a column for each x′ of `Phi`."""
        return self.beta * self._spread(Phi_new) @ self._spread(Phi).T

    def updated(self, phi: ArrayLike, t: ArrayLike) -> Posterior:
        """The posterior after one more point, or several, at a cost that does not grow with N."""
        rows = new_design(np.atleast_2d(phi), len(self.mean))
        rows, targets = design_and_targets(rows, np.atleast_1d(t))
        R, z = self.compressed
        Phi, t = np.concatenate([R, rows]), np.concatenate([z, targets])
        return _posterior(Phi, t, self.count + len(rows), self.alpha, self.beta, self.penalised)

    def _spread(self, Phi_new: ArrayLike) -> Array:
        return _product(new_design(Phi_new, len(self.mean)), self.factor)


def posterior(
    Phi: ArrayLike, t: ArrayLike, alpha: float, beta: float, *, penalised: ArrayLike | None = None
) -> Posterior:
    """Weights that are not `penalised` have a flat prior."""
    Phi, t = design_and_targets(Phi, t)
    alpha, beta = float(precisions("alpha", alpha, 0)), float(precisions("beta", beta, 0))
    return _posterior(Phi, t, len(t), alpha, beta, penalty_mask(penalised, Phi.shape[1]))


def _posterior(
    Phi: Array, t: Array, count: int, alpha: float, beta: float, mask: Mask
) -> Posterior:
    R, z = compress(Phi, t)
    found = spectrum(R, z, mask)
    evidence = evidence_from(found, z, count)
    log_beta = np.asarray(math.log(beta))
    log_lam = np.asarray(math.log(alpha) - log_beta)
    fit, occam = map(float, evidence.terms(log_lam, log_beta))
    factor, axes = _factorise(found, R, alpha, beta)
    return Posterior(
        mean=found.weights(np.array([alpha / beta]))[0],
        covariance=factor @ factor.T,
        fit_term=fit,
        occam_term=occam,
        log_evidence=fit + occam,
        effective_parameters=evidence.effective_parameters(log_lam),
        proper=found.projected.rank == int((~mask).sum()),
        alpha=alpha,
        beta=beta,
        count=count,
        penalised=mask,
        factor=factor,
        axes=axes,
        compressed=(R, z),
    )


def _factorise(found: Spectrum, R: Array, alpha: float, beta: float) -> tuple[Array, Array]:
    """The `factor` and the `axes` of the posterior."""
    mask = found.projected.mask
    factor, axes = np.zeros((2, len(mask), len(mask)))
    block = np.ix_(mask, mask)
    axes[block] = _completed(found.V)
    s = np.pad(found.s, (0, len(found.V) - len(found.s)))
    factor[block] = axes[block] / np.hypot(math.sqrt(beta) * s, math.sqrt(alpha))
    if not mask.all():
        # The free weights follow the penalised ones, and add the uncertainty of their own fit.
        factor[~mask] = -_product(found.projected.Phi_shares.T, factor[mask])
        own = spectrum(R[:, ~mask], np.zeros(len(R)), ~mask[~mask])
        roots = np.full(len(own.V), math.sqrt(alpha))
        roots[: len(own.s)] = math.sqrt(beta) * own.s
        block = np.ix_(~mask, ~mask)
        axes[block] = _completed(own.V)
        factor[block] = axes[block] / roots
    return factor, axes


def _completed(V: Array) -> Array:
    """V, followed by orthonormal columns for the directions that the data do not see."""
    size, rank = V.shape
    if rank == size:
        return V
    order = np.argsort(-np.abs(V).max(axis=1, initial=0), kind="stable")
    return np.hstack([V, np.linalg.qr(V[order], mode="complete").Q[np.argsort(order), rank:]])


def _product(rows: Array, factor: Array) -> Array:
    """Zero where it is only rounding, which a broad prior would blow up into a false variance."""
    product = rows @ factor
    return np.where(np.abs(product) > 8 * EPSILON * (np.abs(rows) @ np.abs(factor)), product, 0.0)
