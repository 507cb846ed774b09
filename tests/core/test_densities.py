import numpy as np
import pytest
from scipy import stats

from core.densities import Gaussian, LogNormal
from core.mixture import Mixture

T = np.linspace(-3, 9, 25)


@pytest.mark.parametrize(
    ("density", "peer"),
    [
        (Gaussian(2, 0.7), stats.norm(2, 0.7)),
        (LogNormal(0.3, 1.1), stats.lognorm(1.1, scale=np.exp(0.3))),
        (Mixture([0, 3, 1], [9, 2, 2], [1, 0.7, 0.7]), stats.norm(2, 0.7)),
    ],
)
def test_agrees_with_scipy(density, peer):
    np.testing.assert_allclose(density.pdf(T), peer.pdf(T), rtol=1e-12)
    np.testing.assert_allclose(density.cdf(T), peer.cdf(T), rtol=1e-12)
    np.testing.assert_allclose(density.survival(T), peer.sf(T), rtol=1e-12)
    ours = density.mean, density.variance, density.median, density.quantile(0.03)
    assert ours == pytest.approx((peer.mean(), peer.var(), peer.median(), peer.ppf(0.03)))
    low, high = density.plot_range
    assert low < density.mode <= density.mean < high


def test_the_log_normals_three_centres():
    density = LogNormal(0, 0.6)
    found = density.mean, density.median, density.mode, density.variance
    assert list(np.round(found, 4)) == [1.1972, 1, 0.6977, 0.6211]


def test_a_mixture_by_its_definition():
    mixture = Mixture([1, 3], [-1, 0.5], [0.4, 0.9])
    t, step = np.linspace(-8, 8, 160_001, retstep=True)
    p = 0.25 * stats.norm.pdf(t, -1, 0.4) + 0.75 * stats.norm.pdf(t, 0.5, 0.9)
    assert mixture.mode == pytest.approx(t[p.argmax()], abs=step)
    assert mixture.mean == pytest.approx(p @ t * step)
    assert mixture.variance == pytest.approx(p @ (t - mixture.mean) ** 2 * step)
    for share in (1e-12, 0.25, 0.9):
        assert mixture.cdf(mixture.quantile(share)) == pytest.approx(share, rel=1e-12, abs=0)


def test_a_thin_spike_is_the_mode():
    assert Mixture([1, 1e-6], [0, 7.3], [1, 1e-9]).mode == pytest.approx(7.3, abs=1e-12)


def test_the_median_between_far_peaks_is_where_their_tails_balance():
    assert Mixture([1, 1], [0, 100], [0.01, 0.03]).median == pytest.approx(25, abs=1e-10)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Gaussian(0, 0), "sd"),
        (lambda: Gaussian(np.nan, 1), "mean"),
        (lambda: Gaussian(0, 1).quantile(1), "share"),
        (lambda: LogNormal(0, 4), "log_sd"),
        (lambda: LogNormal(1e9, 1), "log_mean"),
        (lambda: Mixture([0, 0], [0, 1], [1, 1]), "weights"),
        (lambda: Mixture([1, 1], [0, 1], [1, -1]), "sd"),
        (lambda: Mixture([1, 1], [0], [1, 1]), "same length"),
    ],
)
def test_bad_parameters_are_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
