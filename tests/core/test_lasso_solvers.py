import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from core.lasso import first_knot, lasso_path
from core.lasso_solvers import lasso_coordinate_descent, lasso_fista, lasso_ista

from .hard_designs import KINDS
from .running import PHI, T, X, bumps

SOLVERS = [lasso_ista, lasso_fista, lasso_coordinate_descent]
MANY_BUMPS = bumps(X, 21, 0.15)


def soft(value, threshold):
    return np.sign(value) * np.maximum(np.abs(value) - threshold, 0)


def textbook(solver, Phi, t, thresholds, steps):
    eta = 1 / (np.linalg.norm(Phi, 2) ** 2 or 1)
    path = [np.zeros(Phi.shape[1])]
    for k in range(steps):
        w = path[-1].copy()
        if solver is lasso_coordinate_descent:
            for j in np.flatnonzero((Phi**2).sum(axis=0)):
                w[j], column = 0, Phi[:, j]
                w[j] = soft(column @ (t - Phi @ w), thresholds[j]) / (column @ column)
        else:
            if solver is lasso_fista and k:
                w += (k - 1) / (k + 2) * (w - path[-2])
            w = soft(w + eta * Phi.T @ (t - Phi @ w), eta * thresholds)
        path.append(w)
    return np.array(path)


def check_against_textbook(solver, kind, seed, free_first):
    Phi, t = kind(np.random.default_rng(seed))
    mask, lam = np.arange(Phi.shape[1]) >= free_first, 0.02 * first_knot(Phi, t)
    run = solver(Phi, t, lam, penalised=mask, max_steps=150, tolerance=0)
    assert (run.steps, run.converged) == (150, False)
    expected = textbook(solver, Phi, t, lam / 2 * mask, 150)
    assert_allclose(run.path, expected, rtol=0, atol=1e-10 * (1 + np.abs(expected).max()))


@settings(max_examples=40)
@given(st.sampled_from(SOLVERS), st.sampled_from(KINDS), st.integers(0, 10**6), st.booleans())
def test_every_step_is_the_textbook_step(solver, kind, seed, free_first):
    check_against_textbook(solver, kind, seed, free_first)


@pytest.mark.parametrize(
    ("lam", "steps"), [(0.01, 50_000), (0.1, 50_000), (0.5, 36_944), (2, 6363), (5, 3149)]
)
def test_ista_step_counts(lam, steps):
    run = lasso_ista(MANY_BUMPS, T, lam)
    assert (run.steps, len(run.path), run.converged) == (steps, steps + 1, steps < 50_000)


@pytest.mark.parametrize("solver", SOLVERS)
def test_runs_end_on_the_exact_path(solver):
    run, exact = solver(MANY_BUMPS, T, 2), lasso_path(MANY_BUMPS, T, 2).at(2)
    assert run.converged
    assert_allclose(run.path[-1], exact, atol=1e-6)
    assert_array_equal(run.path[-1] == 0, exact == 0)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(("Phi", "t"), [(PHI[:0], T[:0]), (PHI[:, :0], T), (0 * PHI, T)])
def test_nothing_to_fit(solver, Phi, t):
    run = solver(Phi, t, 0)
    assert run.converged
    assert_array_equal(run.path, np.zeros((2, Phi.shape[1])))
