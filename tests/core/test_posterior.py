import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax

from core.posterior import posterior

from .exact import (
    HARD_DESIGNS,
    assert_close,
    assert_same_weights,
    attainable,
    floats,
    hessian,
    masks,
    mp,
)
from .running import PHI, T, X, bumps


def test_running_example():
    found = posterior(PHI, T, 2, 25)
    published = [0.1045, 0.2821, -0.5262, -0.7119, 0.0370, 0.3497, 0.8444, 0.1350]
    assert_allclose(found.mean, published, atol=5e-5)
    assert found.log_evidence == pytest.approx(-2.6860, abs=5e-5)
    probes = bumps(np.array([0, 1.5]))
    assert_allclose(probes @ found.mean, [0.0018, 0.1260], atol=5e-5)
    assert_allclose(np.sqrt(found.weight_variance(probes) + 1 / 25), [0.2138, 0.4055], atol=5e-5)


def test_evidence_picks_the_cubic():
    logs = [posterior(np.vander(X, size), T, 0.005, 25).log_evidence for size in range(1, 11)]
    published = [-154.3375, -38.5808, -43.1380, -8.2062, -11.2016, -13.5421]
    assert_allclose(logs[:6], published, atol=5e-5)
    assert softmax(logs)[3] == pytest.approx(0.9462, abs=5e-5)


@pytest.mark.parametrize("name", HARD_DESIGNS)
@pytest.mark.parametrize(("alpha", "beta"), [(1e-6, 1e6), (2, 25), (1e6, 1e-6)])
def test_against_exact_arithmetic(name, alpha, beta):
    Phi = HARD_DESIGNS[name]
    t = T[: len(Phi)]
    A, b = mp.matrix(Phi.tolist()), mp.matrix(t.tolist())
    rows = mp.matrix(Phi[:3].tolist())
    for mask in masks(Phi):
        precision = beta * hessian(Phi, mp.mpf(alpha) / beta, mask)
        S = precision**-1
        m = beta * S * (A.T * b)
        free = int(not mask[0])
        fit = (len(t) - free) * mp.log(beta / (2 * mp.pi)) - beta * mp.norm(b - A * m) ** 2
        volume = mp.log(mp.det(precision) / (mp.mpf(beta) * len(t)) ** free)
        occam = (len(mask) - free) * mp.log(alpha) - alpha * mp.norm(m[free:, 0]) ** 2 - volume
        kernel = floats(beta * rows * S * rows.T)

        found = posterior(Phi, t, alpha, beta, penalised=mask)
        assert_same_weights(Phi, found.mean, floats(m)[:, 0], attainable(Phi))
        sd = np.sqrt(floats(S).diagonal())
        assert_close(found.covariance / np.outer(sd, sd), floats(S) / np.outer(sd, sd), 1e-8)
        assert found.fit_term == pytest.approx(float(fit / 2), rel=1e-9, abs=1e-9)
        assert found.occam_term == pytest.approx(float(occam / 2), rel=1e-8, abs=1e-9)
        gamma = len(mask) - alpha * sum(S[j, j] for j in range(free, len(mask)))
        assert found.effective_parameters == pytest.approx(float(gamma))
        assert_allclose(beta * found.weight_variance(Phi[:3]), kernel.diagonal(), rtol=1e-7)
        assert_close(found.equivalent_kernel(Phi[:3], Phi[:3]), kernel, 1e-7)


def test_an_unseen_weight_keeps_its_prior():
    assert_allclose(posterior([[1, 0]], [1], 2, 25).covariance, np.diag([1 / 27, 1 / 2]))


def test_no_data_gives_the_prior():
    for mask in masks(PHI):
        found = posterior(PHI[:0], T[:0], 2, 25, penalised=mask)
        assert_allclose(found.mean, 0)
        assert_allclose(found.covariance, np.eye(8) / 2)
        assert (found.log_evidence, found.proper) == (0, mask.all())


def test_no_weights_leaves_only_noise():
    expected = -15 * np.log(2 * np.pi) - T @ T / 2
    assert posterior(PHI[:, :0], T, 2, 1).log_evidence == pytest.approx(expected)


def test_band_is_narrowest_at_far_off_data():
    x, grid = np.arange(100.0, 105), np.arange(200.0)
    found = posterior(np.vander(x, 2), x, 2, 25, penalised=[True, False])
    assert found.weight_variance(np.vander(grid, 2)).argmin() == 102


@pytest.mark.parametrize(("alpha", "beta"), [(2, 25), (1e-6, 1e6)])
def test_one_point_at_a_time_gives_the_batch_posterior(alpha, beta):
    Phi = HARD_DESIGNS["twin"]
    for mask in masks(Phi):
        running = posterior(Phi[:0], T[:0], alpha, beta, penalised=mask)
        for phi, t in zip(Phi, T, strict=True):
            running = running.updated(phi, t)
        batch = posterior(Phi, T, alpha, beta, penalised=mask)
        assert_close(running.mean, batch.mean, 1e-11)
        assert_close(running.covariance, batch.covariance, 1e-11)
        assert running.log_evidence == pytest.approx(batch.log_evidence, rel=1e-11)


def test_samples_have_the_posterior_moments():
    found = posterior(PHI[:5], T[:5], 2, 25, penalised=masks(PHI)[1])
    draws = found.sample(np.random.default_rng(0), 40_000)
    assert_allclose(draws.mean(axis=0), found.mean, atol=0.02)
    assert_close(np.cov(draws.T), found.covariance, 0.03)


def test_samples_do_not_jump_when_eigenvalues_cross():
    before, after = (
        posterior(np.diag([1, 1 + nudge]), [1, 2], 2, 25).sample(np.random.default_rng(0), 5)
        for nudge in (-1e-9, 1e-9)
    )
    assert_allclose(before, after, atol=1e-7)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="alpha must be positive"):
        posterior(PHI, T, 0, 25)
    with pytest.raises(ValueError, match="must have 8 columns"):
        posterior(PHI, T, 2, 25).updated([1, 2], 0.5)
