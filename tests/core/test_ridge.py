import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core.ridge import fit_ridge, ridge_path
from core.ridge_stack import stacked_ridge
from core.unpenalised import project_out_unpenalised

from .exact import HARD_DESIGNS, assert_close, assert_same_weights, attainable, exact_ridge, masks
from .running import GRID, PHI, T, X, bumps, truth

LAMS = np.array([0, 1e-40, 1e-12, 0.1, 1e20])


def test_running_example():
    weights = ridge_path(PHI, T).weights(np.exp([-np.inf, -6, -3, -1, 1, 3]))
    norms = np.linalg.norm(weights, axis=1)
    assert_allclose(norms, [4.953, 2.021, 1.346, 1.179, 0.898, 0.397], atol=5e-4)
    training = np.sqrt(np.mean((weights @ PHI.T - T) ** 2, axis=1))
    assert_allclose(training, [0.1549, 0.1562, 0.1579, 0.1652, 0.2280, 0.4697], atol=5e-5)
    true = np.sqrt(np.mean((weights @ bumps(GRID).T - truth(GRID)) ** 2, axis=1))
    assert_allclose(true, [0.0772, 0.0599, 0.0550, 0.0869, 0.2250, 0.5187], atol=5e-5)
    assert_allclose(fit_ridge(HARD_DESIGNS["twin"], T, 1e-6).weights[[3, 8]], 0.3672, atol=5e-5)


@pytest.mark.parametrize("name", HARD_DESIGNS)
def test_every_route_agrees_with_exact_arithmetic(name):
    Phi = HARD_DESIGNS[name]
    t = T[: len(Phi)]
    # Only λ tells these twins apart, at a condition number of 1e20 for the normal equations.
    refined = 1e-8 if name == "twins in mixed units" else 1e-11
    for mask in masks(Phi):
        path = ridge_path(Phi, t, penalised=mask).weights(LAMS)
        stacked = stacked_ridge(Phi[None], t[None], LAMS, mask)[0]
        for k, lam in enumerate(LAMS):
            exact = exact_ridge(Phi, t, lam, mask)
            assert_same_weights(Phi, fit_ridge(Phi, t, lam, penalised=mask).weights, exact, refined)
            assert_same_weights(Phi, path[k], exact, attainable(Phi))
            assert_same_weights(Phi, stacked[k], exact, attainable(Phi))


@pytest.mark.parametrize("scale", [1e-100, 1e100])
def test_extreme_magnitudes(scale):
    expected = exact_ridge(PHI, T, 0.1)
    Phi, t, lam = PHI * scale, T * scale, np.array([0.1 * scale**2])
    assert_close(fit_ridge(Phi, t, lam[0]).weights, expected, 1e-12)
    assert_close(ridge_path(Phi, t).weights(lam)[0], expected, 1e-12)
    assert_close(stacked_ridge(Phi[None], t[None], lam, masks(Phi)[0])[0, 0], expected, 1e-12)


@pytest.mark.parametrize("lam", [0, 0.1])
@pytest.mark.parametrize("count", [5, 30])
def test_a_free_bias_absorbs_an_offset(lam, count):
    targets = np.column_stack([T, T + 1000])[:count]
    weights = fit_ridge(PHI[:count], targets, lam, penalised=masks(PHI)[1]).weights
    assert_allclose(weights[:, 1] - weights[:, 0], [1000, *[0] * 7], atol=1e-10)


def test_degrees_of_freedom_and_condition():
    for mask in masks(PHI):
        path = ridge_path(PHI, T, penalised=mask)
        for lam in (0, 0.1, 50):
            H = lam * np.diag(mask) + PHI.T @ PHI
            trace = np.trace(PHI @ np.linalg.solve(H, PHI.T))
            assert path.degrees_of_freedom([lam]) == pytest.approx([trace])
            assert path.condition(lam) == pytest.approx(np.linalg.cond(H))
        wide = ridge_path(PHI[:5], T[:5], penalised=mask)
        assert wide.condition(0) == np.inf
        assert wide.degrees_of_freedom([0]) == pytest.approx([5])


def test_projection_copes_with_dependent_free_columns():
    Phi = np.column_stack([np.ones(30), X, 2 * X, 0.3 - X / 7, X**2])
    projected = project_out_unpenalised(Phi, T, np.arange(5) > 2)
    assert projected.rank == 2
    assert_array_equal(projected.Phi[:, 0], 0)
    weights = projected.restore(np.array([[1.0, 2], [0, -3]]))
    assert_array_equal(weights[:, 3:], [[1, 2], [0, -3]])
    assert_allclose((T - weights @ Phi.T) @ Phi[:, :3], 0, atol=1e-12)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (4, 2)])
def test_nothing_to_fit_with(shape):
    Phi, t = np.zeros(shape), np.ones(shape[0])
    for mask in masks(Phi):
        zeros = np.zeros((len(LAMS), shape[1]))
        assert_array_equal([fit_ridge(Phi, t, lam, penalised=mask).weights for lam in LAMS], zeros)
        assert_array_equal(ridge_path(Phi, t, penalised=mask).weights(LAMS), zeros)
        assert_array_equal(stacked_ridge(Phi[None], t[None], LAMS, mask)[0], zeros)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="lam must not be negative"):
        fit_ridge(PHI, T, -1)
    with pytest.raises(ValueError, match="one switch for each of the 8"):
        ridge_path(PHI, T, penalised=[True])
