import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.bias_variance import measured_test_error, ridge_bias_variance
from core.ridge import fit_ridge
from core.ridge_stack import stacked_ridge

from .exact import assert_close, attainable, masks
from .running import GRID, bumps, draw, truth


def ensemble(rng, sets, count):
    x, t = np.array([draw(rng, count) for _ in range(sets)]).swapaxes(0, 1)
    return x, t


def test_published_study():
    rng = np.random.default_rng(11)
    x, t = ensemble(rng, 200, 25)
    test_x = rng.uniform(-1, 1, 2000)
    noisy = truth(test_x) + rng.normal(0, 0.2, (200, 2000))
    logs, test_design = np.linspace(-8, 4, 49), bumps(test_x, 20, 0.1)
    study = ridge_bias_variance(bumps(x, 20, 0.1), t, test_design, truth(test_x), np.exp(logs))
    error = measured_test_error(study.weights, test_design, noisy)
    published = [
        [0.0053, 0.0019, 0.0009, 0.0021, 0.0055, 0.0188, 0.1730, 0.4563],
        [0.5618, 0.1576, 0.0566, 0.0286, 0.0230, 0.0193, 0.0133, 0.0032],
        [0.6070, 0.1991, 0.0973, 0.0705, 0.0684, 0.0780, 0.2263, 0.4995],
    ]
    shown = np.isin(logs, [-8, -6, -4, -2, -1, 0, 2, 4])
    assert_allclose(np.array([study.bias2, study.variance, error])[:, shown], published, atol=5e-5)
    assert logs[error.argmin()] == logs[(study.bias2 + study.variance).argmin()] == -1.25


@pytest.mark.parametrize(
    ("count", "size", "width"),
    [(25, 4, 0.5), (10, 30, 0.1), (12, 11, 0.2), (25, 9, 0.9), (1, 3, 1)],
)
def test_equals_fitting_each_set_separately(count, size, width):
    rng = np.random.default_rng(3)
    x, t = ensemble(rng, 6, count)
    designs, grid, lams = bumps(x, size, width), bumps(GRID, size, width), [0, 1e-14, 1e-6, 1]
    noisy = rng.normal(truth(GRID), 0.2, (6, len(GRID)))
    tolerance = 10 * max(map(attainable, designs))
    for mask in masks(grid):
        study = ridge_bias_variance(designs, t, grid, truth(GRID), lams, penalised=mask)
        errors = measured_test_error(study.weights, grid, noisy)
        for k, lam in enumerate(lams):
            fits = [fit_ridge(*pair, lam, penalised=mask) for pair in zip(designs, t, strict=True)]
            for weights, fit in zip(study.weights[k], fits, strict=True):
                assert_close(weights, fit.weights, tolerance)
            y = np.array([grid @ fit.weights for fit in fits])
            bias2 = np.mean((y.mean(axis=0) - truth(GRID)) ** 2)
            expected = [bias2, y.var(axis=0).mean(), np.mean((y - noisy) ** 2)]
            assert_allclose([study.bias2[k], study.variance[k], errors[k]], expected, tolerance)


@pytest.mark.parametrize(("count", "size"), [(0, 3), (3, 0)])
def test_without_points_or_weights_all_error_is_bias(count, size):
    test_design = np.ones((2, size))
    study = ridge_bias_variance(
        np.ones((4, count, size)), np.ones((4, count)), test_design, [1, 3], [0]
    )
    assert_allclose([study.bias2, study.variance], [[5], [0]])
    assert_allclose(measured_test_error(study.weights, test_design, [[1, 3]] * 4), [5])


def test_bad_input_is_named():
    with pytest.raises(ValueError, match=r"targets must have shape \(2, 3\)"):
        ridge_bias_variance(np.ones((2, 3, 1)), np.ones((3, 2)), [[1]], [1], [0])
    with pytest.raises(ValueError, match="at least one data set"):
        ridge_bias_variance(np.ones((0, 3, 1)), np.ones((0, 3)), [[1]], [1], [0])


@pytest.mark.parametrize("count", [1, 8, 13, 40])
@pytest.mark.parametrize("free_bias", [False, True])
def test_a_single_lambda_equals_its_place_in_a_sweep(count, free_bias):
    x, t = ensemble(np.random.default_rng(8), 6, count)
    designs, mask = bumps(x, 12, 0.3), np.arange(13) >= free_bias
    designs[0] *= 1e3  # so that the sets are not all served by one method
    lams = np.array([0, 1e-9, 1e-4, 1, 1e8])
    sweep = stacked_ridge(designs, t, lams, mask)
    alone = np.hstack([stacked_ridge(designs, t, lam, mask) for lam in lams[:, None]])
    assert (np.abs(alone - sweep).max(axis=2) <= 1e-8 * np.abs(sweep).max(axis=2)).all()
