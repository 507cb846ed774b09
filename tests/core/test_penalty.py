import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from core.lasso import lasso_path
from core.penalty import minimise_penalised, penalised_minima
from core.shrinkage import shrink

from .running import LINE, T

EXPONENTS = [0.5, 0.7, 0.99, 1, 1.001, 1.3, 2, 3, 4]
H, A = LINE.T @ LINE, np.linalg.lstsq(LINE, T)[0]


@pytest.mark.parametrize("q", EXPONENTS)
@pytest.mark.parametrize("lam", [0, 0.01, 1, 30])
def test_shrinkage_beats_every_point_of_a_grid(q, lam):
    a, grid = np.linspace(-6, 6, 61), np.linspace(-6, 6, 2401)[:, None]

    def objective(w):
        return (w - a) ** 2 / 2 + lam / 2 * np.abs(w) ** q

    w = shrink(a, lam, q)
    assert (objective(w) <= objective(grid).min(axis=0) + 1e-13).all()
    on = np.abs(w) > 1e-300
    assert_allclose(w[on] + lam * q / 2 * np.abs(w[on]) ** q / w[on], a[on], rtol=1e-12)


def test_shrinkage_by_hand():
    assert_array_equal(shrink([-3, 0.5, 1, 2], 2, 1), [-2, 0, 0, 1])
    assert shrink(3, 2, 2) == 1
    assert_allclose(shrink([1.499999, 1.500001], 2, 0.5), [0, 1], rtol=1e-5)


def check_against_brute_force(seed, q, mask, flatness):
    rng = np.random.default_rng(seed)
    root = rng.normal(size=(2, 2)) * [[1], [flatness]] * 10 ** rng.uniform(-1, 1, 2)
    H, a, lam = root.T @ root, rng.normal(0, 2, 2), 10 ** rng.uniform(-2, 1.5)

    def objective(w):
        return (((w - a) @ root.T) ** 2).sum(-1) / 2 + lam / 2 * np.abs(w) ** q @ mask

    found = minimise_penalised(H, a, lam, q, penalised=mask)
    assert found.objective == pytest.approx(objective(found.weights), abs=1e-10)
    side = np.arange(-60, 61) / 60
    square = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    centre = np.zeros(2)
    for reach in (12, 0.4, 0.01):
        rivals = np.concatenate([centre + reach * square, found.weights + reach**2 / 144 * square])
        values = objective(rivals)
        assert found.objective <= values.min() + 1e-10
        centre = rivals[values[: len(square)].argmin()]


@settings(max_examples=80)
@given(
    st.integers(0, 10**6),
    st.sampled_from(EXPONENTS),
    st.sampled_from([(1, 1), (1, 1), (0, 1), (1, 0), (0, 0)]),
    st.sampled_from([1, 0.03, 0]),
)
def test_two_weights_beat_brute_force(seed, q, mask, flatness):
    check_against_brute_force(seed, q, mask, flatness)


@pytest.mark.parametrize("lam", [0.1, 2, 10, 100])
def test_ridge_and_lasso_are_special_cases(lam):
    ridge = np.linalg.solve(H + lam * np.eye(2), H @ A)
    assert_allclose(minimise_penalised(H, A, lam, 2).weights, ridge, rtol=1e-12)
    for order in ([0, 1], [1, 0]):
        found = minimise_penalised(H[order][:, order], A[order], lam, 1)
        assert_allclose(found.weights, lasso_path(LINE, T, lam).at(lam)[order], rtol=1e-11)


def test_a_concave_penalty_gives_exact_zeros():
    assert minimise_penalised(H, A, 2, 0.5).weights[0] == 0
    assert minimise_penalised(H[::-1, ::-1], A[::-1], 2, 0.5).weights[1] == 0


@pytest.mark.parametrize("q", [0.5, 1, 3])
def test_without_data_only_the_penalty_counts(q):
    assert_array_equal(minimise_penalised(np.zeros((2, 2)), [1, 2], 1, q).weights, [0, 0])
    found = minimise_penalised(np.zeros((2, 2)), [1, 2], 1, q, penalised=[False, True])
    assert_array_equal(found.weights, [1, 0])


def test_refusals():
    with pytest.raises(ValueError, match="semi-definite"):
        minimise_penalised(-H, A, 1, 1)
    with pytest.raises(ValueError, match="q must"):
        minimise_penalised(H, A, 1, 0)
    with pytest.raises(ValueError, match="two weights"):
        minimise_penalised(H, [1, 2, 3], 1, 1)


@pytest.mark.parametrize("q", EXPONENTS)
@pytest.mark.parametrize("mask", [[True, True], [False, True], [True, False], [False, False]])
def test_many_lambdas_at_once_equal_each_alone(q, mask):
    lams = [3, 0, 0.01, 1e4, 12, 3]
    weights, objectives = penalised_minima(H, A, lams, q, penalised=mask)
    alone = [minimise_penalised(H, A, lam, q, penalised=mask) for lam in lams]
    assert_allclose(weights, [each.weights for each in alone], rtol=1e-10)
    assert_allclose(objectives, [each.objective for each in alone], rtol=1e-12)
