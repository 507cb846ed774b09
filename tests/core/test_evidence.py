import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from core.evidence import evidence, maximize_evidence
from core.posterior import posterior

from .exact import masks
from .running import PHI, T


@pytest.mark.parametrize(
    ("Phi_scale", "t_scale"), [(1, 1), (1e100, 1e100), (1e-100, 1), (1, 1e-100)]
)
def test_running_example_at_any_scale(Phi_scale, t_scale):
    peak = maximize_evidence(PHI * Phi_scale, T * t_scale)
    assert peak.alpha * (t_scale / Phi_scale) ** 2 == pytest.approx(3.6545, abs=5e-5)
    assert peak.beta * t_scale**2 == pytest.approx(31.5116, abs=5e-5)
    assert peak.log_evidence + 30 * np.log(t_scale) == pytest.approx(-1.9301, abs=5e-5)
    assert peak.effective_parameters == pytest.approx(6.047, abs=5e-4)
    assert not peak.at_bound


@pytest.mark.parametrize("count", [5, 30])
def test_many_alphas_match_the_gaussian_marginal(count):
    Phi, t, alphas = PHI[:count], T[:count], np.logspace(-2, 3, 6)
    expected = [
        multivariate_normal.logpdf(t, cov=np.eye(count) / 25 + Phi @ Phi.T / a) for a in alphas
    ]
    assert_allclose(evidence(Phi, t).log_evidence(alphas, 25), expected, rtol=1e-10)


@pytest.mark.parametrize(("second", "gamma"), [(3.0, 1), (12.0, 2)])
def test_the_higher_of_two_peaks_is_found(second, gamma):
    Phi = np.eye(40, 2) * [1, 1e-6]
    t = np.array([30, second, *[1, -1] * 19])
    assert maximize_evidence(Phi, t).effective_parameters == pytest.approx(gamma, abs=0.05)


@given(st.integers(0, 10**6), st.integers(1, 12), st.integers(1, 8), st.booleans())
def test_no_alpha_and_beta_beat_the_peak(seed, count, size, free):
    rng = np.random.default_rng(seed)
    Phi, t = rng.normal(size=(count, size)) * 10 ** rng.uniform(-3, 3, size), rng.normal(size=count)
    mask = masks(Phi)[free]
    curve = evidence(Phi, t, penalised=mask)
    peak = curve.peak()
    alphas, betas = np.meshgrid(np.logspace(-10, 10, 61), np.logspace(-3, 8, 45))
    assert curve.log_evidence(alphas.ravel(), betas.ravel()).max() <= peak.log_evidence + 1e-9
    found = posterior(Phi, t, peak.alpha, peak.beta, penalised=mask)
    assert found.log_evidence == pytest.approx(peak.log_evidence)
    if not peak.at_bound:  # MacKay's re-estimation equations hold at a true peak.
        gamma, residuals = found.effective_parameters, t - Phi @ found.mean
        assert peak.alpha * np.sum(found.mean[mask] ** 2) == pytest.approx(gamma - free, rel=1e-4)
        assert peak.beta * residuals @ residuals == pytest.approx(count - gamma, rel=1e-4)


@pytest.mark.parametrize(
    ("Phi", "t"),
    [
        (PHI, np.full(30, 350.0)),
        (PHI, np.zeros(30)),
        (PHI, PHI @ np.arange(8)),
        (PHI, T - PHI @ np.linalg.lstsq(PHI, T)[0]),
        (PHI[:1], T[:1]),
        (PHI[:0], T[:0]),
        (PHI[:, :0], T),
        (0 * PHI, T),
    ],
    ids=["constant", "zero", "no noise", "only noise", "N = 1", "N = 0", "M = 0", "zero design"],
)
def test_without_a_finite_peak_values_stay_finite(Phi, t):
    for mask in masks(Phi):
        peak = maximize_evidence(Phi, t, penalised=mask)
        assert peak.at_bound
        assert np.isfinite([np.log(peak.alpha), np.log(peak.beta), peak.log_evidence]).all()


def test_a_free_bias_ignores_an_offset():
    plain, shifted = (maximize_evidence(PHI, T + c, penalised=masks(PHI)[1]) for c in (0, 1e6))
    assert_allclose([shifted.alpha, shifted.beta], [plain.alpha, plain.beta], rtol=1e-6)
