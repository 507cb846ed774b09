import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_diabetes
from sklearn.linear_model import lars_path

from core.lasso import first_knot, lasso_path
from core.lasso_conditions import lasso_conditions

from .hard_designs import KINDS
from .running import PHI, T, X, bumps, draw

MANY_BUMPS = bumps(X, 21, 0.15)


def worst_violation(Phi, t, path, penalised=True):
    """Over the knots and points between them, without the code under test."""
    knots = path.lambdas
    lams = np.concatenate([knots, 0.3 * knots[1:] + 0.7 * knots[:-1]]).clip(knots[-1])
    weights = np.array([path.at(lam) for lam in lams])
    correlations = (t - weights @ Phi.T) @ Phi
    band = lams[:, None] / 2 * penalised
    inside = np.abs(correlations) - band
    return np.where(weights == 0, inside, np.abs(correlations - band * np.sign(weights))).max()


def check_path(Phi, t, depth, penalised=None):
    top = first_knot(Phi, t, penalised=penalised)
    path = lasso_path(Phi, t, depth * top, penalised=penalised)
    assert path.lambdas[0] == top
    assert (np.diff(path.lambdas) < 0).all()
    assert path.lambdas[-1] <= 1e-4 * top
    assert path.complete == (path.lambdas[-1] == depth * top)
    allowed = 1e-9 * top
    if penalised is not None or top == 0:
        # Then λ₀ can be tiny beside the sums in this check, whose own rounding must be allowed for.
        sizes = np.abs(t) + np.abs(Phi) @ np.abs(path.weights).max(axis=0)
        allowed += (1e-15 if top else 1e-13) * (sizes @ np.abs(Phi)).max()
    mask = True if penalised is None else penalised
    assert worst_violation(Phi, t, path, mask) <= allowed
    return path


@settings(max_examples=200)
@given(st.sampled_from(KINDS), st.integers(0, 10**6), st.sampled_from([1e-4, 0.0]), st.booleans())
def test_hard_designs_meet_the_optimality_conditions(kind, seed, depth, free_first):
    Phi, t = kind(np.random.default_rng(seed))
    check_path(Phi, t, depth, np.arange(Phi.shape[1]) > 0 if free_first else None)


def test_many_points_and_many_bumps():
    x, t = draw(np.random.default_rng(0), 2000)
    assert check_path(bumps(x, 100, 0.05), t, 1e-5).complete


def test_running_example():
    path = lasso_path(MANY_BUMPS, T, 0.01)
    weights = np.array([path.at(lam) for lam in (0.01, 0.1, 0.5, 2, 5)])
    assert path.lambdas[0] == pytest.approx(15.2388, abs=5e-5)
    assert np.count_nonzero(weights, axis=1).tolist() == [12, 10, 8, 5, 5]
    rms = np.sqrt(((T - weights @ MANY_BUMPS.T) ** 2).mean(axis=1))
    assert_allclose(rms, [0.1463, 0.1555, 0.1634, 0.2464, 0.4886], atol=5e-5)
    assert not path.at(16).any()


def test_diabetes_order_of_entry():
    Phi, t = load_diabetes(return_X_y=True)
    path = lasso_path(Phi, t - t.mean(), 0)
    active = (path.weights[1:] + path.weights[:-1]) != 0
    changes = np.diff(active, axis=0, prepend=False).nonzero()[1] + 1
    assert changes.tolist() == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, 7, 7]
    levels, _, weights = lars_path(Phi, t - t.mean(), method="lasso")
    assert_allclose(path.lambdas, 2 * len(t) * levels, atol=1e-8)
    assert_allclose(path.weights, weights.T, atol=1e-8)


def test_tied_weights_enter_at_one_knot():
    path = lasso_path(np.eye(3), [2, 2, 1], 0)
    assert_allclose(path.lambdas, [4, 2, 0], atol=1e-13)
    assert_allclose(path.weights, [[0, 0, 0], [1, 1, 0], [2, 2, 1]], rtol=1e-14)


def test_the_path_ends_at_least_squares_whatever_the_units():
    rng = np.random.default_rng(0)
    Phi, t, units = rng.normal(size=(30, 5)), rng.normal(size=30), 10.0 ** np.arange(-6, 7, 3)
    path = lasso_path(Phi * units, t, 0)
    assert path.complete
    assert_allclose(path.at(0) * units, np.linalg.lstsq(Phi, t)[0], rtol=1e-9)


def test_a_path_that_rounding_stops_says_so():
    path = lasso_path(bumps(X, 25, 1.0), T, 0)
    assert not path.complete
    assert 0 < path.lambdas[-1] < 1e-5 * path.lambdas[0]
    with pytest.raises(ValueError, match="rounding error stopped it"):
        path.at(path.lambdas[-1] / 2)


def test_a_free_bias_absorbs_an_offset():
    low, high = (lasso_path(PHI, T + c, 0.01, penalised=np.arange(8) > 0) for c in (0, 1000))
    for lam in (0.01, 1, 100):
        assert_allclose(PHI @ (high.at(lam) - low.at(lam)), 1000, rtol=1e-12)


@pytest.mark.parametrize(
    ("Phi", "t", "lam_min"),
    [(PHI, T, 99.0), (PHI, 0 * T, 0.0), (0 * PHI, T, 0.5), (PHI[:0], T[:0], 0), (PHI[:, :0], T, 1)],
)
def test_nothing_enters(Phi, t, lam_min):
    path = lasso_path(Phi, t, lam_min)
    assert path.complete
    assert_array_equal(path.lambdas, [lam_min])
    assert_array_equal(path.at(lam_min + 1), np.zeros(Phi.shape[1]))


def test_conditions_measure_each_kind_of_violation():
    found = lasso_conditions(np.eye(2), [3, -2], [2, 0], 2)
    assert (found.correlations.tolist(), found.violation) == ([1, -2], 1)
    assert lasso_conditions(np.eye(2), [3, -2], [2, -1], 2).violation == 0
    assert lasso_conditions(np.eye(2), [3, -2], [-1, -1], 2).violation == 5
    assert lasso_conditions(np.eye(2), [3, -2], [3, -1], 2, penalised=[False, True]).violation == 0


def test_refusals():
    with pytest.raises(ValueError, match="lam_min"):
        lasso_path(PHI, T, -1)
    with pytest.raises(ValueError, match="lam_min"):
        lasso_path(PHI, T, 1).at(0.5)
    with pytest.raises(ValueError, match="overflows"):
        lasso_path(PHI * 1e200, T, 1)
