import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from statsmodels.datasets import engel

from core import quantile
from core.quantile import fit_quantile

from .hard_designs import KINDS
from .running import PHI, T, bumps, truth

ALPHAS = [0.5, 0.5, 0.1, 0.75, 0.99, 1e-6, 1 - 1e-9]


def pinball(residuals, alpha):
    return np.maximum(alpha * residuals, (alpha - 1) * residuals).sum()


def highs(Phi, t, alpha):
    """The weights are the multipliers of the dual programme, which HiGHS solves fastest."""
    dual = linprog(-t, A_eq=Phi.T, b_eq=np.zeros(Phi.shape[1]), bounds=(alpha - 1, alpha))
    return -dual.eqlin.marginals if dual.success else np.zeros(Phi.shape[1])


def skewed(count):
    rng = np.random.default_rng(12)
    x = rng.uniform(-1, 1, count)
    return bumps(x), truth(x) + (np.exp(0.6 * rng.normal(size=count)) - 1) / 2


def check_against_highs(Phi, t, alpha):
    fit, rival = fit_quantile(Phi, t, alpha), highs(Phi, t, alpha)
    assert fit.objective == pytest.approx(pinball(t - Phi @ fit.weights, alpha))
    # The error of merely evaluating Φw, which is all that is left of an exact fit.
    rounding = 1e-15 * (np.abs(Phi) @ np.abs(fit.weights)).sum()
    assert fit.objective <= pinball(t - Phi @ rival, alpha) * (1 + 1e-8) + rounding


@settings(max_examples=120)
@given(st.sampled_from(KINDS), st.integers(0, 10**6), st.sampled_from(ALPHAS))
def test_hard_designs_are_no_worse_than_highs(kind, seed, alpha):
    check_against_highs(*kind(np.random.default_rng(seed)), alpha)


@pytest.mark.parametrize("alpha", ALPHAS[1:])
def test_many_tied_points_and_dependent_columns(alpha):
    rng = np.random.default_rng(0)
    groups = np.eye(5)[rng.integers(0, 5, 600)]
    Phi = np.column_stack([np.ones(600), groups, 1e6 * rng.integers(0, 3, 600)])
    check_against_highs(Phi, rng.integers(0, 4, 600).astype(float), alpha)
    check_against_highs(Phi, groups[:, 0] + 2, alpha)


def test_repeated_points_that_can_all_be_fitted():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        Phi, t, copies = rng.normal(size=(9, 20)), rng.normal(size=9), rng.integers(0, 9, 300)
        assert_allclose(Phi @ fit_quantile(Phi[copies], t[copies], 0.1).weights, t, atol=1e-12)


def test_an_outlier_leaves_the_median_line_alone():
    line = np.vander(np.arange(5.0), 2, increasing=True)
    assert_array_equal(fit_quantile(line, [0, 1, 2, 3, 100], 0.5).weights, [0, 1])


def test_the_size_of_an_outlier_does_not_matter():
    Phi, t = skewed(500)
    near, far = (fit_quantile(Phi, t + c * (np.arange(500) == 7), 0.5) for c in (10, 1e12))
    assert_allclose(near.weights, far.weights, rtol=1e-10)


def test_offsets_and_units_change_only_the_weights():
    Phi, t = skewed(500)
    units = 10.0 ** np.arange(0, 80, 10)
    moved = fit_quantile(Phi / units, t + 1e9, 0.3).weights / units
    assert_allclose(Phi @ moved - 1e9, Phi @ fit_quantile(Phi, t, 0.3).weights, atol=1e-5)


def test_engel():
    data = engel.load_pandas().data
    fit = fit_quantile(np.vander(data.income, 2, increasing=True), data.foodexp, 0.5)
    assert_allclose(fit.weights, [81.48225, 0.56018], atol=5e-6, rtol=0)


def test_skewed_data():
    assert 2 * fit_quantile(*skewed(2000), 0.5).objective == pytest.approx(532.5751, abs=5e-5)


