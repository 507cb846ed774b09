import mpmath
import numpy as np
import pytest

from core.hessian import hessian_spectrum
from core.sgd import train_sgd

from .running import LINE, PHI, T, X, bumps


def test_the_running_example():
    line = hessian_spectrum(LINE)
    assert list(line.eigenvalues.round(4)) == [9.0605, 31.7138]
    assert round(line.batch_limit, 4) == 0.0631
    assert line.point_limit == pytest.approx(2 / (1 + np.abs(X).max() ** 2))
    model = hessian_spectrum(PHI)
    expected = [0.0011, 0.1146, 0.2892, 0.9696, 2.9282, 7.1104, 12.2692, 45.7342]
    assert list(model.eigenvalues.round(4)) == expected
    assert f"{model.condition:.1e}" == "4.2e+04"


# The broad bumps have cond(Φ) = 5e13, so rounding Φ itself can move the least eigenvalue by 1%.
@pytest.mark.parametrize(
    ("Phi", "tolerance"),
    [(bumps(X, 7, 2.5), 1e-2), (LINE * [1, 1e18], 1e-13), (LINE * [1e-18, 1], 1e-13)],
)
def test_eigenvalues_far_below_the_rounding_of_the_hessian(Phi, tolerance):
    with mpmath.workdps(80):
        exact = mpmath.matrix(Phi.tolist())
        expected = sorted(map(float, mpmath.eigsy(exact.T * exact, eigvals_only=True)))
    assert expected[0] < 1e-17 * expected[-1]
    np.testing.assert_allclose(hessian_spectrum(Phi).eigenvalues, expected, rtol=tolerance)


def test_modes_rebuild_the_hessian_and_keep_their_signs():
    penalised = np.arange(8) > 0
    spectrum = hessian_spectrum(PHI, 0.1, penalised=penalised)
    vectors = spectrum.eigenvectors
    hessian = PHI.T @ PHI + 0.1 * np.diag(penalised)
    np.testing.assert_allclose(vectors * spectrum.eigenvalues @ vectors.T, hessian, atol=1e-12)
    reordered = hessian_spectrum(-PHI[::-1], 0.1, penalised=penalised)
    np.testing.assert_allclose(reordered.eigenvectors, vectors, atol=1e-10)


def test_factors_and_steps_predict_batch_descent():
    spectrum = hessian_spectrum(PHI, 0.1)
    optimum = np.linalg.solve(PHI.T @ PHI + 0.1 * np.eye(8), PHI.T @ T)
    path = train_sgd(PHI, T, 0.04, 9, np.random.default_rng(0), 30, 0.1).path
    modes = (path - optimum) @ spectrum.eigenvectors
    np.testing.assert_allclose(modes[9], modes[0] * spectrum.factors(0.04) ** 9, atol=1e-12)
    np.testing.assert_allclose(np.abs(spectrum.factors(0.04)) ** spectrum.steps(0.04, 100), 0.01)


def test_steps_of_still_slow_instant_and_growing_modes():
    steps = hessian_spectrum(np.diag([0, 1e-10, 1, 2])).steps(1.0)
    np.testing.assert_allclose(steps, [np.inf, 1e20, 0, np.inf])


@pytest.mark.parametrize(
    ("Phi", "flat"), [(PHI[:0], 8), (PHI[:3], 5), (PHI[:, [0, 3, 3]], 1), (0 * LINE, 2)]
)
def test_undetermined_directions_are_exactly_flat(Phi, flat):
    spectrum = hessian_spectrum(Phi)
    assert np.count_nonzero(spectrum.eigenvalues == 0) == flat
    assert spectrum.condition == np.inf
    np.testing.assert_allclose(Phi @ spectrum.eigenvectors[:, :flat], 0, atol=1e-14)


def test_no_weights():
    assert hessian_spectrum(PHI[:, :0]).batch_limit == np.inf
