import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats

from linreg_gui.tabs.loss.training.noise import implied_density


@pytest.fixture
def lab(lab):
    lab.show("loss.training")
    return lab


def test_skewed_noise_parts_the_mean_from_the_median(lab):
    lab.example("Skewed noise")
    assert lab.readout("Share above squared") == 0.3835
    assert 996 <= round(2000 * lab.readout("Share above absolute")) <= 1004
    assert 192 <= round(2000 * lab.readout("Share above quantile")) <= 200
    assert lab.readout("Least Σ|r|") == approx(532.5751, abs=5e-5)
    assert lab.table("Fits", "distance from the true mean")[0] == approx(0.0228, abs=5e-5)
    assert lab.table("Fits", "distance from the true median")[1] == approx(0.017, abs=5e-4)
    assert_allclose(lab.layer("gaps.mean").ys, np.expm1(0.18) / 2)


def test_engels_median_line(lab):
    lab.example("Engel's households")
    assert_allclose(lab.table("In the table's units", "absolute"), [81.48225, 0.56018], atol=5e-6)


def test_only_the_squared_fit_follows_a_wild_point(lab):
    lab.example("One wild point")
    before = lab.table("In the table's units", "squared")
    assert_allclose(lab.table("In the table's units", "absolute"), [0, 1], atol=1e-14)
    assert lab.readout("Share above absolute") == 0.2
    lab.drag(lab.handle("data.points", 4), lab.pixel("data", 4, 50))
    assert_allclose(lab.table("In the table's units", "absolute"), [0, 1], atol=1e-14)
    assert lab.table("In the table's units", "squared")[1] == approx(before[1] - 10, abs=0.3)


def test_the_implied_noise_is_the_most_likely_of_its_kind():
    residuals, at = np.random.default_rng(0).laplace(size=50), np.linspace(-3, 3, 13)
    for alpha, family, shape in (
        (None, stats.norm, {}),
        (0.5, stats.laplace, {}),
        (0.9, stats.laplace_asymmetric, {"f0": 3}),  # κ² = α/(1 − α)
    ):
        fitted = family(*family.fit(residuals, floc=0, **shape))
        assert_allclose(implied_density(residuals, alpha, at, 1e-9), fitted.pdf(at), rtol=1e-3)


def test_points_on_a_curve_make_up_what_the_share_above_lacks(lab):
    above, on = (lab.table("Fits", f"share {where}")[1:] for where in ("above", "on the curve"))
    assert on == approx([8 / 30, 8 / 30])
    assert (above <= [0.5, 0.1]).all() and (above + on >= [0.5, 0.1]).all()
    assert "8 points on the absolute fit" in lab.notes


def test_the_bars_right_of_zero_hold_just_the_points_above_the_curve(lab):
    noise = lab.result.noise
    heights = noise.histograms - noise.floors
    right = heights[:, noise.edges[:-1] >= 0].sum(axis=1)
    assert lab.readout("Share above quantile") == 0 == right[2]
    assert 0 < right[1] / heights[1].sum() < 0.5