def test_memory_is_linear_in_the_number_of_points():
    Phi, t = skewed(20_000)
    tracemalloc.start()
    fit = fit_quantile(Phi, t, 0.9)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * Phi.nbytes
    assert np.mean(t < Phi @ fit.weights) == pytest.approx(0.9, abs=8 / 20_000)


@pytest.mark.parametrize(
    ("Phi", "t"), [(PHI[:0], T[:0]), (PHI[:, :0], T), (0 * PHI, T), (PHI, 0 * T)]
)
def test_nothing_to_fit(Phi, t):
    fit = fit_quantile(Phi, t, 0.25)
    assert_array_equal(fit.weights, np.zeros(Phi.shape[1]))
    assert fit.objective == pinball(t, 0.25)


@pytest.mark.parametrize("alpha", [0, 1, np.nan])
def test_alpha_is_a_share(alpha):
    with pytest.raises(ValueError, match="alpha"):
        fit_quantile(PHI, T, alpha)


def crowd(kind, count=4000):
    rng = np.random.default_rng(5)
    x, noise = np.sort(rng.uniform(-1, 1, count)), rng.normal(size=count)
    Phi, every = np.vander(x, 3), np.arange(count)
    return {
        "plain": (Phi, x + noise),
        "fanning": (Phi, np.exp(4 * x) * noise),
        "outliers": (Phi, noise + 1e6 * (every % 97 == 0)),
        "far inputs": (np.vander(rng.standard_cauchy(count), 2), noise),
        "two clouds": (Phi, 0.01 * noise + every % 2),
        "ties": (np.round(2 * Phi), np.round(noise)),
        "exact": (Phi, x),
        "zero rows": (Phi * (x > 0)[:, None], noise),
        "rare column": (np.column_stack([Phi, every == 1]), noise),
        "ill conditioned": (np.vander(x + 30, 4), x + noise),
    }[kind]


@pytest.mark.parametrize("alpha", [0.5, 0.9, 0.001])
@pytest.mark.parametrize(
    "kind",
    [
        *("plain", "fanning", "outliers", "far inputs", "two clouds", "ties", "exact"),
        *("zero rows", "rare column", "ill conditioned"),
    ],
)
def test_a_band_of_points_gives_the_fit_to_them_all(kind, alpha, monkeypatch):
    Phi, t = crowd(kind)
    fit = fit_quantile(Phi, t, alpha)
    monkeypatch.setattr(quantile, "sample_of", lambda *_: None)
    plain = fit_quantile(Phi, t, alpha)
    rounding = 1e-15 * (np.abs(Phi) @ np.abs(plain.weights)).sum()
    assert fit.objective == pytest.approx(plain.objective, rel=1e-13, abs=rounding)


def test_many_points_are_never_all_solved_for(monkeypatch):
    counts, solve = [], quantile.best_vertex

    def counting(basis, *rest, **options):
        counts.append(basis.shape[1])
        return solve(basis, *rest, **options)

    monkeypatch.setattr(quantile, "best_vertex", counting)
    fit_quantile(*skewed(20_000), 0.5)
    assert 0 < sum(counts) < 10_000


@pytest.mark.parametrize("alpha", [0.5, 0.05])
def test_starting_near_the_answer_equals_exchanges_alone(alpha, monkeypatch):
    fit = fit_quantile(*skewed(400), alpha)
    monkeypatch.setattr(quantile, "FEW_POINTS", 400)
    assert_allclose(fit.weights, fit_quantile(*skewed(400), alpha).weights, rtol=1e-11)


def test_twins_of_the_starting_points_do_not_make_the_exchanges_cycle():
    for seed in [51, 62, 88]:
        rng = np.random.default_rng(seed)
        rows, copies = rng.integers(-1, 2, (6, 8)).astype(float), rng.integers(0, 6, 150)
        t = rng.integers(-1, 2, 6)[copies] * (1 + 0.3 * rng.normal(size=150))
        check_against_highs(rows[copies], t, 0.02)
