"""The evidence p(t | α, β), and the α and β that maximise it.

Unpenalised weights have a flat prior: their columns are projected out, and each takes one from N.
The work is done in logarithms, so that the scale of the data does not matter.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Mask, design_and_targets, finite, penalty_mask
from .spectrum import Spectrum, spectrum
from .triangle import column_lengths, compress

LOG_2_PI = math.log(2 * math.pi)
# Noise below this share of the size of t cannot be told from rounding, which bounds β.
LEAST_NOISE = 1e-12
# With fewer effective parameters than this, or fewer points left over, the peak is at infinity.
NEGLIGIBLE = 1e-7
LARGEST_LOG = 700.0
GRID_STEP = 0.25  # In ln λ. Every term of the evidence takes several units to change.
PEAKS_FOLLOWED = 4
ZOOMS = 2
NEIGHBOURS = np.array([-1, 0, 1])
ZOOM_GRID = np.linspace(-1, 1, 65)


def precisions(name: str, values: ArrayLike, *dimensions: int) -> Array:
    array = finite(name, values, *dimensions)
    if (array <= 0).any():
        raise ValueError(f"{name} must be positive")
    return array


@dataclass(frozen=True)
class EvidencePeak:
    """If `at_bound`, no finite peak exists, and α and β are finite values on the way there."""

    alpha: float
    beta: float
    log_evidence: float
    at_bound: bool
    effective_parameters: float


@dataclass(frozen=True)
class Evidence:
    """Along each singular direction t is an independent Gaussian, of variance 1/β + s²/α.

    `z` and `unexplained` (a sum of squares) measure t in units of `t_scale`.
    """

    count: int
    free: int
    log_s2: Array
    z: Array
    unexplained: float
    t_scale: float

    def log_evidence(self, alphas: ArrayLike, beta: ArrayLike) -> Array:
        """For many α, with one β or one for each."""
        log_beta = np.log(precisions("beta", beta, 0, 1))
        fit, occam = self.terms(np.log(precisions("alphas", alphas, 0, 1)) - log_beta, log_beta)
        return fit + occam

    def terms(self, log_lam: Array, log_beta: Array) -> tuple[Array, Array]:
        """ln p(t | m, β) at the posterior mean m, and the Occam term that is added to it."""
        shrinkage = self._log_shrinkage(log_lam)
        left, taken = np.exp(shrinkage), -np.expm1(shrinkage)
        log_unit = log_beta + 2 * math.log(self.t_scale)
        with np.errstate(divide="ignore", over="ignore"):
            misfit = np.exp(log_unit + np.log(left**2 @ self.z**2 + self.unexplained))
            penalty = np.exp(log_unit + np.log((left * taken) @ self.z**2))
        fit = self.count * (log_beta - LOG_2_PI) - misfit
        return fit / 2, (shrinkage.sum(axis=-1) - penalty) / 2

    def effective_parameters(self, log_lam: Array) -> float:
        """γ = Σ s²/(s² + λ), and 1 for each free weight that the data determine."""
        return self.free - float(np.expm1(self._log_shrinkage(log_lam)).sum())

    def peak(self) -> EvidencePeak:
        """For each λ = α/β the best β is known, so a search along ln λ finds the highest peak."""
        log_lam = self._best_log_lam()
        _, log_beta, noiseless = self._profile(log_lam)
        gamma = self.effective_parameters(log_lam)
        used = gamma - self.free
        wanted = np.array([log_lam + log_beta, log_beta]) - 2 * math.log(self.t_scale)
        alpha, beta = np.exp(wanted.clip(-LARGEST_LOG, LARGEST_LOG))
        at_bound = (
            noiseless
            or min(used, self.count - used) < NEGLIGIBLE
            or np.abs(wanted).max() > LARGEST_LOG
        )
        log_evidence = float(self.log_evidence(alpha, beta))
        return EvidencePeak(float(alpha), float(beta), log_evidence, bool(at_bound), gamma)

    def _log_shrinkage(self, log_lam: Array) -> Array:
        """ln λ/(λ + s²), with a last axis for s."""
        excess = self.log_s2 - log_lam[..., None]
        return -np.maximum(excess, 0) - np.log1p(np.exp(-np.abs(excess)))  # faster than logaddexp

    def _profile(self, log_lam: Array) -> tuple[Array, Array, Mask]:
        """2·ln(evidence) + constant at the best β, that ln β, and whether it is capped."""
        shrinkage = self._log_shrinkage(log_lam)
        squares = np.exp(shrinkage) @ self.z**2 + self.unexplained
        variance = np.maximum(squares / self.count, LEAST_NOISE**2) if self.count else squares + 1
        log_beta = -np.log(variance)
        height = self.count * log_beta - squares / variance + shrinkage.sum(axis=-1)
        return height, log_beta, variance <= LEAST_NOISE**2

    def _best_log_lam(self) -> Array:
        if not len(self.log_s2):
            return np.zeros(())
        reach = -math.log(LEAST_NOISE)
        lowest = self.log_s2.min() - 2 * reach - math.log(self.count + self.free) - 2
        grid = np.arange(lowest, self.log_s2.max() + reach, GRID_STEP)
        heights = self._profile(grid)[0]
        inner = heights[1:-1]
        peaks = np.flatnonzero((inner >= heights[:-2]) & (inner >= heights[2:]))
        best = grid[1 + peaks[np.argsort(inner[peaks])[-PEAKS_FOLLOWED:]]]
        step = GRID_STEP
        for _ in range(ZOOMS):
            heights = self._profile(best[:, None] + step * ZOOM_GRID)[0]
            top = heights[:, 1:-1].argmax(axis=1) + 1
            best = best + step * ZOOM_GRID[top]
            step *= ZOOM_GRID[1] - ZOOM_GRID[0]
        # The top of the parabola through the last three heights.
        left, middle, right = np.take_along_axis(heights, top[:, None] + NEIGHBOURS, axis=1).T
        best += (
            step
            / 2
            * (right - left)
            / np.maximum(2 * middle - left - right, abs(right - left) + 1e-300)
        )
        # A peak has to beat, by more than rounding, the model that leaves everything to noise.
        candidates = np.append(best, grid[-1])
        heights = self._profile(candidates)[0]
        heights[-1] += 1e-11 * (self.count + abs(heights[-1]))
        return np.asarray(candidates[heights.argmax()])


def evidence_from(found: Spectrum, t: Array, rows: int) -> Evidence:
    """From the spectrum of a problem that was compressed from `rows` points, with targets t."""
    t_scale = float(column_lengths(t[:, None])[0]) / math.sqrt(rows or 1) or 1.0
    free = found.projected.rank
    rest = found.unexplained / t_scale
    unexplained = float(rest @ rest) if rows > free + len(found.s) else 0.0
    return Evidence(rows - free, free, 2 * np.log(found.s), found.z / t_scale, unexplained, t_scale)


def evidence(Phi: ArrayLike, t: ArrayLike, *, penalised: ArrayLike | None = None) -> Evidence:
    """One factorisation, which then gives `log_evidence(alphas, beta)` and the `peak()`."""
    Phi, t = design_and_targets(Phi, t)
    R, z = compress(Phi, t)
    return evidence_from(spectrum(R, z, penalty_mask(penalised, Phi.shape[1])), z, len(t))


def maximize_evidence(
    Phi: ArrayLike, t: ArrayLike, *, penalised: ArrayLike | None = None
) -> EvidencePeak:
    return evidence(Phi, t, penalised=penalised).peak()
