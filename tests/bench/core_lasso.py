"""The lasso path against scikit-learn's LARS, and the absolute-error fit against HiGHS."""

import numpy as np
from sklearn.linear_model import lars_path

from core.lasso import lasso_path
from core.quantile import fit_quantile
from tests.core.running import bumps, draw
from tests.core.test_quantile import highs, pinball, skewed

from .race import Race

LAM = 0.01


def lasso_race(count, size, width):
    x, t = draw(np.random.default_rng(4), count)
    Phi = bumps(x, size - 1, width)

    def objective(w):
        return np.sum((t - Phi @ w) ** 2) / 2 + LAM / 2 * np.abs(w).sum()

    def peer():
        # LARS averages its error over the points and has no half in its penalty.
        options = {"alpha_min": LAM / 2 / count, "Gram": "auto", "max_iter": 10_000}
        return lars_path(Phi, t, method="lasso", **options)[2][:, -1]

    return Race(
        f"exact lasso path, {count} × {size}",
        "scikit-learn lars_path",
        lambda: lasso_path(Phi, t, LAM).at(LAM),
        peer,
        lambda ours, theirs: -1e-12 <= objective(theirs) / objective(ours) - 1 < 1e-4,
        target=2.5,
    )


def absolute_error_race(count):
    Phi, t = skewed(count)
    return Race(
        f"absolute-error fit, {count} × 8",
        "HiGHS on the dual",
        lambda: fit_quantile(Phi, t, 0.5).objective,
        lambda: pinball(t - Phi @ highs(Phi, t, 0.5), 0.5),
        lambda ours, theirs: abs(ours / theirs - 1) < 1e-8,
        target=5.0,
    )


def races():
    for count in (3, 30, 300):
        yield lasso_race(count, 22, 0.15)
    for count in (200, 2000, 20_000):
        yield lasso_race(count, 101, 0.02)
    for count in (200, 2000, 20_000):
        yield absolute_error_race(count)
