"""Independent answers in 400-digit arithmetic, and designs that are hard to get right."""

import mpmath
import numpy as np

from .running import PHI, X, bumps

mp = mpmath.mp.clone()
mp.dps = 400
# Far below any squared column length in the tests, so that it only breaks ties.
VANISHING = mp.mpf(10) ** -150

HARD_DESIGNS = {
    "running": PHI,
    "twin": np.column_stack([PHI, PHI[:, 3]]),
    "zero column": np.column_stack([PHI, np.zeros(30)]),
    "wide": PHI[:5],
    "square": PHI[:8],
    "one point": PHI[:1],
    "repeated rows": PHI[[0, 1, 2, 0, 1]],
    "broad bumps": bumps(X, 8, 1.0),
    "mixed units": PHI * 10.0 ** np.array([0, -9, 6, 3, -5, 9, 0, -2]),
    "twins in mixed units": np.column_stack([PHI * [1, 1e-6, 1, 1e9, 1, 1, 1, 1], PHI[:, 3] * 1e9]),
    "far offset": np.column_stack([np.ones(30), X + 1e5]),
}


def floats(matrix):
    return np.array(matrix.tolist(), dtype=float)


def masks(Phi):
    """Every weight penalised, and all but the first."""
    return np.ones(Phi.shape[1], dtype=bool), np.arange(Phi.shape[1]) > 0


def hessian(Phi, lam, mask):
    A = mp.matrix(Phi.tolist())
    return A.T * A + mp.diag([(mp.mpf(lam) or VANISHING) * int(on) for on in mask])


def exact_ridge(Phi, t, lam=0.0, mask=None):
    H = hessian(Phi, lam, masks(Phi)[0] if mask is None else mask)
    return floats(mp.lu_solve(H, mp.matrix(Phi.T.tolist()) * mp.matrix(t.tolist())))[:, 0]


def attainable(Phi):
    """The accuracy to expect without refinement: 8 digits, or what the condition number allows."""
    s = np.linalg.svd(Phi / np.maximum(np.linalg.norm(Phi, axis=0), 1e-300), compute_uv=False)
    return max(1e-8, 2e-15 * s[0] / s[s > 1e-14].min())


def assert_close(actual, expected, tolerance):
    """To within a share of the largest expected value."""
    scale = np.abs(expected).max(initial=0)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * scale)


def assert_same_weights(Phi, actual, expected, tolerance):
    """Close as they stand, and close in what each adds to the fit."""
    assert_close(actual, expected, tolerance)
    lengths = np.linalg.norm(Phi, axis=0)
    assert_close(actual * lengths, expected * lengths, tolerance)
