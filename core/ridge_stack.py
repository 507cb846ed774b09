"""Ridge on many small data sets at once, each by the cheapest method that keeps its digits."""

import numpy as np

from .arrays import Array, Mask
from .progress import checkpoint
from .ridge import ridge_path
from .spectrum import ridge_gains
from .unpenalised import project_out_unpenalised

# A method serves where it magnifies rounding by less than this, leaving about nine digits.
MAGNIFICATION = 1e7
# The SVD also serves dependent columns, for λ down to the largest eigenvalue over this.
SVD_REACH = 1e9
# Entries between 1/SQUARABLE and SQUARABLE can be squared without overflow or underflow.
SQUARABLE = 1e120
WORK_BETWEEN_CHECKPOINTS = 2**23


def stacked_ridge(designs: Array, targets: Array, lams: Array, mask: Mask) -> Array:
    """Weights as L × K × M, for designs L × N × M, targets L × N and K values of λ."""
    sets, rows, size = designs.shape
    weights = np.empty((sets, len(lams), size))
    step = max(1, WORK_BETWEEN_CHECKPOINTS // (1 + size * size * (rows + size + len(lams))))
    for start in range(0, sets, step):
        checkpoint()
        part = slice(start, start + step)
        weights[part] = _fit(designs[part], targets[part], lams, mask)
    return weights


def _fit(designs: Array, targets: Array, lams: Array, mask: Mask) -> Array:
    projected = project_out_unpenalised(designs, targets, mask)
    Phi, t = projected.Phi, projected.t
    most = min(Phi.shape[1] - projected.rank, Phi.shape[2])
    weights = np.zeros((len(Phi), len(lams), Phi.shape[2]))
    doubtful = np.full(weights.shape[:2], most > 0)
    largest = np.abs(Phi).max(axis=(1, 2), initial=0)
    ordinary = (largest > 1 / SQUARABLE) & (largest < SQUARABLE)
    for method in (_by_elimination, _by_eigenvalues, _by_singular_values)[len(lams) != 1 :]:
        sets = np.flatnonzero(doubtful.any(axis=1) & ordinary)
        if len(sets):
            weights[sets], trusted = method(Phi[sets], t[sets], lams, most)
            doubtful[sets] = ~trusted
    weights = projected.restore(weights)
    for index in np.flatnonzero(doubtful.any(axis=1)):
        checkpoint()
        weights[index] = ridge_path(designs[index], targets[index], penalised=mask).weights(lams)
    return weights


def _smaller_gram(Phi: Array, most: int) -> tuple[Array, bool]:
    """ΦᵀΦ, or ΦΦᵀ if Φ is wide. Only `most` of its eigenvalues can be non-zero."""
    wide = most < Phi.shape[2]
    return Phi @ Phi.mT if wide else Phi.mT @ Phi, wide


def _by_elimination(Phi: Array, t: Array, lams: Array, most: int) -> tuple[Array, Mask]:
    """For a single λ that by itself keeps the equations well conditioned."""
    gram, wide = _smaller_gram(Phi, most)
    # No eigenvalue exceeds the largest sum of sizes along a row.
    trusted = lams[0] > np.abs(gram).sum(axis=2).max(axis=1) / MAGNIFICATION
    right_side = t[..., None] if wide else Phi.mT @ t[..., None]
    solved = np.zeros_like(right_side)
    lifted = gram[trusted] + lams[0] * np.eye(gram.shape[1])
    solved[trusted] = np.linalg.solve(lifted, right_side[trusted])
    return solved.mT @ Phi if wide else solved.mT, trusted[:, None]


def _by_eigenvalues(Phi: Array, t: Array, lams: Array, most: int) -> tuple[Array, Mask]:
    gram, wide = _smaller_gram(Phi, most)
    values, vectors = np.linalg.eigh(gram)
    values, vectors = values[:, None, -most:], vectors[..., -most:]
    right_side = (t[:, None] if wide else t[:, None] @ Phi) @ vectors
    directions = vectors.mT @ Phi if wide else vectors.mT
    lifted = values + lams[:, None]
    trusted = lifted[..., 0] > values[..., -1] / MAGNIFICATION
    lifted[~trusted] = np.inf
    return (right_side / lifted) @ directions, trusted


def _by_singular_values(Phi: Array, t: Array, lams: Array, most: int) -> tuple[Array, Mask]:
    U, s, Vt = np.linalg.svd(Phi, full_matrices=False)
    U, s, Vt = U[..., :most], s[:, :most], Vt[:, :most]
    trusted = (s[:, -1:] > s[:, :1] / MAGNIFICATION) | (lams > s[:, :1] ** 2 / SVD_REACH)
    gains = ridge_gains(np.maximum(s, s[:, :1] / SQUARABLE), lams) * trusted[..., None]
    return (gains * (t[:, None] @ U)) @ Vt, trusted
