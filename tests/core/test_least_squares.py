import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from core.least_squares import fit_least_squares, solve_each
from core.polynomial import fit_polynomial
from core.progress import Cancelled, watched_by
from core.triangle import triangle

from .exact import HARD_DESIGNS, assert_close, assert_same_weights, exact_ridge
from .running import PHI, T, X, bumps, draw


def read_nist(folder, name):
    lines = (folder / "nist" / f"{name}.dat").read_text().splitlines()
    certified = [float(line.split()[1]) for line in lines if re.match(r"\s+B\d+\s", line)]
    table = np.loadtxt(lines[60:])
    return table[:, 1:], table[:, 0], certified


@pytest.mark.parametrize(
    "name",
    ["Norris", "Pontius", "Filip", "NoInt1", "NoInt2", *(f"Wampler{n}" for n in range(1, 6))],
)
def test_nist_polynomials_to_13_digits(public_data, name):
    x, t, certified = read_nist(public_data, name)
    bias = not name.startswith("NoInt")
    degree = len(certified) - bias
    assert_allclose(fit_polynomial(x[:, 0], t, degree, bias).weights, certified, rtol=1e-13)
    if name != "Filip":  # Rounding its powers of x already changes the answer.
        Phi = x ** np.arange(not bias, degree + 1)
        assert_allclose(fit_least_squares(Phi, t).weights, certified, rtol=1e-13)


def test_nist_longley_to_13_digits(public_data):
    x, t, certified = read_nist(public_data, "Longley")
    Phi = np.column_stack([np.ones(len(t)), x])
    assert_allclose(fit_least_squares(Phi, t).weights, certified, rtol=1e-13)


def test_running_example():
    fit = fit_least_squares(PHI, T)
    published = [-2.4485, 2.1452, 0.6118, 0.7357, 1.3243, 1.8126, 1.9978, 1.9962]
    assert_allclose(fit.weights, published, atol=5e-5)
    assert_allclose(fit.weights, exact_ridge(PHI, T), rtol=1e-13)
    assert np.sum((T - PHI @ fit.weights) ** 2) / 2 == pytest.approx(0.3599, abs=5e-5)
    twins = fit_least_squares(HARD_DESIGNS["twin"], T)
    assert (fit.rank, twins.rank) == (8, 8)
    assert_allclose(twins.weights[[3, 8]], 0.3678, atol=5e-5)


def test_three_points_and_a_line():
    Phi = np.array([[1, -0.6], [1, 0.1], [1, 0.8]])
    y = Phi @ fit_least_squares(Phi, [-0.5, 0.6, 0.4]).weights
    assert_allclose(y, [-0.2833, 0.1667, 0.6167], atol=5e-5)


@pytest.mark.parametrize("name", HARD_DESIGNS)
def test_hard_designs(name):
    Phi = HARD_DESIGNS[name]
    t = T[: len(Phi)]
    assert_same_weights(Phi, fit_least_squares(Phi, t).weights, exact_ridge(Phi, t), 1e-11)


@given(st.lists(st.integers(-100, 100), min_size=9, max_size=9))
def test_units_decide_neither_rank_nor_fit(exponents):
    units = 10.0 ** np.array(exponents)
    weights = fit_least_squares(PHI, T).weights
    scaled = fit_least_squares(PHI * units[:8], T * units[8])
    assert scaled.rank == 8
    assert_allclose(scaled.weights * units[:8] / units[8], weights, rtol=1e-11)
    Phi = HARD_DESIGNS["twin"] * units
    twins = fit_least_squares(Phi, T)
    assert twins.rank == 8
    assert_close(Phi @ twins.weights, PHI @ weights, 1e-11)


@pytest.mark.parametrize("degree", [8, 11, 13])
def test_ill_conditioned_design_with_a_large_residual(degree):
    Phi = (X[:, None] / 2 + 0.6) ** np.arange(degree + 1)
    assert_allclose(fit_least_squares(Phi, T).weights, exact_ridge(Phi, T), rtol=1e-13)


def test_numerically_singular_design_still_lowers_the_error():
    Phi = np.column_stack([PHI, bumps(X, 21, 0.15)[:, 1:]])
    fit = fit_least_squares(Phi, T)
    assert fit.rank < 29
    assert np.sum((T - Phi @ fit.weights) ** 2) < 2 * 0.3599


def test_several_targets_are_fitted_separately():
    targets = np.column_stack([T, 1e-40 * X, np.zeros(30)])
    weights = fit_least_squares(PHI, targets).weights
    for column, t in zip(weights.T, targets.T, strict=True):
        assert_allclose(column, exact_ridge(PHI, t), rtol=1e-13)


def test_tall_designs_are_reduced_and_refined_in_blocks():
    x = np.tile(np.arange(1000.0, 1021), 2000)
    Phi = x[:, None] ** np.arange(4)
    t = Phi @ [3, -2, 1, 5] + np.repeat([1e3, -1e3], len(x) // 2)
    assert_allclose(fit_least_squares(Phi, t).weights, [3, -2, 1, 5], rtol=1e-13)
    R = triangle(Phi)
    assert_allclose(R.T @ R, Phi.T @ Phi, rtol=1e-13)


def test_dependence_is_found_among_many_rows():
    group = np.arange(300_000) % 3
    Phi = np.column_stack([np.ones(len(group)), 0.1 * np.eye(3)[group]])
    fit = fit_least_squares(Phi, group)
    assert fit.rank == 3
    assert_allclose(fit.weights, np.linalg.pinv(Phi[:3]) @ group[:3], atol=1e-11)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (1, 1), (4, 2)])
def test_nothing_to_fit_with(shape):
    fit = fit_least_squares(np.zeros(shape), np.ones(shape[0]))
    assert fit.rank == 0
    assert_array_equal(fit.weights, np.zeros(shape[1]))


def test_inputs_are_left_alone():
    Phi, t = np.asfortranarray(PHI), T.copy()
    fit_least_squares(Phi, t)
    assert_array_equal(Phi, PHI)
    assert_array_equal(t, T)


def test_long_fits_can_be_cancelled():
    def cancel(_):
        raise Cancelled

    with watched_by(cancel), pytest.raises(Cancelled):
        fit_least_squares(np.ones((10_000, 1)), np.ones(10_000))


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="30 rows but t has 29"):
        fit_least_squares(PHI, T[1:])
    with pytest.raises(ValueError, match="t holds NaN"):
        fit_least_squares(PHI, T * np.nan)


@pytest.mark.parametrize("count", [30, 100])
@pytest.mark.parametrize("width", [0.25, 0.6])
def test_fits_as_well_as_the_svd_all_the_way_to_a_singular_design(count, width):
    x, t = draw(np.random.default_rng(4), count)
    for size in range(2, 46):
        a = (x[:, None] - np.linspace(-1, 1, size)) / width
        for columns in (np.tanh(a), np.tanh(a / 2), np.exp(-(a**2) / 2)):
            Phi = np.column_stack([np.ones(count), columns])
            ours, svd = fit_least_squares(Phi, t).weights, np.linalg.lstsq(Phi, t, rcond=1e-11)[0]
            rms = [np.sqrt(np.mean((Phi @ w - t) ** 2)) for w in (ours, svd)]
            assert rms[0] < rms[1] + 0.005, size


@pytest.mark.parametrize("count", [30, 9, 4])
def test_each_design_of_a_stack_gets_its_own_exact_weights(count):
    push = np.random.default_rng(0).normal(size=30)
    designs = np.array(
        [np.column_stack([PHI, PHI[:, 3] + gap * push])[:count] for gap in (0, 1e-11, 1e-6, 1)]
    )
    for Phi, weights in zip(designs, solve_each(designs, T[:count]), strict=True):
        assert_close(weights, exact_ridge(Phi, T[:count]), 1e-13 if count == 30 else 1e-9)
